#include "generate/painter.hpp"

#include "base/simd.hpp"

namespace esker {
namespace {

Plane sum_of(const Planes& claims, Simd simd) {
    Plane total{claims[0].area(), 0};
    float* sum = total.data();
    for (const Plane& claim : claims) {
        const float* in = claim.data();
        for_each_lane(simd, total.size(), [=](std::ptrdiff_t i) { sum[i] += in[i]; });
    }
    return total;
}

/// Gives the first layer the ground that no rule claims. If it has no rule of its own it is the background,
/// and also shows through wherever the claims sum to less than 1.
void claim_the_rest(Planes& claims, bool background, Simd simd) {
    const Plane total = sum_of(claims, simd);
    const float* sum = total.data();
    float* first = claims[0].data();
    if (background) {
        for_each_lane(simd, total.size(), [=](std::ptrdiff_t i) { first[i] = greater(1 - sum[i], 0.0F); });
    } else {
        for_each_lane(simd, total.size(),
                      [=](std::ptrdiff_t i) { first[i] += sum[i] < 1e-20F ? 1.0F : 0.0F; });
    }
}

/// Gives a layer its share of each sample, whatever the rules made of it.
void paint_over(Planes& claims, int layer, const Plane& shares, Simd simd) {
    const Plane total = sum_of(claims, simd);
    const float* sum = total.data();
    const float* share = shares.data();
    for (Plane& claim : claims) {
        float* out = claim.data();
        const float own = &claim == &claims[layer] ? 1 : 0;
        for_each_lane(simd, claim.size(),
                      [=](std::ptrdiff_t i) { out[i] = mixed(out[i], own * sum[i], share[i]); });
    }
}

/// The rules keep what hand paint leaves of each sample, and so all of one that has none.
void lay_hand_paint(Planes& claims, const Planes& hand, Simd simd) {
    constexpr float full = 65535;
    const Plane total = sum_of(claims, simd);
    const Plane none{total.area(), 0};
    Plane bare{total.area(), full};
    for (const Plane& shares : hand) {
        if (!shares) continue;
        for_each_lane(simd, bare.size(),
                      [out = bare.data(), in = shares.data()](std::ptrdiff_t i) { out[i] -= in[i]; });
    }
    for (std::size_t layer = 0; layer < claims.size(); ++layer) {
        for_each_lane(simd, total.size(),
                      [out = claims[layer].data(), own = (hand[layer] ? hand[layer] : none).data(),
                       left = bare.data(), sum = total.data()](std::ptrdiff_t i) {
                          out[i] = out[i] * (left[i] / full) + sum[i] * (own[i] / full);
                      });
    }
}

/// Gives back their weights to the samples where a locked layer had a quarter or more.
void keep_locked(Planes& weights, const Planes& before, const std::vector<int>& locked, Simd simd) {
    for (const int keeper : locked) {
        const float* lock = before[keeper].data();
        for (std::size_t layer = 0; layer < weights.size(); ++layer) {
            float* out = weights[layer].data();
            const float* old = before[layer].data();
            for_each_lane(simd, weights[layer].size(),
                          [=](std::ptrdiff_t i) { out[i] = chosen(lock[i] >= 255.0F / 4, old[i], out[i]); });
        }
    }
}

/// Rounds the running sum, not each share, so that the bytes always add up to 255.
void round_to_bytes(Planes& claims, Simd simd) {
    Plane scales = sum_of(claims, simd);
    float* scale = scales.data();
    for_each_lane(simd, scales.size(), [=](std::ptrdiff_t i) { scale[i] = 255 / scale[i]; });
    Plane running{scales.area(), 0};
    float* sum = running.data();
    for (Plane& claim : claims) {
        float* out = claim.data();
        for_each_lane(simd, claim.size(), [=](std::ptrdiff_t i) {
            const float before = sum[i];
            const float after = before + out[i];
            sum[i] = after;
            out[i] = static_cast<float>(rounded(after * scale[i]) - rounded(before * scale[i]));
        });
    }
}

std::uint64_t hash_of_layer(LayerSettings layer) {
    Hasher hasher;
    hash_form(layer_form(layer), hasher);
    return hasher.value();
}

/// Told by their settings, because recipes with one hash must give one ground. Steps may have added more.
bool starts_with_default_layers(const std::vector<LayerSettings>& layers) {
    std::vector<LayerSettings> defaults;
    return complete_layers(defaults, {}) && layers.size() >= defaults.size() &&
           std::equal(defaults.begin(), defaults.end(), layers.begin(),
                      [](const auto& a, const auto& b) { return hash_of_layer(a) == hash_of_layer(b); });
}

/// What relative heights 0 and 1 mean to the layers. The default ones put snow on the top quarter, which
/// suits only mountains: the sea's bed does not count, and lower land is taken for the foot of one.
Result<Range> range_for_layers(const std::vector<LayerSettings>& layers, Builder& builder) {
    constexpr double least_relief = 500;  // Metres.
    const WorldSettings& world = builder.recipe().world;
    Result<Range> range = builder.height_range();
    if (!range || world.height_range || !starts_with_default_layers(layers)) return range;
    const double foot = greater(range->low, world.sea_level.value_or(range->low));
    return Range{foot, greater(range->high, foot + least_relief)};
}

}  // namespace

Result<std::unique_ptr<Painter>> Painter::create(const std::vector<LayerSettings>& layers, Builder& builder) {
    const Result<Range> heights = range_for_layers(layers, builder);
    ESKER_TRY(heights);
    auto painter = std::make_unique<Painter>(static_cast<int>(layers.size()), builder);
    for (int i = 0; i < painter->planes(); ++i) {
        for (const RuleSettings& rule : layers[i].all_rules()) {
            Result<Mask> mask = Mask::create(rule.mask, builder, *heights);
            if (!mask) return at_place(concat("layer ", in_quotes(layers[i].name)), mask.error());
            painter->rules_.push_back(
                {i, static_cast<float>(rule.weight.value_or(1)), std::move(*mask), rule.over_paint});
        }
        if (layers[i].locked.value_or(false)) painter->locked_.push_back(i);
    }
    for (const Claim& claim : builder.claims()) {
        const auto named = std::find_if(layers.begin(), layers.end(), [&](const LayerSettings& layer) {
            return layer.name == claim.layer;
        });
        if (named != layers.end())
            painter->claims_.emplace_back(static_cast<int>(named - layers.begin()), claim);
    }
    return painter;
}

Result<Planes> Painter::paint(Ground& ground, const Planes& hand) const {
    Planes claims;
    for (int i = 0; i < planes(); ++i) claims.emplace_back(ground.work().area(), 0.0F);
    for (const Rule& rule : rules_) {
        if (rule.over_paint) continue;
        const Result<Plane> mask = rule.mask.evaluate(ground);
        ESKER_TRY(mask);
        float* claim = claims[rule.layer].data();
        const float* share = mask->data();
        const float weight = rule.weight;
        for_each_lane(simd_, mask->size(),
                      [=](std::ptrdiff_t i) { claim[i] = greater(claim[i], share[i] * weight); });
    }
    const auto claims_for_first = [](const Rule& rule) { return rule.layer == 0 && !rule.over_paint; };
    claim_the_rest(claims, std::none_of(rules_.begin(), rules_.end(), claims_for_first), simd_);
    const Rect window = ground.work().lattice.extent();
    for (const auto& [layer, claim] : claims_) {
        if (touches(claim.bounds, window))
            paint_over(claims, layer, claim.paint(ground.work().lattice), simd_);
    }
    if (!hand.empty()) lay_hand_paint(claims, hand, simd_);
    for (const Rule& rule : rules_) {
        if (!rule.over_paint) continue;
        Result<Plane> shares = rule.mask.evaluate(ground);
        ESKER_TRY(shares);
        for (float& share : shares->values()) share = saturated(share * rule.weight);
        paint_over(claims, rule.layer, *shares, simd_);
    }
    round_to_bytes(claims, simd_);
    return claims;
}

Result<Planes> Painter::weights_at(Ground& ground, const Amendments* edits) const {
    const Work& work = ground.work();
    if (layout_.paint_spacing == layout_.spacing)
        return edits != nullptr ? compute_edited(work.level, work.area(), work.tiles, edits) : paint(ground);
    const double spacing = level_spacing(layout_.paint_spacing, work.level);
    Result<Planes> weights =
        compute_edited(work.level, Ground::support(work.lattice, spacing), work.tiles, edits);
    ESKER_TRY(weights);
    for (Plane& layer : *weights) layer = resample(layer, spacing, work.lattice, Filter::linear, simd_);
    round_to_bytes(*weights, simd_);
    return weights;
}

void Painter::ground_needs(int level, const Area& area, Needs& needs) const {
    const Area painted =
        Ground::support(layout_.lattice(level, area), level_spacing(layout_.paint_spacing, level));
    this->needs(level, painted, needs);
    // Finer weights have more samples than anything else that is read. This tells the planner so.
    if (painted.count() > 2 * area.count()) needs.push_back({nullptr, level, painted});
}

void Painter::needs(int level, const Area& area, Needs& needs) const {
    const Lattice samples = lattice(level, area);
    needs.push_back(
        {heights_.stage, level, grown(Ground::support(samples, level_spacing(layout_.spacing, level)), 1)});
    for (const Rule& rule : rules_) rule.mask.needs(level, samples, needs);
}

Result<Planes> Painter::compute(int level, const Area& area, const Tiles& tiles) const {
    return compute_edited(level, area, tiles, nullptr);
}

Result<Planes> Painter::compute_edited(int level, const Area& area, const Tiles& tiles,
                                       const Amendments* edits) const {
    const Work work{level, lattice(level, area), tiles, simd_};
    const double spacing = level_spacing(layout_.spacing, level);
    Planes planes = tiles.read_all(heights_.stage, level, grown(Ground::support(work.lattice, spacing), 1));
    Ground ground{work, planes, spacing};
    if (edits == nullptr) return paint(ground);

    const Planes hand = edits->hand_paint(area);
    Plane heights = planes[heights_plane].cropped(planes[heights_plane].area());
    const Plane dug = edits->amend_heights(heights);
    if (!dug) return paint(ground, hand);
    const Result<Planes> before = locked_.empty() ? Planes{} : paint(ground, hand);
    ESKER_TRY(before);
    planes[heights_plane] = std::move(heights);
    Ground sculpted{work, planes, spacing};
    sculpted.dug = &dug;
    Result<Planes> weights = paint(sculpted, hand);
    if (weights) keep_locked(*weights, *before, locked_, simd_);
    return weights;
}

int Painter::window_side(int /*level*/) const {
    return layout_.paint_spacing > layout_.spacing ? tile_side : 2 * tile_side;
}

}  // namespace esker
