#include "world/edits/journal.hpp"

#include <algorithm>
#include <utility>

namespace esker {

int AssetNames::number_of(const std::string& name) {
    const std::lock_guard lock{mutex_};
    const auto [entry, is_new] = numbers_.try_emplace(name, static_cast<int>(names_.size()));
    if (is_new) names_.push_back(name);
    return entry->second;
}

const std::string* AssetNames::name_of(int number) const {
    const std::lock_guard lock{mutex_};
    return static_cast<std::size_t>(number) < names_.size() ? &names_[number] : nullptr;
}

Snapshot Journal::snapshot() const {
    if (revision_ == 0) return {};  // Queries of a world without edits take no lock.
    const std::lock_guard lock{mutex_};
    return latest_;
}

std::shared_ptr<EditRoute> Journal::route() const {
    const std::lock_guard lock{mutex_};
    return route_;
}

void Journal::set_route(std::shared_ptr<EditRoute> route) {
    const std::lock_guard lock{mutex_};
    route_.swap(route);
}

void Journal::publish(const Snapshot& snapshot) {
    Snapshot old = snapshot;  // It is freed outside the lock.
    const std::lock_guard lock{mutex_};
    std::swap(latest_, old);
    revision_ = snapshot.revision;
}

void Journal::announce(std::span<const EditedArea> areas, std::uint64_t revision) {
    const std::lock_guard lock{listening};
    for (const std::shared_ptr<Listener>& listener : listeners) {
        for (const EditedArea& area : areas) notices_.push_back({listener, area, revision});
    }
    if (std::exchange(announcing_, true)) return;
    // If a listener throws, what is left goes out before the next change's notices.
    const struct Finish {
        bool& announcing;
        ~Finish() { announcing = false; }
    } finish{announcing_};
    while (!notices_.empty()) {
        const Notice notice = std::move(notices_.front());
        notices_.pop_front();
        // A listener may have ended this one.
        if (std::find(listeners.begin(), listeners.end(), notice.listener) != listeners.end())
            (*notice.listener)(notice.area, notice.revision);
    }
}

void Journal::open(const std::shared_ptr<PageSource>& source, std::span<const PageSummary> pages,
                   std::uint64_t revision) {
    const std::lock_guard lock{editing};
    Snapshot opened;
    opened.revision = revision;
    for (const PageSummary& page : pages) opened.set(std::make_shared<const PageSlot>(page, source));
    publish(opened);
}

void Journal::release(const Snapshot& saved, std::uint64_t since, const std::shared_ptr<PageSource>& source,
                      TileCache& cache) {
    const std::lock_guard lock{editing};
    const Snapshot now = snapshot();
    saved.for_each_since(since, [&](const Snapshot::Slot& slot) {
        if (now.find(slot->summary.key) == slot) slot->release(source, cache);
    });
}

}  // namespace esker
