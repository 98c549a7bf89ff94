#include "generate/steps/height_step.hpp"

namespace esker {
namespace {

struct NoiseStep : HeightStep {
    double amplitude = 50;
    Noise noise;

    Form form() override {
        Form form;
        form.add("amplitude", amplitude, limits::height, "m", "Noise runs from about -1 to 1, times this.");
        form.included.push_back(noise_form(noise));
        return form;
    }

    Result<Operation> build(Builder& builder) const override {
        if (std::abs(amplitude) > builder.hills.amplitude)
            builder.hills = {std::abs(amplitude), 1 / noise.frequency};
        return Operation{[step = *this, seed = builder.seed()](const Work& work, const Plane& /*heights*/) {
            Plane values = sample_noise(step.noise, seed, work.lattice, work.simd);
            float* out = values.data();
            const auto metres = static_cast<float>(step.amplitude);
            for_each_lane(work.simd, values.size(), [=](std::ptrdiff_t i) { out[i] *= metres; });
            return Outcome{std::move(values)};
        }};
    }
};

}  // namespace

StepKind noise_step() {
    return {"noise", make_step<NoiseStep>, Blend::add, "Hills, ridges or cells."};
}

}  // namespace esker
