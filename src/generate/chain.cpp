#include "generate/chain.hpp"

#include "base/errors.hpp"
#include "base/simd.hpp"

namespace esker {
namespace {

int reach_of(const Chain::Link& link) {
    return link.mask && link.mask->reads_neighbours() ? 1 : 0;
}

template <class Meet>
void blend_with(Plane& heights, const Outcome& outcome, Simd simd, Meet meet) {
    float* ground = heights.data();
    const float* result = outcome.heights.data();
    // Adding zero clears the sign of a zero, which would otherwise show in files.
    const auto kept = [](float height) { return clamped(height, -max_height, max_height) + 0.0F; };
    if (const float* share = outcome.share.data()) {
        for_each_lane(simd, heights.size(), [=](std::ptrdiff_t i) {
            ground[i] = kept(mixed(ground[i], kept(meet(ground[i], result[i])), share[i]));
        });
    } else {
        for_each_lane(simd, heights.size(),
                      [=](std::ptrdiff_t i) { ground[i] = kept(meet(ground[i], result[i])); });
    }
}

void blend(Plane& heights, const Outcome& outcome, Blend how, Simd simd) {
    const auto with = [&](auto meet) { blend_with(heights, outcome, simd, meet); };
    switch (how) {
        case Blend::add: return with([](float ground, float result) { return ground + result; });
        case Blend::multiply: return with([](float ground, float result) { return ground * result; });
        case Blend::min: return with([](float ground, float result) { return lesser(ground, result); });
        case Blend::max: return with([](float ground, float result) { return greater(ground, result); });
        case Blend::replace: return with([](float /*ground*/, float result) { return result; });
    }
}

/// Adds a step's traces of erosion to those so far. What it wears away is first taken from the sediment.
void add_traces(Planes& ground, const Outcome& outcome, Simd simd) {
    const Plane everywhere = outcome.share ? Plane{} : Plane{outcome.flow.area(), 1};
    const float* share = outcome.share ? outcome.share.data() : everywhere.data();
    for_each_lane(simd, outcome.flow.size(),
                  [=, flow = ground[flow_plane].data(), sediment = ground[sediment_plane].data(),
                   wear = ground[wear_plane].data(), new_flow = outcome.flow.data(),
                   laid = outcome.sediment.data(), worn = outcome.wear.data()](std::ptrdiff_t i) {
                      flow[i] = greater(flow[i], new_flow[i] * share[i]);
                      sediment[i] = greater(sediment[i] - worn[i] * share[i], 0.0F) + laid[i] * share[i];
                      wear[i] += worn[i] * share[i];
                  });
}

/// Leaves the planes over the work's area.
Status run_link(const Chain::Link& link, const Work& work, Planes& planes) {
    Plane& heights = planes[heights_plane];
    Plane mask;
    if (link.mask) {
        Ground ground{work, planes, work.lattice.spacing};
        Result<Plane> evaluated = link.mask->evaluate(ground);
        ESKER_TRY(evaluated);
        mask = std::move(*evaluated);
        for (Plane& plane : planes) {
            if (plane.area() != work.area()) plane = plane.cropped(work.area());
        }
        const std::span<const float> shares = mask.values();
        if (std::all_of(shares.begin(), shares.end(), [](float share) { return share == 0; })) return {};
    }
    Result<Outcome> outcome = link.operation.run(work, heights);
    ESKER_TRY(outcome);
    if (!outcome->heights) return {};
    if (mask && outcome->share) {
        float* both = mask.data();
        const float* own = outcome->share.data();
        for_each_lane(work.simd, mask.size(), [=](std::ptrdiff_t i) { both[i] *= own[i]; });
    }
    if (mask) outcome->share = std::move(mask);
    blend(heights, *outcome, link.blend, work.simd);
    if (outcome->flow) add_traces(planes, *outcome, work.simd);
    return {};
}

int planes_after(const Source& input, const std::vector<Chain::Link>& links) {
    const auto erodes = [](const Chain::Link& link) { return link.operation.erodes(); };
    if (std::any_of(links.begin(), links.end(), erodes)) return eroded_planes;
    return input ? input.stage->planes() : 1;
}

}  // namespace

Chain::Chain(Source input, std::vector<Link> links, const Layout& layout, Simd simd)
    : Stage(planes_after(input, links), 10 + 2 * planes_after(input, links)),
      input_(input),
      links_(std::move(links)),
      layout_(layout),
      simd_(simd) {
    for (const Link& link : links_) reach_ += reach_of(link);
}

void Chain::needs(int level, const Area& area, Needs& needs) const {
    if (input_) needs.push_back({input_.stage, level, grown(area, reach_)});
    int margin = reach_;
    for (const Link& link : links_) {
        margin -= reach_of(link);
        if (link.mask) link.mask->needs(level, layout_.lattice(level, grown(area, margin)), needs);
        if (link.operation.needs) link.operation.needs(level, grown(area, margin), needs);
    }
}

Result<Planes> Chain::compute(int level, const Area& area, const Tiles& tiles) const {
    int margin = reach_;
    Planes ground = input_ ? tiles.read_all(input_.stage, level, grown(area, margin)) : Planes{};
    while (static_cast<int>(ground.size()) < planes()) ground.emplace_back(grown(area, margin), 0.0F);
    for (const Link& link : links_) {
        margin -= reach_of(link);
        ESKER_TRY(run_link(link, {level, layout_.lattice(level, grown(area, margin)), tiles, simd_}, ground));
    }
    return ground;
}

}  // namespace esker
