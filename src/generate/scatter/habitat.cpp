#include "generate/scatter/habitat.hpp"

#include "base/simd.hpp"

namespace esker {
namespace {

/// 1 up to a distance of 0, falling to 0 over `edge`.
double fall(double distance, double edge) {
    if (distance <= 0) return 1;
    return distance < edge ? 1 - distance / edge : 0;
}

/// The most that a band gives to any of some values.
double share_of(const MaskSettings::Band& band, const Range& values) {
    if (!band.range) return 1;
    return fall(greater(band.range->low - values.high, values.low - band.range->high), band.edge.value_or(0));
}

double share_of(const MaskSettings::Band& band, double value) {
    return share_of(band, Range{value, value});
}

double share_of(const Region& region, double edge, const Point& point) {
    if (!touches(with_margin(region.bounds(), edge), {point.x, point.z, point.x, point.z})) return 0;
    return fall(region.distance_to(point), edge);
}

Rect bounds_of(const Layout& layout) {
    const Area everywhere = area_between(-max_index, -max_index, max_index, max_index);
    return extent_of(layout.bounds.value_or(everywhere), layout.spacing);
}

}  // namespace

Result<Habitat> Habitat::create(const HabitatSettings& rule, const std::vector<LayerSettings>& layers,
                                Builder& builder) {
    Habitat habitat;
    habitat.bounds_ = bounds_of(builder.layout());
    ESKER_TRY(habitat.take_mask(rule.mask, builder));
    if (!rule.underwater) habitat.lowest_ = builder.world().sea_level.value_or(-limits::infinity);
    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (std::find(rule.layers.begin(), rule.layers.end(), layers[i].name) != rule.layers.end())
            habitat.layers_.push_back(static_cast<int>(i));
    }
    habitat.weights_ = {rule.min_weight, lesser(rule.min_weight + rule.weight_edge, 1.0)};
    for (const Shape& clearing : rule.clearings) habitat.clearings_.emplace_back(clearing);
    habitat.clearing_edge_ = rule.clearing_edge;
    return habitat;
}

Status Habitat::take_mask(MaskSettings mask, Builder& builder) {
    height_ = std::exchange(mask.band(Quantity::height), {});
    relative_height_ = std::exchange(mask.band(Quantity::relative_height), {});
    slope_ = std::exchange(mask.band(Quantity::slope), {});
    if (relative_height_.range) {
        const Result<Range> range = builder.height_range();
        ESKER_TRY(range);
        height_range_ = *range;
    }
    invert_ = std::exchange(mask.invert, false);
    if (!mask.shape.empty()) {
        area_.emplace(std::exchange(mask.shape, {}));
        area_edge_ = mask.edge;
        if (!invert_) bounds_ = common_part(bounds_, with_margin(area_->bounds(), area_edge_));
    }
    // The biome goes first and alone, since it rules out whole regions and costs less than noise.
    MaskSettings biome;
    biome.biomes = std::exchange(mask.biomes, {});
    for (const MaskSettings* part : {&biome, &mask}) {
        if (part->empty()) continue;
        Result<Mask> factor = Mask::create(*part, builder);
        ESKER_TRY(factor);
        factors_.push_back(std::move(*factor));
    }
    return {};
}

void Habitat::needs(const Terrain& terrain, const Rect& rect, Needs& needs) const {
    for (const Mask& factor : factors_) factor.needs(0, terrain.lattice_under(rect), needs);
    if (!layers_.empty()) needs.push_back(Plot::weights_need(terrain, rect));
}

double Habitat::relative(double height) const {
    // All of a level world is at the bottom of its range.
    const double span = height_range_.high - height_range_.low;
    return span > 0 ? clamped((height - height_range_.low) / span, 0.0, 1.0) : 0;
}

double Habitat::share_of_weight(float bytes) const {
    const double weight = bytes / 255;
    return weight > 0 ? fall(weights_.high - weight, weights_.high - weights_.low) : 0;
}

bool Habitat::suits_heights(const Range& heights) const {
    if (heights.high < lowest_) return false;
    const Range relatives{relative(heights.low), relative(heights.high)};
    return invert_ || (share_of(height_, heights) > 0 && share_of(relative_height_, relatives) > 0);
}

Result<std::optional<Habitat::Survey>> Habitat::survey(Plot& plot) const {
    const auto barren = [] { return std::optional<Survey>{}; };
    if (!suits_heights(plot.height_range())) return barren();
    const Simd simd = plot.ground().work().simd;
    Survey survey;
    for (const Mask& factor : factors_) {
        Result<Plane> mask = factor.evaluate(plot.ground());
        ESKER_TRY(mask);
        if (survey.mask) {
            for_each_lane(
                simd, mask->size(),
                [out = mask->data(), in = survey.mask.data()](std::ptrdiff_t i) { out[i] *= in[i]; });
        }
        survey.mask = std::move(*mask);
        if (!invert_ && range_of(survey.mask, simd).high <= 0) return barren();
    }
    if (!layers_.empty()) {
        Result<Plane> weights = plot.weights_of(layers_);
        ESKER_TRY(weights);
        survey.weights = std::move(*weights);
        const double most = range_of(survey.weights, simd).high;
        if (most == 0 || (most + 1) / 255 < weights_.low) return barren();
    }
    for (const Region& clearing : clearings_) {
        if (touches(with_margin(clearing.bounds(), clearing_edge_), plot.rect()))
            survey.clearings.push_back(&clearing);
    }
    return std::optional{std::move(survey)};
}

double Habitat::mask_at(Plot& plot, const Survey& survey, const Point& point, const Spot& spot) const {
    const double height = plot.height(spot);
    double share = share_of(height_, height);
    if (relative_height_.range) share *= share_of(relative_height_, relative(height));
    if (share > 0 && survey.mask) share *= bilinear(survey.mask, spot);
    if (share > 0 && slope_.range) share *= share_of(slope_, plot.slope(spot));
    if (share > 0 && area_) share *= share_of(*area_, area_edge_, point);
    return invert_ ? 1 - share : share;
}

double Habitat::chance(Plot& plot, const Survey& survey, const Point& point, const Spot& spot) const {
    if (plot.height(spot) < lowest_) return 0;
    double share = survey.weights ? share_of_weight(bilinear(survey.weights, plot.paint_spot(point))) : 1;
    if (share > 0) share *= mask_at(plot, survey, point, spot);
    for (const Region* clearing : survey.clearings) {
        if (share > 0) share *= 1 - share_of(*clearing, clearing_edge_, point);
    }
    return share;
}

Result<Plane> Habitat::chances(Ground& ground, const Planes& weights, const Plane& free) const {
    const Lattice& lattice = ground.work().lattice;
    Plane chances{lattice.area, 0};
    const Plane& heights = ground[Quantity::height];
    if (!suits_heights(range_of(heights, ground.work().simd))) return chances;
    Planes factors;
    for (const Mask& factor : factors_) {
        Result<Plane> mask = factor.evaluate(ground);
        ESKER_TRY(mask);
        factors.push_back(std::move(*mask));
    }
    for_samples_in(bounds_, lattice, [&](std::int64_t x, std::int64_t z, const Point& point) {
        const double height = *heights.at(x, z);
        float weight = 0;
        for (const int layer : layers_) weight += *weights[layer].at(x, z);
        const double allowed = *free.at(x, z) * (layers_.empty() ? 1 : share_of_weight(weight));
        if (allowed <= 0 || height < lowest_) return;
        double share = share_of(height_, height);
        if (relative_height_.range) share *= share_of(relative_height_, relative(height));
        for (const Plane& factor : factors) share *= *factor.at(x, z);
        if (share > 0 && slope_.range) share *= share_of(slope_, *ground[Quantity::slope].at(x, z));
        if (share > 0 && area_) share *= share_of(*area_, area_edge_, point);
        *chances.at(x, z) = static_cast<float>(allowed * (invert_ ? 1 - share : share));
    });
    for (const Region& clearing : clearings_) {
        for_samples_in(with_margin(clearing.bounds(), clearing_edge_), lattice,
                       [&](std::int64_t x, std::int64_t z, const Point& point) {
                           *chances.at(x, z) *=
                               static_cast<float>(1 - share_of(clearing, clearing_edge_, point));
                       });
    }
    return chances;
}

}  // namespace esker
