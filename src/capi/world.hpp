// What stands behind the handle of a world.
#pragma once

#include <mutex>

#include "capi/boundary.hpp"
#include "capi/values.hpp"
#include "edit/changed_areas.hpp"

namespace esker {
class Keeper;
class Save;
}  // namespace esker

namespace esker::capi {

/// A list that calls borrow in turn, so that a frame's queries allocate none. Two at once each get their own.
template <class T>
class SpareList {
public:
    template <class Use>
    void lend(const Use& use) {
        std::vector<T> list;
        exchange(list);
        use(list);
        if (list.capacity() * sizeof(T) <= most_kept_bytes) exchange(list);
    }

private:
    static constexpr std::size_t most_kept_bytes = 1 << 20;

    void exchange(std::vector<T>& list) {
        const std::lock_guard lock{mutex_};
        list_.swap(list);
    }

    std::mutex mutex_;
    std::vector<T> list_;
};

}  // namespace esker::capi

struct EskerWorld : esker::capi::Tagged<esker::capi::HandleKind::world> {
    explicit EskerWorld(esker::World made) : world(std::move(made)) {}

    esker::World world;
    esker::ChangedAreas changed{world};
    bool is_a_clients = false;

    std::mutex saving;  ///< Guards the next three.
    std::shared_ptr<esker::Save> save;
    std::string save_path;                ///< Absolute.
    std::weak_ptr<esker::Keeper> keeper;  ///< Alive while an authority writes to the save.

    mutable esker::capi::SpareList<std::optional<float>> heights;
    mutable esker::capi::SpareList<std::optional<esker::Surface>> surfaces;
    mutable esker::capi::SpareList<std::optional<esker::Hit>> hits;
    mutable esker::capi::SpareList<esker::Object> objects;
};
