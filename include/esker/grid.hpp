#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "esker/geometry.hpp"
#include "esker/result.hpp"

namespace esker {

/// How to read a height file. A recipe's `file` step and the command line have the same settings.
struct ImportSettings {
    enum class ByteOrder { detect, little, big };
    enum class Encoding { detect, grey, terrain_rgb, terrarium };
    enum class Voids { fill, holes };
    enum class Up { detect, y, z };

    std::optional<Range> range;     ///< The metres that an image's zero and full scale stand for.
    std::optional<double> spacing;  ///< Metres between samples; overrides what the file says.
    std::optional<int> width;       ///< Samples in a row of a headerless file.
    std::optional<double> nodata;   ///< The stored value that marks a void.
    ByteOrder byte_order = ByteOrder::detect;
    Encoding encoding = Encoding::detect;
    Voids voids = Voids::fill;
    bool flip = false;    ///< The file's first row is the southern one.
    bool smooth = false;  ///< Round off the terraces that whole-number heights leave.
    bool mask = false;    ///< Read as an image mask: plain grey from 0 to 1, without warnings about heights.

    // For meshes.
    int supersample = 8;  ///< A sample is the mean of this many rays, squared. 1 is exact at vertices.
    Up up = Up::detect;   ///< The axis that points to the sky.
    std::vector<std::string> nodes;  ///< If any, only nodes of these names count, and those under them.
    bool pad = false;                ///< Widen the grid to 2^n + 1 samples a side.

    bool operator==(const ImportSettings&) const = default;
};

/// Where a grid keeps its samples: a flat array of floats. Reads may come from several threads at once.
class GridStore {
public:
    virtual ~GridStore() = default;
    /// Called once, before any write, with the number of floats to hold.
    virtual Status allocate(std::uint64_t count) = 0;
    virtual Status write(std::uint64_t first, std::span<const float> values) = 0;
    virtual Status read(std::uint64_t first, std::span<float> values) const = 0;
};

/// Imported heights: square cells, west to east, northern row first. Immutable, and cheap to copy.
class Grid {
public:
    struct Shape {
        int columns = 0;
        int rows = 0;
        double spacing = 1;           ///< Metres between samples.
        bool has_voids = false;       ///< Whether some samples are to become holes.
        std::optional<Point> centre;  ///< Its place in the world, if the source has one, with north along -z.
    };

    /// Fills one row. Called once for each row, in order. `heights` are finite metres, also at voids;
    /// `voids` (1 for a void, else 0) is empty unless the shape has voids.
    using RowSource = std::function<Status(int row, std::span<float> heights, std::span<float> voids)>;

    static constexpr int max_side = 1 << 20;
    static constexpr std::int64_t max_samples = std::int64_t{1} << 31;

    /// Copies `columns * rows` heights.
    static Result<Grid> from_heights(int columns, int rows, double spacing, std::span<const float> heights);
    /// Builds a grid a row at a time, into `store` if given, else into memory.
    static Result<Grid> from_rows(const Shape& shape, const RowSource& source,
                                  std::unique_ptr<GridStore> store = nullptr);

    const Shape& shape() const;
    Range range() const;         ///< The lowest and highest height, voids left out.
    std::uint64_t hash() const;  ///< Of the shape and every sample; the same on every platform.

    /// Copies the heights of an area inside the grid, row by row.
    Status read(const Area& area, std::span<float> heights) const;

    struct Pyramid;
    const Pyramid& pyramid() const { return *pyramid_; }  ///< For Esker's own use.

private:
    explicit Grid(std::shared_ptr<const Pyramid> pyramid) : pyramid_(std::move(pyramid)) {}
    std::shared_ptr<const Pyramid> pyramid_;
};

}  // namespace esker
