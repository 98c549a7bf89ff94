#include "esker/jolt.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <list>

#include "physics/scene.hpp"

namespace esker::test {
namespace {

enum : JPH::ObjectLayer { ball_layer, ghost_layer, ground_layer };
constexpr std::uint64_t ground_data = 7;

JPH::Vec3 vector_of(const Position& at) {
    return {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)};
}

struct Library {
    Library() {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    ~Library() {
        JPH::UnregisterTypes();
        delete std::exchange(JPH::Factory::sInstance, nullptr);
    }
};

struct Layers final : JPH::BroadPhaseLayerInterface,
                      JPH::ObjectVsBroadPhaseLayerFilter,
                      JPH::ObjectLayerPairFilter {
    JPH::uint GetNumBroadPhaseLayers() const override { return 1; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer) const override {
        return JPH::BroadPhaseLayer{0};
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer) const override {
        return "all";
    }
#endif
    bool ShouldCollide(JPH::ObjectLayer, JPH::BroadPhaseLayer) const override {
        return true;
    }
    bool ShouldCollide(JPH::ObjectLayer one, JPH::ObjectLayer other) const override {
        return one != ghost_layer && other != ghost_layer;
    }
};

struct Counter final : JPH::ContactListener {
    explicit Counter(int& calls) : count(calls) {}
    void OnContactAdded(const JPH::Body&, const JPH::Body&, const JPH::ContactManifold&,
                        JPH::ContactSettings&) override {
        ++count;
    }
    int& count;
};

class JoltScene final : public Scene {
public:
    JoltScene() {
        system_.Init(256, 0, 256, 256, layers_, layers_, layers_);
        system_.SetGravity(vector_of({0, -gravity, 0}));
    }

    Result<PhysicsGround> add_ground(const World& world, const PhysicsOptions& options) override {
        return jolt_ground(world, system_, options, {ground_layer, ground_data});
    }

    int add(const Ball& ball) override {
        JPH::BodyCreationSettings settings{
            new JPH::SphereShape{ball_radius}, JPH::RVec3{vector_of(ball.position)}, JPH::Quat::sIdentity(),
            JPH::EMotionType::Dynamic, ball.is_ghost ? ghost_layer : ball_layer};
        settings.mLinearVelocity = vector_of(ball.velocity);
        settings.mFriction = 1;
        settings.mLinearDamping = 0;
        settings.mAngularDamping = 0;
        using Free = JPH::EAllowedDOFs;
        if (!ball.rolls) settings.mAllowedDOFs = Free::TranslationX | Free::TranslationY | Free::TranslationZ;
        balls_.push_back(system_.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::Activate));
        return static_cast<int>(balls_.size()) - 1;
    }

    void step() override { system_.Update(frame_seconds, 1, &scratch_, &jobs_); }

    Position position(int ball) const override {
        const JPH::RVec3 at = system_.GetBodyInterface().GetPosition(balls_[ball]);
        return {at.GetX(), at.GetY(), at.GetZ()};
    }
    bool is_asleep(int ball) const override { return !system_.GetBodyInterface().IsActive(balls_[ball]); }
    void put_to_sleep(int ball) override { system_.GetBodyInterface().DeactivateBody(balls_[ball]); }

    std::optional<Position> cast(const Position& from, const Position& to) const override {
        const JPH::RRayCast ray{JPH::RVec3{vector_of(from)}, vector_of(to) - vector_of(from)};
        JPH::RayCastResult hit;
        if (!system_.GetNarrowPhaseQuery().CastRay(ray, hit, {},
                                                   JPH::SpecifiedObjectLayerFilter{ground_layer}) ||
            system_.GetBodyInterface().GetUserData(hit.mBodyID) != ground_data)
            return std::nullopt;
        const JPH::RVec3 at = ray.GetPointOnRay(hit.mFraction);
        return Position{at.GetX(), at.GetY(), at.GetZ()};
    }

    int bodies() const override { return static_cast<int>(system_.GetNumBodies()); }
    void count_contacts(int& count) override { system_.SetContactListener(&counters_.emplace_back(count)); }

    double tolerance(double range) const override { return 0.001 + range / 500; }
    double combined_friction(double layer) const override { return std::sqrt(layer); }

private:
    Library library_;
    Layers layers_;
    std::list<Counter> counters_;
    JPH::TempAllocatorMalloc scratch_;
    JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system_;
    std::vector<JPH::BodyID> balls_;
};

}  // namespace

std::unique_ptr<Scene> jolt_scene() {
    return std::make_unique<JoltScene>();
}

}  // namespace esker::test
