#pragma once

#include <map>
#include <optional>
#include <vector>

#include "esker/streamer.hpp"

namespace esker::editor {

/// A streamer that can start out of sight: it keeps a list of what it holds, for a renderer that joins later.
class Stream {
public:
    Stream(const World& streamed, const Profile& profile, double seconds)
        : world(streamed), streamer(streamed, profile), began_(seconds) {}

    void update_unseen(const Viewer& viewer);
    /// Whether it has enough, however coarse, to take the place of a view with these meshes.
    bool can_replace(std::span<const Mesh* const> old, double seconds) const;
    /// The changes that bring a renderer up to date.
    std::vector<Change> catch_up() const;

    World world;
    Streamer streamer;

private:
    struct Thing {
        Change change;
        bool shown = false;
    };

    double began_;
    std::map<std::pair<int, int>, Thing> things_;  ///< By kind and slot.
};

}  // namespace esker::editor
