#include "sync/authority/change.hpp"

#include "codec/page_codec.hpp"
#include "sync/authority/keys.hpp"
#include "sync/authority/packing.hpp"
#include "sync/messages.hpp"

namespace esker::sync::serving {
namespace {

constexpr std::uint64_t log_version = 1;
// Beyond these, the pages are likely to cost the clients less than the edits would.
constexpr std::int64_t most_read_pages = 1024;
constexpr std::size_t most_applied_bytes = std::size_t{64} << 10;

/// The pages under some samples, in blocks that do not overlap. None if they are too many.
std::vector<Area> blocks_under(std::span<const Area> samples) {
    std::vector<Area> blocks;
    for (const Area& area : samples) {
        Area block = tiles_under(area, page_side);
        for (auto other = blocks.begin(); other != blocks.end();) {
            if (overlap(block, *other).empty()) {
                ++other;
                continue;
            }
            block = enclosing(block, *other);
            blocks.erase(other);
            other = blocks.begin();
        }
        blocks.push_back(block);
        std::int64_t count = 0;
        for (const Area& one : blocks) count += one.count();
        if (count > most_read_pages) return {};
    }
    return blocks;
}

void put_signed(Bytes& out, std::int64_t number) {
    put_number(out, static_cast<std::uint64_t>(number < 0 ? -2 * number - 1 : 2 * number));
}

std::int64_t take_signed(Unpacker& in) {
    const std::uint64_t bits = in.number();
    const auto half = static_cast<std::int64_t>(bits >> 1);
    return (bits & 1) != 0 ? -half - 1 : half;
}

}  // namespace

Change change_of(const Snapshot& from, const Revision& made, const std::vector<Edit>& edits,
                 std::span<const Area> samples, const std::string& author) {
    Change change{.revision = made.snapshot.revision, .author = wire_text(author)};
    std::vector<Area> blocks = blocks_under(samples);
    bool replayable = !edits.empty() && !blocks.empty();
    for (const Stroke::Step& step : made.steps) {
        const PageKey& key = step.after->key;
        const Snapshot::Slot old = from.find(key);
        change.written.push_back({key, old ? old->summary.revision : 0});
        const auto holds_it = [&key](const Area& block) { return block.contains(key.x, key.z); };
        if (key.level == 0 && std::none_of(blocks.begin(), blocks.end(), holds_it)) replayable = false;
    }
    if (!replayable) return change;

    Applied applied{.edits = edits};
    for (const Area& block : blocks) {
        Reads& reads =
            applied.reads.emplace_back(Reads{block.x, block.z, static_cast<std::uint32_t>(block.columns)});
        for (std::int64_t i = 0; i < block.count(); ++i) {
            const Snapshot::Slot old = from.find(nth_key(0, block, i));
            const Snapshot::Slot now = made.snapshot.find(nth_key(0, block, i));
            reads.ages.push_back(old && old->summary.hash != 0 ? change.revision - old->summary.revision : 0);
            if (now) applied.check += static_cast<std::uint32_t>(now->summary.hash);
        }
    }
    if (Bytes bytes = encode(applied); bytes.size() <= most_applied_bytes) {
        change.applied = std::move(bytes);
        change.reads = std::move(blocks);
    }
    return change;
}

LogEntry log_entry_of(const Change& change) {
    Bytes out;
    put_number(out, log_version);
    put_text(out, change.author);
    put_sized(out, change.applied);
    for (const auto& [key, before] : change.written) {
        put_number(out, static_cast<std::uint64_t>(key.level));
        put_signed(out, key.x);
        put_signed(out, key.z);
        put_number(out, before);
    }
    return {change.revision, std::move(out)};
}

std::optional<Change> change_in(const LogEntry& entry) {
    Unpacker in{entry.contents};
    if (in.number() != log_version) return std::nullopt;
    const ByteView author = in.sized();
    const ByteView applied = in.sized();
    Change change{.revision = entry.revision,
                  .applied = Bytes(applied.begin(), applied.end()),
                  .author = wire_text(std::string(author.begin(), author.end()))};
    while (in.sound && !in.rest.empty()) {
        const std::uint64_t level = in.number();
        if (level > max_level) return std::nullopt;
        const PageKey key{static_cast<int>(level), take_signed(in), take_signed(in)};
        if (!in_reach(key)) return std::nullopt;
        change.written.push_back({key, in.number()});
    }
    if (!in.sound) return std::nullopt;
    if (applied.empty()) return change;
    const Result<Applied> decoded = decode_applied(applied);
    if (!decoded) return std::nullopt;
    for (const Reads& reads : decoded->reads) {
        if (reads.columns == 0) return std::nullopt;
        change.reads.push_back({reads.x, reads.z, reads.columns, std::ssize(reads.ages) / reads.columns});
    }
    return change;
}

}  // namespace esker::sync::serving
