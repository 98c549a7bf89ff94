// A world, as the worker's script sees it. `engine.ts` declares the same members.
#pragma once

#include <emscripten/val.h>

#include <string>

#include "esker/world.hpp"

namespace esker::web {

using emscripten::val;

/// An error reaches the script as its message, and success as empty text.
template <class Outcome>
std::string complaint_of(const Outcome& outcome) {
    return outcome ? std::string{} : outcome.error().message;
}

/// No threads and no files.
Host page_host();

class Land {
public:
    explicit Land(World world, double allowed_radius = 1e9)
        : world_(std::move(world)), allowed_radius_(allowed_radius) {}
    /// A `Land`, or why there is none.
    static val open(const std::string& recipe);

    const World& world() const { return world_; }
    val describe() const;

    /// Whether anything changed, or why the dab was refused. `value` is metres, a height, a layer or a seed.
    val apply(const std::string& brush, double x, double z, double radius, double value, double strength);
    void begin_stroke() { world_.begin_stroke(); }
    void end_stroke() { world_.end_stroke(); }
    val undo();
    val redo();

    std::string edits_hash() const;
    /// `{hash, whole}`, or why there is none. Of a large world it covers the middle.
    val ground_hash() const;

private:
    double widest_brush() const;

    World world_;
    double allowed_radius_;  ///< By a server, in metres.
};

}  // namespace esker::web
