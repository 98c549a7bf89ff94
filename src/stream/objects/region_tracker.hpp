#pragma once

#include <memory>

#include "esker/instances.hpp"
#include "stream/objects/viewer_memory.hpp"

namespace esker {

/// Keeps one chunk's batches in step with the viewers. Each object has one state, so it is never both a model
/// and a landmark, and a change moves only the instances that it concerns.
class RegionTracker {
public:
    RegionTracker() = default;
    // Its batches point into its own buffer, which a move takes along and a copy would not.
    RegionTracker(RegionTracker&&) = default;
    RegionTracker& operator=(RegionTracker&&) = default;

    /// Takes a chunk's objects, none of them drawn; null for none. The buffers keep their capacity.
    void reset(const WorldInfo& info, const ChunkIndex& chunk,
               std::shared_ptr<const std::vector<Object>> objects);
    /// Makes room for a chunk with this many.
    void reserve(std::size_t objects);

    /// False only if `update` would change nothing. It looks at no object.
    bool stale(std::span<const Point> viewers, const ObjectQuality& quality) const;
    /// Whether any batch changed. Allocates nothing.
    bool update(std::span<const Point> viewers, const ObjectQuality& quality);
    void mark_all_changed() {
        for (Batch& batch : region_.batches) batch.changed = true;
    }

    const ObjectRegion& region() const { return region_; }
    const std::shared_ptr<const std::vector<Object>>& objects() const { return objects_; }
    /// With the objects.
    std::size_t bytes() const;

private:
    enum class Drawn : std::uint8_t { no, model, landmark };

    struct Entry {
        float x = 0;  ///< As in its instance.
        float z = 0;
        std::uint32_t rank = 0;  ///< The lower, the longer it stays when the chunk is thinned; 0 if solid.
        std::uint32_t object = 0;
        std::uint32_t slot = 0;  ///< Of its instance, while it is drawn.
        std::uint32_t shelf = 0;
        Drawn drawn = Drawn::no;
        bool may_be_landmark = false;
    };

    /// A slot for each object of one kind. Models fill them from the first, and landmarks from the last.
    struct Shelf {
        int kind = 0;
        std::uint32_t size = 0;
        bool has_landmarks = false;
        std::uint32_t first = 0;
        std::uint32_t models = 0;
        std::uint32_t landmarks = 0;
        std::size_t batch = 0;  ///< That of its models. That of its landmarks follows, if it has any.
    };

    void list_entries(const WorldInfo& info);
    void rank_entries(double width);
    void lay_out_shelves();
    void measure(std::span<const Point> viewers, double reach, std::size_t count);
    void redraw(std::size_t index, Drawn drawn);
    void point_batches_at(const Shelf& shelf);

    std::shared_ptr<const std::vector<Object>> objects_;
    ObjectRegion region_;
    Rect extent_;                 ///< Of the objects' bases, with room for rounding.
    std::vector<Entry> entries_;  ///< In order of rank.
    std::size_t solids_ = 0;
    std::vector<Shelf> shelves_;
    std::vector<Instance> instances_;
    std::vector<std::uint32_t> owners_;  ///< The entry of each slot in use.
    std::vector<double> distances_;      ///< Squared, from each entry to its nearest viewer.

    std::optional<ObjectQuality> quality_;  ///< Of the last update.
    std::size_t allowed_ = 0;               ///< How many entries that let be drawn.
    ViewerMemory viewers_;
};

}  // namespace esker
