#include "erosion/hydraulic.hpp"

#include "base/errors.hpp"
#include "generate/steps/erosion.hpp"

namespace esker {
namespace {

/// From one gully to the next.
constexpr double cells_per_gully = 4;

class HydraulicStage : public ErosionStage {
public:
    HydraulicStage(const Hydraulic& settings, Builder& builder)
        : ErosionStage(12, builder), settings_(settings) {}

    void needs(int level, const Area& area, Needs& needs) const override {
        const Area window = grown(area, hydraulic_reach);
        lattice().input_needs(level, window, needs);
        if (level < levels.coarsest) carried_needs(level + 1, lattice().lattice(level, window), needs);
    }

    void erode(Slices& slices, int level, const Area& area, const Tiles& tiles,
               Eroded& eroded) const override {
        HydraulicSources sources{lattice().reader(level, tiles)};
        if (level < levels.coarsest) {
            sources.so_far = [this, level, &tiles](const Plane& input) {
                return carried(level + 1, input, lattice().cell(level), tiles);
            };
        }
        erode_with_droplets(slices, settings_, lattice().lattice(level, area), std::move(sources), eroded,
                            lattice().simd());
    }

    std::size_t working_bytes(int /*level*/, const Area& area) const override {
        return hydraulic_working_bytes(area);
    }

    int window_side(int /*level*/) const override { return hydraulic_window; }

    void carried_needs(int from, const Lattice& onto, Needs& needs) const {
        const Area support = carried_support(onto, lattice().cell(from));
        needs.push_back({this, from, support});
        lattice().input_needs(from, support, needs);
    }

    /// The result of a level, on other ground whose samples lie `cell` apart.
    Eroded carried(int from, const Plane& ground, double cell, const Tiles& tiles) const {
        const Area support = carried_support({ground.area(), cell}, lattice().cell(from));
        return carry_over(
            {read(from, support, tiles), lattice().input(from, support, tiles), lattice().cell(from)}, ground,
            cell, lattice().simd());
    }

private:
    Hydraulic settings_;
};

/// Unlike the plain interpolation of `add_erosion`, this keeps fans smooth and raises no peak beside them.
Operation apply(const HydraulicStage* stage, const Layout& layout) {
    const auto needs = [stage](int own, const Lattice& onto, Needs& all) {
        stage->carried_needs(own, onto, all);
    };
    const auto carry = [stage](const Work& work, const Plane& heights, int own) {
        return stage->lattice().cell(own) == work.lattice.spacing
                   ? stage->read(own, work.area(), work.tiles)
                   : stage->carried(own, heights, work.lattice.spacing, work.tiles);
    };
    Operation operation = eroding(stage->levels, layout, needs, carry);
    // On coarser levels it leaves the ground alone, whatever the blend.
    operation.run = [run = std::move(operation.run), stage](const Work& work, const Plane& heights) {
        return work.level > stage->levels.coarsest ? Result<Outcome>{Outcome{}} : run(work, heights);
    };
    return operation;
}

struct HydraulicStep : ErosionStep {
    Hydraulic settings;
    double size = 64;
    double detail = 4;

    Form form() override {
        Form form;
        form.add("strength", settings.strength, {0, 10}, "", "How deeply it cuts. 0 changes nothing.");
        form.add("size", size, {1, 4096}, "m", "The width of the largest gullies.");
        form.add("detail", detail, {1, 4096}, "m",
                 "The width of the finest rills, if the spacing can show them. Halving it takes four times "
                 "as long.");
        form.add("deposition", settings.deposition, {0, 10}, "", "How thick the fans are. 0 lays none.");
        form.add("fan_slope", settings.fan_slope, {0, 45}, "degrees",
                 "On gentler ground, droplets drop all that they carry.");
        form.add("seed_offset", settings.seed_offset, limits::seed_offset, "", "Gives other gullies.");
        form.included.push_back(rock_form(settings.rock));
        return form;
    }

    Result<Operation> build(Builder& builder) const override {
        if (settings.strength == 0) return no_erosion();
        Hydraulic resolved = settings;
        resolved.seed = builder.seed();
        resolved.sea_level = builder.world().sea_level;
        auto stage = std::make_unique<HydraulicStage>(resolved, builder);
        stage->levels.coarsest = stage->lattice().level_for(size / cells_per_gully);
        stage->levels.finest = stage->lattice().level_for(lesser(detail, size) / cells_per_gully);
        const Operation operation = apply(stage.get(), builder.layout());
        builder.add(std::move(stage));
        return operation;
    }
};

}  // namespace

StepKind hydraulic_step() {
    return {"hydraulic", make_step<HydraulicStep>, Blend::replace,
            "Lets droplets of rain cut gullies and lay fans."};
}

}  // namespace esker
