#include "generate/steps/height_step.hpp"

namespace esker {
namespace {

struct TerraceStep : HeightStep {
    double interval = 20;
    double sharpness = 0.6;
    double offset = 0;

    Form form() override {
        Form form;
        form.add("interval", interval, {1e-3, 1e6}, "m", "The height from one tread to the next.");
        form.add("sharpness", sharpness, limits::share, "",
                 "0 changes nothing; 1 gives level treads and sheer risers.");
        form.add("offset", offset, limits::height, "m", "The height of one of the treads.");
        return form;
    }

    Result<Operation> build(Builder& /*builder*/) const override {
        const auto rise = static_cast<float>(interval);
        const auto base = static_cast<float>(offset);
        const auto steepness = static_cast<float>(1 / greater(1 - sharpness, 1e-3));
        const auto strength = static_cast<float>(lesser(sharpness * 1.25, 1.0));
        return Operation{[=](const Work& work, const Plane& heights) {
            Plane result{work.area()};
            float* out = result.data();
            const float* in = heights.data();
            for_each_lane(work.simd, result.size(), [=](std::ptrdiff_t i) {
                const float treads = (in[i] - base) / rise;
                const float below = std::floor(treads);
                const float riser = smooth_step((treads - below - 0.5F) * steepness + 0.5F);
                out[i] = mixed(in[i], (below + riser) * rise + base, strength);
            });
            return Outcome{std::move(result)};
        }};
    }
};

}  // namespace

StepKind terrace_step() {
    return {"terrace", make_step<TerraceStep>, Blend::replace, "Cuts slopes into steps."};
}

}  // namespace esker
