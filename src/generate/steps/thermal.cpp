#include "erosion/thermal.hpp"

#include "generate/steps/erosion.hpp"

namespace esker {
namespace {

class ThermalStage : public ErosionStage {
public:
    // A sheer face must be worn at the very samples that hold it, so this works on the world's own lattice.
    ThermalStage(const Thermal& settings, Builder& builder)
        : ErosionStage(5, builder, FixedLattice::Cells::world), settings_(settings) {
        levels.coarsest = lattice().level_for(settings.distance);
    }

    void needs(int level, const Area& area, Needs& needs) const override {
        lattice().input_needs(level, grown(area, work_at(level).reach()), needs);
    }

    void erode(Slices& slices, int level, const Area& area, const Tiles& tiles,
               Eroded& eroded) const override {
        work_at(level).erode(slices, area, lattice().reader(level, tiles), eroded, lattice().simd());
    }

    std::size_t working_bytes(int level, const Area& area) const override {
        return work_at(level).working_bytes(area);
    }

    int window_side(int level) const override { return greater(256, 8 * work_at(level).reach()); }

private:
    ThermalLevel work_at(int level) const { return {settings_, lattice().cell(level)}; }

    Thermal settings_;
};

struct ThermalStep : ErosionStep {
    Thermal thermal;

    Form form() override {
        Form form;
        form.add("strength", thermal.strength, limits::share, "",
                 "How fully slopes settle. 0 changes nothing.");
        form.add("talus", thermal.talus, {1, 89}, "degrees",
                 "The angle of repose. Hard rock stands steeper.");
        form.add("distance", thermal.distance, {0.01, 1e5}, "m",
                 "About how far debris travels; at most 120 samples count.");
        form.included.push_back(rock_form(thermal.rock));
        return form;
    }

    Result<Operation> build(Builder& builder) const override {
        if (thermal.strength == 0 || thermal.rock.hardness == 1) return no_erosion();
        Thermal settings = thermal;
        settings.distance = lesser(thermal.distance, 120 * builder.layout().spacing);
        settings.seed = builder.seed();
        return add_erosion(std::make_unique<ThermalStage>(settings, builder), builder);
    }
};

}  // namespace

StepKind thermal_step() {
    return {"thermal", make_step<ThermalStep>, Blend::replace,
            "Steep faces crumble, and scree piles up below them."};
}

}  // namespace esker
