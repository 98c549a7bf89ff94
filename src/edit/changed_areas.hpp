// The areas of a world that have changed, kept for a caller that polls and cannot take a callback.
#pragma once

#include <mutex>

#include "esker/world.hpp"

namespace esker {

class ChangedAreas {
public:
    /// Any further area is merged with the one that it enlarges least.
    static constexpr std::size_t most = 256;

    explicit ChangedAreas(const World& world);

    /// Moves out the oldest, and returns how many.
    std::size_t take(std::span<EditedArea> areas);

private:
    void add(const EditedArea& area);

    std::mutex mutex_;
    std::array<EditedArea, most> areas_{};
    std::size_t count_ = 0;
    Subscription subscription_;  ///< It ends first.
};

}  // namespace esker
