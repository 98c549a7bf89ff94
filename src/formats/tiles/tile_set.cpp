// Joins placed tiles into rows.
#include "formats/tiles/tile_set.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/area.hpp"
#include "base/errors.hpp"
#include "formats/import/sheet.hpp"

namespace esker {
namespace {

constexpr float no_tile = std::numeric_limits<float>::quiet_NaN();
/// A set of more samples than this must cover `1 / sparsest` of its rectangle.
constexpr std::int64_t samples_unquestioned = std::int64_t{1} << 26;
constexpr std::int64_t sparsest = 32;

/// Holds a ring of rows as high as the highest tile. A tile is decoded into it when its first row is due.
class MosaicRows {
public:
    MosaicRows(TileSetReader reader, std::vector<SourceTile> tiles, const Area& whole,
               std::shared_ptr<Sheet> ring)
        : reader_(std::move(reader)),
          tiles_(std::move(tiles)),
          whole_(whole),
          ring_(std::move(ring)),
          blank_(whole.columns, no_tile) {
        std::stable_sort(tiles_.begin(), tiles_.end(),
                         [](const SourceTile& a, const SourceTile& b) { return a.area.z < b.area.z; });
    }

    Status read(int row, std::span<float> values) {
        if (row == 0) next_ = cleared_ = 0;
        for (; cleared_ < std::min<std::int64_t>(row + ring_->rows(), whole_.rows); ++cleared_)
            ESKER_TRY(ring_->write(cleared_ % ring_->rows(), blank_));
        for (; next_ < std::ssize(tiles_) && tiles_[next_].area.z == row; ++next_) ESKER_TRY(paste(next_));
        if (row == whole_.rows - 1) warn_of_disagreement();
        return ring_->read(row % ring_->rows(), values);
    }

private:
    struct Disagreement {
        float gap = 0;  ///< The largest, in stored values.
        int tile = 0;
        std::int64_t x = 0;
        std::int64_t z = 0;
    };

    /// What is there already stays, so a tile only fills the voids of those before it.
    Status paste(int index) {
        const Area& area = tiles_[index].area;
        std::vector<float> line(area.columns);
        return reader_.read(tiles_[index], [&](int row, std::span<const float> values) -> Status {
            const auto place = static_cast<int>((area.z + row) % ring_->rows());
            ESKER_TRY(ring_->read_part(place, static_cast<int>(area.x), line));
            for (std::int64_t x = 0; x < area.columns; ++x) {
                if (std::isnan(line[x])) {
                    line[x] = values[x];
                } else if (const float gap = std::abs(line[x] - values[x]); gap > worst_.gap) {
                    worst_ = {gap, index, area.x + x, area.z + row};
                }
            }
            return ring_->write_part(place, static_cast<int>(area.x), line);
        });
    }

    void warn_of_disagreement() {
        const Raster& common = reader_.common();
        const bool whole_numbers = common.sample_type.find("int") != std::string::npos;
        if (worst_.gap <= (whole_numbers ? 1 : 1e-3F) || std::exchange(warned_, true)) return;
        const SourceTile& kept = *std::find_if(tiles_.begin(), tiles_.end(), [&](const SourceTile& tile) {
            return tile.area.contains(worst_.x, worst_.z);
        });
        const bool metres = common.scale && !common.packed_rgb;
        reader_.input().log(
            LogLevel::warning,
            concat("its tiles disagree where they overlap, most of all ", kept.name, " and ",
                   tiles_[worst_.tile].name, ", by ",
                   rounded_text(worst_.gap * (metres ? std::abs(common.scale->step()) : 1), 4),
                   metres ? " m" : " in their stored values", "; the first of them is used there"));
    }

    TileSetReader reader_;
    std::vector<SourceTile> tiles_;
    Area whole_;
    std::shared_ptr<Sheet> ring_;
    std::vector<float> blank_;
    int next_ = 0;     ///< The first tile that has not been pasted.
    int cleared_ = 0;  ///< The first row that has no place in the ring yet.
    Disagreement worst_;
    bool warned_ = false;
};

Result<Mosaic> place_tiles(std::vector<SourceTile> files, TileSetReader& reader) {
    for (const auto place : {place_by_manifest, place_on_map, place_by_names}) {
        Result<Mosaic> mosaic = place(files, reader);
        if (!mosaic || !mosaic->tiles.empty()) return mosaic;
    }
    if (files.size() > 1) {
        return bad_input("nothing places its ", files.size(), " height files, such as ", files[0].name,
                         " and ", files[1].name,
                         ": they need georeferencing, or names such as land_x0_y1 or land_0_1");
    }
    ESKER_TRY(reader.read_header(files[0]));
    ESKER_TRY(reader.agree_on(files));
    const Raster only = files[0].header;
    files[0].area = {0, 0, only.columns, only.rows};
    return Mosaic{std::move(files), only.placement, only.centre};
}

}  // namespace

Result<Raster> open_tile_set(const Input& input) {
    Result<std::vector<SourceTile>> files = list_tiles(input.file.path());
    ESKER_TRY(files);
    TileSetReader reader{input};
    Result<Mosaic> mosaic = place_tiles(*std::move(files), reader);
    ESKER_TRY(mosaic);

    Area whole{0, 0, 1, 1};
    std::int64_t covered = 0;
    std::int64_t highest = 0;
    for (const SourceTile& tile : mosaic->tiles) {
        whole = enclosing(whole, tile.area);
        covered += tile.area.count();
        highest = std::max(highest, tile.area.rows);
    }
    if (whole.columns > Grid::max_side || whole.rows > Grid::max_side || whole.count() > Grid::max_samples) {
        return bad_input("its tiles span ", whole.columns, " x ", whole.rows, " samples, but the limits are ",
                         Grid::max_side, " a side and ", Grid::max_samples, " in all");
    }
    if (whole.count() > std::max(samples_unquestioned, covered * sparsest)) {
        return bad_input("its tiles lie far apart: they span ", whole.columns, " x ", whole.rows,
                         " samples, and hold only ", covered, "; take out those that do not belong");
    }

    Raster raster = reader.common();
    raster.columns = static_cast<int>(whole.columns);
    raster.rows = static_cast<int>(whole.rows);
    raster.placement = mosaic->placement;
    raster.centre = mosaic->centre;
    // The grid and a staged copy may take half of the budget each.
    const Host frugal{.memory_bytes = input.host.memory_bytes / 4};
    Result<std::shared_ptr<Sheet>> ring = Sheet::create(raster.columns, static_cast<int>(highest), frugal);
    ESKER_TRY(ring);
    input.log(LogLevel::note,
              concat(mosaic->tiles.size(), mosaic->tiles.size() == 1 ? " tile, " : " tiles, such as ",
                     mosaic->tiles[0].name, ", read as ", whole.columns, " x ", whole.rows, " samples"));
    raster.read_row = std::bind_front(
        &MosaicRows::read,
        std::make_shared<MosaicRows>(std::move(reader), std::move(mosaic->tiles), whole, *std::move(ring)));
    return raster;
}

}  // namespace esker
