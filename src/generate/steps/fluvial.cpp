#include "erosion/fluvial.hpp"

#include "generate/steps/erosion.hpp"

namespace esker {
namespace {

class FluvialStage : public ErosionStage {
public:
    FluvialStage(const Fluvial& settings, Builder& builder)
        : ErosionStage(18, builder), settings_(settings) {}

    void needs(int level, const Area& area, Needs& needs) const override {
        const FluvialLevel work = work_at(level);
        lattice().input_needs(level, work.input_area(area), needs);
        if (level == levels.coarsest) return;
        lattice().input_needs(level + 1, work.parent_area(area), needs);
        needs.push_back({this, level + 1, work.parent_area(area)});
    }

    void erode(Slices& slices, int level, const Area& area, const Tiles& tiles,
               Eroded& eroded) const override {
        const auto parent = [this, level, &tiles](const Area& part) { return read(level + 1, part, tiles); };
        work_at(level).erode(slices, area,
                             {lattice().reader(level, tiles), lattice().reader(level + 1, tiles), parent},
                             eroded, lattice().simd());
    }

    std::size_t working_bytes(int level, const Area& area) const override {
        return work_at(level).working_bytes(area);
    }

    int window_side(int /*level*/) const override { return 384; }

private:
    FluvialLevel work_at(int level) const {
        return {settings_, lattice().cell(level), level == levels.coarsest};
    }

    Fluvial settings_;
};

/// Fine enough for the hills to outlast it. On a file it only adds to what the file's cells can hold.
double usual_scale(const Builder& builder) {
    if (builder.file_cell) return *builder.file_cell;
    double width = builder.hills.wavelength;
    if (const std::optional<Area>& bounds = builder.layout().bounds) {
        width = lesser(
            width, static_cast<double>(greater(bounds->columns, bounds->rows)) * builder.layout().spacing);
    }
    return lesser(width / 40, 256.0);
}

struct FluvialStep : ErosionStep {
    Fluvial fluvial;
    std::optional<double> scale;
    double detail = 2;
    std::optional<double> valleys;
    std::optional<double> meander;

    Form form() override {
        Form form;
        form.add("strength", fluvial.strength, {0, 4}, "", "How deeply water cuts. 0 changes nothing.");
        form.add("scale", scale, {1, 1e5}, "m",
                 "The cells that the largest valleys are shaped on; hills less than ten of them wide are "
                 "worn away. By default it suits the noise or the file before it.");
        form.add("detail", detail, {0.25, 1e5}, "m", "The cells that the finest gullies are shaped on.");
        form.add("valleys", valleys, limits::share, "",
                 "How fully closed hollows are cut open and drained. By default 1, or 0 on a file.");
        form.add("meander", meander, {0, 2}, "", "How far valleys are bent. By default 1, or 0.3 on a file.");
        form.add("talus", fluvial.talus, {5, 89}, "degrees",
                 "Steeper slopes give way. Hard rock stands steeper.");
        form.add("deposit", fluvial.deposit, limits::share, "",
                 "How much of what is cut settles in the valleys.");
        form.included.push_back(rock_form(fluvial.rock));
        return form;
    }

    Result<Operation> build(Builder& builder) const override {
        if (fluvial.strength == 0 || fluvial.rock.hardness == 1) return no_erosion();
        // A real elevation model has its valleys already, and should stay recognisable.
        const bool on_file = builder.file_cell.has_value();
        Fluvial settings = fluvial;
        settings.valleys = valleys.value_or(on_file ? 0 : 1);
        settings.meander = meander.value_or(on_file ? 0.3 : 1);
        settings.sea = static_cast<float>(builder.world().sea_level.value_or(-max_height));
        settings.seed = builder.seed();
        auto stage = std::make_unique<FluvialStage>(settings, builder);
        stage->levels.coarsest = stage->lattice().level_for(scale.value_or(usual_scale(builder)));
        stage->levels.finest = lesser(stage->lattice().level_for(detail), stage->levels.coarsest);
        return add_erosion(std::move(stage), builder);
    }
};

}  // namespace

StepKind fluvial_step() {
    return {"fluvial", make_step<FluvialStep>, Blend::replace,
            "Rivers cut branching valleys and leave ridges between them."};
}

}  // namespace esker
