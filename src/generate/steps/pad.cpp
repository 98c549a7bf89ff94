#include "base/errors.hpp"
#include "generate/steps/earthworks.hpp"
#include "sampling/roadbed.hpp"

namespace esker {
namespace {

/// Of a polygon, the mean of its corners.
Point centre_of(const Shape& shape) {
    if (shape.circle) return shape.circle->centre;
    if (shape.rectangle) return shape.rectangle->centre;
    Point sum;
    for (const Point& corner : shape.polygon) sum = {sum.x + corner.x, sum.z + corner.z};
    const auto count = static_cast<double>(shape.polygon.size());
    return {sum.x / count, sum.z / count};
}

/// Moves the shape so that the point falls on a sample.
bool is_within(Shape shape, const Point& point, double distance) {
    const auto move = [&](Point& part) { part = {part.x - point.x, part.z - point.z}; };
    if (shape.circle) move(shape.circle->centre);
    if (shape.rectangle) move(shape.rectangle->centre);
    for (Point& corner : shape.polygon) move(corner);
    return *distance_outside(shape, {{0, 0, 1, 1}, 1}, distance + 1).data() <= distance;
}

struct PadStep : Earthwork {
    Shape shape;
    std::optional<double> height;
    double shoulder = 20;

    Form form() override {
        Form form;
        form.add("height", height, limits::height, "m", "By default that of the ground at its centre.");
        form.add("shoulder", shoulder, {0, 1e5}, "m", "The width of the band that blends it into the land.");
        add_claim_keys(form);
        form.included.push_back(shape_form(shape));
        return form;
    }

    Result<Operation> build(Builder& builder) const override {
        if (shape.empty()) return bad_input("give a circle, a rectangle or a polygon");
        const Rect bounds = bounds_of(shape);
        ESKER_TRY(check_reach(bounds, builder.layout()));
        const Result<double> level =
            height ? Result<double>{*height} : ground_at(centre_of(shape), 0, builder);
        ESKER_TRY(level);

        const auto outline = std::make_shared<const Shape>(shape);
        const auto distances = [outline](const Lattice& lattice, double limit) {
            return distance_outside(*outline, lattice, limit);
        };
        const auto is_near = [outline, bounds](const Point& point, double distance) {
            return touches(with_margin(bounds, distance), box_between(point, point)) &&
                   is_within(*outline, point, distance);
        };
        claim({.bounds = bounds, .distances = distances, .is_within = is_near}, builder);

        const auto top = static_cast<float>(*level);
        const auto band = static_cast<float>(shoulder);
        const auto verge = static_cast<float>(verge_of(shoulder, builder.layout().spacing));
        const double reach = 1.01 * shoulder + 0.01;
        return Operation{[=](const Work& work, const Plane& /*heights*/) {
            if (!touches(with_margin(bounds, reach), work.lattice.extent())) return Outcome{};
            Outcome outcome{Plane{work.area(), top}, distances(work.lattice, reach)};
            float* share = outcome.share.data();
            for_each_lane(work.simd, outcome.share.size(),
                          [=](std::ptrdiff_t i) { share[i] = shoulder_share(share[i], verge, band); });
            return outcome;
        }};
    }
};

}  // namespace

StepKind pad_step() {
    return {"pad", make_step<PadStep>, Blend::replace, "Levels a circle, a rectangle or a polygon."};
}

}  // namespace esker
