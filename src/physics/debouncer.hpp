// When colliders follow the brushes.
#pragma once

#include <vector>

#include "esker/world.hpp"

namespace esker {

/// Times each place where a brush is at work. Dabs that share a chunk fall due together, so that no border
/// tears, and a brush elsewhere does not hold them up.
class Debouncer {
public:
    Debouncer(double quiet_seconds, double longest_seconds)
        : quiet_seconds_(quiet_seconds), longest_seconds_(longest_seconds) {}

    /// `chunks` counts chunks, not samples.
    void add_dab(const Area& chunks);
    bool is_waiting(const ChunkIndex& chunk) const;
    /// Lets time pass, and gives the chunks that fall due.
    std::vector<Area> advance(double seconds);
    std::vector<Area> take_all();

private:
    struct Site {
        std::vector<Area> chunks;
        double since_first = 0;  ///< Seconds.
        double since_last = 0;
    };

    double quiet_seconds_;
    double longest_seconds_;
    std::vector<Site> sites_;
};

}  // namespace esker
