#pragma once

#include "edit/footprint.hpp"
#include "world/edits/edited_objects.hpp"

namespace esker {

/// The most that a sample's hand paint sums to.
inline constexpr int full_paint = 65535;

/// The ground over an area of level 0, as edited so far. The area may reach outside the world.
struct Canvas {
    Plane heights;
    Plane generated;  ///< What the recipe gives.
    Plane voids;      ///< 1 in a hole and outside the world, else 0.
};

/// Changes that nobody else sees until they are published, which happens to all of them or none.
class Draft {
public:
    /// Starts from the world's latest snapshot. Hold the journal's `editing` until it ends.
    explicit Draft(World::State& world, std::string author = {});
    /// Starts from any snapshot, and is not to be published.
    Draft(World::State& world, Snapshot from, std::string author);

    World::State& world() const { return world_; }
    const WorldInfo& info() const { return world_.info; }
    const Snapshot& snapshot() const { return snapshot_; }

    Result<Canvas> read(const Area& area) const;
    /// Gives part of a canvas new heights, under holes too. It leaves alone what lies outside the world,
    /// stops at the bedrock, and reports the volume and the objects that move.
    Status sculpt(const Canvas& canvas, Plane heights);
    /// Moves hand paint toward a layer by a share, from 0 to 1, of each sample of the paint lattice.
    Status paint(int layer, const Plane& shares);
    /// The same toward no paint, of one layer or of all.
    Status erase_paint(std::optional<int> layer, const Plane& shares);
    /// Lays whole-number shares of `full_paint` over an area of the paint lattice, with no plane for a layer
    /// that has none. The earlier paint shrinks into what they leave of each sample.
    Status lay_paint(const Planes& shares, const Area& area);
    /// Opens or closes the samples that are not 0.
    Status set_holes(const Plane& marked, bool open);

    /// As `World::objects` would give them, edges included, in no order.
    Result<std::vector<Object>> objects_in(const Rect& rect, const ObjectFilter& filter = {}) const;
    /// One that `objects_in` gave. It is reported.
    Status remove(const Object& object);
    Status put(const ObjectChange& change) { return change_objects(change, &PageObjects::put); }
    Status erase(const ObjectChange& change) { return change_objects(change, &PageObjects::erase); }
    /// Does `change`, and reports how the objects around some samples differ afterwards.
    Status watch_objects(const Area& samples, const std::function<Status()>& change);

    // Without rules, limits or reports.
    /// Stores the heights that differ from the generated ones, and forgets the others, on all levels.
    Status store_heights(const Plane& heights, const Plane& generated);
    /// A page of this draft; an empty one if it has no edits.
    Result<PagePointer> page(const PageKey& key) const;
    /// Marks it with the draft's revision and, unless `keep_credit`, its author and time.
    Status store(Page page, bool keep_credit = false);
    /// Adds samples of level 0 to those that listeners will hear of. Only the flags of `what` count.
    void note(const Area& samples, EditedArea what);

    EditReport& report() { return report_; }
    /// Gives the pages that changed, and keeps their old states in memory for older snapshots.
    std::vector<Stroke::Step> finish();
    /// Finishes it, makes it the world's snapshot, adds it to the history if `undoable`, and tells the
    /// listeners.
    void publish(bool undoable = true);

private:
    Status change_objects(const ObjectChange& change, void (PageObjects::*how)(const ObjectChange&, double));
    Status change_paint(const Plane& shares, std::optional<int> layer, bool erase);
    /// One entry for each layer, and no plane for a layer without any.
    Result<Planes> read_paint(const Area& area) const;
    /// Notes the change, and stores that part of the planes.
    Status store_paint(const Planes& shares, const Area& area);
    /// Calls `rewrite(page, samples)` for each page that has some of an area's samples, on every level.
    Status rewrite_pages(const Area& area, bool of_paint,
                         const std::function<void(Page&, const Area&)>& rewrite);
    Status count_volume(const Canvas& canvas, const Plane& heights);

    World::State& world_;
    std::string author_;
    std::int64_t time_;
    Snapshot before_;
    Snapshot snapshot_;
    std::vector<PagePointer> replaced_;  ///< Each changed page, as it was before the draft.
    EditReport report_;
};

}  // namespace esker
