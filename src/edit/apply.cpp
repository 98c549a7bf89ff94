// Applying edits to a world, and hearing of them.
#include "base/float_mode.hpp"
#include "edit/brushes.hpp"

namespace esker {
namespace {

constexpr std::size_t most_author_bytes = 255;

class Listening {
public:
    Listening(const std::shared_ptr<World::State>& world, Journal::Listener listener)
        : world_(world), listener_(std::make_shared<Journal::Listener>(std::move(listener))) {
        const std::lock_guard lock{world->journal->listening};
        world->journal->listeners.push_back(listener_);
    }

    ~Listening() {
        const std::shared_ptr<World::State> world = world_.lock();
        if (!world) return;
        const std::lock_guard lock{world->journal->listening};
        std::erase(world->journal->listeners, listener_);
    }

    Listening(const Listening&) = delete;
    Listening& operator=(const Listening&) = delete;

private:
    std::weak_ptr<World::State> world_;
    std::shared_ptr<Journal::Listener> listener_;
};

}  // namespace

Status carry_out_all(std::span<const Edit> edits, Draft& draft) {
    for (const Edit& edit : edits) {
        const Status status = std::visit([&](const auto& value) { return carry_out(value, draft); }, edit);
        if (!status)
            return edits.size() == 1 ? status.error()
                                     : at_place(concat("edit ", &edit - edits.data()), status.error());
    }
    return {};
}

Result<EditReport> World::apply(const Edit& edit, const EditOptions& options) {
    return apply({&edit, 1}, options);
}

Result<EditReport> World::apply(std::span<const Edit> edits, const EditOptions& options) {
    const StandardFloatMode float_mode;
    if (options.author.size() > most_author_bytes)
        return bad_input("the author's name has ", options.author.size(), " bytes, but may have at most ",
                         most_author_bytes);
    if (const std::shared_ptr<EditRoute> route = state_->journal->route(); route && !options.dry_run)
        return route->apply(edits, options);
    const std::lock_guard lock{state_->journal->editing};
    Draft draft{*state_, options.author};
    ESKER_TRY(carry_out_all(edits, draft));
    if (!options.dry_run) draft.publish();
    return std::move(draft.report());
}

std::uint64_t World::revision() const {
    return state_->journal->revision();
}

std::uint64_t World::edits_hash() const {
    return state_->journal->snapshot().hash();
}

Subscription World::listen(
    std::function<void(const EditedArea& area, std::uint64_t revision)> listener) const {
    return listener ? std::make_shared<const Listening>(state_, std::move(listener)) : nullptr;
}

}  // namespace esker
