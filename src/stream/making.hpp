// The tasks that make meshes, colliders, regions and ground detail.
#pragma once

#include "esker/profile.hpp"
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
    Making(Workshop& workshop, const Key& wanted, Fidelity least)
        : key(wanted), asked(least), workshop_(workshop) {}

    const Key key;
    const Fidelity asked;
    /// A collider's chunk's objects, if they are known already. Set before the first step.
    std::shared_ptr<const std::vector<Object>> objects;

    // Once it is done.
    std::unique_ptr<Content> content;
    Fidelity fidelity = Fidelity::exact;  ///< The host's cache may give better than was asked.
    bool from_disk = false;

protected:
    Workshop& workshop() const { return workshop_; }

private:
    Workshop& workshop_;
};

}  // namespace esker
