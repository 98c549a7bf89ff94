#pragma once

#include "world/state.hpp"

namespace esker {

/// Finds the objects of one rectangle at a time. Lists, chunks, errands and lookups all get theirs from
/// `finish`, so that they agree on what stands where.
class ObjectRequest {
public:
    /// Refuses a rectangle that is out of reach, or too large to be taken at once.
    static Status check(const World::State& world, const Rect& rect);

    explicit ObjectRequest(World::State& world) : world_(world) {}

    /// The visit to be done before `finish`. It refers to this request, and its area may be empty.
    Planner::Visit start(const Rect& rect);
    /// As `World::objects` gives them.
    std::vector<Object> finish();
    /// All of it at once, on the host's threads.
    Result<std::vector<Object>> run(const Rect& rect, const Progress& progress = {});

private:
    World::State& world_;
    Scatter::Request request_;
};

}  // namespace esker
