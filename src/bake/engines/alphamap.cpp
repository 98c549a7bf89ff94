#include "bake/engines/alphamap.hpp"

#include <bit>

#include "bake/engines/repeated.hpp"
#include "base/errors.hpp"
#include "base/maths.hpp"

namespace esker {

Alphamap::Alphamap(const World& world, const Area& sheet)
    : world_(world), sheet_(sheet), inside_(nearest_within(sheet, world.info().bounds)) {
    const double cells =
        static_cast<double>(sheet.columns - 1) * world.info().spacing / world.info().paint_spacing;
    side_ =
        static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::clamp(std::round(cells), 16.0, 4096.0))));
}

int Alphamap::row_from(int height_row) const {
    if (height_row >= sheet_.rows) return side_;
    return static_cast<int>(ceil_div(std::int64_t{height_row} * (side_ - 1), sheet_.rows - 1));
}

CellPosition Alphamap::on_paint(double sample) const {
    return locate(sample * world_.info().spacing / world_.info().paint_spacing);
}

CellPosition Alphamap::along_x(int column) const {
    const double east = static_cast<double>(column * (sheet_.columns - 1)) / (side_ - 1);
    return on_paint(std::clamp(static_cast<double>(sheet_.x) + east, static_cast<double>(inside_.x),
                               static_cast<double>(inside_.end_x() - 1)));
}

CellPosition Alphamap::along_z(int row) const {
    const int up_z = world_.info().north == North::negative_z ? row : side_ - 1 - row;
    const double offset = static_cast<double>(up_z * (sheet_.rows - 1)) / (side_ - 1);
    return on_paint(std::clamp(static_cast<double>(sheet_.z) + offset, static_cast<double>(inside_.z),
                               static_cast<double>(inside_.end_z() - 1)));
}

Result<std::vector<std::vector<std::uint8_t>>> Alphamap::rows(int first, int end) const {
    constexpr std::int64_t most_samples = 1 << 18;
    const std::size_t layers = world_.info().layers.size();
    const auto side = static_cast<std::size_t>(side_);
    std::vector pictures((layers + 3) / 4, std::vector<std::uint8_t>(4 * side * (end - first)));
    std::vector<CellPosition> columns(side);
    for (int column = 0; column < side_; ++column) columns[column] = along_x(column);
    const auto under = [&](int row) {
        return area_between(columns[0].cell, along_z(row).cell, columns.back().ceiling(),
                            along_z(row).ceiling());
    };
    Patch paint;
    for (int row = first; row < end; ++row) {
        if (!covers(paint.area, under(row))) {
            Area area = under(row);
            for (int next = row + 1; next < end && area.count() < most_samples; ++next)
                area = enclosing(area, under(next));
            Result<Patch> read = world_.read_paint(area);
            ESKER_TRY(read);
            paint = std::move(*read);
        }
        const CellPosition z = along_z(row);
        const auto plane = static_cast<std::size_t>(paint.area.count());
        for (std::size_t column = 0; column < side; ++column) {
            const CellPosition& x = columns[column];
            const std::uint8_t* low = &paint.weights[paint.index(x.cell, z.cell)];
            const std::uint8_t* high = &paint.weights[paint.index(x.cell, z.ceiling())];
            const std::size_t east = x.fraction > 0 ? 1 : 0;
            const auto across = [&](const std::uint8_t* at) {
                return static_cast<float>(at[0]) + static_cast<float>(at[east] - at[0]) * x.fraction;
            };
            // Rounding the running sum keeps the total.
            float sum = 0;
            int given = 0;
            for (std::size_t layer = 0; layer < layers; ++layer) {
                const float near = across(low + layer * plane);
                sum += near + (across(high + layer * plane) - near) * z.fraction;
                const auto due = static_cast<int>(rounded(sum));
                pictures[layer / 4][4 * ((row - first) * side + column) + layer % 4] =
                    static_cast<std::uint8_t>(due - std::exchange(given, due));
            }
        }
    }
    return pictures;
}

}  // namespace esker
