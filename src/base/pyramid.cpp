#include "base/pyramid.hpp"

#include <limits>

#include "base/errors.hpp"
#include "base/float_mode.hpp"
#include "base/hash.hpp"

namespace esker {
namespace {

using Pyramid = Grid::Pyramid;
constexpr int tile_side = Pyramid::tile_side;
constexpr int tile_floats = tile_side * tile_side;

class MemoryStore final : public GridStore {
public:
    Status allocate(std::uint64_t count) override {
        if (count > SIZE_MAX / sizeof(float))
            return Error{Error::Kind::memory, "the grid does not fit in memory"};
        values_.reset(new float[static_cast<std::size_t>(count)]);
        return {};
    }
    Status write(std::uint64_t first, std::span<const float> values) override {
        std::copy(values.begin(), values.end(), values_.get() + first);
        return {};
    }
    Status read(std::uint64_t first, std::span<float> values) const override {
        std::copy_n(values_.get() + first, values.size(), values.begin());
        return {};
    }

private:
    std::unique_ptr<float[]> values_;
};

/// Sample `centre` of a line under a 1-2-1 filter. The ends stay as they are, and a centre past the end
/// continues the last slope, so that a plane is the same plane at every level.
template <class Line>
float filtered(const Line& line, int centre, int count) {
    const int last = count - 1;
    if (centre > last) return line(last) + (line(last) - line(last - 1));
    if (centre == 0 || centre == last) return line(centre);
    return (line(centre - 1) + line(centre + 1)) * 0.25F + line(centre) * 0.5F;
}

/// Takes the rows of one level in order, stores them a row of tiles at a time, and feeds the next level.
class LevelWriter {
public:
    LevelWriter(Pyramid& pyramid, Pyramid::Content content, int level)
        : pyramid_(pyramid),
          content_(content),
          level_(level),
          size_(pyramid.levels[level]),
          band_(static_cast<std::size_t>(ceil_div(size_.columns, tile_side)) * tile_floats) {
        if (level + 1 == static_cast<int>(pyramid.levels.size())) return;
        coarser_ = std::make_unique<LevelWriter>(pyramid, content, level + 1);
        coarse_row_.resize(coarser_->size_.columns);
        for (std::vector<float>& row : narrowed_) row.resize(coarse_row_.size());
    }

    Status add_row(std::span<const float> values) {
        const int row = next_row_++;
        for (int x = 0; x < size_.columns; x += tile_side) {
            std::copy_n(&values[x], std::min(tile_side, size_.columns - x),
                        &band_[(x + row % tile_side) * tile_side]);
        }
        const bool last = row == size_.rows - 1;
        if (last || next_row_ % tile_side == 0) {
            ESKER_TRY(
                pyramid_.store->write(pyramid_.tile_start(content_, level_, 0, row / tile_side), band_));
        }
        if (!coarser_) return {};

        const auto along_row = [values](int x) { return values[x]; };
        for (int x = 0; x < coarser_->size_.columns; ++x) {
            narrowed_[row % 3][x] = filtered(along_row, 2 * x, size_.columns);
        }
        while (coarser_->next_row_ < coarser_->size_.rows && (last || 2 * coarser_->next_row_ < row)) {
            for (std::size_t x = 0; x < coarse_row_.size(); ++x) {
                const auto along_column = [&](int z) { return narrowed_[z % 3][x]; };
                coarse_row_[x] = filtered(along_column, 2 * coarser_->next_row_, size_.rows);
            }
            ESKER_TRY(coarser_->add_row(coarse_row_));
        }
        return {};
    }

private:
    Pyramid& pyramid_;
    Pyramid::Content content_;
    int level_;
    Pyramid::Level size_;
    int next_row_ = 0;
    std::vector<float> band_;
    std::vector<float> narrowed_[3];  ///< The latest rows, already halved in width.
    std::vector<float> coarse_row_;
    std::unique_ptr<LevelWriter> coarser_;
};

Status check_shape(const Grid::Shape& shape) {
    constexpr double farthest = 1e14;
    if (shape.columns < 1 || shape.rows < 1 || shape.columns > Grid::max_side ||
        shape.rows > Grid::max_side || std::int64_t{shape.columns} * shape.rows > Grid::max_samples) {
        return bad_input("a grid of ", shape.columns, " x ", shape.rows,
                         " samples is outside the limits: 1 to ", Grid::max_side, " a side and ",
                         Grid::max_samples, " in all");
    }
    if (!(shape.spacing >= spacing_limits.low && shape.spacing <= spacing_limits.high)) {
        return bad_input("the grid's spacing is ", shape.spacing, " m, but must be from ", spacing_limits.low,
                         " to ", spacing_limits.high, " m");
    }
    if (shape.centre && !(std::abs(shape.centre->x) <= farthest && std::abs(shape.centre->z) <= farthest)) {
        return bad_input("the grid's centre is ", shape.centre->x, ",", shape.centre->z,
                         ", but must lie within ", farthest, " m of zero");
    }
    return {};
}

void lay_out_levels(Pyramid& pyramid) {
    int columns = pyramid.shape.columns;
    int rows = pyramid.shape.rows;
    while (true) {
        pyramid.levels.push_back({columns, rows, pyramid.content_floats});
        pyramid.content_floats += ceil_div(columns, tile_side) * ceil_div(rows, tile_side) * tile_floats;
        if (columns <= 2 && rows <= 2) return;
        columns = columns / 2 + 1;
        rows = rows / 2 + 1;
    }
}

}  // namespace

std::uint64_t Pyramid::tile_start(Content content, int level, std::int64_t tile_x,
                                  std::int64_t tile_z) const {
    const std::int64_t tile = tile_z * ceil_div(levels[level].columns, tile_side) + tile_x;
    return (content == Content::voids ? content_floats : 0) + levels[level].first + tile * tile_floats;
}

Result<Plane> Pyramid::read(Content content, int level, const Area& area) const {
    Plane plane{area};
    const Area tiles = tiles_under(area, tile_side);
    Plane tile{{0, 0, tile_side, tile_side}};
    for (std::int64_t z = tiles.z; z < tiles.end_z(); ++z) {
        for (std::int64_t x = tiles.x; x < tiles.end_x(); ++x) {
            const Area rows = overlap({x * tile_side, z * tile_side, tile_side, tile_side},
                                      {x * tile_side, area.z, tile_side, area.rows});
            ESKER_TRY(store->read(tile_start(content, level, x, z) + (rows.z % tile_side) * tile_side,
                                  tile.values().first(static_cast<std::size_t>(rows.count()))));
            plane.paste(rows, tile.data());
        }
    }
    return plane;
}

Result<Grid> Grid::from_rows(const Shape& shape, const RowSource& source, std::unique_ptr<GridStore> store) {
    const StandardFloatMode float_mode;
    ESKER_TRY(check_shape(shape));
    const auto pyramid = std::make_shared<Pyramid>();
    pyramid->shape = shape;
    pyramid->store = store ? std::move(store) : std::make_unique<MemoryStore>();
    lay_out_levels(*pyramid);
    ESKER_TRY(pyramid->store->allocate(pyramid->content_floats * (shape.has_voids ? 2 : 1)));

    LevelWriter height_writer{*pyramid, Pyramid::Content::heights, 0};
    std::optional<LevelWriter> void_writer;
    if (shape.has_voids) void_writer.emplace(*pyramid, Pyramid::Content::voids, 0);
    std::vector<float> heights(shape.columns);
    std::vector<float> voids(shape.has_voids ? shape.columns : 0);
    Hasher hasher;
    hasher.add_integer(shape.columns);
    hasher.add_real(shape.spacing);
    if (shape.centre) {
        hasher.add_real(shape.centre->x);
        hasher.add_real(shape.centre->z);
    }
    float lowest = std::numeric_limits<float>::infinity();
    float highest = -lowest;
    for (int row = 0; row < shape.rows; ++row) {
        ESKER_TRY(source(row, heights, voids));
        for (int x = 0; x < shape.columns; ++x) {
            if (!(std::abs(heights[x]) <= max_height)) {
                return bad_input("the height in row ", row, ", column ", x, " is ", heights[x],
                                 " m, but heights must lie within ", max_height, " m of zero");
            }
            if (shape.has_voids && voids[x] != 0) {
                voids[x] = 1;
                continue;
            }
            lowest = std::min(lowest, heights[x]);
            highest = std::max(highest, heights[x]);
        }
        hasher.add_floats(heights);
        hasher.add_floats(voids);
        ESKER_TRY(height_writer.add_row(heights));
        if (void_writer) ESKER_TRY(void_writer->add_row(voids));
    }
    if (lowest <= highest) pyramid->range = {lowest, highest};
    pyramid->hash = hasher.value();
    return Grid{pyramid};
}

Result<Grid> Grid::from_heights(int columns, int rows, double spacing, std::span<const float> heights) {
    if (static_cast<std::int64_t>(heights.size()) != std::int64_t{columns} * rows) {
        return bad_input(heights.size(), " heights do not make a grid of ", columns, " x ", rows);
    }
    return from_rows({columns, rows, spacing}, [heights](int row, std::span<float> out, std::span<float>) {
        std::copy_n(&heights[row * out.size()], out.size(), out.begin());
        return Status{};
    });
}

const Grid::Shape& Grid::shape() const {
    return pyramid_->shape;
}

Range Grid::range() const {
    return pyramid_->range;
}

std::uint64_t Grid::hash() const {
    return pyramid_->hash;
}

Status Grid::read(const Area& area, std::span<float> heights) const {
    const Shape& whole = shape();
    if (area.empty() || area.x < 0 || area.z < 0 || area.columns > whole.columns - area.x ||
        area.rows > whole.rows - area.z) {
        return bad_input("the area is not inside the grid of ", whole.columns, " x ", whole.rows, " samples");
    }
    if (static_cast<std::int64_t>(heights.size()) != area.count()) {
        return bad_input("the area has ", area.count(), " samples, but the buffer holds ", heights.size());
    }
    const Result<Plane> plane = pyramid_->read(Pyramid::Content::heights, 0, area);
    ESKER_TRY(plane);
    std::copy_n(plane->data(), heights.size(), heights.begin());
    return {};
}

}  // namespace esker
