// Reading areas.
#include "base/float_mode.hpp"
#include "base/simd.hpp"
#include "world/edits/overlay.hpp"
#include "world/patch_reader.hpp"

namespace esker {
namespace {

constexpr std::int64_t max_read_samples = std::int64_t{1} << 27;

constexpr std::pair<Quantity, std::vector<float> Patch::*> traces[] = {
    {Quantity::flow, &Patch::flow}, {Quantity::sediment, &Patch::sediment}, {Quantity::wear, &Patch::wear}};

/// Writes the samples of a block into a list that is laid out over a patch.
template <class T>
void store(const Plane& plane, const Area& block, const Patch& patch, T* list, Simd simd) {
    for (std::int64_t z = block.z; z < block.end_z(); ++z) {
        const float* in = plane.at(block.x, z);
        T* out = list + patch.index(block.x, z);
        for_each_lane(simd, block.columns, [=](std::ptrdiff_t i) { out[i] = static_cast<T>(in[i]); });
    }
}

void store_normals(const Gradient& gradient, Patch& patch, Simd simd) {
    const Area& block = gradient.x.area();
    for (std::int64_t z = block.z; z < block.end_z(); ++z) {
        const float* along_x = gradient.x.at(block.x, z);
        const float* along_z = gradient.z.at(block.x, z);
        Direction* out = &patch.normals[patch.index(block.x, z)];
        for_each_lane(simd, block.columns, [=](std::ptrdiff_t i) {
            const Direction normal = normal_from(along_x[i], along_z[i]);
            out[i].x = normal.x;
            out[i].y = normal.y;
            out[i].z = normal.z;
        });
    }
}

Status store_weights(const Result<Planes>& weights, const Area& block, Patch& patch, Simd simd) {
    ESKER_TRY(weights);
    std::uint8_t* list = patch.weights.data();
    for (const Plane& layer : *weights) {
        store(layer, block, patch, list, simd);
        list += patch.area.count();
    }
    return {};
}

/// A list's length. Throws, as a list that does not fit in memory does, where a size has 32 bits.
std::size_t length_of(const Area& area, std::size_t each = 1) {
    return static_cast<std::size_t>(
        lesser<std::uint64_t>(static_cast<std::uint64_t>(area.count()) * each, SIZE_MAX));
}

}  // namespace

bool World::State::may_have_voids(int level, const Area& area) const {
    return generator->voids != nullptr || (info.bounds && !covers(coarser_within(*info.bounds, level), area));
}

Plane World::State::voids(int level, const Area& area, const Tiles& tiles) const {
    if (!may_have_voids(level, area)) return {};
    Plane plane{area, 1};
    const Area inside = info.bounds ? overlap(coarser_within(*info.bounds, level), area) : area;
    if (inside.empty()) return plane;
    const Plane holes =
        generator->voids != nullptr ? tiles.read({generator->voids}, level, inside) : Plane{inside, 0};
    plane.paste(inside, holes.data());
    return plane;
}

Patch PatchReader::blank(const Area& area) const {
    Patch patch{area, options_.level, level_spacing(world_->info.spacing, options_.level)};
    patch.heights.resize(length_of(area));
    if (world_->may_have_voids(options_.level, area) || is_edited(snapshot_, options_.level, area))
        patch.voids.resize(length_of(area));
    if (options_.normals) patch.normals.resize(length_of(area));
    if (options_.slopes) patch.slopes.resize(length_of(area));
    if (options_.weights) patch.weights.resize(length_of(area, world_->info.layers.size()));
    for (const auto& [quantity, list] : traces) (patch.*list).resize(options_.erosion ? length_of(area) : 0);
    if (options_.biomes && world_->generator->biome_map != nullptr) patch.biomes.resize(length_of(area));
    return patch;
}

bool PatchReader::heights_alone() const {
    return !(options_.normals || options_.slopes || options_.weights || options_.erosion || options_.biomes);
}

void PatchReader::needs(const Area& area, Needs& needs) const {
    const Generator& generator = *world_->generator;
    if (!heights_alone()) return generator.surface_needs(options_.level, area, needs);
    needs.push_back({generator.heights.stage, options_.level, area});
    if (generator.voids != nullptr) needs.push_back({generator.voids, options_.level, area});
}

int PatchReader::working_planes() const {
    return options_.weights ? world_->generator->painter->working_planes() : 14;
}

Status PatchReader::fill(Patch& patch, const Area& block, const Tiles& tiles) const {
    const Generator& generator = *world_->generator;
    const Simd simd = generator.simd;
    const int level = options_.level;
    Planes planes;
    if (options_.weights || options_.erosion) {
        planes = tiles.read_all(generator.heights.stage, level, grown(block, 1));
    } else {
        planes.push_back(tiles.read(generator.heights, level, grown(block, heights_alone() ? 0 : 1)));
    }
    const Result<Overlay> edits = Overlay::load(*world_, snapshot_, level, block);
    ESKER_TRY(edits);
    edits->amend_heights(planes[heights_plane]);
    store(planes[heights_plane], block, patch, patch.heights.data(), simd);
    Plane voids = world_->voids(level, block, tiles);
    edits->amend_voids(voids, block);
    if (voids) store(voids, block, patch, patch.voids.data(), simd);
    Ground ground{{level, {block, patch.spacing}, tiles, simd}, planes, patch.spacing};
    if (options_.normals) store_normals(ground.gradient(), patch, simd);
    if (options_.slopes) store(ground[Quantity::slope], block, patch, patch.slopes.data(), simd);
    for (const auto& [quantity, list] : traces) {
        if (options_.erosion) store(ground[quantity], block, patch, (patch.*list).data(), simd);
    }
    if (!patch.biomes.empty())
        store(generator.biome_map->strongest(ground.work()), block, patch, patch.biomes.data(), simd);
    return options_.weights
               ? store_weights(generator.painter->weights_at(ground, edits->if_any()), block, patch, simd)
               : Status{};
}

Planner::Visit PatchReader::visit(Patch& patch) const {
    return {patch.area, [reader = *this](const Area& part, Needs& all) { reader.needs(part, all); },
            [reader = *this, &patch](const Area& block, const Tiles& tiles) {
                return reader.fill(patch, block, tiles);
            },
            working_planes()};
}

Result<Patch> World::read(const Area& area, const ReadOptions& options, const Progress& progress) const {
    const StandardFloatMode float_mode;
    ESKER_TRY(check_area(area, options.level, max_read_samples));
    const PatchReader reader{*state_, options, state_->journal->snapshot()};
    Patch patch = reader.blank(area);
    ESKER_TRY(state_->generator->planner.visit(reader.visit(patch), progress));
    if (std::find(patch.voids.begin(), patch.voids.end(), 1) == patch.voids.end()) patch.voids = {};
    return patch;
}

Result<Patch> World::read_paint(const Area& area, int level, const Progress& progress) const {
    const StandardFloatMode float_mode;
    ESKER_TRY(check_area(area, level, max_read_samples, info().paint_spacing / info().spacing));
    Generator& generator = *state_->generator;
    const Painter& painter = *generator.painter;
    Patch patch{area, level, level_spacing(info().paint_spacing, level)};
    patch.weights.resize(length_of(area, info().layers.size()));

    // Weights are quick to work out and large to keep, so areas of them bypass the cache.
    const auto needs = [&](const Area& part, Needs& all) { painter.needs(level, part, all); };
    const Snapshot snapshot = state_->journal->snapshot();
    const auto fill = [&](const Area& block, const Tiles& tiles) {
        return store_weights(edited_weights(*state_, snapshot, level, block, tiles), block, patch,
                             generator.simd);
    };
    ESKER_TRY(generator.planner.visit({area, needs, fill, painter.working_planes()}, progress));
    return patch;
}

}  // namespace esker
