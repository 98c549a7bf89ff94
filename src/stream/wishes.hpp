// What the viewers want, whether or not it exists yet.
#pragma once

#include <functional>

#include "stream/reaches.hpp"

namespace esker {

struct Item;

struct Wish {
    Grade grade = Grade::wanted;
    double order = 0;
    double distance = 0;         ///< Metres from the nearest viewer to it, or to the tile that calls for it.
    bool beneath = false;        ///< Whether it is the root under a viewer.
    std::optional<Grade> split;  ///< How pressing it is that a tile gives way to its children, if it is to.
    std::vector<Point> viewers;  ///< Those near a region.
    Item* item = nullptr;        ///< The inventory's answer, once it has seen the wish.

    double urgency() const { return urgency_of(grade, order); }

private:
    friend class Wishes;
    std::uint64_t round_ = 0;
    bool was_split_ = false;
    double split_distance_ = 0;
};

/// The tiles form quadtrees in which neighbouring leaves differ by one level at most.
class Wishes {
public:
    /// A viewer, or all that could stand in a rectangle.
    struct Eye {
        Rect rect;
        Position position;
        bool sees = true;
        double focal_pixels = 0;  ///< At 0 detail goes by the bands.
    };
    /// The mesh of a tile, if it has been made.
    using MeshAt = std::function<const Mesh*(const TileIndex&)>;

    /// The reaches must outlive it.
    Wishes(const Reaches& reaches, MeshAt mesh_at) : reaches_(reaches), mesh_at_(std::move(mesh_at)) {}

    /// Starts a round. What the last one wanted is wanted from `hysteresis` metres farther off.
    void begin(double hysteresis);
    void add(const Eye& eye);
    /// Forgets what no eye of the round has wanted.
    void end();

    const Wish* find(const Key& key) const;
    KeyMap<Wish>& all() { return wishes_; }

private:
    /// The metres between a tile and an eye, along x and along z.
    Point gap(const TileIndex& tile, const Rect& rect) const;
    template <class Visitor>
    void for_tiles_near(const Rect& rect, int level, double reach, Visitor visit);

    Wish& want(const Key& key, Grade grade, double order, double distance);
    void add_roots(const Eye& eye, double view);
    void refine(const TileIndex& tile, const Eye& eye);
    double split_reach(const TileIndex& tile, const Eye& eye) const;
    void split(const TileIndex& tile, Grade grade, double distance);
    void require(const TileIndex& tile, Grade grade, double distance);
    void add_colliders(const Eye& eye, double reach);
    void add_chunks(const Eye& eye, Kind kind, int variety, double reach);

    const Reaches& reaches_;
    MeshAt mesh_at_;
    NodeStore nodes_;
    KeyMap<Wish> wishes_{KeyMap<Wish>::allocator_type{nodes_}};
    std::uint64_t round_ = 0;
    double hysteresis_ = 0;
};

}  // namespace esker
