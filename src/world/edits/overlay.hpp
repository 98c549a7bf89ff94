#pragma once

#include "world/state.hpp"

namespace esker {

/// Whether any page under some samples of a level has edits.
bool is_edited(const Snapshot& snapshot, int level, const Area& area);

/// How many samples away a change can alter normals and weights.
int edit_reach(const WorldInfo& info);

/// The weights over an area of the paint lattice. It reads what `Painter::needs` lists.
Result<Planes> edited_weights(const World::State& world, const Snapshot& snapshot, int level,
                              const Area& area, const Tiles& tiles);

/// The pages around some samples of a level, loaded, so that laying them over generated ground cannot fail.
class Overlay : public Amendments {
public:
    /// It serves the area, and all that its normals and weights are worked out from.
    static Result<Overlay> load(const World::State& world, const Snapshot& snapshot, int level,
                                const Area& area);

    /// Null if it has no pages.
    const Amendments* if_any() const { return pages_.empty() ? nullptr : this; }
    const std::vector<PagePointer>& pages() const { return pages_; }
    const Page* find(const PageKey& key) const;
    /// Whether a height or a hole among a few samples is edited.
    bool reshapes(const Area& area) const;
    /// A bit for each layer that some page has hand paint of.
    std::uint32_t painted_layers() const;

    Plane amend_heights(Plane& heights) const override;
    void amend_voids(Plane& voids, const Area& area) const override;
    Planes hand_paint(const Area& area) const override;

private:
    const WorldInfo* info_ = nullptr;
    std::vector<PagePointer> pages_;  ///< In order of z, then x.
};

}  // namespace esker
