#include "generate/steps/height_step.hpp"

namespace esker {
namespace {

struct IslandStep : HeightStep {
    std::optional<Point> centre;
    std::optional<double> radius;
    double falloff = 0.7;
    std::optional<double> floor;
    double roughness = 0.3;
    int seed_offset = 0;

    Form form() override {
        Form form;
        form.add("centre", centre, limits::position, "m", "By default the middle of the world.");
        form.add("radius", radius, limits::length, "m",
                 "Beyond it all is floor. By default half of a finite world's shorter side, or else 1000.");
        form.add("falloff", falloff, {1e-3, 1}, "",
                 "The outer share of the radius, over which the ground sinks.");
        form.add("floor", floor, limits::height, "m", "By default 30 below the sea level, or below 0.");
        form.add("roughness", roughness, limits::share, "", "How deeply bays cut in. 0 gives a circle.");
        form.add("seed_offset", seed_offset, limits::seed_offset, "", "Gives another coast.");
        return form;
    }

    Result<Operation> build(Builder& builder) const override {
        const Layout& layout = builder.layout();
        Point middle = layout.origin;
        double reach = 1000;
        if (layout.bounds) {
            const Rect all = extent_of(*layout.bounds, layout.spacing);
            middle = {(all.x0 + all.x1) / 2, (all.z0 + all.z1) / 2};
            reach = greater(lesser(all.x1 - all.x0, all.z1 - all.z0) / 2, layout.spacing);
        }
        middle = centre.value_or(middle);
        reach = radius.value_or(reach);
        const auto bottom = static_cast<float>(floor.value_or(builder.world().sea_level.value_or(0) - 30));
        const auto bays = static_cast<float>(roughness);
        const auto fall = static_cast<float>(1 / falloff);
        const Noise coast{.frequency = 0.9 / reach, .octaves = 6, .seed_offset = seed_offset};
        // Not the seed of the hills, whose valleys would all end in bays.
        const std::uint32_t seed = builder.seed() + 0x15A4D;

        return Operation{[=](const Work& work, const Plane& heights) {
            const Area& area = work.area();
            const auto radii = [=](double metres) {
                return static_cast<float>(lesser(std::abs(metres) / reach, 2.0));
            };
            std::vector<float> across;
            for (std::int64_t x = area.x; x < area.end_x(); ++x)
                across.push_back(radii(work.lattice.x(x) - middle.x));
            Plane result = sample_noise(coast, seed, work.lattice, work.simd);
            for (std::int64_t z = area.z; z < area.end_z(); ++z) {
                const float* dx = across.data();
                const float dz = radii(work.lattice.z(z) - middle.z);
                const float* in = heights.at(area.x, z);
                float* out = result.at(area.x, z);
                for_each_lane(work.simd, area.columns, [=](std::ptrdiff_t i) {
                    const float stretch = 1 + bays * greater(0.7F + 1.3F * out[i], 0.0F);
                    const float distance = std::sqrt(dx[i] * dx[i] + dz * dz) * stretch;
                    out[i] = mixed(bottom, in[i], smooth_step((1 - distance) * fall));
                });
            }
            return Outcome{std::move(result)};
        }};
    }
};

}  // namespace

StepKind island_step() {
    return {"island", make_step<IslandStep>, Blend::replace,
            "Sinks the ground to a floor all around a centre."};
}

}  // namespace esker
