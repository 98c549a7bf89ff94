// From the welcome to a world that is known to be the authority's.
#include "base/errors.hpp"
#include "sync/client/state.hpp"

namespace esker {

Status Client::State::hear(sync::Welcome news) {
    if (link.phase != Conversation::Phase::greeting) return bad_input("the server sent a second welcome");
    if (news.version < sync::protocol_version) {
        end_connection(Refusal::version,
                       concat("the server speaks version ", news.version,
                              " of the protocol, and this client ", sync::protocol_version));
        return {};
    }
    ESKER_TRY(shelf.want(news.recipe.grids));
    if (news.user != welcome.user) give_up_repeats();
    welcome = std::move(news);
    outbox.empty_oversized(welcome.limits.message_bytes);
    post(&Glance::player, {welcome.user, welcome.role});
    post(&Glance::widest_brush, welcome.limits.brush_radius);
    link.phase = Conversation::Phase::fetching;
    return go_on_joining();
}

Status Client::State::hear(sync::GridBlock block) {
    if (link.phase != Conversation::Phase::fetching) return bad_input("the server sent a grid out of turn");
    ++stats.grid_blocks_received;
    ESKER_TRY(shelf.take(std::move(block)));
    return go_on_joining();
}

Status Client::State::hear(sync::Goodbye goodbye) {
    end_connection(goodbye.refusal, std::move(goodbye.reason));
    return {};
}

Status Client::State::go_on_joining() {
    const std::optional<std::vector<Grid>> grids = shelf.grids();
    if (!grids) {
        for (const sync::FetchGrid& fetch : shelf.next_fetches()) send(fetch);
        return {};
    }
    const bool same_world = world && recipe.hash == welcome.recipe.hash &&
                            recipe.seed == welcome.recipe.seed && recipe.text == welcome.recipe.text &&
                            probe == welcome.probe;
    if (!same_world && !make_world(*grids)) return {};
    send(sync::Ready{probe});
    confirmed->drop_doubts([](const PageKey& /*key*/) { return true; });  // The hashes will settle them.
    link.phase = Conversation::Phase::ready;
    areas_changed = true;
    return {};
}

bool Client::State::make_world(const std::vector<Grid>& grids) {
    const Result<World> made = unedited_world(welcome.recipe, grids, "the server's recipe", options.host);
    const Result<std::uint64_t> own = made ? sync::probe_of(*made) : made.error();
    if (!own) {
        end_connection(
            own.error().kind == Error::Kind::memory ? Refusal::too_large : Refusal::different_ground,
            concat("the server's world cannot be made here: ", own.error().message));
        return false;
    }
    if (*own != welcome.probe) {
        send(sync::Ready{*own});  // For the server's log.
        end_connection(Refusal::different_ground,
                       concat("this build generates other ground than the server's: its probe is ",
                              hex_text(*own), ", and the server's ", hex_text(welcome.probe)));
        return false;
    }
    made->state().journal->partial = true;
    made->state().journal->set_route(route_for(*made));
    world = *made;
    post(&Glance::world, world);
    recipe = welcome.recipe;
    probe = *own;
    confirmed.emplace(*made);
    bytes_after_trim = 0;
    predictions.start_again();
    events.push_back({.kind = ClientEvent::Kind::joined});
    return true;
}

}  // namespace esker
