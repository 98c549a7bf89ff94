#include "base/errors.hpp"
#include "base/maths.hpp"
#include "edit/brushes.hpp"
#include "world/places.hpp"

namespace esker {
namespace {

Status check_splat(const Splat& splat, const WorldInfo& info) {
    ESKER_TRY(check_point("the splat's corner", {splat.rect.x0, splat.rect.z0}, info));
    ESKER_TRY(check_point("the splat's corner", {splat.rect.x1, splat.rect.z1}, info));
    if (splat.rect.x0 > splat.rect.x1 || splat.rect.z0 > splat.rect.z1)
        return bad_input("the splat's rect must have its lower x and z first");
    if (splat.layers.empty()) return bad_input("the splat names no layer");
    for (const int layer : splat.layers) ESKER_TRY(check_layer(layer, info));
    if (splat.columns < 1 || splat.weights.empty() ||
        splat.weights.size() % (splat.layers.size() * splat.columns) != 0) {
        return bad_input("the splat's ", splat.weights.size(), " weights do not make whole rows of ",
                         splat.columns, " columns and ", splat.layers.size(), " layers");
    }
    return {};
}

/// Where a place falls among pixels that run from `first` to `last` metres.
CellPosition among_pixels(double metres, double first, double last, std::int64_t pixels) {
    if (first == last) return locate(0);
    return locate(clamped((metres - first) / (last - first), 0.0, 1.0) * static_cast<double>(pixels - 1));
}

/// Adds a share of one pixel to each layer's amount, on a scale on which a full pixel sums to 1.
void add_pixel(const Splat& splat, std::int64_t pixel, double share, std::span<double> amounts) {
    if (share == 0) return;
    const std::uint8_t* weights = &splat.weights[static_cast<std::size_t>(pixel) * splat.layers.size()];
    double sum = 0;
    for (std::size_t i = 0; i < splat.layers.size(); ++i) sum += weights[i];
    if (sum == 0) return;
    const double scale = share / (splat.translucent ? greater(sum, 255.0) : sum);
    for (std::size_t i = 0; i < splat.layers.size(); ++i) amounts[splat.layers[i]] += weights[i] * scale;
}

}  // namespace

Status carry_out(const Splat& edit, Draft& draft) {
    const WorldInfo& info = draft.info();
    ESKER_TRY(check_splat(edit, info));
    const Result<Area> area = samples_to_edit(edit.rect, info.paint_spacing, info);
    ESKER_TRY(area);
    if (area->empty()) return {};

    Planes shares(info.layers.size());
    for (const int layer : edit.layers) {
        if (!shares[layer]) shares[layer] = Plane{*area, 0};
    }
    const Lattice lattice{*area, info.paint_spacing};
    const std::int64_t rows = std::ssize(edit.weights) / std::ssize(edit.layers) / edit.columns;
    const double north = info.north == North::negative_z ? edit.rect.z0 : edit.rect.z1;
    const double south = info.north == North::negative_z ? edit.rect.z1 : edit.rect.z0;
    std::vector<double> amounts(shares.size());
    for (std::int64_t z = area->z; z < area->end_z(); ++z) {
        const CellPosition down = among_pixels(lattice.z(z), north, south, rows);
        for (std::int64_t x = area->x; x < area->end_x(); ++x) {
            const CellPosition across = among_pixels(lattice.x(x), edit.rect.x0, edit.rect.x1, edit.columns);
            const double east = across.fraction;
            const double lower = down.fraction;
            const std::int64_t pixel = down.cell * edit.columns + across.cell;
            std::fill(amounts.begin(), amounts.end(), 0);
            add_pixel(edit, pixel, (1 - east) * (1 - lower), amounts);
            add_pixel(edit, pixel + 1, east * (1 - lower), amounts);
            add_pixel(edit, pixel + edit.columns, (1 - east) * lower, amounts);
            add_pixel(edit, pixel + edit.columns + 1, east * lower, amounts);
            // The running sum is rounded, not each share, so that a full pixel leaves nothing bare.
            double sum = 0;
            double given = 0;
            for (std::size_t layer = 0; layer < shares.size(); ++layer) {
                if (amounts[layer] == 0) continue;
                sum += amounts[layer];
                const double reached = std::floor(lesser(sum, 1.0) * full_paint + 0.5);
                *shares[layer].at(x, z) = static_cast<float>(reached - std::exchange(given, reached));
            }
        }
    }
    return draft.lay_paint(shares, *area);
}

Result<Rect> ground_under(const Splat& edit, const WorldInfo& info) {
    ESKER_TRY(samples_around(info, edit.rect));
    return edit.rect;
}

}  // namespace esker
