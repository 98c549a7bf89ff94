// Making a world, and finding one's way around its lattice.
#include "base/float_mode.hpp"
#include "world/places.hpp"
#include "world/state.hpp"

namespace esker {
namespace {

WorldInfo describe(const Recipe::Data& recipe, const Generator& generator) {
    WorldInfo info{.seed = recipe.world.seed,
                   .spacing = generator.layout.spacing,
                   .paint_spacing = generator.layout.paint_spacing,
                   .chunk_cells = recipe.world.chunk_cells,
                   .north = recipe.world.north,
                   .bounds = generator.layout.bounds,
                   .height_range = generator.height_range,
                   .sea_level = recipe.world.sea_level,
                   .bedrock_depth = recipe.world.bedrock_depth,
                   .recipe_hash = generator.hash,
                   .least_memory = generator.least_memory,
                   .object_kinds = generator.scatter.kinds(),
                   .scatter = generator.scatter.rules()};
    for (const LayerSettings& layer : recipe.layers) {
        Textures textures = layer.textures;
        for (std::string* path : {&textures.albedo, &textures.normal, &textures.mask})
            *path = recipe.resolve(*path);
        info.layers.push_back({layer.name, layer.color.value_or(Color{}), textures, layer.material});
    }
    for (const BiomeSettings& biome : recipe.biomes) info.biomes.push_back(biome.name);
    for (const GroundCover& cover : generator.scatter.covers()) info.detail.push_back(cover.info());
    return info;
}

Status check_level(int level) {
    if (level < 0 || level > max_level) return bad_input("level ", level, " is not from 0 to ", max_level);
    return {};
}

}  // namespace

Status check_area(const Area& area, int level, std::int64_t most, double scale) {
    ESKER_TRY(check_level(level));
    if (area.empty()) return bad_input("the area is empty: ", area.columns, " x ", area.rows, " samples");
    // One sample of slack, since areas snap outward.
    const double reach = static_cast<double>(max_index) / level_spacing(scale, level) + 1;
    const auto real = [](std::int64_t value) { return static_cast<double>(value); };
    if (lesser(real(area.x), real(area.z)) < -reach ||
        greater(real(area.x) + real(area.columns), real(area.z) + real(area.rows)) - 1 > reach) {
        return bad_input("the area reaches farther than ", max_index, " samples from 0");
    }
    if (real(area.columns) * real(area.rows) > real(most)) {
        return bad_input("the area has ", area.columns, " x ", area.rows, " samples, but at most ", most,
                         " can be taken at once; ask for a smaller area");
    }
    return {};
}

Area samples_of_world(const WorldInfo& info) {
    return info.bounds.value_or(area_between(-max_index, -max_index, max_index, max_index));
}

Result<Area> samples_around(const WorldInfo& info, const Rect& rect, int level) {
    ESKER_TRY(check_level(level));
    const double reach = static_cast<double>(max_index) * info.spacing;
    for (const double edge : {rect.x0, rect.z0, rect.x1, rect.z1}) {
        if (std::abs(edge) <= reach) continue;
        return bad_input("the area has an edge at ", edge, " m, but this world ends ", reach, " m from 0");
    }
    if (rect.x0 > rect.x1 || rect.z0 > rect.z1) {
        return bad_input("the area runs from (", rect.x0, ", ", rect.z0, ") to (", rect.x1, ", ", rect.z1,
                         "), but the lower x and z must come first");
    }
    return snap_outward(rect, level_spacing(info.spacing, level));
}

bool owns(const WorldInfo& info, const Rect& rect, const Point& point) {
    const Rect all = extent_of(samples_of_world(info), info.spacing);
    const auto within = [](double value, double low, double high, double edge) {
        return value == edge ? low < value && value <= high : low <= value && value < high;
    };
    return within(point.x, rect.x0, rect.x1, all.x1) && within(point.z, rect.z0, rect.z1, all.z1);
}

Area samples_of_chunk(const WorldInfo& info, const ChunkIndex& chunk) {
    const std::int64_t cells = info.chunk_cells;
    // An index that would overflow stays out of reach, and is refused when read.
    const auto first = [cells](std::int64_t index) {
        return clamped(index, -2 * max_index, 2 * max_index) * cells;
    };
    return {first(chunk.x), first(chunk.z), cells + 1, cells + 1};
}

Result<World> World::create(const Recipe& recipe, const Host& host) {
    const StandardFloatMode float_mode;
    Result<std::unique_ptr<Generator>> generator = Generator::create(recipe, host);
    ESKER_TRY(generator);
    for (const std::string& warning : (*generator)->scatter.warnings()) log(host, LogLevel::warning, warning);
    WorldInfo info = describe(recipe.data(), **generator);
    return World{std::make_shared<State>(State{host, std::move(info), std::move(*generator), recipe})};
}

Result<World> World::create(std::string_view recipe, const Host& host) {
    const Result<Recipe> parsed = Recipe::parse(recipe);
    ESKER_TRY(parsed);
    return create(*parsed, host);
}

Result<World> World::create(const Grid& grid, const Host& host) {
    Host supplying = host;
    supplying.load_grid = [grid](const std::string& /*path*/, const ImportSettings& /*settings*/) {
        return grid;
    };
    const Result<Recipe> recipe =
        Recipe::parse(concat("[[height]]\nstep = \"file\"\npath = \"", own_grid_path, "\"\n"), "grid");
    ESKER_TRY(recipe);
    return create(*recipe, supplying);
}

const WorldInfo& World::info() const {
    return state_->info;
}

const Recipe& World::recipe() const {
    return state_->recipe;
}

std::size_t World::memory_in_use() const {
    return state_->generator->planner.cache().bytes_in_use();
}

Result<Area> World::area_of(const Rect& rect, int level) const {
    const StandardFloatMode float_mode;
    return samples_around(info(), rect, level);
}

Area World::paint_area(const Area& area) const {
    const StandardFloatMode float_mode;
    if (info().paint_spacing == info().spacing) return area;
    return snap_outward(extent_of(area, info().spacing), info().paint_spacing);
}

Area World::chunk_area(const ChunkIndex& chunk) const {
    return samples_of_chunk(info(), chunk);
}

Result<Patch> World::chunk(const ChunkIndex& chunk, const ReadOptions& options) const {
    return read(chunk_area(chunk), options);
}

std::optional<ChunkCell> World::chunk_at(double x, double z) const {
    const Result<Area> cell = area_of({x, z, x, z});
    if (!cell) return std::nullopt;
    const int cells = info().chunk_cells;
    const ChunkIndex chunk{floor_div(cell->x, cells), floor_div(cell->z, cells)};
    return ChunkCell{chunk, static_cast<int>(cell->x - chunk.x * cells),
                     static_cast<int>(cell->z - chunk.z * cells)};
}

Result<Pin> World::pin(const Area& area, int level, const Progress& progress) const {
    const StandardFloatMode float_mode;
    ESKER_TRY(check_area(area, level, max_swept_samples));
    struct Holder {
        std::shared_ptr<State> world;
        Planner::Pinned pinned;
    };
    Needs needs;
    state_->generator->surface_needs(level, area, needs);
    Result<Planner::Pinned> pinned = state_->generator->planner.pin(needs, info().least_memory, progress);
    ESKER_TRY(pinned);
    return Pin{std::make_shared<Holder>(Holder{state_, std::move(*pinned)})};
}

}  // namespace esker
