// The C API's handles with owners, and a small world that has some of everything.
#pragma once

#include <cmath>
#include <cstring>

#include "esker/esker.h"
#include "support/worlds.hpp"

namespace esker::test {

/// Destroys its handle. `out()` is for the function that makes one.
template <class Handle, void (*Destroy)(Handle*)>
class Owned {
public:
    Owned() = default;
    Owned(Owned&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    ~Owned() { reset(); }

    operator Handle*() const { return handle_; }
    void reset() { Destroy(std::exchange(handle_, nullptr)); }
    Handle** out() {
        reset();
        return &handle_;
    }

private:
    Handle* handle_ = nullptr;
};

using OwnedWorld = Owned<EskerWorld, esker_world_destroy>;
using OwnedMesh = Owned<EskerMesh, esker_mesh_destroy>;
using OwnedCollider = Owned<EskerCollider, esker_collider_destroy>;
using OwnedStreamer = Owned<EskerStreamer, esker_streamer_destroy>;
using OwnedClient = Owned<EskerClient, esker_client_destroy>;
using OwnedAuthority = Owned<EskerAuthority, esker_authority_destroy>;

inline void ok(EskerStatus status) {
    if (status == ESKER_OK) return;
    throw std::runtime_error{status == ESKER_NOTHING ? "ESKER_NOTHING" : esker_message()};
}

/// The message of a call that should be refused as bad input.
inline std::string refusal(EskerStatus status) {
    return status == ESKER_BAD_INPUT ? esker_message() : "(status " + std::to_string(status) + ")";
}

template <class T>
T sized() {
    return {.size = sizeof(T)};
}

/// The struct that a function fills as its last argument.
template <class T, class Function, class... Arguments>
T filled(Function function, const Arguments&... arguments) {
    T answer = sized<T>();
    ok(function(arguments..., &answer));
    return answer;
}

template <class Theirs, class Ours>
bool same_bytes(const Theirs* theirs, const Ours& ours) {
    return ours.empty() || std::memcmp(theirs, ours.data(), ours.size() * sizeof ours[0]) == 0;
}

inline const std::string meadow = R"(
[world]
seed = 7
spacing = 2.0
size = [256, 256]
chunk_cells = 16
sea_level = -3.0
[[height]]
step = "noise"
frequency = 0.01
amplitude = 25
[[layer]]
name = "grass"
[[layer]]
name = "rock"
slope = [20, 90]
[[scatter]]
name = "pine"
density = 1
trunk = { radius = 0.4 }
[[detail]]
name = "tufts"
density = 100
)";

inline OwnedWorld c_world(const std::string& recipe = meadow, EskerWorldOptions options = {.threads = 1}) {
    options.size = sizeof options;
    OwnedWorld world;
    ok(esker_world_create(recipe.c_str(), &options, world.out()));
    return world;
}

inline EskerWorldInfo info_of(const EskerWorld* world) {
    return filled<EskerWorldInfo>(esker_world_info, world);
}

inline float height_at(const EskerWorld* world, double x, double z) {
    float height = 0;
    ok(esker_height(world, x, z, &height));
    return height;
}

inline EskerEdit brush(int kind, EskerPoint centre = {4, 6}, double radius = 10, double metres = 3) {
    EskerEdit edit;
    ok(esker_edit_init(&edit, sizeof edit, kind));
    edit.centre = centre;
    edit.radius = radius;
    edit.metres = metres;
    return edit;
}

inline EskerEditReport apply_one(EskerWorld* world, const EskerEdit& edit, std::uint32_t flags = 0) {
    return filled<EskerEditReport>(esker_apply, world, &edit, 1, flags);
}

inline std::span<const EskerChange> update(EskerStreamer* streamer, const EskerPosition& at,
                                           int wait = ESKER_WAIT_FOR_ALL) {
    const EskerViewer viewer{at};
    const EskerChange* changes = nullptr;
    std::size_t count = 0;
    ok(esker_streamer_update(streamer, &viewer, 1, wait, &changes, &count));
    return {changes, count};
}

}  // namespace esker::test
