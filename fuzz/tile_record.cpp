#include "bake/tiles/records.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "harness.hpp"

namespace esker::fuzz {
namespace {

/// Seals the text as both records of a tile.
bool parse_tile_record(std::string_view body) {
    if (body.find('/') != std::string_view::npos)
        return false;  // It names no file outside the scratch folder.
    for (const char* name : {"a.files", "a.range"}) {
        Hasher hasher;
        hasher.add_text(concat(1, name));
        hasher.add_text(body);
        write_file(concat(TileRecords::folder_name, '/', name), concat(hex_text(hasher.value()), '\n', body));
    }
    write_file("tile", "abc");
    const TileRecords records{scratch(), 1};
    const bool heights = records.heights("a").has_value();
    return records.output("a", TileRecords::Check::sizes) && heights;
}

const Target tile_record_target{"tile_record", parse_tile_record, [] { return Seeds{"3 0 tile\n\nnotes"}; }};

}  // namespace
}  // namespace esker::fuzz
