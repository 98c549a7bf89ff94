// What every height file comes down to, on the way in and on the way out.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "esker/geometry.hpp"
#include "esker/result.hpp"

namespace esker {

/// Fills one row of a grid. Rows are asked for in order, none left out.
using Rows = std::function<Status(int row, std::span<float> values)>;

/// Turns stored values into metres: 0 stands for `range.low`, and `full` for `range.high`.
struct Scale {
    Range range{0, 1};
    double full = 1;

    double step() const { return (range.high - range.low) / full; }
    double metres(double stored) const { return range.low + stored * step(); }
    bool changes_values() const { return range.low != 0 || step() != 1; }
};

/// Where a grid lies, and how large its cells are.
struct Placement {
    enum class Unit { metres, degrees, mercator };

    Unit unit = Unit::metres;
    double cell_width = 1;   ///< West to east.
    double cell_height = 1;  ///< North to south.
    double west = 0;         ///< The outer edge of the first column.
    double north = 0;        ///< The outer edge of the northern row.
    int epsg = 0;            ///< The code of the coordinate system, or 0.

    static Placement square(double metres) { return {Unit::metres, metres, metres}; }
};

/// An opened height file: what its header says, and its stored values.
struct Raster {
    std::string format;
    std::string sample_type;
    std::string byte_order;  ///< Only for a headerless file.
    int columns = 0;
    int rows = 0;
    /// The largest value of an unsigned sample, or of one channel; 0 for signed and float samples.
    double full_scale = 0;
    /// Each value is red * 65536 + green * 256 + blue, which a float holds exactly.
    bool packed_rgb = false;
    bool south_first = false;
    std::optional<Scale> scale;  ///< If the file, or its format, says what the values mean.
    std::optional<double> nodata;
    std::optional<Placement> placement;
    /// As `Grid::Shape::centre`: halfway between the outermost samples. A place on the globe is not one.
    std::optional<Point> centre;
    /// In the file's order. Asking for row 0 starts again.
    Rows read_row;
};

}  // namespace esker
