#include "stream/reaches.hpp"

#include "base/errors.hpp"
#include "base/maths.hpp"
#include "mesh/assembly.hpp"
#include "world/places.hpp"

namespace esker {
namespace {

/// Beyond this, walking through what one viewer wants would itself take much of a frame.
constexpr double most_tiles_away = 64;

Status check_setting(std::string_view name, double value, double least, double most) {
    if (value >= least && value <= most) return {};
    return bad_input("the profile's ", name, " is ", value, ", but must be from ", least, " to ", most);
}

Status check_settings(const Profile& profile) {
    const struct {
        std::string_view name;
        double value;
        double least;
        double most;
    } settings[] = {{"view_distance", profile.view_distance, 0, 1e9},
                    {"levels", static_cast<double>(profile.levels), 1, max_level + 1},
                    {"near_chunks", profile.near_chunks, 0, 16},
                    {"screen_error", profile.screen_error, 0, 1e6},
                    {"morph_frames", static_cast<double>(profile.morph_frames), 0, 1e4},
                    {"collider_chunks", profile.collider_chunks, 0, most_tiles_away},
                    {"objects.model_distance", profile.objects.model_distance, 0, 1e9},
                    {"objects.landmark_distance", profile.objects.landmark_distance, 0, 1e9},
                    {"objects.per_chunk", static_cast<double>(profile.objects.per_chunk), 0, INT32_MAX},
                    {"detail_scale", profile.detail_scale, 0, 1e3},
                    {"budgets.spawns", static_cast<double>(profile.budgets.spawns), 1, INT32_MAX},
                    {"budgets.despawns", static_cast<double>(profile.budgets.despawns), 1, INT32_MAX},
                    {"budgets.rebuilds", static_cast<double>(profile.budgets.rebuilds), 1, INT32_MAX},
                    {"budgets.slice_ms", profile.budgets.slice_ms, 0, 1e5},
                    {"hysteresis_chunks", profile.hysteresis_chunks, 0, 4}};
    for (const auto& setting : settings)
        ESKER_TRY(check_setting(setting.name, setting.value, setting.least, setting.most));
    ESKER_TRY(check_options(profile.mesh));
    return check_collider_step(profile.collider_step);
}

Status lay_out_levels(const Profile& profile, const WorldInfo& info, Reaches& reaches) {
    // Two roots span the view or the world: fewer would be too coarse to stand in after a teleport.
    const double extent =
        static_cast<double>(greater(reaches.cells.columns, reaches.cells.rows)) * info.spacing;
    int& root = reaches.root_level;
    while (root + 1 < profile.levels &&
           (root == 0 || 2 * reaches.tile_width(root) < lesser(profile.view_distance, extent)))
        ++root;
    const bool levels_run_out = 2 * reaches.tile_width(root) < lesser(profile.view_distance, extent);
    reaches.view = levels_run_out ? 1.6 * reaches.tile_width(root) : profile.view_distance;  // Some 15 roots.

    for (int level = 0; level < root; ++level) {
        double& band = reaches.bands[level];
        const double before = level > 0 ? reaches.bands[level - 1] : 0;
        band = level > 0 ? 2 * before : profile.near_chunks * reaches.chunk_width;
        if (level >= static_cast<int>(profile.bands.size())) continue;
        band = profile.bands[level];
        ESKER_TRY(check_setting(concat("bands[", level, "]"), band, before, 16 * reaches.tile_width(level)));
    }
    reaches.screen_error = profile.screen_error;
    return {};
}

Status check_reach(std::string_view what, double metres, const Reaches& reaches) {
    const double across =
        static_cast<double>(greater(reaches.cells.columns, reaches.cells.rows)) / reaches.chunk_cells;
    if (lesser(metres / reaches.chunk_width, across / 2) <= most_tiles_away) return {};
    return bad_input(what, " would be drawn to ", metres, " m, which is more than ", most_tiles_away,
                     " chunks of ", reaches.chunk_width,
                     " m; shorten that distance, or raise world.chunk_cells");
}

}  // namespace

Profile Profile::desktop() {
    return {};
}

Profile Profile::server() {
    return {.meshes = false,
            .objects = {.model_distance = 128, .landmark_distance = 0},
            .detail_scale = 0,
            .budgets = {.spawns = 32, .despawns = 64, .rebuilds = 64}};
}

Profile Profile::web() {
    const ObjectQuality full;
    return {.mesh = {.layout = MeshLayout::compact},
            .levels = 2,
            .near_chunks = 1,
            .objects = {full.model_distance / 2, full.landmark_distance / 2, 20},
            .detail_scale = 0.5,
            .budgets = {.slice_ms = 6},
            .memory_bytes = 12'000'000,
            .world_bytes = 17'500'000};
}

Result<Reaches> Reaches::of(const Profile& profile, const WorldInfo& info) {
    ESKER_TRY(check_settings(profile));
    if (profile.meshes || profile.colliders) ESKER_TRY(check_tileable(info));
    if (profile.world_bytes > 0 && profile.world_bytes < info.least_memory)
        return at_place("the profile's world_bytes",
                        over_budget("this recipe", info.least_memory, profile.world_bytes));

    const Area samples = samples_of_world(info);
    Reaches reaches{.cells = {samples.x, samples.z, greater<std::int64_t>(samples.columns - 1, 1),
                              greater<std::int64_t>(samples.rows - 1, 1)},
                    .chunk_cells = info.chunk_cells,
                    .chunk_width = info.chunk_cells * info.spacing,
                    .quality = profile.objects};
    reaches.hysteresis = profile.hysteresis_chunks * reaches.chunk_width;
    if (profile.meshes) ESKER_TRY(lay_out_levels(profile, info, reaches));
    if (profile.colliders) reaches.colliders = profile.collider_chunks * reaches.chunk_width;

    ObjectQuality& quality = reaches.quality;
    for (double* distance : {&quality.model_distance, &quality.landmark_distance})
        *distance = lesser(*distance, reaches.view.value_or(*distance));
    // Edits may add objects to any world. For them alone, small chunks shorten the reach and are no error.
    constexpr double chunks_for_added = 8;
    reaches.objects = lesser(greater(quality.model_distance, quality.landmark_distance),
                             chunks_for_added * reaches.chunk_width);
    for (const ScatterRule& rule : info.scatter)
        reaches.objects = std::max(
            {reaches.objects, quality.model_distance, rule.landmark ? quality.landmark_distance : 0});
    ESKER_TRY(check_reach("objects", reaches.objects, reaches));
    for (const DetailKind& kind : info.detail) {
        reaches.detail.push_back(kind.distance * profile.detail_scale);
        ESKER_TRY(check_reach(kind.name, reaches.detail.back(), reaches));
    }
    return reaches;
}

}  // namespace esker
