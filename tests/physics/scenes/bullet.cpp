#include "esker/bullet.hpp"

#include <btBulletDynamicsCommon.h>

#include "physics/scene.hpp"

namespace esker::test {
namespace {

constexpr int ground_group = 64;
constexpr int ghost_group = 128;
constexpr int ground_index = 7;

btVector3 vector_of(const Position& at) {
    return {static_cast<btScalar>(at.x), static_cast<btScalar>(at.y), static_cast<btScalar>(at.z)};
}

class BulletScene final : public Scene {
public:
    BulletScene() { dynamics_.setGravity(vector_of({0, -gravity, 0})); }
    ~BulletScene() override {
        gContactAddedCallback = nullptr;
        for (const auto& ball : balls_) dynamics_.removeRigidBody(ball.get());
    }

    Result<PhysicsGround> add_ground(const World& world, const PhysicsOptions& options) override {
        return bullet_ground(world, dynamics_, options,
                             {ground_group, ~(ground_group | ghost_group), ground_index});
    }

    int add(const Ball& ball) override {
        btVector3 inertia;
        sphere_.calculateLocalInertia(1, inertia);
        btRigidBody::btRigidBodyConstructionInfo info{1, nullptr, &sphere_, inertia};
        info.m_startWorldTransform.setOrigin(vector_of(ball.position));
        info.m_friction = 1;
        info.m_restitution = 1;
        btRigidBody& body = *balls_.emplace_back(std::make_unique<btRigidBody>(info));
        body.setLinearVelocity(vector_of(ball.velocity));
        body.setAngularFactor(ball.rolls ? 1 : 0);
        body.setSleepingThresholds(0.05, 0.05);
        body.setCollisionFlags(btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
        body.setUserPointer(this);
        dynamics_.addRigidBody(&body, ball.is_ghost ? ghost_group : 1, -1);
        return static_cast<int>(balls_.size()) - 1;
    }

    void step() override { dynamics_.stepSimulation(frame_seconds, 0); }

    Position position(int ball) const override {
        const btVector3 at = balls_[ball]->getCenterOfMassPosition();
        return {at.x(), at.y(), at.z()};
    }
    bool is_asleep(int ball) const override { return !balls_[ball]->isActive(); }
    void put_to_sleep(int ball) override { balls_[ball]->setActivationState(ISLAND_SLEEPING); }

    std::optional<Position> cast(const Position& from, const Position& to) const override {
        btCollisionWorld::ClosestRayResultCallback hit{vector_of(from), vector_of(to)};
        hit.m_collisionFilterMask = ground_group;
        dynamics_.rayTest(hit.m_rayFromWorld, hit.m_rayToWorld, hit);
        if (!hit.hasHit() || hit.m_collisionObject->getUserIndex() != ground_index) return std::nullopt;
        return Position{hit.m_hitPointWorld.x(), hit.m_hitPointWorld.y(), hit.m_hitPointWorld.z()};
    }

    int bodies() const override { return dynamics_.getNumCollisionObjects(); }

    void count_contacts(int& count) override {
        count_ = &count;
        gContactAddedCallback = [](btManifoldPoint&, const btCollisionObjectWrapper* one, int, int,
                                   const btCollisionObjectWrapper* other, int, int) {
            void* scene = one->getCollisionObject()->getUserPointer();
            if (scene == nullptr) scene = other->getCollisionObject()->getUserPointer();
            ++*static_cast<BulletScene*>(scene)->count_;
            return false;
        };
    }

    double tolerance(double /*range*/) const override { return 0.001; }
    double combined_friction(double layer) const override { return layer; }

private:
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld dynamics_{&dispatcher_, &broadphase_, &solver_, &configuration_};
    btSphereShape sphere_{ball_radius};
    std::vector<std::unique_ptr<btRigidBody>> balls_;
    int* count_ = nullptr;
};

}  // namespace

std::unique_ptr<Scene> bullet_scene() {
    return std::make_unique<BulletScene>();
}

}  // namespace esker::test
