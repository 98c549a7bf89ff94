#include "bake/unturned/tree_list.hpp"

namespace esker::unturned {

TreeList::TreeList(const World& world, const Map* source, const World* unedited, Assets& assets)
    : world_(world), source_(source), unedited_(unedited), assets_(assets) {
    if (source != nullptr) records_ = source->trees.records;
    for (std::size_t i = 0; i < records_.size(); ++i) places_.emplace(object_id(i, records_[i]), i);
}

Status TreeList::add_tile(const SampledTile& ground) {
    const Rect rect = rect_of(ground.coord);
    std::unordered_map<std::uint64_t, double> missing;  // The source's trees, with their heights.
    if (unedited_ != nullptr) {
        const Result<std::vector<Object>> before = unedited_->objects(rect);
        ESKER_TRY(before);
        for (const Object& object : *before) missing.emplace(object.id, object.position.y);
    }
    const Result<std::vector<Object>> objects = world_.objects(turned(rect, world_.info()));
    ESKER_TRY(objects);
    for (const Object& object : *objects) {
        if (const auto old = missing.find(object.id); old != missing.end()) {
            if (old->second != object.position.y) {
                records_[places_.at(object.id)].position[1] = static_cast<float>(object.position.y);
                changed_ = true;
            }
            missing.erase(old);
        } else if (!places_.contains(object.id)) {
            records_.push_back(record_of(object, ground));
            changed_ = true;
        }
    }
    for (const auto& [id, height] : missing) records_[places_.at(id)] = {};
    changed_ |= !missing.empty();
    return {};
}

Tree TreeList::record_of(const Object& object, const SampledTile& ground) {
    const double sign = z_sign(world_.info());
    Position at{object.position.x, object.position.y, object.position.z * sign};
    // It keeps its height above the ground, which has been resampled.
    if (const std::optional<float> height = world_.height(object.position.x, object.position.z))
        at.y += ground.stored_height_at(at.x, at.z) - *height;
    const auto [x, y, z, w] = object.rotation;
    return Tree{.guid = assets_.of_kind(world_.kind_name(object.kind)),
                .position = {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)},
                .euler = euler_from_rotation(sign > 0 ? object.rotation : Rotation{-x, -y, z, w}),
                .scale = {object.scale, object.scale, object.scale},
                .generated = 0};
}

std::string TreeList::bytes() {
    for (Tree& tree : records_) {
        if (tree.guid.empty() && !tree.is_null()) tree.guid = assets_.of_kind(source_->asset_of(tree));
    }
    return trees_bytes(records_);
}

}  // namespace esker::unturned
