// An authority and its players in one process, all through the C API.
#pragma once

#include <deque>

#include "capi/handles.hpp"

namespace esker::test {

struct HeardEvent {
    int kind;
    std::uint64_t request;
    bool retry;
    std::string refusal, reason;
};

/// A client and both ends of its link. Either end may outlive the other.
struct Seat {
    void poll() {
        for (auto event = sized<EskerEvent>(); esker_client_poll(client, &event) == ESKER_OK;) {
            heard.push_back({event.kind, event.request, event.retry != 0, event.refusal, event.reason});
            if (event.kind == ESKER_JOINED) ok(esker_client_world(client, world.out()));
        }
    }

    OwnedAuthority* authority = nullptr;
    std::uint64_t connection = 0;
    bool closed = false;
    std::vector<HeardEvent> heard;
    OwnedClient client;
    OwnedWorld world;
};

struct Table {
    explicit Table(EskerAuthorityOptions options = {}, OwnedWorld ruled = c_world())
        : world(std::move(ruled)) {
        options.size = sizeof options;
        ok(esker_authority_create(world, &options, authority.out()));
    }

    Seat& join(const char* token) {
        Seat& seat = seats.emplace_back();
        seat.authority = &authority;
        const EskerWorldOptions options{.size = sizeof options, .threads = 1};
        ok(esker_client_create(token, &options, seat.client.out()));
        const EskerRect all{-200, -200, 200, 200};
        ok(esker_client_follow(seat.client, &all, 1, 0));
        connect(seat);
        return seat;
    }

    void connect(Seat& seat) {
        const EskerLink down{sizeof down, &seat,
                             [](void* user, const std::uint8_t* message, std::size_t bytes) {
                                 esker_client_receive(static_cast<Seat*>(user)->client, message, bytes);
                             },
                             [](void* user) { static_cast<Seat*>(user)->closed = true; }};
        const EskerLink up{sizeof up, &seat, [](void* user, const std::uint8_t* message, std::size_t bytes) {
                               const Seat& from = *static_cast<Seat*>(user);
                               esker_authority_receive(*from.authority, from.connection, message, bytes);
                           }};
        ok(esker_authority_connect(authority, &down, &seat.connection));
        ok(esker_client_connect(seat.client, &up));
        settle();
    }

    /// Without threads, a few rounds carry any exchange to its end.
    void settle() {
        for (int round = 0; round < 8; ++round) {
            ok(esker_authority_update(authority));
            for (Seat& seat : seats) seat.poll();
        }
    }

    std::deque<Seat> seats;
    OwnedWorld world;
    OwnedAuthority authority;
};

}  // namespace esker::test
