#include "world/vicinity.hpp"

#include "world/edits/overlay.hpp"

namespace esker {

bool within_bounds(const WorldInfo& info, const Point& point) {
    const double reach = static_cast<double>(max_index) * info.spacing;
    if (!(std::abs(point.x) <= reach && std::abs(point.z) <= reach)) return false;
    return !info.bounds || covers(*info.bounds, Spot{point, info.spacing}.corners());
}

Status Vicinity::fetch(const Rect& around, unsigned content) {
    Generator& generator = *world_.generator;
    const Area area = snap_outward(around, world_.info.spacing);
    if (generator.voids != nullptr) {
        voids_ = Plane{area};
        ESKER_TRY(generator.planner.fetch(*generator.voids, 0, {&voids_, 1}));
    }
    if ((content & (with_heights | with_gradients)) != 0) {
        heights_ = Plane{grown(area, (content & with_gradients) != 0 ? 1 : 0)};
        ESKER_TRY(generator.planner.fetch(*generator.heights.stage, 0, {&heights_, 1}));
    }
    const Result<Overlay> edits = Overlay::load(world_, snapshot_, 0, area);
    ESKER_TRY(edits);
    edits->amend_voids(voids_, area);
    if (heights_) edits->amend_heights(heights_);
    if ((content & with_gradients) != 0)
        gradient_ = gradient_of(heights_, area, world_.info.spacing, generator.simd);
    if ((content & with_weights) != 0)
        ESKER_TRY(fetch_weights(snap_outward(around, world_.info.paint_spacing), edits->if_any() != nullptr));
    if (const BiomeMap* map = generator.biome_map; map != nullptr && (content & with_biomes) != 0) {
        for (int i = 0; i < map->count(); ++i) biomes_.emplace_back(snap_outward(around, map->cell(0)));
        ESKER_TRY(generator.planner.fetch(*map, map->own_level(0), biomes_));
    }
    return {};
}

Status Vicinity::fetch_weights(const Area& painted, bool edited) {
    Generator& generator = *world_.generator;
    weights_.resize(world_.info.layers.size());
    for (Plane& layer : weights_) layer = Plane{painted};
    if (!edited) return generator.planner.fetch(*generator.painter, 0, weights_);
    const auto needs = [&](const Area& part, Needs& all) { generator.painter->needs(0, part, all); };
    const auto copy = [&](const Area& block, const Tiles& tiles) -> Status {
        const Result<Planes> weights = edited_weights(world_, snapshot_, 0, block, tiles);
        ESKER_TRY(weights);
        for (std::size_t i = 0; i < weights_.size(); ++i) weights_[i].paste(block, (*weights)[i].data());
        return {};
    };
    return generator.planner.visit({painted, needs, copy, generator.painter->working_planes()});
}

bool Vicinity::has_ground(const Point& point) const {
    return !voids_ || !touches_void(voids_, {point, world_.info.spacing});
}

float Vicinity::height(const Point& point) const {
    return on_triangles(heights_, {point, world_.info.spacing});
}

Direction Vicinity::normal(const Point& point) const {
    const Spot spot{point, world_.info.spacing};
    return normal_from(on_triangles(gradient_.x, spot), on_triangles(gradient_.z, spot));
}

float Vicinity::slope(const Point& point) const {
    const Spot spot{point, world_.info.spacing};
    return slope_from(on_triangles(gradient_.x, spot), on_triangles(gradient_.z, spot));
}

float Vicinity::depth(const Point& point) const {
    const std::optional<double>& sea = world_.info.sea_level;
    return sea ? greater(static_cast<float>(*sea) - height(point), 0.0F) : 0;
}

int Vicinity::biome(const Point& point) const {
    int strongest = -1;
    float most = 0;
    for (std::size_t i = 0; i < biomes_.size(); ++i) {
        const float share = bilinear(biomes_[i], {point, world_.generator->biome_map->cell(0)});
        if (share > most) strongest = static_cast<int>(i);
        most = greater(most, share);
    }
    return strongest;
}

Weights Vicinity::weights(const Point& point) const {
    const Spot spot{point, world_.info.paint_spacing};
    Weights shares{};
    for (std::size_t i = 0; i < weights_.size(); ++i) shares[i] = bilinear(weights_[i], spot) / 255;
    return shares;
}

Surface Vicinity::surface(const Point& point) const {
    Surface all{height(point), normal(point), slope(point), weights(point)};
    all.layer =
        static_cast<int>(std::max_element(all.weights.begin(), all.weights.end()) - all.weights.begin());
    all.material = &world_.info.layers[all.layer].material;
    all.biome = biome(point);
    all.depth = depth(point);
    return all;
}

}  // namespace esker
