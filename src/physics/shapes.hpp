// A collider as the engines take it, and where two of them differ.
#pragma once

#include <optional>

#include "esker/physics.hpp"

namespace esker {

using Heightfield = PhysicsEngine::Heightfield;
using Capsule = PhysicsEngine::Capsule;

/// A cell takes the layer that most of its corners have.
Heightfield heightfield_of(const Collider& collider);
bool has_ground(const Heightfield& field);
std::vector<Capsule> capsules_of(const Collider& collider);

// In metres from the chunk's corner. Nothing if the two are the same. The first may be empty.
std::optional<Rect> difference_of(const Heightfield& before, const Heightfield& after);
std::optional<Rect> difference_of(std::span<const Capsule> before, std::span<const Capsule> after);

}  // namespace esker
