#include "sampling/sites.hpp"

namespace esker {

std::vector<Site> JitteredGrid::sites(const Rect& rect) const {
    const auto along = [this](std::int64_t cell, std::uint64_t bits) {
        const double stray = static_cast<double>(bits & 0xFFFFFFFF) * 0x1p-32 - 0.5;
        return (static_cast<double>(cell) + (0.5 + stray * jitter)) * pitch;
    };
    const Area cells = cells_over(rect, pitch);
    std::vector<Site> found;
    found.reserve(static_cast<std::size_t>(cells.count()));
    for (std::int64_t row = cells.z; row < cells.end_z(); ++row) {
        for (std::int64_t column = cells.x; column < cells.end_x(); ++column) {
            const std::uint64_t bits = hash_of_cell(seed, column, row);
            const Point point{along(column, bits), along(row, bits >> 32)};
            if (holds(rect, point)) found.push_back({point, column, row});
        }
    }
    return found;
}

}  // namespace esker
