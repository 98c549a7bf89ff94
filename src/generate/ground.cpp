#include "generate/ground.hpp"

namespace esker {

const Gradient& Ground::gradient() {
    if (!gradient_.x) gradient_ = gradient_of(planes_[heights_plane], support_, spacing_, work_.simd);
    return gradient_;
}

Plane Ground::measure(Quantity quantity) {
    const auto stored = [&](std::size_t plane) {
        return plane < planes_.size() ? planes_[plane].cropped(support_) : Plane{support_, 0};
    };
    switch (quantity) {
        case Quantity::slope: return slope_of(gradient(), work_.simd);
        case Quantity::curvature: return curvature_of(planes_[heights_plane], support_, spacing_, work_.simd);
        case Quantity::flow: return stored(flow_plane);
        case Quantity::sediment: return stored(sediment_plane);
        case Quantity::wear: return stored(wear_plane);
        case Quantity::dug_depth: return dug != nullptr ? dug->cropped(support_) : Plane{support_, 0};
        default: return stored(heights_plane);
    }
}

const Plane& Ground::operator[](Quantity quantity) {
    if (quantity == Quantity::relative_height) quantity = Quantity::height;
    Plane& plane = known_[static_cast<int>(quantity)];
    if (plane) return plane;
    plane = measure(quantity);
    if (work_.lattice.spacing != spacing_)
        plane = resample(plane, spacing_, work_.lattice, Filter::linear, work_.simd);
    return plane;
}

}  // namespace esker
