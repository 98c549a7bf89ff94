#include "formats/tiles/tile_set.hpp"
#include "harness.hpp"

namespace esker::fuzz {
namespace {

bool parse_tile_manifest(std::string_view bytes) {
    for (const char* name : {"set/a.r32", "set/b.r32"})
        write_file(name, std::string(std::size_t{3} * 3 * 4, '\0'));
    const std::filesystem::path folder = write_file("set/manifest.json", bytes).parent_path();
    const File file = File::unopened(folder);
    const ImportSettings settings;
    const Host host;
    const Result<Raster> raster = open_tile_set({file, settings, host});
    if (!accepted(raster)) return false;
    require(raster->columns > 0 && raster->rows > 0, "a set has no samples");
    return std::int64_t{raster->columns} * raster->rows > 1 << 12 || accepted(import_height_file(folder));
}

Seeds tile_manifest_seeds() {
    return {R"({"recipe_hash":"0","spacing":2,"north":"-z","area":[0,0,8,4],"files":{)"
            R"("a.r32":{"map":"raw","area":[0,0,4,4],"width":3,"height":3},)"
            R"("b.r32":{"map":"raw","area":[4,0,8,4],"width":3,"height":3}}})"};
}

const Target tile_manifest_target{"tile_manifest", parse_tile_manifest, tile_manifest_seeds};

}  // namespace
}  // namespace esker::fuzz
