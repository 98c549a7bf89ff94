// Compiled as part of the game, with its Bullet's flags, so it uses Esker's public headers alone.
#include "esker/bullet.hpp"

#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <bitset>
#include <cmath>

#if defined(ESKER_SYSTEM_BULLET) && defined(BT_USE_DOUBLE_PRECISION)
#error "esker::bullet links the system's single-precision Bullet. Set ESKER_BULLET_TARGET to the game's own."
#endif

namespace esker {
namespace {

using Heightfield = PhysicsEngine::Heightfield;
/// Bits for the values of `Heightfield::cells`.
using LayerSet = std::bitset<256>;

btVector3 bullet_vector(const Position& at) {
    return {static_cast<btScalar>(at.x), static_cast<btScalar>(at.y), static_cast<btScalar>(at.z)};
}

/// The cells of a heightfield that have certain layers. Bullet's own heightfield has no holes, and has one
/// material unless it is given the program's one contact callback.
class CellShape final : public btConcaveShape {
public:
    CellShape(std::shared_ptr<const Heightfield> field, const LayerSet& layers)
        : field_(std::move(field)), layers_(layers) {
        // Bullet takes a CUSTOM_CONCAVE_SHAPE_TYPE for a distance field. For this type it has no class.
        m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE;
        const auto [low, high] = std::minmax_element(field_->heights.begin(), field_->heights.end());
        const double width = (field_->side - 1) * field_->spacing;
        low_ = bullet_vector({0, *low, 0});
        high_ = bullet_vector({width, *high, width});
    }

    void processAllTriangles(btTriangleCallback* callback, const btVector3& low,
                             const btVector3& high) const override {
        if (!TestAabbAgainstAabb2(low, high, low_ - slack(), high_ + slack())) return;
        const btTriangleRaycastCallback* ray = nullptr;
#if defined(__cpp_rtti)
        ray = dynamic_cast<const btTriangleRaycastCallback*>(callback);
#endif
        const int last_z = cell_at(high.z() + slack().z());
        for (int z = cell_at(low.z() - slack().z()); z <= last_z; ++z) {
            const Range row = ray != nullptr ? stretch_in_row(*ray, z) : Range{low.x(), high.x()};
            const int last_x = cell_at(row.high + slack().x());
            for (int x = cell_at(row.low - slack().x()); x <= last_x; ++x)
                process_cell(*callback, x, z, {low.y() - slack().y(), high.y() + slack().y()});
        }
    }

    void getAabb(const btTransform& transform, btVector3& low, btVector3& high) const override {
        btTransformAabb(low_, high_, getMargin(), transform, low, high);
    }
    void calculateLocalInertia(btScalar /*mass*/, btVector3& inertia) const override {
        inertia.setZero();
    }
    void setLocalScaling(const btVector3& /*scaling*/) override {}
    const btVector3& getLocalScaling() const override {
        return scaling_;
    }
    const char* getName() const override {
        return "EskerGround";
    }

private:
    /// Keeps rounding from dropping a cell that a query only touches.
    btVector3 slack() const {
        return scaling_ * static_cast<btScalar>(field_->spacing / 256);
    }

    int cell_at(double metres) const {
        const double cell = metres / field_->spacing;
        return cell > 0 ? static_cast<int>(std::min<double>(cell, field_->side - 2)) : 0;
    }

    /// The x that a ray covers in a row of cells. Its bounds alone may take in the whole chunk.
    Range stretch_in_row(const btTriangleRaycastCallback& ray, int z) const {
        const btVector3 along = ray.m_to - ray.m_from;
        const auto x_at = [&](double edge, double if_parallel) {
            const double share = along.z() != 0 ? (edge - ray.m_from.z()) / along.z() : if_parallel;
            return ray.m_from.x() + std::clamp(share, 0.0, 1.0) * along.x();
        };
        const double first = x_at(z * field_->spacing - 2 * slack().z(), 0);
        const double second = x_at((z + 1) * field_->spacing + 2 * slack().z(), 1);
        return {std::min(first, second), std::max(first, second)};
    }

    void process_cell(btTriangleCallback& callback, int x, int z, const Range& heights) const {
        const Heightfield& field = *field_;
        const int cell = z * (field.side - 1) + x;
        if (!layers_[field.cells[cell]]) return;
        const auto corner = [&](int column, int row) {
            return bullet_vector(
                {column * field.spacing, field.heights[row * field.side + column], row * field.spacing});
        };
        btVector3 halves[2][3] = {{corner(x, z), corner(x, z + 1), corner(x + 1, z + 1)},
                                  {corner(x, z), corner(x + 1, z + 1), corner(x + 1, z)}};
        for (int half = 0; half < 2; ++half) {
            btVector3* triangle = halves[half];
            const auto [least, most] = std::minmax({triangle[0].y(), triangle[1].y(), triangle[2].y()});
            if (most >= heights.low && least <= heights.high)
                callback.processTriangle(triangle, 0, 2 * cell + half);
        }
    }

    std::shared_ptr<const Heightfield> field_;
    LayerSet layers_;
    btVector3 low_;
    btVector3 high_;
    btVector3 scaling_{1, 1, 1};
};

class BulletPiece final : public PhysicsEngine::Piece {
public:
    BulletPiece(btDynamicsWorld& dynamics, const BulletBodies& settings)
        : dynamics_(dynamics), settings_(settings) {}
    BulletPiece(const BulletPiece&) = delete;
    BulletPiece& operator=(const BulletPiece&) = delete;
    ~BulletPiece() override {
        for (const auto& body : bodies_) dynamics_.removeRigidBody(body.get());
    }

    template <class Shape>
    Shape* keep(std::unique_ptr<Shape> shape) {
        Shape* kept = shape.get();
        shapes_.push_back(std::move(shape));
        return kept;
    }

    void add_body(btCollisionShape* shape, const Material& material, const Position& corner) {
        btRigidBody::btRigidBodyConstructionInfo info{0, nullptr, shape};
        info.m_startWorldTransform.setOrigin(bullet_vector(corner));
        info.m_friction = static_cast<btScalar>(material.friction);
        info.m_restitution = static_cast<btScalar>(material.bounce);
        btRigidBody& body = *bodies_.emplace_back(std::make_unique<btRigidBody>(info));
        // Contacts that do not touch yet would brake a sliding body at each edge between triangles.
        body.setContactProcessingThreshold(0);
        body.setUserIndex(settings_.user_index);
        body.setUserPointer(settings_.user_pointer);
        dynamics_.addRigidBody(&body, settings_.group, settings_.mask);
    }

    void move_to(const Position& corner) override {
        for (const auto& body : bodies_) {
            body->setCenterOfMassTransform(btTransform{btQuaternion::getIdentity(), bullet_vector(corner)});
            dynamics_.updateSingleAabb(body.get());
        }
    }

private:
    btDynamicsWorld& dynamics_;
    BulletBodies settings_;
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    std::vector<std::unique_ptr<btRigidBody>> bodies_;
};

/// Gathers the dynamic objects that collide with the ground.
struct MovingObjects final : btBroadphaseAabbCallback {
    explicit MovingObjects(const BulletBodies& settings) : ground(settings) {}

    bool process(const btBroadphaseProxy* proxy) override {
        auto* object = static_cast<btCollisionObject*>(proxy->m_clientObject);
        if (!object->isStaticOrKinematicObject() && object->hasContactResponse() &&
            (proxy->m_collisionFilterGroup & ground.mask) != 0 &&
            (proxy->m_collisionFilterMask & ground.group) != 0)
            found.push_back(object);
        return true;
    }

    BulletBodies ground;
    std::vector<btCollisionObject*> found;
};

class BulletEngine final : public PhysicsEngine {
public:
    BulletEngine(const World& world, btDynamicsWorld& dynamics, const BulletBodies& settings)
        : dynamics_(dynamics), settings_(settings) {
        const std::vector<Layer>& layers = world.info().layers;
        for (std::size_t layer = 0; layer < layers.size(); ++layer) {
            const Material& material = layers[layer].material;
            const auto same = std::find_if(coats_.begin(), coats_.end(), [&](const Coat& coat) {
                return coat.material.friction == material.friction && coat.material.bounce == material.bounce;
            });
            (same != coats_.end() ? *same : coats_.emplace_back(Coat{material, {}})).layers.set(layer);
        }
    }

    /// A body for each material, so that Bullet and the game find the right one in every contact.
    Result<std::unique_ptr<Piece>> add_ground(std::shared_ptr<const Heightfield> field,
                                              const Position& corner) override {
        LayerSet present;
        for (const std::uint8_t cell : field->cells) present[cell] = true;
        auto piece = std::make_unique<BulletPiece>(dynamics_, settings_);
        for (const Coat& coat : coats_) {
            if ((coat.layers & present).none()) continue;
            piece->add_body(piece->keep(std::make_unique<CellShape>(field, coat.layers)), coat.material,
                            corner);
        }
        return std::unique_ptr<Piece>{std::move(piece)};
    }

    Result<std::unique_ptr<Piece>> add_trunks(std::span<const Capsule> trunks,
                                              const Position& corner) override {
        auto piece = std::make_unique<BulletPiece>(dynamics_, settings_);
        btCompoundShape* all = piece->keep(std::make_unique<btCompoundShape>());
        for (const Capsule& trunk : trunks) {
            const auto [x, y, z, w] = trunk.rotation;
            all->addChildShape(btTransform{btQuaternion{x, y, z, w}, bullet_vector(trunk.centre)},
                               piece->keep(std::make_unique<btCapsuleShape>(trunk.radius, trunk.length)));
        }
        piece->add_body(all, Material{}, corner);
        return std::unique_ptr<Piece>{std::move(piece)};
    }

    void wake(const Rect& rect, const Rise& rise) override {
        constexpr double any_height = 1e9;
        MovingObjects objects{settings_};
        dynamics_.getBroadphase()->aabbTest(bullet_vector({rect.x0, -any_height, rect.z0}),
                                            bullet_vector({rect.x1, any_height, rect.z1}), objects);
        for (btCollisionObject* object : objects.found) {
            object->activate();
            btRigidBody* body = btRigidBody::upcast(object);
            if (body == nullptr) continue;
            btVector3 low;
            btVector3 high;
            body->getAabb(low, high);
            const btVector3 centre = (low + high) / 2;
            const double metres = rise({centre.x(), centre.y(), centre.z()}, low.y());
            if (metres > 0) raise(*body, metres);
        }
    }

private:
    /// The layers that have one friction and bounce.
    struct Coat {
        Material material;
        LayerSet layers;
    };

    void raise(btRigidBody& body, double metres) {
        btVector3 velocity = body.getLinearVelocity();
        velocity.setY(std::max<btScalar>(velocity.y(), 0));
        body.setLinearVelocity(velocity);
        btTransform transform = body.getWorldTransform();
        transform.getOrigin() += bullet_vector({0, metres, 0});
        body.setCenterOfMassTransform(transform);
        if (btMotionState* motion = body.getMotionState()) motion->setWorldTransform(transform);
        dynamics_.updateSingleAabb(&body);
    }

    btDynamicsWorld& dynamics_;
    BulletBodies settings_;
    std::vector<Coat> coats_;
};

}  // namespace

Result<PhysicsGround> bullet_ground(const World& world, btDynamicsWorld& dynamics,
                                    const PhysicsOptions& options, const BulletBodies& bodies) {
    return PhysicsGround::create(world, std::make_unique<BulletEngine>(world, dynamics, bodies), options);
}

}  // namespace esker
