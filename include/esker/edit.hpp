// Edits: small values that reshape a world. Applied in the same order, they give the same bits on every
// machine.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "esker/object.hpp"

namespace esker {

/// Takes the place of a brush's radius. Inside it the brush has its full effect, and outside none.
struct BrushBox {
    Point size;        ///< Metres along x and z.
    double angle = 0;  ///< Degrees, turning +x toward +z.
    bool operator==(const BrushBox&) const = default;
};

/// The full amount at the centre, falling smoothly to nothing at the radius.
struct Raise {
    Point centre;
    double radius = 0;
    double metres = 0;
    std::optional<BrushBox> box;
    bool operator==(const Raise&) const = default;
};

struct Lower {
    Point centre;
    double radius = 0;
    double metres = 0;
    std::optional<BrushBox> box;
    bool operator==(const Lower&) const = default;
};

// The other round brushes have their full `strength`, from 0 to 1, in the inner 60% of the radius.

/// At a strength of 1 that part ends exactly at `height`.
struct Flatten {
    Point centre;
    double radius = 0;
    double height = 0;
    double strength = 1;
    std::optional<BrushBox> box;
    bool operator==(const Flatten&) const = default;
};

struct Smooth {
    Point centre;
    double radius = 0;
    double strength = 1;
    std::optional<BrushBox> box;
    bool operator==(const Smooth&) const = default;
};

/// Hand paint lies over what the layers' rules give, and outlasts sculpting.
struct Paint {
    Point centre;
    double radius = 0;
    int layer = 0;  ///< Its place in `WorldInfo::layers`.
    double strength = 1;
    std::optional<BrushBox> box;
    bool operator==(const Paint&) const = default;
};

/// Lets the rules show again.
struct ErasePaint {
    Point centre;
    double radius = 0;
    std::optional<int> layer;  ///< By default all.
    double strength = 1;
    std::optional<BrushBox> box;
    bool operator==(const ErasePaint&) const = default;
};

/// Takes away the samples within the radius, or else the nearest one, and so every cell around them.
struct Hole {
    Point centre;
    double radius = 0;
    std::optional<BrushBox> box;
    bool operator==(const Hole&) const = default;
};

/// Closes holes, those of the recipe's files too.
struct Fill {
    Point centre;
    double radius = 0;
    std::optional<BrushBox> box;
    bool operator==(const Fill&) const = default;
};

/// Presses a grey image into the ground.
struct Stamp {
    enum class Mode {
        add,      ///< The ground rises by the image.
        replace,  ///< It becomes `base` plus the image.
        max,      ///< The higher of the two.
        min,
    };

    Point centre;
    Point size;         ///< Metres that the image covers.
    double metres = 0;  ///< What white stands for. It may be negative.
    int columns = 0;
    std::vector<std::uint16_t> pixels;  ///< West to east, northern row first. 65535 is white.
    double angle = 0;                   ///< As for a box.
    double edge = 0;                    ///< Metres within the rim over which it fades out.
    Mode mode = Mode::add;
    double base = 0;
    bool operator==(const Stamp&) const = default;
};

struct Erode {
    enum class Kind {
        hydraulic,  ///< Rain cuts rills.
        thermal,    ///< Slopes steeper than `talus` give way.
    };

    Point centre;
    double radius = 0;
    double strength = 1;
    Kind kind = Kind::hydraulic;
    double talus = 34;       ///< Degrees.
    std::uint32_t seed = 0;  ///< Give each dab another, so that the rain falls elsewhere.
    std::optional<BrushBox> box;
    bool operator==(const Erode&) const = default;
};

/// As the recipe's `road` step, on the ground as it is now.
struct LayRoad {
    std::vector<Point> points;
    double width = 5;
    double shoulder = 6;   ///< Metres on each side over which it blends into the ground.
    double max_grade = 8;  ///< As in the recipe.
    std::optional<int> layer;
    bool clear_objects = true;
    bool operator==(const LayRoad&) const = default;
};

/// It replaces any object within 0.1 m, and is put on the ground if it is more than 0.5 m under it. One
/// within 0.5 m of the ground rises and sinks with it from then on.
struct AddObject {
    std::string asset;  ///< One of the recipe's kinds, or the game's own id or GUID. At most 255 bytes.
    Position position;
    Rotation rotation;
    float scale = 1;
    Trunk trunk;     ///< At scale 1.
    float lean = 0;  ///< From 0 to 1: how far it then tilts with the ground, as a scatter rule's does.
    std::uint32_t group = 0;  ///< The game's own number for it and others.
    bool operator==(const AddObject&) const = default;
};

/// An id alone does not say which part of an endless world to look in, so it comes with the object's place.
struct RemoveObject {
    std::uint64_t id = 0;
    Point at;           ///< Within a metre of the object.
    std::string stump;  ///< If not empty, an object of this asset is left in its place.
    bool operator==(const RemoveObject&) const = default;
};

struct RemoveObjects {
    Point centre;
    double radius = 0;
    std::optional<std::uint32_t> group;  ///< If set, only added objects of this group.
    std::string stump;                   ///< Left by each that has a trunk.
    std::optional<BrushBox> box;
    bool operator==(const RemoveObjects&) const = default;
};

/// Runs the recipe's scatter again, on the ground as it is now. Added objects stay, and removed ones stay
/// away.
struct Rebake {
    Rect rect;
    bool operator==(const Rebake&) const = default;
};

/// An image of several layers' weights, which becomes hand paint. A pixel whose weights are all 0 changes
/// nothing. Any other is scaled to sum to 255, and replaces the paint under it.
struct Splat {
    Rect rect;  ///< The corner pixels lie on its corners, with straight blends between pixels.
    int columns = 0;
    std::vector<int> layers;  ///< For each of a pixel's weights, its place in `WorldInfo::layers`.
    /// West to east, northern row first, each pixel's weights side by side.
    std::vector<std::uint8_t> weights;
    /// A sum under 255 is not scaled up, and leaves the rest to the paint and the rules under it.
    bool translucent = false;
    bool operator==(const Splat&) const = default;
};

using Edit = std::variant<Raise, Lower, Flatten, Smooth, Paint, ErasePaint, Hole, Fill, Stamp, Erode, LayRoad,
                          AddObject, RemoveObject, RemoveObjects, Rebake, Splat>;

struct EditOptions {
    bool dry_run = false;  ///< Reports what would happen, and changes nothing.
    std::string author;    ///< Saved with the pages that change.
};

/// A part of the world that an edit, an undo or a redo has changed.
struct EditedArea {
    Rect rect;  ///< It takes in the normals and weights that follow from the change.
    bool heights = false;
    bool paint = false;  ///< Hand paint. New heights may change the weights too.
    bool holes = false;
    bool objects = false;  ///< Added or removed. New heights and holes affect them too.
};

struct EditReport {
    std::uint64_t revision = 0;     ///< The world's, after the edit.
    std::vector<EditedArea> areas;  ///< Empty if nothing changed.
    double dug = 0;                 ///< Cubic metres.
    double piled = 0;
    /// For each layer, by its weights before the edit: what was dug from it, less what was piled on it.
    std::vector<double> volume_by_layer;
    std::vector<Object> added;    ///< Also those that a filled hole brings back.
    std::vector<Object> removed;  ///< Also those that vanish over a hole.
    std::vector<Object> moved;    ///< As they now stand.
};

}  // namespace esker
