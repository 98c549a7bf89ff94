// How an edit of a client's world becomes a request.
#include "base/errors.hpp"
#include "edit/reach.hpp"
#include "sync/authority/delta.hpp"
#include "sync/authority/limits.hpp"
#include "sync/client/state.hpp"

namespace esker {
namespace {

class RouteToClient final : public EditRoute {
public:
    RouteToClient(std::weak_ptr<Client::State> client, const World& world)
        : client_(std::move(client)), world_(&world.state()) {}

    Result<EditReport> apply(std::span<const Edit> edits, const EditOptions& /*options*/) override {
        return with_client<EditReport>([&](Client::State& client) { return client.apply(edits); });
    }
    Result<bool> undo() override {
        return with_client<bool>([](Client::State& client) { return client.step_history(true); });
    }
    Result<bool> redo() override {
        return with_client<bool>([](Client::State& client) { return client.step_history(false); });
    }

private:
    template <class T, class Work>
    Result<T> with_client(const Work& work) const {
        const std::shared_ptr<Client::State> client = client_.lock();
        if (!client) return bad_input("this world cannot be edited, as its client has ended");
        const std::lock_guard lock{client->mutex};
        if (&client->world->state() != world_)
            return bad_input("the server has moved to another recipe: edit the client's new world instead");
        if (client->welcome.role == Role::viewer)
            return bad_input(in_quotes(client->welcome.user), " is a viewer, and may not edit");
        return work(*client);
    }

    std::weak_ptr<Client::State> client_;
    const World::State* world_;  ///< It owns this.
};

Status check_limits(std::span<const Edit> edits, const WorldInfo& info, const SyncLimits& limits) {
    ESKER_TRY(sync::serving::check_count(edits.size(), limits));
    std::vector<Rect> bounds;
    for (const Edit& edit : edits) {
        const Result<Rect> rect = bounds_of(edit, info);
        ESKER_TRY(rect);
        bounds.push_back(*rect);
    }
    return sync::serving::check_size(edits, bounds, limits);
}

bool trespasses(const Revision& result, const sync::Welcome& welcome, const WorldInfo& info) {
    return welcome.role != Role::admin && !welcome.protected_areas.empty() &&
           sync::serving::intrudes(sync::serving::delta_of(result, info.spacing), welcome.protected_areas,
                                   info);
}

/// A message that ends the connection would be repeated on the next one, for ever.
Status check_message(const sync::Request& request, const SyncLimits& limits) {
    const Bytes message = sync::encode(sync::ClientMessage{request});
    ESKER_TRY(sync::check_message_size(message.size(), limits.message_bytes));
    if (const auto decoded = sync::decode_client_message(message); !decoded)
        return at_place("the edit cannot be sent", decoded.error());
    return {};
}

Status check_room(const sync::RequestOutbox& outbox, std::size_t most_bytes) {
    if (outbox.bytes() < most_bytes) return {};
    return Error{Error::Kind::memory,
                 concat(outbox.unanswered(),
                        " requests wait for the server, and fill the client's most_bytes of ", most_bytes)};
}

/// Without their objects, most of which they share with the pages before.
std::size_t page_bytes_of(const Revision& result) {
    std::size_t bytes = 0;
    for (const Stroke::Step& step : result.steps)
        bytes += Page{.heights = step.after->heights, .holes = step.after->holes, .paint = step.after->paint}
                     .bytes();
    return bytes;
}

}  // namespace

std::shared_ptr<EditRoute> Client::State::route_for(const World& routed) {
    return std::make_shared<RouteToClient>(weak_from_this(), routed);
}

void Client::State::queue(const sync::Request& request, std::size_t page_bytes) {
    outbox.add(request, page_bytes);
    post(&Glance::last_request, request.number);
    post(&Glance::unanswered, outbox.unanswered());
}

void Client::State::give_up_repeats() {
    for (const std::uint64_t request : outbox.change_user()) {
        predictions.answer(request, false);
        events.push_back({ClientEvent::Kind::refused, request, Refusal::unauthorised,
                          concat("the request was sent as ", in_quotes(welcome.user),
                                 ", and may have been carried out; it is not repeated under another name")});
    }
}

Result<EditReport> Client::State::apply(std::span<const Edit> edits) {
    const World shown = *world;
    Journal& journal = *shown.state().journal;
    ESKER_TRY(check_limits(edits, shown.info(), welcome.limits));
    ESKER_TRY(check_room(outbox, options.most_bytes));
    const Snapshot before = journal.snapshot();
    Result<Revision> result = revise(shown.state(), before, edits, welcome.user);
    ESKER_TRY(result);
    if (edits.empty()) return std::move(result->report);
    if (trespasses(*result, welcome, shown.info()))
        return bad_input("only an admin may change a protected area");

    // Even one that changes nothing here is sent, since the authority's ground may differ.
    sync::Request request{
        .number = outbox.last() + 1, .edits = {edits.begin(), edits.end()}, .joins_stroke = true};
    ESKER_TRY(check_message(request, welcome.limits));
    request.joins_stroke = joins_stroke(journal);
    queue(request, page_bytes_of(*result));
    predictions.add(request.number, edits, before, *result, shown.info().spacing);
    if (!result->steps.empty()) publish_snapshot(shown.state(), result->snapshot, result->report.areas);
    speak();
    return std::move(result->report);
}

Result<bool> Client::State::step_history(bool undo) {
    if (!(undo ? outbox.can_undo() : outbox.can_redo())) return false;
    ESKER_TRY(check_room(outbox, options.most_bytes));
    queue({.number = outbox.last() + 1, .undo = undo, .redo = !undo}, 0);
    speak();
    return true;
}

}  // namespace esker
