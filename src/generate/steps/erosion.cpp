#include "generate/steps/erosion.hpp"

namespace esker {
namespace {

/// A smooth change under a sheer cliff would dig a trench at its foot and raise a lip at its top. This keeps
/// the result between the ground before and the lowest or highest of the eroded samples nearby.
void hold_within_bounds(Plane& change, const Plane& heights, const ErosionStage& stage, int level,
                        const Work& work) {
    const double cell = stage.lattice().cell(level);
    const Area support = support_of(work.lattice, cell, Filter::cubic);
    Plane eroded = stage.lattice().input(level, support, work.tiles);
    const Plane coarse = work.tiles.read({&stage, 0}, level, support);
    for_each_lane(work.simd, eroded.size(),
                  [out = eroded.data(), by = coarse.data()](std::ptrdiff_t i) { out[i] += by[i]; });
    const Plane tops = ceiling_of(eroded, cell, work.lattice, work.simd);
    const Plane bottoms = floor_of(eroded, cell, work.lattice, work.simd);
    for_each_lane(work.simd, change.size(),
                  [out = change.data(), h = heights.data(), top = tops.data(),
                   bottom = bottoms.data()](std::ptrdiff_t i) {
                      out[i] = clamped(out[i], lesser(bottom[i] - h[i], 0.0F), greater(top[i] - h[i], 0.0F));
                  });
}

/// The heights with erosion that lies on the same samples.
Outcome outcome_of(Eroded eroded, const Plane& heights, Simd simd) {
    Outcome outcome{std::move(eroded.change),
                    {},
                    std::move(eroded.flow),
                    std::move(eroded.sediment),
                    Plane{heights.area()}};
    for_each_lane(simd, heights.size(),
                  [ground = heights.data(), sediment = outcome.sediment.data(), wear = outcome.wear.data(),
                   out = outcome.heights.data()](std::ptrdiff_t i) {
                      wear[i] = greater(sediment[i] - out[i], 0.0F);
                      out[i] += ground[i];
                  });
    return outcome;
}

}  // namespace

Form rock_form(Rock& rock) {
    Form form{"Rock"};
    form.add("hardness", rock.hardness, limits::share, "",
             "0 wears twice as fast as usual, and 1 not at all.");
    form.add("hardness_variation", rock.variation, limits::share, "",
             "How far places and strata stray from that.");
    form.add("hardness_size", rock.size, {1, 1e6}, "m", "The width of a patch of harder or softer rock.");
    form.add("strata", rock.strata, {0, 1e4}, "m", "The height from one hard bed to the next; 0 for none.");
    return form;
}

ErosionStage::ErosionStage(int working_planes, Builder& builder, FixedLattice::Cells cells)
    : SlicedStage(3, working_planes),
      lattice_(builder.heights(), builder.layout().spacing, builder.simd(), cells) {}

void ErosionStage::add_slices(Slices& slices, int level, const Area& area, const Tiles& tiles,
                              Planes& planes) const {
    const auto eroded = std::make_shared<Eroded>();
    erode(slices, level, area, tiles, *eroded);
    slices.add([eroded, area, &planes] {
        for (Plane* plane : {&eroded->change, &eroded->flow, &eroded->sediment})
            planes.push_back(*plane ? std::move(*plane) : Plane{area, 0});
    });
}

Eroded ErosionStage::read(int level, const Area& area, const Tiles& tiles) const {
    return {tiles.read({this, 0}, level, area), tiles.read({this, 1}, level, area),
            tiles.read({this, 2}, level, area)};
}

Operation no_erosion() {
    return {[](const Work& work, const Plane& heights) { return Outcome{heights.cropped(work.area())}; }};
}

Operation eroding(const ErodedLevels& levels, const Layout& layout, ErosionNeeds needs, ErosionAt erosion) {
    Operation operation{.uneroded_level = levels.coarsest + 1};
    operation.needs = [levels, layout, needs = std::move(needs)](int level, const Area& area, Needs& all) {
        if (level <= levels.coarsest) needs(greater(level, levels.finest), layout.lattice(level, area), all);
    };
    operation.run = [levels, erosion = std::move(erosion)](const Work& work, const Plane& heights) {
        if (work.level > levels.coarsest) return Outcome{heights.cropped(work.area())};
        return outcome_of(erosion(work, heights, greater(work.level, levels.finest)), heights, work.simd);
    };
    return operation;
}

Operation add_erosion(std::unique_ptr<ErosionStage> owned, Builder& builder) {
    const ErosionStage* stage = owned.get();
    builder.add(std::move(owned));
    const auto needs = [stage](int own, const Lattice& onto, Needs& all) {
        const Area support = support_of(onto, stage->lattice().cell(own), Filter::cubic);
        all.push_back({stage, own, support});
        if (stage->lattice().cell(own) != onto.spacing) stage->lattice().input_needs(own, support, all);
    };
    const auto interpolate = [stage](const Work& work, const Plane& heights, int own) {
        const auto read = [&](int plane, Filter filter) {
            return work.tiles.resampled({stage, plane}, own, stage->lattice().cell(own), work.lattice, filter,
                                        work.simd);
        };
        Eroded eroded{read(0, Filter::cubic), read(1, Filter::linear), read(2, Filter::linear)};
        if (stage->lattice().cell(own) != work.lattice.spacing)
            hold_within_bounds(eroded.change, heights, *stage, own, work);
        return eroded;
    };
    return eroding(stage->levels, builder.layout(), needs, interpolate);
}

}  // namespace esker
