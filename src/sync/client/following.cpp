// Subscriptions, and the updates that they bring.
#include <utility>

#include "base/errors.hpp"
#include "sync/client/publishing.hpp"
#include "sync/client/state.hpp"
#include "world/places.hpp"

namespace esker {

bool Client::State::is_followed(const PageKey& key) const {
    return link.followed.has(key) || (link.coming && link.coming->has(key));
}

std::size_t Client::State::most_listed() const {
    // Upper bounds, in bytes on the wire.
    constexpr std::size_t for_a_page = 40;
    constexpr std::size_t for_an_area = 40;
    const std::size_t rest = (areas.size() + 1) * for_an_area;
    const std::size_t room = welcome.limits.message_bytes - std::min(rest, welcome.limits.message_bytes);
    return std::max<std::size_t>(room / for_a_page, 1);
}

void Client::State::subscribe() {
    if (link.coming || !std::exchange(areas_changed, false)) return;
    sync::FollowedPages wanted{areas, horizon, world->info().spacing};
    if (link.caught_up && wanted == link.followed) return;
    const auto is_new = [&](const PageKey& key) { return wanted.has(key) && !link.followed.has(key); };
    sync::Subscribe message{++link.subscriptions, areas, horizon, confirmed->list(is_new, most_listed())};
    link.coming = std::move(wanted);
    send(std::move(message));
}

void Client::State::ask_for_repairs() {
    if (std::exchange(link.audit_failed, false) && !link.coming) {
        ++stats.repairs;
        const auto followed = [this](const PageKey& key) { return link.followed.has(key); };
        send(sync::Repair{.all = true, .held = confirmed->list(followed, most_listed())});
    }
    if (!confirmed->has_doubts()) return;
    confirmed->drop_doubts([this](const PageKey& key) { return !is_followed(key); });
    std::vector<PageKey> pages = confirmed->take_repairs();
    const std::size_t most = std::clamp<std::size_t>(welcome.limits.pages, 1, most_listed());
    while (!pages.empty()) {
        const auto first = pages.end() - static_cast<std::ptrdiff_t>(std::min(pages.size(), most));
        ++stats.repairs;
        send(sync::Repair{.pages = {first, pages.end()}});
        pages.erase(first, pages.end());
    }
}

Status Client::State::hear_pages(const sync::Update& update) {
    const auto check_memory = [this]() -> Status {
        if (confirmed->bytes() <= options.most_bytes) return {};
        return Error{Error::Kind::memory,
                     concat("the edits in the followed areas take more than the client's "
                            "most_bytes of ",
                            options.most_bytes)};
    };
    for (const sync::Applied& applied : update.applied) {
        if (!applied.author.empty()) link.author = applied.author;
        stats.edits_received += applied.edits.size();
        ESKER_TRY(check_memory());
        ESKER_TRY(confirmed->replay(applied, update.revision - applied.age, link.author));
    }
    for (const sync::PageState& page : update.pages) {
        ++stats.pages_received;
        if (page.key.level == 0 && !is_followed(page.key)) predictions.overtake(page.key);
        ESKER_TRY(check_memory());
        if (const Status taken = confirmed->take(page); !taken) {
            return at_place(concat("the server's page (", page.key.x, ", ", page.key.z, ") of level ",
                                   page.key.level, " is damaged"),
                            taken.error());
        }
    }
    return check_memory();
}

void Client::State::hear_synced() {
    // A coarse page that a replay made while the subscription was on its way may have been emptied again, and
    // the authority would not know that the client has it.
    confirmed->doubt_unlisted(
        [this](const PageKey& key) { return key.level > 0 && !link.followed.has(key) && is_followed(key); });
    link.followed = *std::exchange(link.coming, std::nullopt);
    link.caught_up = true;
    confirmed->drop_doubts([this](const PageKey& key) { return !is_followed(key); });
    trim();
    if (!areas_changed || sync::FollowedPages{areas, horizon, world->info().spacing} == link.followed)
        events.push_back({.kind = ClientEvent::Kind::synced});
}

Status Client::State::hear(const sync::Update& update) {
    if (link.phase != Conversation::Phase::ready) return bad_input("the server sent an update out of turn");
    link.more = true;  // One that fails halfway is not shown.
    ESKER_TRY(hear_pages(update));
    link.more = update.more;
    stats.revision = update.revision;
    for (const sync::Answer& given : update.answers) {
        const std::optional<sync::Answer> answer = outbox.answer(given);
        if (!answer) continue;
        const bool accepted = answer->refusal == Refusal::none;
        predictions.answer(answer->request, accepted);
        events.push_back({accepted ? ClientEvent::Kind::accepted : ClientEvent::Kind::refused,
                          answer->request, answer->refusal, answer->reason});
    }
    if (link.coming && update.synced == link.subscriptions) hear_synced();
    if (update.audit && !link.coming && !link.more && !confirmed->has_doubts())
        link.audit_failed = *update.audit != confirmed->audit(link.followed);
    return {};
}

void Client::State::trim() {
    confirmed->trim([this](const PageKey& key) { return is_followed(key); }, options.remembered_bytes);
    bytes_after_trim = confirmed->bytes();
}

bool Client::State::is_between_states() const {
    if (!link.caught_up || link.more) return true;
    // The pages that hold an accepted edit may be among those that are still to come.
    return (link.coming || confirmed->has_doubts()) && predictions.has_accepted();
}

void Client::State::show() {
    if (is_between_states()) return;
    if (confirmed->bytes() > bytes_after_trim + options.remembered_bytes / 4) trim();
    const World shown = *world;  // A listener's update may replace it.
    std::atomic<bool>& partial = shown.state().journal->partial;
    const bool whole = link.followed.has_all_over(samples_of_world(shown.info()));
    // Another thread may save meanwhile, so it is set before pages go, and cleared after they have come.
    if (!whole) partial = true;
    sync::show_pages(shown.state(),
                     predictions.rebase(*confirmed, link.followed, welcome.user, shown.info().spacing));
    if (whole) partial = false;
}

}  // namespace esker
