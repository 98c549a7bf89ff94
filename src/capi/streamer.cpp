// A streamer, whose things are asked for by their slots.
#include "esker/streamer.hpp"

#include <algorithm>
#include <cmath>

#include "capi/meshes.hpp"
#include "capi/slots.hpp"
#include "capi/world.hpp"

using namespace esker;
using namespace esker::capi;

struct EskerStreamer : Tagged<HandleKind::streamer> {
    Streamer streamer;
    std::array<StreamedSlots, ESKER_DETAIL + 1> slots;  ///< For each kind of thing.
    /// It stays set if an update runs out of memory: its changes are lost, and slots may point to nothing.
    bool updating = false;
    // Kept so that a frame allocates nothing.
    std::vector<Viewer> viewers;
    std::vector<EskerChange> changes;
    mutable std::vector<Vertex> unpacked;  ///< Of the compact mesh that was asked for last.
};

namespace {

static_assert(int{Change::add} == ESKER_ADD && int{Change::show} == ESKER_SHOW &&
              int{Change::hide} == ESKER_HIDE && int{Change::replace} == ESKER_REPLACE &&
              int{Change::drop} == ESKER_DROP);
static_assert(offsetof(Instance, rotation) == offsetof(EskerInstance, rotation));

template <class T>
void set_unless_zero(T& setting, T given) {
    if (given != 0) setting = given;
}

std::size_t as_size(std::uint64_t bytes) {
    return static_cast<std::size_t>(std::min<std::uint64_t>(bytes, PTRDIFF_MAX));
}

Profile profile_from(const EskerStreamOptions& options, [[maybe_unused]] const WorldInfo& info) {
    check_choice(options.profile, ESKER_WEB + 1, "profile");
    check_flags(options.without, ESKER_NO_MESHES | ESKER_NO_COLLIDERS | ESKER_NO_OBJECTS | ESKER_NO_DETAIL,
                "without");
    Profile profile = std::array{Profile::desktop, Profile::server, Profile::web}[options.profile]();
#ifdef __EMSCRIPTEN__
    // This heap cannot give back the gaps between tiles, which come to about 9 MB.
    if (options.profile == ESKER_WEB) {
        profile.memory_bytes = 7'500'000;
        profile.world_bytes = std::clamp<std::size_t>(info.least_memory, 15'000'000, profile.world_bytes);
    }
#endif
    profile.mesh = mesh_options_from(profile.mesh, options.colors, options.uv_metres);
    set_unless_zero(profile.levels, options.levels);
    set_unless_zero(profile.view_distance, options.view_distance);
    set_unless_zero(profile.near_chunks, options.near_chunks);
    set_unless_zero(profile.collider_chunks, options.collider_chunks);
    set_unless_zero(profile.objects.model_distance, options.model_distance);
    set_unless_zero(profile.objects.landmark_distance, options.landmark_distance);
    set_unless_zero(profile.budgets.spawns, options.spawns);
    set_unless_zero(profile.budgets.slice_ms, options.slice_ms);
    set_unless_zero(profile.memory_bytes, as_size(options.memory_bytes));
    set_unless_zero(profile.world_bytes, as_size(options.world_bytes));
    if (options.near_chunks != 0) profile.bands.clear();
    if ((options.without & ESKER_NO_MESHES) != 0) profile.meshes = false;
    if ((options.without & ESKER_NO_COLLIDERS) != 0) profile.colliders = false;
    if ((options.without & ESKER_NO_OBJECTS) != 0) profile.objects = {0, 0};
    if ((options.without & ESKER_NO_DETAIL) != 0) profile.detail_scale = 0;
    return profile;
}

int thing_of(const Change& change) {
    if (change.mesh != nullptr) return ESKER_MESH;
    if (change.collider != nullptr) return ESKER_COLLIDER;
    return change.objects != nullptr ? ESKER_REGION : ESKER_DETAIL;
}

template <class Handle>
Handle& at_rest(Handle* streamer) {
    if (opened(streamer).updating) refuse("the streamer is within an update, or one has broken off");
    return *streamer;
}

std::span<const Change> advance(EskerStreamer& own, int wait) {
    if (wait == ESKER_NO_WAIT) return own.streamer.update(own.viewers);
    if (wait == ESKER_WAIT_FOR_ALL) return own.streamer.wait_for_all(own.viewers);
    return own.streamer.wait_for_ground(own.viewers);
}

const StreamedThing& slot_of(const EskerStreamer* streamer, int thing, int slot) {
    constexpr const char* names[] = {"mesh", "collider", "region", "detail"};
    const StreamedThing* found = at_rest(streamer).slots[thing].find(slot);
    if (found == nullptr) refuse("there is no ", names[thing], " in slot ", slot);
    return *found;
}

}  // namespace

EskerStatus esker_streamer_create(const EskerWorld* world, const EskerStreamOptions* options,
                                  EskerStreamer** streamer) {
    return shielded([&] {
        EskerStreamer*& made = cleared(streamer, "streamer");
        const World& ground = opened(world).world;
        Streamer started{ground, profile_from(read_options(options), ground.info())};
        granted(started.status());
        made = new EskerStreamer{{}, std::move(started)};
    });
}

void esker_streamer_destroy(EskerStreamer* streamer) {
    destroy(streamer);
}

EskerStatus esker_streamer_update(EskerStreamer* streamer, const EskerViewer* viewers, size_t viewer_count,
                                  int32_t wait, const EskerChange** changes, size_t* count) {
    if (count != nullptr) *count = 0;
    return shielded([&] {
        cleared(changes, "changes");
        check_pointer(count, "count");
        EskerStreamer& own = at_rest(streamer);
        check_choice(wait, ESKER_WAIT_FOR_ALL + 1, "wait");
        own.viewers.clear();
        for (const EskerViewer& viewer : array_of(viewers, viewer_count, "viewers"))
            own.viewers.push_back({from_c(viewer.position), viewer.blind == 0});

        own.updating = true;
        own.changes.clear();
        for (StreamedSlots& slots : own.slots) slots.free_dropped();
        for (const Change& change : advance(own, wait)) {
            const int thing = thing_of(change);
            own.changes.push_back({change.action, thing, own.slots[thing].note(change)});
        }
        own.updating = false;
        *changes = own.changes.data();
        *count = own.changes.size();
    });
}

EskerStatus esker_streamer_mesh(const EskerStreamer* streamer, int32_t slot, EskerMeshData* data) {
    return shielded([&] {
        const Mesh& mesh = *slot_of(streamer, ESKER_MESH, slot).last.mesh;
        const SizedOutput output{data, "data"};
        const bool compact = !mesh.samples.empty();
        if (compact) unpack_vertices(mesh, streamer->streamer.profile().mesh.uv_metres, streamer->unpacked);
        output.write(
            mesh_data(mesh, compact ? streamer->unpacked : mesh.vertices, streamer->streamer.morph(mesh)));
    });
}

EskerStatus esker_streamer_morph(const EskerStreamer* streamer, int32_t slot, float* morph) {
    return shielded([&] {
        check_pointer(morph, "morph");
        const Mesh& mesh = *slot_of(streamer, ESKER_MESH, slot).last.mesh;
        *morph = streamer->streamer.morph(mesh);
    });
}

EskerStatus esker_streamer_collider(const EskerStreamer* streamer, int32_t slot, EskerColliderData* data) {
    return shielded([&] {
        const StreamedThing& found = slot_of(streamer, ESKER_COLLIDER, slot);
        SizedOutput{data, "data"}.write(collider_data(*found.last.collider, found.solids));
    });
}

EskerStatus esker_streamer_batch(const EskerStreamer* streamer, int32_t slot, int32_t index,
                                 EskerBatchData* data) {
    return shielded([&] {
        const ObjectRegion& region = *slot_of(streamer, ESKER_REGION, slot).last.objects;
        const SizedOutput output{data, "data"};
        if (index < 0) refuse("index is ", index, ", but cannot be negative");
        if (index >= std::ssize(region.batches)) return ESKER_NOTHING;
        const Batch& batch = region.batches[index];
        output.write({.kind = batch.kind,
                      .landmark = batch.form == ObjectForm::landmark,
                      .changed = batch.changed,
                      .origin = to_c(region.origin),
                      .bounds = to_c(region.bounds),
                      .count = batch.instances.size(),
                      .instances = as_twins<EskerInstance>(batch.instances).data()});
        return ESKER_OK;
    });
}

EskerStatus esker_streamer_detail(const EskerStreamer* streamer, int32_t slot, EskerDetailData* data) {
    return shielded([&] {
        const Detail& detail = *slot_of(streamer, ESKER_DETAIL, slot).last.detail;
        SizedOutput{data, "data"}.write({.kind = detail.kind,
                                         .origin = to_c(detail.origin),
                                         .spacing = detail.spacing,
                                         .side = detail.side,
                                         .cover = data_or_null(detail.cover)});
    });
}

EskerStatus esker_streamer_ready(const EskerStreamer* streamer, double x, double z) {
    return shielded([&] {
        if (at_rest(streamer).streamer.ready(x, z)) return ESKER_OK;
        granted(streamer->streamer.status());
        return ESKER_NOTHING;
    });
}

EskerStatus esker_streamer_height(const EskerStreamer* streamer, double x, double z, float* height,
                                  int32_t* level) {
    return shielded([&] {
        check_pointer(height, "height");
        const std::optional<ResidentHeight> found = at_rest(streamer).streamer.height(x, z);
        *height = found ? found->height : NAN;
        if (level != nullptr) *level = found ? found->level : -1;
        return ok_or_nothing(found.has_value());
    });
}

EskerStatus esker_streamer_stats(const EskerStreamer* streamer, EskerStreamStats* stats) {
    return shielded([&] {
        const StreamStats known = at_rest(streamer).streamer.stats();
        SizedOutput{stats, "stats"}.write({.pending = known.pending,
                                           .used_bytes = known.used_bytes,
                                           .warm_bytes = known.warm_bytes,
                                           .pooled_bytes = known.pooled_bytes,
                                           .made = known.made});
    });
}
