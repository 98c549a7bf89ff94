// The areas of a world that have changed, kept until the caller takes them.
#pragma once

#include <mutex>

#include "capi/values.hpp"

namespace esker::capi {

class ChangedAreas {
public:
    explicit ChangedAreas(const World& world);

    /// Moves out the oldest, and returns how many.
    std::size_t take(EskerChanged* areas, std::size_t room);

private:
    void add(const EditedArea& area);

    std::mutex mutex_;
    std::array<EskerChanged, 256> areas_{};
    std::size_t count_ = 0;
    Subscription subscription_;  ///< It ends first.
};

/// As the ESKER_CHANGED_* bits.
std::uint32_t what_changed(const EditedArea& area);

}  // namespace esker::capi
