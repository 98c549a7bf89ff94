#include "base/errors.hpp"
#include "base/float_mode.hpp"
#include "mesh/assembly.hpp"
#include "mesh/triangles.hpp"

namespace esker {

std::vector<std::array<float, 3>> Collider::positions() const {
    std::vector<std::array<float, 3>> all;
    all.reserve(heights.size());
    for (int z = 0; z < side; ++z) {
        for (int x = 0; x < side; ++x)
            all.push_back(
                {static_cast<float>(x * spacing), heights[all.size()], static_cast<float>(z * spacing)});
    }
    return all;
}

std::vector<std::uint32_t> Collider::indices() const {
    return triangles_of(side, holes, false);
}

std::size_t Collider::bytes() const {
    return bytes_of(heights, layers, holes, solids);
}

Status check_collider_step(int step) {
    if (step == 1 || step == 2 || step == 4 || step == 8) return {};
    return bad_input("a collider's step is ", step, ", but must be 1, 2, 4 or 8");
}

TileSource collider_source(const WorldInfo& info, const ChunkIndex& chunk, int step) {
    int level = 0;
    while (1 << level < step) ++level;
    return {.tile = {chunk.x, chunk.z, level}, .cells = info.chunk_cells / step};
}

void assemble(const WorldInfo& info, const TileSource& source, const TileGround& ground,
              std::span<const Object> objects, Collider& collider) {
    collider.chunk = {source.tile.x, source.tile.z};
    collider.side = source.cells + 1;
    collider.spacing = level_spacing(info.spacing, source.tile.level);
    const Rect extent = extent_of(source.vertices(), collider.spacing);
    collider.origin = {extent.x0, 0, extent.z0};
    collider.heights = ground.heights;
    collider.holes = ground.holes;
    collider.bounds = bounds_of(collider.origin, collider.side, collider.spacing, ground.holes,
                                ground.heights, ground.heights);

    const std::size_t count = ground.heights.size();
    collider.layers.assign(count, 0);
    std::vector<std::uint8_t> most(count);
    for (std::size_t layer = 0; layer < info.layers.size(); ++layer) {
        const std::uint8_t* weights = &ground.weights[layer * count];
        std::uint8_t* strongest = collider.layers.data();
        std::uint8_t* so_far = most.data();
        for (std::size_t i = 0; i < count; ++i) {
            strongest[i] = chosen(weights[i] > so_far[i], static_cast<std::uint8_t>(layer), strongest[i]);
            so_far[i] = greater(so_far[i], weights[i]);
        }
    }
    const auto solid = [](const Object& object) { return object.trunk.radius > 0; };
    resize_exactly(collider.solids,
                   static_cast<std::size_t>(std::count_if(objects.begin(), objects.end(), solid)));
    std::copy_if(objects.begin(), objects.end(), collider.solids.begin(), solid);
}

Result<Collider> build_collider(const World& world, const ChunkIndex& chunk, int step) {
    const StandardFloatMode float_mode;
    ESKER_TRY(check_tileable(world.info()));
    ESKER_TRY(check_collider_step(step));
    ESKER_TRY(check_area(world.chunk_area(chunk), 0, max_swept_samples));
    const TileSource source = collider_source(world.info(), chunk, step);
    const Result<TileGround> ground = read_tile(world.state(), source);
    ESKER_TRY(ground);
    const Result<std::vector<Object>> objects = world.chunk_objects(chunk);
    ESKER_TRY(objects);
    Collider collider;
    assemble(world.info(), source, *ground, *objects, collider);
    return collider;
}

}  // namespace esker
