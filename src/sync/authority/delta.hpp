// What a revision did, sample by sample and object by object, so that it can be taken back alone.
#pragma once

#include "edit/revision.hpp"

namespace esker::sync::serving {

/// The places of a page at which one part changed, and what it held there before and after.
template <class Values>
struct PartDelta {
    std::vector<std::uint32_t> places;
    std::array<Values, 2> sides;
};

struct PageDelta {
    PageKey key;
    PartDelta<Sparse<float>> heights;
    PartDelta<Sparse<Opening>> holes;
    /// With all layers of each place, since their shares depend on each other.
    PartDelta<std::vector<HandPaint>> paint;
    std::vector<std::array<std::optional<ObjectChange>, 2>> objects;
};

struct Delta {
    std::vector<PageDelta> pages;
    std::vector<EditedArea> areas;
    std::size_t bytes = 0;
};

Delta delta_of(const Revision& revision, double spacing);

/// Whether it changes the ground or an object within one of the areas.
bool intrudes(const Delta& delta, std::span<const Rect> areas, const WorldInfo& info);

/// Takes back a stroke's deltas, or does them again. It is bad input if their samples have changed since.
Result<Revision> retrace(World::State& world, const Snapshot& from, std::span<const Delta> stroke, bool back,
                         const std::string& author);

}  // namespace esker::sync::serving
