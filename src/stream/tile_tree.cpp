#include "stream/tile_tree.hpp"

#include "base/maths.hpp"

namespace esker {
namespace {

using Role = Item::Role;

bool is_to_split(const Item& item) {
    return item.wish != nullptr && item.wish->split;
}

}  // namespace

bool TileTree::advance(float morph_step) {
    morph_step_ = morph_step;
    changed_ = false;
    if (root_level_ == reaches_.root_level) {
        tend_roots();
    } else if (const bool urgent = lacks_ground(); urgent || may_replant()) {
        replant(urgent);
    }
    // What shows goes first, as the budget for rebuilds may run out.
    for (const bool leaves : {true, false}) {
        for (Item& item : inventory_.active()) {
            if (item.better && item.key.kind == Kind::mesh && (item.role == Role::leaf) == leaves)
                try_improve(item);
        }
    }
    shown_.clear();
    for (Item& item : inventory_.active()) {
        if (item.key.kind != Kind::mesh || !item.added()) continue;
        if (item.unsealed)
            item.unsealed = item.role == Role::leaf && !seal(&item, *item.mesh(), item.key.tile());
        ledger_.set_shown(item, item.role == Role::leaf);
        if (item.shown) shown_.push_back(item.mesh());
    }
    return changed_;
}

bool TileTree::lacks_ground() const {
    const auto is_bare = [this](const Item& item) {
        if (item.key.kind != Kind::mesh || item.key.variety != 0 || item.wish == nullptr ||
            item.wish->grade != Grade::underfoot)
            return false;
        TileIndex tile = item.key.tile();
        while (tile.level < root_level_) tile = parent_of(tile);
        return role_of(tile) == Role::none;
    };
    return shown_.empty() || std::any_of(inventory_.active().begin(), inventory_.active().end(), is_bare);
}

/// Until the new roots and the tiles between them and the viewers are there, the old tree stands still.
bool TileTree::may_replant() const {
    const auto is_missing = [this](const Item& item) {
        if (item.key.kind != Kind::mesh || item.wish == nullptr || item.delivered() || item.retry_in != 0)
            return false;
        return item.key.variety >= lesser(root_level_, reaches_.root_level);
    };
    return std::none_of(inventory_.active().begin(), inventory_.active().end(), is_missing);
}

void TileTree::replant(bool urgent) {
    std::vector<Role> before;
    for (Item& item : inventory_.active()) before.push_back(std::exchange(item.role, Role::none));
    const int level_before = std::exchange(root_level_, reaches_.root_level);
    const float usual_step = std::exchange(morph_step_, 1.0F);
    do {
        changed_ = false;
        tend_roots();
    } while (changed_);
    morph_step_ = usual_step;
    changed_ = true;
    if (ledger_.rebuilds_left() > 0 || urgent) return;
    // Short skirts may have kept the new tree coarse. Those that were deepened stay so for the next try.
    root_level_ = level_before;
    auto role = before.begin();
    for (Item& item : inventory_.active()) item.role = *role++;
}

Role TileTree::role_of(const TileIndex& tile) const {
    const Item* item = find(tile);
    return item != nullptr ? item->role : Role::none;
}

void TileTree::set_role(Item& item, Role role, float morph) {
    item.role = role;
    item.morph = morph;
    changed_ = true;
}

void TileTree::tend_roots() {
    const auto is_root = [this](const Item& item) {
        return item.key.kind == Kind::mesh && item.key.variety == root_level_;
    };
    // New ground has the first call on the budget for rebuilds.
    for (Item& item : inventory_.active()) {
        if (is_root(item)) try_enter(item);
    }
    for (Item& item : inventory_.active()) {
        if (!is_root(item)) continue;
        tend(item, false);
        try_leave(item);
    }
}

void TileTree::try_enter(Item& root) {
    if (root.role != Role::none || root.wish == nullptr || !root.delivered()) return;
    if (!root.content || seal(&root, *root.mesh(), root.key.tile())) set_role(root, Role::leaf);
}

void TileTree::try_leave(Item& root) {
    if (root.role != Role::leaf || root.wish != nullptr) return;
    const std::array<TileIndex, 4> neighbours = neighbours_of(root.key.tile());
    const auto is_branch = [this](const TileIndex& other) { return role_of(other) == Role::branch; };
    if (std::none_of(neighbours.begin(), neighbours.end(), is_branch)) set_role(root, Role::none);
}

void TileTree::tend(Item& item, bool sinking) {
    if (item.role == Role::leaf) {
        item.morph = saturated(item.morph + (sinking ? morph_step_ : -morph_step_));
        if (!is_to_split(item)) return;
        try_split(item);
    }
    if (item.role != Role::branch) return;
    const bool merging = !is_to_split(item) && may_merge(item.key.tile());
    bool sunk = true;
    for (const TileIndex& tile : children_of(item.key.tile())) {
        if (!reaches_.in_world(tile)) continue;
        Item& child = *find(tile);
        tend(child, merging);
        sunk &= child.morph == 1;
    }
    // A tile that is itself unwanted lies far behind its viewers, where nobody would see the morph.
    if (merging && (sunk || item.wish == nullptr)) try_merge(item);
}

void TileTree::try_split(Item& item) {
    if (item.morph > 0 && item.wish->split >= Grade::wanted) return;
    const TileIndex tile = item.key.tile();
    for (const TileIndex& neighbour : neighbours_of(tile)) {
        if (reaches_.in_world(neighbour) && role_of(neighbour) == Role::none) return;
    }
    std::array<Item*, 4> children{};
    std::size_t count = 0;
    for (const TileIndex& child : children_of(tile)) {
        if (!reaches_.in_world(child)) continue;
        children[count] = find(child);
        if (!children[count++]->delivered()) return;
    }
    for (std::size_t i = 0; i < count; ++i) {
        Mesh* mesh = children[i]->mesh();
        if (mesh == nullptr) continue;
        if (!seal(children[i], *mesh, tile)) return;
        for (std::size_t j = 0; j < i; ++j) {
            if (!seal_pair(children[i], *mesh, children[j])) return;
        }
    }
    // The children's morph ends on the exact parent at rest, so from any other it would only add a jump.
    const bool morphs = item.fidelity == Fidelity::exact && item.morph == 0;
    for (std::size_t i = 0; i < count; ++i) set_role(*children[i], Role::leaf, morphs ? 1 : 0);
    set_role(item, Role::branch);
}

bool TileTree::may_merge(const TileIndex& tile) const {
    // Each child is the neighbour of two others, so this finds children that are branches too.
    for (const TileIndex& child : children_of(tile)) {
        for (const TileIndex& neighbour : neighbours_of(child)) {
            if (role_of(neighbour) == Role::branch) return false;
        }
    }
    return true;
}

void TileTree::try_merge(Item& item) {
    const TileIndex tile = item.key.tile();
    if (item.wish != nullptr && item.edited && item.retry_in == 0 && !item.is_current()) return;
    if (item.content && !(item.added() && seal(&item, *item.mesh(), tile))) return;
    for (const TileIndex& child : children_of(tile)) {
        if (reaches_.in_world(child)) set_role(*find(child), Role::none);
    }
    set_role(item, Role::leaf);
}

void TileTree::try_improve(Item& item) {
    const auto affordable = [&] {
        return item.added() ? ledger_.may_replace(item) : ledger_.spawns_left() > 0;
    };
    if (!affordable() || item.is_vanishing()) return;
    if (item.role == Role::leaf && item.better->content &&
        !seal(nullptr, std::get<Mesh>(*item.better->content), item.key.tile()))
        return;
    if (!affordable()) return;
    inventory_.improve(item);
    if (item.added()) return ledger_.replace(item);
    // Where the stand-in had no ground, the true mesh may have some.
    if (item.content) ledger_.add(item);
}

bool TileTree::seal(Item* item, Mesh& mesh, const TileIndex& replaced) {
    const auto seal_with_leaf = [&](const TileIndex& tile) {
        return tile == replaced || role_of(tile) != Role::leaf || seal_pair(item, mesh, find(tile));
    };
    for (const TileIndex& neighbour : neighbours_of(mesh.tile)) {
        if (!seal_with_leaf(neighbour) || !seal_with_leaf(parent_of(neighbour))) return false;
        if (role_of(neighbour) != Role::branch) continue;
        for (const TileIndex& child : children_of(neighbour)) {
            if (!seal_with_leaf(child)) return false;
        }
    }
    return true;
}

bool TileTree::seal_pair(Item* item, Mesh& mesh, Item* other) {
    Mesh* beside = other->mesh();
    // Tiles that are made alike have the same edge, and each skirt covers its morph already.
    const bool unedited = item != nullptr && !item->edited && !other->edited;
    if (beside == nullptr ||
        (unedited && beside->tile.level == mesh.tile.level && beside->source_level == mesh.source_level))
        return true;
    const std::array<Gap, 2> gaps = gaps_between(mesh, *beside);
    return deepen(item, mesh, gaps[0]) && deepen(other, *beside, gaps[1]);
}

/// `item` is null for a mesh that the game does not have yet.
bool TileTree::deepen(Item* item, Mesh& mesh, const Gap& gap) {
    if (is_covered(mesh, gap)) return true;
    if (item != nullptr && !ledger_.may_replace(*item)) return false;
    cover(mesh, gap);
    if (item != nullptr) ledger_.replace(*item);
    return true;
}

}  // namespace esker
