#include "generate/ground.hpp"

#include "sampling/resample.hpp"

namespace esker {

Area Ground::support(const Lattice& lattice, double spacing) {
    if (lattice.spacing == spacing) return lattice.area;
    const Area& area = lattice.area;
    const double scale = lattice.spacing / spacing;
    const auto ends = [scale](std::int64_t first, std::int64_t last) {
        return std::array{scaled_positions(first, 1, scale)[0], scaled_positions(last, 1, scale)[0]};
    };
    return resample_support(ends(area.x, area.end_x() - 1), ends(area.z, area.end_z() - 1), Filter::linear);
}

const Gradient& Ground::gradient() {
    if (!gradient_.x) gradient_ = gradient_of(heights_, support_, spacing_, work_.simd);
    return gradient_;
}

Plane Ground::measure(Quantity quantity) {
    switch (quantity) {
        case Quantity::slope: return slope_of(gradient(), work_.simd);
        case Quantity::curvature: return curvature_of(heights_, support_, spacing_, work_.simd);
        default: return heights_.cropped(support_);
    }
}

const Plane& Ground::operator[](Quantity quantity) {
    if (quantity == Quantity::relative_height) quantity = Quantity::height;
    Plane& plane = known_[static_cast<int>(quantity)];
    if (plane) return plane;
    plane = measure(quantity);
    if (work_.lattice.spacing != spacing_) {
        const Area& area = work_.area();
        const double scale = work_.lattice.spacing / spacing_;
        plane = resample(plane, scaled_positions(area.x, area.columns, scale),
                         scaled_positions(area.z, area.rows, scale), Filter::linear, area, work_.simd);
    }
    return plane;
}

}  // namespace esker
