#include "stream/pools.hpp"

#include "base/errors.hpp"
#include "mesh/assembly.hpp"

namespace esker {

std::size_t bytes_held(const Content& content) {
    return sizeof(Content) + std::visit([](const auto& thing) { return thing.bytes(); }, content);
}

bool is_empty(const Content& content) {
    if (const auto* mesh = std::get_if<Mesh>(&content)) return !has_ground(mesh->holes);
    if (const auto* collider = std::get_if<Collider>(&content))
        return !has_ground(collider->holes) && collider->solids.empty();
    if (const auto* tracker = std::get_if<RegionTracker>(&content)) return tracker->region().batches.empty();
    return std::get<Detail>(content).empty();
}

std::unique_ptr<Content> Pools::take(Kind kind) {
    if (const std::lock_guard lock{mutex_}; !spare_[static_cast<int>(kind)].empty()) {
        std::vector<std::unique_ptr<Content>>& spare = spare_[static_cast<int>(kind)];
        std::unique_ptr<Content> content = std::move(spare.back());
        spare.pop_back();
        bytes_ -= bytes_held(*content);
        ++recycled_;
        return content;
    }
    switch (kind) {
        case Kind::mesh: return std::make_unique<Content>(Mesh{});
        case Kind::collider: return std::make_unique<Content>(Collider{});
        case Kind::objects: return std::make_unique<Content>(RegionTracker{});
        default: return std::make_unique<Content>(Detail{});
    }
}

void Pools::give(std::unique_ptr<Content> content, std::size_t most_bytes) {
    if (!content) return;
    const std::size_t bytes = bytes_held(*content);
    const std::lock_guard lock{mutex_};
    if (bytes_ + bytes > most_bytes) return;
    bytes_ += bytes;
    spare_[content->index()].push_back(std::move(content));
}

Status Pools::prewarm(const PoolSizes& sizes, const Profile& profile, const WorldInfo& info) {
    if (std::min({sizes.meshes, sizes.colliders, sizes.regions, sizes.objects_per_region}) < 0 ||
        sizes.objects_per_region > 1 << 20)
        return bad_input("a pool's size is below 0, or objects_per_region is above 2^20");
    // The lists are filled, since only that makes the system hand over their pages.
    const auto blank = [&](Kind kind) -> Content {
        const std::size_t side = info.chunk_cells / (kind == Kind::collider ? profile.collider_step : 1) + 1;
        if (kind == Kind::collider)
            return Collider{.heights = std::vector<float>(side * side),
                            .layers = std::vector<std::uint8_t>(side * side)};
        if (kind == Kind::mesh) {
            const bool plain = profile.mesh.layout == MeshLayout::plain;
            const std::size_t plane = profile.mesh.paint == MeshPaint::all ? side * side : 0;
            return Mesh{.weights = std::vector<std::uint8_t>(plane * info.layers.size()),
                        .cover = std::vector<std::uint8_t>(plane * landmark_count(info)),
                        .vertices = std::vector<Vertex>(plain ? side * (side + 4) : 0),
                        .samples = std::vector<CompactSample>(plain ? 0 : side * side)};
        }
        RegionTracker tracker;
        tracker.reserve(sizes.objects_per_region);
        return tracker;
    };
    const std::pair<Kind, int> counts[] = {
        {Kind::mesh, sizes.meshes}, {Kind::collider, sizes.colliders}, {Kind::objects, sizes.regions}};
    std::uint64_t total = bytes();
    for (const auto& [kind, count] : counts)
        total += count > 0 ? std::uint64_t{bytes_held(blank(kind))} * count : 0;
    if (total > profile.memory_bytes) {
        const auto wanted = static_cast<std::size_t>(std::min<std::uint64_t>(total, SIZE_MAX));
        return at_place("the profile's memory_bytes",
                        over_budget("filling the pools", wanted, profile.memory_bytes));
    }
    for (const auto& [kind, count] : counts) {
        for (int i = 0; i < count; ++i) give(std::make_unique<Content>(blank(kind)), SIZE_MAX);
    }
    return {};
}

std::size_t Pools::bytes() const {
    const std::lock_guard lock{mutex_};
    return bytes_;
}

std::uint64_t Pools::recycled() const {
    const std::lock_guard lock{mutex_};
    return recycled_;
}

}  // namespace esker
