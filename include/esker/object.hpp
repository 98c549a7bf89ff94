// What stands on the ground: trees, rocks and the like. Esker places them, and the game has their models.
#pragma once

#include <cstdint>
#include <string>

#include "esker/geometry.hpp"
#include "esker/layer.hpp"

namespace esker {

/// A unit quaternion.
struct Rotation {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;
    bool operator==(const Rotation&) const = default;
};

/// The solid part of an object: a capsule that rises from its base along its own up axis. Metres.
struct Trunk {
    float radius = 0;  ///< 0 if nothing of the object is solid.
    float height = 0;
    bool operator==(const Trunk&) const = default;
};

struct Object {
    std::uint64_t id = 0;  ///< From its rule's name and its cell, so other rules do not change it.
    Position position;     ///< Of its base, on the ground's triangles.
    Rotation rotation;     ///< The yaw, and then the lean.
    float yaw = 0;         ///< Degrees, turning +z toward +x.
    float scale = 1;
    Trunk trunk;   ///< Scaled already.
    int kind = 0;  ///< Its place in `WorldInfo::object_kinds`, or beyond them. `World::kind_name` knows both.
    int rule = 0;  ///< Its place in `WorldInfo::scatter`; -1 if it was added by an edit.
    std::uint64_t group = 0;  ///< As it was added.
    bool operator==(const Object&) const = default;
};

/// What the objects of one `[[scatter]]` rule have in common.
struct ScatterRule {
    std::string name;
    int kind = 0;
    double density = 0;  ///< Per 100 m² of allowed ground: the recipe's, or the highest possible.
    double lean = 0;     ///< From 0, upright, to 1, along the ground's normal.
    Range scale;
    Color color;            ///< As seen from afar.
    double size = 0;        ///< Metres across at scale 1, as seen from above.
    bool landmark = false;  ///< Whether its objects are still drawn beyond the distance of models.
    std::string model;      ///< A glTF file, joined to the recipe's folder. Empty for the built-in one.
    double height = 0;      ///< Metres, at scale 1, that a model is fitted to. 0 leaves it as it is.
};

/// One `[[detail]]` table: grass, pebbles or the like, which come as a density and not as objects.
struct DetailKind {
    std::string name;
    double density = 0;   ///< Per 100 m² of ground that it covers fully.
    double distance = 0;  ///< Metres along the map from the nearest viewer, within which it is drawn.
    double height = 0;    ///< Metres.
    Color color;
};

}  // namespace esker
