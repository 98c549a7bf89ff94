#include "erosion/tidal.hpp"

#include "generate/steps/erosion.hpp"

namespace esker {
namespace {

/// The planes of a `Shore`, on one level of a fixed lattice.
class ShoreStage : public SlicedStage {
public:
    ShoreStage(const Tidal& settings, Builder& builder)
        : SlicedStage(2, 8),
          lattice(builder.heights(), builder.layout().spacing, builder.simd()),
          settings_(settings) {}

    void needs(int level, const Area& area, Needs& needs) const override {
        lattice.input_needs(level, input_area(level, area), needs);
    }

    void add_slices(Slices& slices, int level, const Area& area, const Tiles& tiles,
                    Planes& planes) const override {
        const auto shore = std::make_shared<Shore>();
        survey_shore(slices, settings_, lattice.lattice(level, area), lattice.reader(level, tiles), *shore,
                     lattice.simd());
        slices.add([shore, &planes] {
            planes.push_back(std::move(shore->inland));
            planes.push_back(std::move(shore->rugged));
        });
    }

    std::size_t working_bytes(int level, const Area& area) const override {
        return bytes_of_planes(working_planes(), input_area(level, area));
    }

    int window_side(int /*level*/) const override { return 256; }
    int errand_side() const override { return 64; }

    const FixedLattice lattice;

private:
    Area input_area(int level, const Area& area) const {
        return grown(area, survey_reach(settings_, lattice.cell(level)));
    }

    Tidal settings_;
};

struct TidalStep : ErosionStep {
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
        const ErodedLevels levels{stage->lattice.level_for(settings.survey_cell()),
                                  stage->lattice.level_for(settings.width)};
        const auto shape = [=](const Work& work, const Plane& heights, int own) {
            const auto read = [&](int plane) {
                return work.tiles.resampled({stage, plane}, own, stage->lattice.cell(own), work.lattice,
                                            Filter::cubic, work.simd);
            };
            return shape_shore(heights, {read(0), read(1)}, settings, work.lattice, work.simd);
        };
        const auto needs = [stage](int own, const Lattice& onto, Needs& all) {
            all.push_back({stage, own, support_of(onto, stage->lattice.cell(own), Filter::cubic)});
        };
        return eroding(levels, builder.layout(), needs, shape);
    }
};

}  // namespace

StepKind tidal_step() {
    return {"tidal", make_step<TidalStep>, Blend::replace,
            "Waves cut cliffs and platforms into steep, exposed coasts, and lay beaches along the others."};
}

}  // namespace esker
