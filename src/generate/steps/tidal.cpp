#include "erosion/tidal.hpp"

#include "generate/steps/erosion.hpp"

namespace esker {
namespace {

/// The planes of a `Shore`, on one level of a fixed lattice.
class ShoreStage : public Stage {
public:
    ShoreStage(const Tidal& settings, Builder& builder)
        : Stage(2, 8),
          lattice(builder.heights(), builder.layout().spacing, builder.simd()),
          settings_(settings) {}

    void needs(int level, const Area& area, Needs& needs) const override {
        lattice.input_needs(level, input_area(level, area), needs);
    }

    Result<Planes> compute(int level, const Area& area, const Tiles& tiles) const override {
        Shore shore = survey_shore(lattice.input(level, input_area(level, area), tiles), settings_,
                                   lattice.cell(level), lattice.simd());
        Planes planes;
        planes.push_back(std::move(shore.inland));
        planes.push_back(std::move(shore.rugged));
        return planes;
    }

    int window_side(int /*level*/) const override { return 256; }

    const FixedLattice lattice;

private:
    Area input_area(int level, const Area& area) const {
        return grown(area, survey_reach(settings_, lattice.cell(level)));
    }

    Tidal settings_;
};

struct TidalStep : HeightStep {
    Tidal tidal;

    Form form() override {
        Form form;
        form.add("strength", tidal.strength, limits::share, "",
                 "How fully the coast is shaped. 0 changes nothing.");
        form.add("width", tidal.width, {1, 1e4}, "m",
                 "How far an exposed cliff retreats, and how wide a beach is.");
        form.add("cliff", tidal.cliff, {30, 88}, "degrees", "The slope of a cliff.");
        form.add("beach", tidal.beach, {0.1, 20}, "degrees", "The slope of a beach.");
        form.add("steep", tidal.steep, {0.1, 80}, "degrees",
                 "Exposed coasts that are steeper than this get cliffs.");
        form.add("waves", tidal.waves, {-360, 360}, "degrees",
                 "Where they come from, turning +x toward +z; 180 is the west.");
        form.included.push_back(rock_form(tidal.rock));
        return form;
    }

    Result<Operation> build(Builder& builder) const override {
        const std::optional<double>& sea = builder.world().sea_level;
        if (!sea) return bad_input("waves need a sea; set world.sea_level");
        if (tidal.strength == 0 || tidal.rock.hardness == 1) return no_erosion();
        Tidal settings = tidal;
        settings.sea = static_cast<float>(*sea);
        settings.seed = builder.seed();
        auto owned = std::make_unique<ShoreStage>(settings, builder);
        const ShoreStage* stage = owned.get();
        builder.add(std::move(owned));
        const int finest = stage->lattice.level_for(settings.survey_cell());
        const int coarsest = stage->lattice.level_for(settings.width);

        Operation operation{.uneroded_level = coarsest + 1};
        operation.needs = [=, layout = builder.layout()](int level, const Area& area, Needs& needs) {
            const int own = greater(level, finest);
            if (level <= coarsest)
                needs.push_back(
                    {stage, own,
                     support_of(layout.lattice(level, area), stage->lattice.cell(own), Filter::cubic)});
        };
        operation.run = [=](const Work& work, const Plane& heights) {
            if (work.level > coarsest) return Outcome{heights.cropped(work.area())};
            const int own = greater(work.level, finest);
            const auto read = [&](int plane) {
                return work.tiles.resampled({stage, plane}, own, stage->lattice.cell(own), work.lattice,
                                            Filter::cubic, work.simd);
            };
            return outcome_of(shape_shore(heights, {read(0), read(1)}, settings, work.lattice, work.simd),
                              heights, work.simd);
        };
        return operation;
    }
};

}  // namespace

StepKind tidal_step() {
    return {"tidal", make_step<TidalStep>, Blend::replace,
            "Waves cut cliffs and platforms into steep, exposed coasts, and lay beaches along the others."};
}

}  // namespace esker
