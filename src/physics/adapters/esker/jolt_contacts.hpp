// Gives each of Jolt's contacts with the ground the friction and bounce of the layer there.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Physics/PhysicsSystem.h>

#include <algorithm>
#include <cmath>
#include <list>
#include <map>
#include <mutex>

#include "esker/physics.hpp"

namespace esker {

/// It changes only between steps, so Jolt's threads may read it.
class JoltContacts {
public:
    struct Ground {
        std::shared_ptr<const PhysicsEngine::Heightfield> field;
        std::span<const Layer> layers;
    };

    /// A system has one listener, so all the grounds in it share one of these.
    static std::shared_ptr<JoltContacts> of(JPH::PhysicsSystem& system) {
        static std::mutex mutex;
        static std::map<const JPH::PhysicsSystem*, std::weak_ptr<JoltContacts>> known;
        const std::lock_guard lock{mutex};
        std::erase_if(known, [](const auto& entry) { return entry.second.expired(); });
        std::shared_ptr<JoltContacts> contacts = known[&system].lock();
        if (!contacts) known[&system] = contacts = std::make_shared<JoltContacts>(system);
        return contacts;
    }

    explicit JoltContacts(JPH::PhysicsSystem& system) : system_(system) { go_first(); }
    JoltContacts(const JoltContacts&) = delete;
    JoltContacts& operator=(const JoltContacts&) = delete;
    ~JoltContacts() {
        for (const Relay& relay : relays_) {
            if (system_.GetContactListener() == &relay) system_.SetContactListener(relay.next);
        }
    }

    void watch(JPH::BodyID id, Ground ground) { grounds_[id] = std::move(ground); }
    void forget(JPH::BodyID id) { grounds_.erase(id); }

    /// Gets in front of whatever listener the game has set. Each has a relay of its own, since a new one may
    /// pass calls on to the relay that it found.
    void go_first() {
        JPH::ContactListener* current = system_.GetContactListener();
        const auto found = std::find_if(relays_.begin(), relays_.end(), [&](const Relay& relay) {
            return current == &relay || current == relay.next;
        });
        first_ = found != relays_.end() ? &*found : &relays_.emplace_back(*this, current);
        system_.SetContactListener(first_);
    }

private:
    struct Relay final : JPH::ContactListener {
        Relay(const JoltContacts& contacts, JPH::ContactListener* listener)
            : owner(contacts), next(listener) {}

        JPH::ValidateResult OnContactValidate(const JPH::Body& one, const JPH::Body& other,
                                              JPH::RVec3Arg offset,
                                              const JPH::CollideShapeResult& result) override {
            if (next == nullptr) return JPH::ValidateResult::AcceptAllContactsForThisBodyPair;
            return next->OnContactValidate(one, other, offset, result);
        }
        void OnContactAdded(const JPH::Body& one, const JPH::Body& other,
                            const JPH::ContactManifold& manifold, JPH::ContactSettings& settings) override {
            if (owner.first_ == this) owner.adjust(one, other, manifold, settings);
            if (next != nullptr) next->OnContactAdded(one, other, manifold, settings);
        }
        void OnContactPersisted(const JPH::Body& one, const JPH::Body& other,
                                const JPH::ContactManifold& manifold,
                                JPH::ContactSettings& settings) override {
            if (owner.first_ == this) owner.adjust(one, other, manifold, settings);
            if (next != nullptr) next->OnContactPersisted(one, other, manifold, settings);
        }
        void OnContactRemoved(const JPH::SubShapeIDPair& pair) override {
            if (next != nullptr) next->OnContactRemoved(pair);
        }

        const JoltContacts& owner;
        JPH::ContactListener* next;
    };

    /// A point on a hole's rim may round into the hole, so the cells that it touches are tried too.
    static const Material* material_at(const Ground& ground, JPH::Vec3 from_corner) {
        const PhysicsEngine::Heightfield& field = *ground.field;
        const auto cell_at = [&](float metres, double nudge) {
            const double cell = metres / field.spacing + nudge;
            return cell > 0 ? static_cast<int>(std::min<double>(cell, field.side - 2)) : 0;
        };
        for (const double along_z : {0.0, -0.25, 0.25}) {
            for (const double along_x : {0.0, -0.25, 0.25}) {
                const std::uint8_t layer =
                    field.cells[cell_at(from_corner.GetZ(), along_z) * (field.side - 1) +
                                cell_at(from_corner.GetX(), along_x)];
                if (layer != PhysicsEngine::Heightfield::hole) return &ground.layers[layer].material;
            }
        }
        return nullptr;
    }

    void adjust(const JPH::Body& one, const JPH::Body& other, const JPH::ContactManifold& manifold,
                JPH::ContactSettings& settings) const {
        const JPH::Body& fixed = one.IsStatic() ? one : other;
        const auto found = fixed.IsStatic() ? grounds_.find(fixed.GetID()) : grounds_.end();
        if (found == grounds_.end()) return;

        // Jolt has one friction for all the points of a manifold, which may lie on several layers.
        const JPH::Vec3 base{manifold.mBaseOffset - fixed.GetPosition()};
        double friction = 0;
        double bounce = 0;
        int count = 0;
        for (const JPH::Vec3& point :
             &fixed == &one ? manifold.mRelativeContactPointsOn1 : manifold.mRelativeContactPointsOn2) {
            const Material* material = material_at(found->second, base + point);
            if (material == nullptr) continue;
            friction += material->friction;
            bounce += material->bounce;
            ++count;
        }
        if (count == 0) return;
        // Jolt's own rules: the geometric mean of the frictions, and the greater bounce.
        settings.mCombinedFriction *= static_cast<float>(std::sqrt(friction / count));
        settings.mCombinedRestitution =
            std::max(settings.mCombinedRestitution, static_cast<float>(bounce / count));
    }

    JPH::PhysicsSystem& system_;
    std::map<JPH::BodyID, Ground> grounds_;
    std::list<Relay> relays_;
    Relay* first_ = nullptr;
};

}  // namespace esker
