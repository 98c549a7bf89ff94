#include "stream/wishes.hpp"

#include "base/maths.hpp"

namespace esker {
namespace {

/// A pressing tile waits for its ancestors, so the coarse ones go first. Of the others, full detail goes
/// first, and then the nearest.
double order_of(const TileIndex& tile, Grade grade, double distance) {
    if (grade != Grade::wanted) return -tile.level;
    return distance - (tile.level == 0 ? 1e9 : tile.level * 1e-3);
}

}  // namespace

void Wishes::begin(double hysteresis) {
    ++round_;
    hysteresis_ = hysteresis;
}

void Wishes::add(const Eye& eye) {
    if (reaches_.colliders) add_colliders(eye, *reaches_.colliders);
    if (!eye.sees) return;
    if (reaches_.view) add_roots(eye, *reaches_.view);
    add_chunks(eye, Kind::objects, 0, reaches_.objects);
    for (std::size_t kind = 0; kind < reaches_.detail.size(); ++kind)
        add_chunks(eye, Kind::detail, static_cast<int>(kind), reaches_.detail[kind]);
}

void Wishes::end() {
    std::erase_if(wishes_, [this](const auto& entry) { return entry.second.round_ != round_; });
}

const Wish* Wishes::find(const Key& key) const {
    const auto found = wishes_.find(key);
    return found != wishes_.end() ? &found->second : nullptr;
}

Point Wishes::gap(const TileIndex& tile, const Rect& rect) const {
    const double width = reaches_.tile_width(tile.level);
    const auto along = [&](std::int64_t index, double from, double to) {
        // A tile's far edge belongs to the next one, as in `World::chunk_at`.
        const double sliver = reaches_.chunk_width / reaches_.chunk_cells * 1e-6;
        const double first = static_cast<double>(index) * width - sliver;
        return std::max({first - to, from - (first + width), 0.0});
    };
    return {along(tile.x, rect.x0, rect.x1), along(tile.z, rect.z0, rect.z1)};
}

template <class Visitor>
void Wishes::for_tiles_near(const Rect& rect, int level, double reach, Visitor visit) {
    const Area around = snap_outward(with_margin(rect, reach + hysteresis_), reaches_.tile_width(level));
    const Area tiles = overlap(grown(around, 1), reaches_.tiles_in_world(level));
    for (std::int64_t z = tiles.z; z < tiles.end_z(); ++z) {
        for (std::int64_t x = tiles.x; x < tiles.end_x(); ++x)
            visit(TileIndex{x, z, level}, gap({x, z, level}, rect));
    }
}

Wish& Wishes::want(const Key& key, Grade grade, double order, double distance) {
    Wish& wish = wishes_[key];
    const bool first = std::exchange(wish.round_, round_) != round_;
    if (first) {
        wish.was_split_ = std::exchange(wish.split, std::nullopt).has_value();
        wish.beneath = false;
        wish.viewers.clear();
    }
    wish.distance = first ? distance : lesser(wish.distance, distance);
    if (first || urgency_of(grade, order) < wish.urgency()) {
        wish.grade = grade;
        wish.order = order;
    }
    return wish;
}

void Wishes::add_roots(const Eye& eye, double view) {
    for_tiles_near(eye.rect, reaches_.root_level, view, [&](const TileIndex& root, const Point& gap) {
        const double distance = length_of(gap);
        if (distance > view + hysteresis_ || (distance > view && find(key_of(root)) == nullptr)) return;
        // Roots go before other tiles of their grade, as nothing stands in for them.
        const Grade grade =
            distance == 0 ? Grade::sketch : (distance < 0.75 * view ? Grade::late : Grade::wanted);
        want(key_of(root), grade, -root.level, distance).beneath |= distance == 0;
        refine(root, eye);
    });
}

double Wishes::split_reach(const TileIndex& tile, const Eye& eye) const {
    if (reaches_.screen_error == 0 || eye.focal_pixels == 0) return reaches_.bands[tile.level - 1];
    const Mesh* mesh = mesh_at_(tile);
    if (mesh == nullptr) return reaches_.bands[0];
    // A tile is about half as far from its children as from its parent.
    const double sight = mesh->error / 2 * eye.focal_pixels / reaches_.screen_error;
    const double above = greater(eye.position.y - mesh->bounds.high.y, 0.0);
    const double along_map = std::sqrt(greater(sight * sight - above * above, 0.0));
    constexpr double most_widths = 2;  // One sheer cliff looks wrong from any distance.
    return greater(lesser(along_map, most_widths * reaches_.tile_width(tile.level)), reaches_.bands[0]);
}

void Wishes::refine(const TileIndex& tile, const Eye& eye) {
    if (tile.level == 0 || !reaches_.in_world(tile)) return;
    const Point apart = gap(tile, eye.rect);
    const double distance = greater(apart.x, apart.z);
    const double reach = lesser(split_reach(tile, eye), reaches_.view.value_or(0));
    if (distance > reach + (wishes_[key_of(tile)].was_split_ ? hysteresis_ : 0)) return;
    split(tile, distance == 0 ? Grade::underfoot : (distance < reach / 2 ? Grade::late : Grade::wanted),
          distance);
    // The nearest first, so that the farther ones find their ancestors pressing enough already.
    const double half = reaches_.tile_width(tile.level) / 2;
    const auto is_past_middle = [&](double at, std::int64_t index) {
        return at >= static_cast<double>(2 * index + 1) * half ? 1 : 0;
    };
    const int nearest = is_past_middle(eye.rect.x0, tile.x) + 2 * is_past_middle(eye.rect.z0, tile.z);
    for (int i = 0; i < 4; ++i) refine(children_of(tile)[nearest ^ i], eye);
}

void Wishes::split(const TileIndex& tile, Grade grade, double distance) {
    Wish& wish = want(key_of(tile), grade, order_of(tile, grade, distance), distance);
    if (wish.split && urgency_of(*wish.split, wish.split_distance_) <= urgency_of(grade, distance)) return;
    wish.split = grade;
    wish.split_distance_ = distance;
    for (const TileIndex& child : children_of(tile)) {
        if (reaches_.in_world(child)) want(key_of(child), grade, order_of(child, grade, distance), distance);
    }
    require(tile, grade, distance);
    for (const TileIndex& neighbour : neighbours_of(tile)) {
        if (tile.level == reaches_.root_level || parent_of(neighbour) != parent_of(tile))
            require(neighbour, grade, distance);
    }
}

void Wishes::require(const TileIndex& tile, Grade grade, double distance) {
    if (!reaches_.in_world(tile)) return;
    if (tile.level < reaches_.root_level) return split(parent_of(tile), grade, distance);
    want(key_of(tile), grade, order_of(tile, grade, distance), distance);
}

void Wishes::add_colliders(const Eye& eye, double reach) {
    for_tiles_near(eye.rect, 0, reach, [&](const TileIndex& chunk, const Point& gap) {
        const Key key{Kind::collider, 0, chunk.x, chunk.z};
        const double distance = greater(gap.x, gap.z);
        if (distance > reach + hysteresis_ || (distance > reach && find(key) == nullptr)) return;
        // Something to stand on comes before anything to look at.
        if (distance == 0) want(key, Grade::underfoot, -max_level - 1, 0);
        if (distance > 0) want(key, Grade::late, distance, distance);
    });
}

void Wishes::add_chunks(const Eye& eye, Kind kind, int variety, double reach) {
    if (reach == 0) return;
    for_tiles_near(eye.rect, 0, reach, [&](const TileIndex& chunk, const Point& gap) {
        const Key key{kind, variety, chunk.x, chunk.z};
        const double distance = length_of(gap);
        if (distance > reach + hysteresis_ || (distance > reach && find(key) == nullptr)) return;
        // Chunks go four at a time, right after the tile over them, while a small cache still has their
        // ground.
        const double order = length_of(this->gap(parent_of(chunk), eye.rect)) + 1e-4 * distance;
        Wish& wish = want(key, Grade::wanted, order, distance);
        if (kind == Kind::objects) wish.viewers.push_back(eye.position);
    });
}

}  // namespace esker
