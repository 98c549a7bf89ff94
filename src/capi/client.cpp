// A client, over the game's link or a WebSocket of its own.
#ifdef ESKER_WITH_SYNC
#include <cmath>

#include "capi/host.hpp"
#include "capi/link.hpp"
#include "capi/world.hpp"
#ifdef ESKER_WITH_NET
#include "esker/net.hpp"
#endif

using namespace esker;
using namespace esker::capi;

struct EskerClient : Tagged<HandleKind::client> {
    // One of these two is set.
    std::shared_ptr<Client> carried;
#ifdef ESKER_WITH_NET
    std::shared_ptr<Remote> remote;

    Client& client() const {
        return remote ? remote->client() : *carried;
    }
    std::vector<ClientEvent> update() const {
        return remote ? remote->update() : carried->update();
    }
    void set_token(const char* token) const {
        remote ? remote->set_token(token) : carried->set_token(token);
    }
#else
    Client& client() const {
        return *carried;
    }
    std::vector<ClientEvent> update() const {
        return carried->update();
    }
    void set_token(const char* token) const {
        carried->set_token(token);
    }
#endif

    std::vector<ClientEvent> events;
    std::size_t polled = 0;
};

namespace {

static_assert(static_cast<int>(ClientEvent::Kind::closed) == ESKER_CLOSED &&
              static_cast<int>(Role::admin) == ESKER_ADMIN);

ClientOptions client_options_from(const char* token, const EskerWorldOptions* options) {
    return {.token = token != nullptr ? token : "", .host = host_from(read_options(options))};
}

Client& carried_client(EskerClient* client) {
    if (!opened(client).carried) refuse("this client was dialled, and keeps its own connection");
    return *client->carried;
}

}  // namespace

EskerStatus esker_client_create(const char* token, const EskerWorldOptions* options, EskerClient** client) {
    return shielded([&] {
        EskerClient*& made = cleared(client, "client");
        auto carried = std::make_shared<Client>(client_options_from(token, options));
        made = new EskerClient{{}, std::move(carried)};
    });
}

#ifdef ESKER_WITH_NET
EskerStatus esker_client_dial(const char* address, const char* token, const EskerWorldOptions* options,
                              EskerClient** client) {
    return shielded([&] {
        EskerClient*& made = cleared(client, "client");
        auto remote = std::make_shared<Remote>(granted(
            Remote::connect(required_text(address, "address"), {client_options_from(token, options)})));
        made = new EskerClient{{}, nullptr, std::move(remote)};
    });
}
#endif

void esker_client_destroy(EskerClient* client) {
    destroy(client);
}

EskerStatus esker_client_connect(EskerClient* client, const EskerLink* link) {
    return shielded([&] { carried_client(client).connect(link_from(link)); });
}

EskerStatus esker_client_receive(EskerClient* client, const uint8_t* message, size_t bytes) {
    return shielded([&] { carried_client(client).receive(array_of(message, bytes, "message")); });
}

EskerStatus esker_client_disconnect(EskerClient* client) {
    return shielded([&] { carried_client(client).disconnect(); });
}

EskerStatus esker_client_set_token(EskerClient* client, const char* token) {
    return shielded([&] { opened(client).set_token(token != nullptr ? token : ""); });
}

EskerStatus esker_client_follow(EskerClient* client, const EskerRect* areas, size_t count, double horizon) {
    return shielded([&] {
        Client& follower = opened(client).client();
        const auto rects = as_twins<Rect>(array_of(areas, count, "areas"));
        // The authority would end the connection for these.
        for (const Rect& rect : rects) {
            if (!(rect.x0 <= rect.x1 && rect.z0 <= rect.z1 && std::isfinite(rect.x1 - rect.x0) &&
                  std::isfinite(rect.z1 - rect.z0))) {
                refuse("an area runs from (", rect.x0, ", ", rect.z0, ") to (", rect.x1, ", ", rect.z1,
                       "), but needs finite numbers, with the lower x and z first");
            }
        }
        if (!(horizon >= 0 && std::isfinite(horizon)))
            refuse("horizon is ", horizon, ", but must be finite and at least 0");
        follower.follow(rects, horizon);
    });
}

EskerStatus esker_client_poll(EskerClient* client, EskerEvent* event) {
    return shielded([&] {
        EskerClient& own = opened(client);
        const SizedOutput output{event, "event"};
        if (own.polled == own.events.size()) {
            own.events = own.update();
            own.polled = 0;
        }
        if (own.events.empty()) return ESKER_NOTHING;
        const ClientEvent& next = own.events[own.polled++];
        output.write({.kind = static_cast<int32_t>(next.kind),
                      .request = next.request,
                      .retry = next.kind == ClientEvent::Kind::closed && next.refusal >= Refusal::busy,
                      .refusal = next.refusal == Refusal::none ? "" : refusal_name(next.refusal).data(),
                      .reason = next.reason.c_str()});
        return ESKER_OK;
    });
}

EskerStatus esker_client_world(const EskerClient* client, EskerWorld** world) {
    return shielded([&] {
        EskerWorld*& made = cleared(world, "world");
        const std::optional<World> joined = opened(client).client().world();
        if (!joined) return ESKER_NOTHING;
        made = new EskerWorld{*joined};
        made->is_a_clients = true;
        return ESKER_OK;
    });
}

EskerStatus esker_client_info(const EskerClient* client, EskerClientInfo* info) {
    return shielded([&] {
        const Client& asked = opened(client).client();
        const ClientStats stats = asked.stats();
        SizedOutput{info, "info"}.write({.role = static_cast<int32_t>(asked.player().role),
                                         .synced = asked.synced(),
                                         .unanswered = static_cast<int32_t>(asked.unanswered()),
                                         .revision = stats.revision,
                                         .last_request = asked.last_request(),
                                         .bytes_received = stats.bytes_received,
                                         .bytes_sent = stats.bytes_sent});
    });
}
#endif
