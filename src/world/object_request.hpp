#pragma once

#include "world/state.hpp"

namespace esker {

/// As `World::objects`, at one revision.
Result<std::vector<Object>> edited_objects(World::State& world, const Snapshot& snapshot, const Rect& rect,
                                           const Progress& progress = {});

/// Adds the generated objects in a rectangle, edges included, from digests that stay cached.
Status look_up_generated(World::State& world, const Rect& rect, std::vector<Object>& found);

/// Finds the objects that the recipe scatters, one rectangle at a time.
class ObjectRequest {
public:
    /// Refuses a rectangle that is out of reach, or too large to be taken at once.
    static Status check(const World::State& world, const Rect& rect);

    explicit ObjectRequest(World::State& world, const Amendments* edits = nullptr) : world_(world) {
        request_.edits = edits;
    }

    /// The visit to be done before `finish`. It refers to this request, and its area may be empty.
    Planner::Visit start(const Rect& rect);
    /// In the order of `World::objects`.
    std::vector<Object> finish();
    /// All of it at once, on the host's threads.
    Result<std::vector<Object>> run(const Rect& rect, const Progress& progress = {});

private:
    World::State& world_;
    Scatter::Request request_;
};

}  // namespace esker
