#include "stream/making.hpp"

#include "base/errors.hpp"
#include "base/maths.hpp"
#include "mesh/assembly.hpp"
#include "mesh/skirts.hpp"
#include "mesh/triangles.hpp"
#include "stream/cached_errands.hpp"

namespace esker {
namespace {

/// One part of a task. It takes memory only from its first step until it is freed, as thousands of tasks may
/// wait at once, and finished ones are destroyed on the frame's thread.
template <class Work>
class Phase {
public:
    bool done() const { return done_; }
    Work* operator->() { return work_.get(); }
    void free() { work_.reset(); }

    /// Never says that the task is done, so that what follows gets a slice of its own.
    template <class Start>
    Result<Task::Step> step(Start start) {
        if (!work_) work_ = start();
        Result<Task::Step> stepped = work_->step();
        if (!stepped) free();
        done_ = stepped && *stepped == Task::Step::done;
        return done_ ? Task::Step::working : stepped;
    }

private:
    std::unique_ptr<Work> work_;
    bool done_ = false;
};

class MeshMaking : public Making {
public:
    using Making::Making;

    Result<Step> step() override {
        if (!ground_.done()) return ground_.step([this] { return start_ground(); });
        from_disk = ground_->from_disk;
        fidelity = from_disk ? Fidelity::exact : asked;
        content = workshop().pools.take(Kind::mesh);
        assemble(workshop().world.state(), ground_->source, ground_->ground, workshop().mesh,
                 std::get<Mesh>(*content));
        ground_.free();
        leave_slack(std::get<Mesh>(*content));
        return Step::done;
    }

private:
    /// Beside a coarse tile, both morphs add to the gap. A skirt that proves short costs the game an upload.
    void leave_slack(Mesh& mesh) const {
        if (mesh.source_level == 0 && mesh.tile.level + 1 < workshop().mesh.decimated_levels) return;
        for (const Edge edge : all_edges) cover(mesh, {edge, 3.0 * mesh.skirts[edge]});
    }

    std::unique_ptr<CachedGround> start_ground() const {
        const World& world = workshop().world;
        const TileSource exact = mesh_source(world.info(), key.tile(), workshop().mesh);
        if (asked == Fidelity::exact) return std::make_unique<CachedGround>(world, exact);
        TileSource stand_in =
            mesh_source(world.info(), key.tile(), {.paint = workshop().mesh.paint, .decimated_levels = 0});
        if (asked == Fidelity::sketch) {
            stand_in.level = clamped(world.state().generator->uneroded_level, key.variety + 1, max_level);
            stand_in.coarse_parent = false;
        }
        auto ground = std::make_unique<CachedGround>(world, exact, stand_in);
        if (asked == Fidelity::sketch) ground->skip_cache();
        return ground;
    }

    Phase<CachedGround> ground_;
};

class Mending : public Making {
public:
    Mending(Workshop& shop, const Key& mended, const Area& vertices)
        : Making(shop, mended, Fidelity::exact), vertices_(vertices) {}

    Result<Step> step() override {
        const auto start = [this] {
            TileSource source = mesh_source(workshop().world.info(), key.tile(), workshop().mesh);
            source.window = overlap(vertices_, source.vertices());
            return std::make_unique<CachedGround>(workshop().world, source);
        };
        if (!ground_.done()) return ground_.step(start);
        patch =
            std::make_unique<std::pair<TileSource, TileGround>>(ground_->source, std::move(ground_->ground));
        ground_.free();
        return Step::done;
    }

private:
    Area vertices_;
    Phase<CachedGround> ground_;
};

class ColliderMaking : public Making {
public:
    using Making::Making;

    Result<Step> step() override {
        const World& world = workshop().world;
        const auto start_ground = [&] {
            return std::make_unique<CachedGround>(
                world, collider_source(world.info(), key.chunk(), workshop().collider_step));
        };
        if (!ground_.done()) return ground_.step(start_ground);
        if (!objects && !objects_.done())
            return objects_.step([&] { return std::make_unique<CachedObjects>(world, key.chunk()); });
        from_disk = ground_->from_disk;
        content = workshop().pools.take(Kind::collider);
        assemble(world.info(), ground_->source, ground_->ground, objects ? *objects : *objects_->objects,
                 std::get<Collider>(*content));
        objects.reset();
        ground_.free();
        objects_.free();
        return Step::done;
    }

private:
    Phase<CachedGround> ground_;
    Phase<CachedObjects> objects_;
};

class RegionMaking : public Making {
public:
    using Making::Making;

    Result<Step> step() override {
        const World& world = workshop().world;
        if (!objects_.done())
            return objects_.step([&] { return std::make_unique<CachedObjects>(world, key.chunk()); });
        from_disk = objects_->from_disk;
        content = workshop().pools.take(Kind::objects);
        std::get<RegionTracker>(*content).reset(world.info(), key.chunk(), objects_->objects);
        objects_.free();
        return Step::done;
    }

private:
    Phase<CachedObjects> objects_;
};

class DetailMaking : public Making {
public:
    using Making::Making;

    Result<Step> step() override {
        const auto start = [this] {
            content = workshop().pools.take(Kind::detail);
            return std::make_unique<CachedDetail>(workshop().world, key.chunk(), key.variety,
                                                  std::get<Detail>(*content));
        };
        if (!detail_.done()) return detail_.step(start);
        from_disk = detail_->from_disk;
        detail_.free();
        return Step::done;
    }

private:
    Phase<CachedDetail> detail_;
};

}  // namespace

std::shared_ptr<Making> Making::start_mending(Workshop& workshop, const Key& key, const Area& vertices) {
    return std::make_shared<Mending>(workshop, key, vertices);
}

std::shared_ptr<Making> Making::start(Workshop& workshop, const Key& key, Fidelity fidelity) {
    switch (key.kind) {
        case Kind::mesh: return std::make_shared<MeshMaking>(workshop, key, fidelity);
        case Kind::collider: return std::make_shared<ColliderMaking>(workshop, key, fidelity);
        case Kind::objects: return std::make_shared<RegionMaking>(workshop, key, fidelity);
        default: return std::make_shared<DetailMaking>(workshop, key, fidelity);
    }
}

}  // namespace esker
