#include <algorithm>
#include <cmath>
#include <limits>

#include "base/errors.hpp"
#include "formats/tiles/tile_set.hpp"

namespace esker {
namespace {

constexpr std::size_t most_messages = 4;

bool same_scale(const std::optional<Scale>& a, const std::optional<Scale>& b) {
    return a && b ? a->range == b->range && a->full == b->full : !a && !b;
}

/// Calls `use(raster)` while the file is open.
template <class Use>
Status with_raster(const SourceTile& tile, const ImportSettings& settings, const Host& host, const Use& use) {
    const Result<File> file = File::open(tile.path);
    if (!file) return at_place(tile.name, file.error());
    Result<Raster> raster = open_raster({*file, settings, host});
    const Status status = raster ? use(*raster) : raster.error();
    return status ? status : at_place(tile.name, status.error());
}

}  // namespace

Status TileSetReader::read_header(SourceTile& tile) {
    const std::size_t lead = path_text(tile.path).size();
    const auto tell_once = [&](LogLevel level, std::string_view message) {
        if (level == LogLevel::note && !told_.empty()) return;
        const std::string text{message.substr(std::min(lead, message.size()))};
        if (told_.size() == most_messages || std::find(told_.begin(), told_.end(), text) != told_.end())
            return;
        told_.push_back(text);
        log(input_.host, level, message);
    };
    ImportSettings settings = settings_;
    if (!tile.area.empty()) settings.width = static_cast<int>(tile.area.columns);
    return with_raster(tile, settings, Host{.log = tell_once}, [&](Raster& raster) {
        raster.read_row = nullptr;
        tile.header = raster;
        return Status{};
    });
}

Status TileSetReader::agree_on(std::vector<SourceTile>& tiles) {
    // A flat tile does not show its byte order and passes for little-endian, so a minority may decide.
    const auto big = std::count_if(tiles.begin(), tiles.end(),
                                   [](const SourceTile& tile) { return tile.header.byte_order == "big"; });
    const bool all_big = 4 * big >= std::ssize(tiles);
    common_ = tiles.front().header;
    if (!common_.byte_order.empty() && settings_.byte_order == ImportSettings::ByteOrder::detect) {
        settings_.byte_order = all_big ? ImportSettings::ByteOrder::big : ImportSettings::ByteOrder::little;
        common_.byte_order = all_big ? "big" : "little";
    }
    const auto in_metres = [](const Raster& raster) {
        return !raster.packed_rgb && (raster.scale || raster.full_scale == 0);
    };
    const auto odd = std::find_if(tiles.begin(), tiles.end(), [&](const SourceTile& tile) {
        return tile.header.full_scale != common_.full_scale || tile.header.packed_rgb != common_.packed_rgb ||
               !same_scale(tile.header.scale, common_.scale);
    });
    to_metres_ = odd != tiles.end();
    if (to_metres_) {
        const auto vague = std::find_if(tiles.begin(), tiles.end(),
                                        [&](const SourceTile& tile) { return !in_metres(tile.header); });
        if (vague != tiles.end()) {
            const SourceTile& other = vague == tiles.begin() || vague >= odd ? *odd : *vague;
            const auto kind = [](const Raster& raster) {
                return concat(raster.packed_rgb ? "RGB" : raster.sample_type, " samples ",
                              raster.scale ? "with" : "without", " a scale");
            };
            return bad_input(tiles.front().name, " has ", kind(common_), " and ", other.name, " has ",
                             kind(other.header), ", so their heights cannot be compared");
        }
        common_.sample_type = "mixed";
        common_.full_scale = 0;
        common_.scale = Scale{};
    }
    if (!common_.packed_rgb) common_.nodata.reset();
    common_.south_first = false;
    return {};
}

Status TileSetReader::read(const SourceTile& tile, const TakeRow& take) const {
    constexpr float srtm_marker = -32768;
    constexpr float huge_marker = 1e30F;
    ImportSettings settings = settings_;
    settings.width = tile.header.columns;
    const auto tagged = static_cast<float>(tile.header.nodata.value_or(srtm_marker));
    const auto chosen = static_cast<float>(settings.nodata.value_or(srtm_marker));
    const Scale scale = to_metres_ ? tile.header.scale.value_or(Scale{}) : Scale{};
    Status taken;
    const Status status =
        with_raster(tile, settings, Host{.jobs = input_.host.jobs}, [&](Raster& raster) -> Status {
            if (raster.columns != tile.header.columns || raster.rows != tile.header.rows)
                return io_error("the file changed while it was being read");
            std::vector<float> values(raster.columns);
            for (int row = 0; row < raster.rows && taken; ++row) {
                ESKER_TRY(raster.read_row(row, values));
                if (!raster.packed_rgb) {
                    for (float& value : values) {
                        const bool is_void = (std::abs(value) >= huge_marker) | (value == tagged) |
                                             (value == chosen) | (value == srtm_marker);
                        value = is_void ? std::numeric_limits<float>::quiet_NaN() : value;
                    }
                }
                if (scale.changes_values()) {
                    for (float& value : values) value = static_cast<float>(scale.metres(value));
                }
                taken = take(raster.south_first ? raster.rows - 1 - row : row, values);
            }
            return {};
        });
    return status ? taken : status;
}

}  // namespace esker
