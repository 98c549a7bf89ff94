// The tasks that make meshes, colliders, regions and ground detail.
#pragma once

#include "esker/profile.hpp"
#include "mesh/tile_ground.hpp"
#include "stream/pools.hpp"
#include "stream/scheduler.hpp"

namespace esker {

/// How true a mesh is. Other things are always exact.
enum class Fidelity {
    none,
    sketch,  ///< Interpolated from a level so coarse that nothing erodes it.
    coarse,  ///< From the tile's own level, where it should be decimated from level 0.
    exact,
};

/// What edits have made wrong in an item.
struct Damage {
    Area vertices;       ///< Of a mesh's level. Empty for no damage.
    bool total = false;  ///< Whether a mesh is past mending.

    explicit operator bool() const { return !vertices.empty(); }
    void add(const Damage& more) {
        if (more) *this = {*this ? enclosing(vertices, more.vertices) : more.vertices, total || more.total};
    }
};

/// What tasks work with. It outlives them.
struct Workshop {
    World world;
    MeshOptions mesh;
    int collider_step = 1;
    Pools pools;
};

class Making : public Task {
public:
    static std::shared_ptr<Making> start(Workshop& workshop, const Key& key, Fidelity fidelity);
    /// Reads what it takes to mend some vertices of an exact mesh.
    static std::shared_ptr<Making> start_mending(Workshop& workshop, const Key& key, const Area& vertices);
    Making(Workshop& workshop, const Key& wanted, Fidelity least)
        : key(wanted), asked(least), workshop_(workshop) {}

    const Key key;
    const Fidelity asked;
    /// A collider's chunk's objects, if they are known already. Set before the first step.
    std::shared_ptr<const std::vector<Object>> objects;
    Damage repairs;  ///< What is wrong again if it never finishes.

    // Once it is done.
    std::unique_ptr<Content> content;  ///< Null if it mends.
    std::unique_ptr<std::pair<TileSource, TileGround>> patch;
    Fidelity fidelity = Fidelity::exact;  ///< The host's cache may give better than was asked.
    bool from_disk = false;

protected:
    Workshop& workshop() const { return workshop_; }

private:
    Workshop& workshop_;
};

}  // namespace esker
