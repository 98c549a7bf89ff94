#pragma once

#include "mesh/skirts.hpp"
#include "stream/inventory.hpp"
#include "stream/ledger.hpp"

namespace esker {

/// Decides which of the tiles that the game has are drawn. After every update the leaves do not overlap, have
/// no gap between them, and differ from their neighbours by one level at most. That holds because a tile is a
/// branch only while all its neighbours of the same level are in the tree too.
class TileTree {
public:
    TileTree(const Reaches& reaches, Inventory& inventory, Ledger& ledger)
        : reaches_(reaches), inventory_(inventory), ledger_(ledger) {}

    /// Moves toward the wishes. Morphs advance by `morph_step`. Returns whether any tile changed its role.
    bool advance(float morph_step);
    std::span<const Mesh* const> shown() const { return shown_; }

private:
    Item* find(const TileIndex& tile) const { return inventory_.find(key_of(tile)); }
    Item::Role role_of(const TileIndex& tile) const;
    void set_role(Item& item, Item::Role role, float morph = 0);

    bool may_replant() const;
    bool lacks_ground() const;
    void replant(bool urgent);
    void tend_roots();
    void try_enter(Item& root);
    void try_leave(Item& root);
    void tend(Item& item, bool sinking);
    void try_split(Item& item);
    bool may_merge(const TileIndex& tile) const;
    void try_merge(Item& item);
    void try_improve(Item& item);

    /// These deepen skirts, and return false if the rebuild budget ran out first.
    bool seal(Item* item, Mesh& mesh, const TileIndex& replaced);
    bool seal_pair(Item* item, Mesh& mesh, Item* other);
    bool deepen(Item* item, Mesh& mesh, const Gap& gap);

    const Reaches& reaches_;
    Inventory& inventory_;
    Ledger& ledger_;
    int root_level_ = -1;  ///< Lags behind that of the reaches when the view distance changes.
    float morph_step_ = 1;
    bool changed_ = false;
    std::vector<const Mesh*> shown_;
};

}  // namespace esker
