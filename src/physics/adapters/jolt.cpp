// Compiled as part of the game, with its Jolt's flags, so it uses Esker's public headers alone.
#include "esker/jolt.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Body/BodyLock.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>

#include "esker/jolt_contacts.hpp"

namespace esker {
namespace {

using Heightfield = PhysicsEngine::Heightfield;

JPH::Vec3 jolt_vector(const Position& at) {
    return {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)};
}

JPH::RVec3 jolt_position(const Position& at) {
    return {static_cast<JPH::Real>(at.x), static_cast<JPH::Real>(at.y), static_cast<JPH::Real>(at.z)};
}

JPH::Shape::ShapeResult heightfield_shape(const Heightfield& field) {
    const auto shape_with = [&](JPH::uint32 bits) {
        JPH::HeightFieldShapeSettings settings{field.heights.data(), JPH::Vec3::sZero(),
                                               jolt_vector({field.spacing, 1, field.spacing}),
                                               static_cast<JPH::uint32>(field.side)};
        settings.mBitsPerSample = bits;
        return settings.Create();
    };
    // A Jolt that allows no more than 8 refuses at once.
    const JPH::Shape::ShapeResult fine = shape_with(16);
    return fine.IsValid() ? fine : shape_with(8);
}

/// A gap in Jolt's heightfield takes the six triangles at a sample, and so cannot take whole cells.
JPH::Shape::ShapeResult mesh_shape(const Heightfield& field) {
    JPH::MeshShapeSettings settings;
    settings.mBuildQuality = JPH::MeshShapeSettings::EBuildQuality::FavorBuildSpeed;
    const auto side = static_cast<JPH::uint32>(field.side);
    for (JPH::uint32 z = 0; z < side; ++z) {
        for (JPH::uint32 x = 0; x < side; ++x) {
            const JPH::uint32 first = z * side + x;
            settings.mTriangleVertices.emplace_back(static_cast<float>(x * field.spacing),
                                                    field.heights[first],
                                                    static_cast<float>(z * field.spacing));
            if (x + 1 == side || z + 1 == side || field.cells[z * (side - 1) + x] == Heightfield::hole)
                continue;
            settings.mIndexedTriangles.emplace_back(first, first + side, first + side + 1, 0);
            settings.mIndexedTriangles.emplace_back(first, first + side + 1, first + 1, 0);
        }
    }
    return settings.Create();
}

class JoltPiece final : public PhysicsEngine::Piece {
public:
    JoltPiece(JPH::BodyInterface& bodies, JoltContacts& contacts, JPH::BodyID id)
        : bodies_(bodies), contacts_(contacts), id_(id) {}
    JoltPiece(const JoltPiece&) = delete;
    JoltPiece& operator=(const JoltPiece&) = delete;
    ~JoltPiece() override {
        contacts_.forget(id_);
        bodies_.RemoveBody(id_);
        bodies_.DestroyBody(id_);
    }

    void move_to(const Position& corner) override {
        bodies_.SetPosition(id_, jolt_position(corner), JPH::EActivation::DontActivate);
    }

private:
    JPH::BodyInterface& bodies_;
    JoltContacts& contacts_;
    JPH::BodyID id_;
};

class JoltEngine final : public PhysicsEngine {
public:
    JoltEngine(World world, JPH::PhysicsSystem& system, const JoltBodies& settings)
        : world_(std::move(world)),
          system_(system),
          layer_(static_cast<JPH::ObjectLayer>(settings.object_layer)),
          user_data_(settings.user_data),
          contacts_(JoltContacts::of(system)) {}

    Result<std::unique_ptr<Piece>> add_ground(std::shared_ptr<const Heightfield> field,
                                              const Position& corner) override {
        const bool has_holes =
            std::find(field->cells.begin(), field->cells.end(), Heightfield::hole) != field->cells.end();
        // With a friction of 1, what Jolt combines is the other body's part alone.
        const Result<JPH::BodyID> id =
            add_body(has_holes ? mesh_shape(*field) : heightfield_shape(*field), 1, corner);
        if (!id) return id.error();
        contacts_->watch(*id, {std::move(field), world_.info().layers});
        return piece_of(*id);
    }

    Result<std::unique_ptr<Piece>> add_trunks(std::span<const Capsule> trunks,
                                              const Position& corner) override {
        JPH::StaticCompoundShapeSettings all;
        for (const Capsule& trunk : trunks) {
            const auto [x, y, z, w] = trunk.rotation;
            all.AddShape(jolt_vector(trunk.centre), JPH::Quat{x, y, z, w}.Normalized(),
                         new JPH::CapsuleShapeSettings{trunk.length / 2, trunk.radius});
        }
        const Result<JPH::BodyID> id = add_body(all.Create(), Material{}.friction, corner);
        if (!id) return id.error();
        return piece_of(*id);
    }

    void wake(const Rect& rect, const Rise& rise) override {
        constexpr double any_height = 1e9;
        const JPH::AABox column{jolt_vector({rect.x0, -any_height, rect.z0}),
                                jolt_vector({rect.x1, any_height, rect.z1})};
        JPH::AllHitCollisionCollector<JPH::CollideShapeBodyCollector> found;
        system_.GetBroadPhaseQuery().CollideAABox(column, found);
        JPH::BodyInterface& bodies = system_.GetBodyInterface();
        for (const JPH::BodyID id : found.mHits) {
            const std::optional<JPH::AABox> bounds = bounds_if_moving(id);
            if (!bounds) continue;
            bodies.ActivateBody(id);
            const JPH::Vec3 centre = bounds->GetCenter();
            const double metres = rise({centre.GetX(), centre.GetY(), centre.GetZ()}, bounds->mMin.GetY());
            if (!(metres > 0)) continue;
            bodies.SetPosition(id, bodies.GetPosition(id) + jolt_vector({0, metres, 0}),
                               JPH::EActivation::Activate);
            JPH::Vec3 velocity = bodies.GetLinearVelocity(id);
            velocity.SetY(std::max(velocity.GetY(), 0.0F));
            bodies.SetLinearVelocity(id, velocity);
        }
    }

    void prepare_step() override { contacts_->go_first(); }

private:
    Result<JPH::BodyID> add_body(const JPH::Shape::ShapeResult& shape, double friction,
                                 const Position& corner) {
        if (shape.HasError())
            return Error{Error::Kind::bad_input, std::string{"Jolt refused it: "}.append(shape.GetError())};
        JPH::BodyCreationSettings settings{shape.Get().GetPtr(), jolt_position(corner),
                                           JPH::Quat::sIdentity(), JPH::EMotionType::Static, layer_};
        settings.mFriction = static_cast<float>(friction);
        settings.mUserData = user_data_;
        const JPH::BodyID id =
            system_.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::DontActivate);
        if (!id.IsInvalid()) return id;
        return Error{Error::Kind::memory,
                     "Jolt has no room for another body; give PhysicsSystem::Init more than " +
                         std::to_string(system_.GetMaxBodies())};
    }

    std::unique_ptr<Piece> piece_of(JPH::BodyID id) {
        return std::make_unique<JoltPiece>(system_.GetBodyInterface(), *contacts_, id);
    }

    /// Nothing unless it is dynamic and collides with the ground.
    std::optional<JPH::AABox> bounds_if_moving(JPH::BodyID id) const {
        const JPH::BodyLockRead lock{system_.GetBodyLockInterface(), id};
        if (!lock.Succeeded()) return std::nullopt;
        const JPH::Body& body = lock.GetBody();
        if (!body.IsDynamic() || body.IsSensor() ||
            !system_.GetDefaultLayerFilter(body.GetObjectLayer()).ShouldCollide(layer_))
            return std::nullopt;
        return body.GetWorldSpaceBounds();
    }

    World world_;
    JPH::PhysicsSystem& system_;
    JPH::ObjectLayer layer_;
    std::uint64_t user_data_;
    std::shared_ptr<JoltContacts> contacts_;
};

}  // namespace

Result<PhysicsGround> jolt_ground(const World& world, JPH::PhysicsSystem& system,
                                  const PhysicsOptions& options, const JoltBodies& bodies) {
    if (!JPH::VerifyJoltVersionID())
        return Error{Error::Kind::bad_input,
                     "esker::jolt was compiled with other definitions than Jolt was; see ESKER_JOLT_TARGET"};
    if (bodies.object_layer >= JPH::cObjectLayerInvalid)
        return Error{Error::Kind::bad_input, "object_layer " + std::to_string(bodies.object_layer) +
                                                 " is more than this Jolt allows"};
    return PhysicsGround::create(world, std::make_unique<JoltEngine>(world, system, bodies), options);
}

}  // namespace esker
