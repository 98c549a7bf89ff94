// The client's face, and its turns on a connection.
#include <chrono>
#include <random>
#include <utility>

#include "base/errors.hpp"
#include "base/float_mode.hpp"
#include "sync/client/state.hpp"

namespace esker {
namespace {

/// Never the caller's choice: under a number that was used before, new requests would pass for repeats.
std::uint64_t new_session() {
    std::random_device device;
    return std::uint64_t{device()} << 32 | device() | 1;
}

ClientOptions with_defaults(ClientOptions options) {
    if (!options.clock) {
        options.clock = [] {
            return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
        };
    }
    return options;
}

}  // namespace

Client::State::State(ClientOptions given)
    : options(with_defaults(std::move(given))),
      line({.token = options.token, .session = new_session()}, options.most_bytes),
      shelf(options.host.cache, options.most_bytes) {}

void Client::State::take_in(const sync::ClientLine::Arrival& arrival) {
    using Kind = sync::ClientLine::Arrival::Kind;
    if (arrival.kind == Kind::opened) {
        link = {.number = arrival.connection, .phase = Conversation::Phase::greeting};
        outbox.start_again();
        return;
    }
    if (link.phase == Conversation::Phase::ended) return;
    if (arrival.kind == Kind::overflow) {
        end_connection(Refusal::too_slow, concat("more than ", options.most_bytes,
                                                 " bytes of messages waited for the client's update"));
        return;
    }
    Result<std::optional<sync::ServerMessage>> message = sync::decode_server_message(arrival.bytes);
    Status status;
    if (!message) {
        status = at_place("the server's message cannot be read", message.error());
    } else if (*message) {
        status = std::visit([this](auto& one) { return hear(std::move(one)); }, **message);
    }
    if (status) return;
    const bool too_large = status.error().kind == Error::Kind::memory;
    end_connection(too_large ? Refusal::too_large : Refusal::malformed, status.error().message);
}

void Client::State::end_connection(Refusal refusal, std::string reason) {
    link.phase = Conversation::Phase::ended;
    events.push_back({.kind = ClientEvent::Kind::closed, .refusal = refusal, .reason = std::move(reason)});
    line.close(link.number);
}

void Client::State::speak() {
    if (link.phase != Conversation::Phase::ready || !line.is_open(link.number)) return;
    ask_for_repairs();
    // A subscription comes after the repeats, so that their answers are there before its pages are shown.
    // It comes before new requests, so that those come back as edits.
    const double now = options.clock();
    for (;;) {
        if (!outbox.has_repeats()) subscribe();
        const std::optional<Bytes> request = outbox.next(welcome.limits, now);
        if (!request) return;
        line.send(link.number, *request);
    }
}

bool Client::State::is_synced() const {
    return link.phase == Conversation::Phase::ready && line.is_open(link.number) && link.caught_up &&
           !link.more && !link.coming && !areas_changed && !confirmed->has_doubts();
}

Client::Client(ClientOptions options) : state_(std::make_shared<State>(std::move(options))) {}

Client::Client(Client&& other) noexcept = default;

Client& Client::operator=(Client&& other) noexcept {
    if (state_ && this != &other) disconnect();
    if (this != &other) state_ = std::move(other.state_);
    return *this;
}

Client::~Client() {
    if (state_) disconnect();  // Another thread's edit may keep the state a little longer.
}

void Client::connect(Link link) {
    state_->line.connect(std::move(link));
}

void Client::receive(std::span<const std::uint8_t> message) {
    state_->line.receive(message);
}

void Client::disconnect() {
    state_->line.disconnect();
}

void Client::set_token(std::string token) {
    state_->line.set_token(std::move(token));
}

std::vector<ClientEvent> Client::update() {
    const StandardFloatMode float_mode;
    const std::lock_guard lock{state_->mutex};
    for (const sync::ClientLine::Arrival& arrival : state_->line.take()) state_->take_in(arrival);
    state_->show();
    state_->post(&State::Glance::unanswered, state_->outbox.unanswered());
    state_->speak();
    return std::exchange(state_->events, {});
}

std::optional<World> Client::world() const {
    return state_->posted(&State::Glance::world);
}

Player Client::player() const {
    return state_->posted(&State::Glance::player);
}

double Client::widest_brush() const {
    return state_->posted(&State::Glance::widest_brush);
}

void Client::follow(std::span<const Rect> areas, double horizon) {
    const StandardFloatMode float_mode;
    const std::lock_guard lock{state_->mutex};
    state_->areas.clear();
    for (const Rect& area : areas) {
        if (area.x0 <= area.x1 && area.z0 <= area.z1) {
            const auto within = [](double edge) { return std::clamp(edge, everywhere.x0, everywhere.x1); };
            state_->areas.push_back({within(area.x0), within(area.z0), within(area.x1), within(area.z1)});
        } else {
            log(state_->options.host, LogLevel::warning, "the area from (", area.x0, ", ", area.z0, ") to (",
                area.x1, ", ", area.z1, ") is not followed: the lower x and z must come first");
        }
    }
    state_->horizon = horizon > 0 ? std::min(horizon, everywhere.x1) : 0;
    state_->areas_changed = true;
    state_->speak();
}

bool Client::synced() const {
    const std::lock_guard lock{state_->mutex};
    return state_->is_synced();
}

std::uint64_t Client::last_request() const {
    return state_->posted(&State::Glance::last_request);
}

std::size_t Client::unanswered() const {
    return state_->posted(&State::Glance::unanswered);
}

ClientStats Client::stats() const {
    const std::lock_guard lock{state_->mutex};
    ClientStats stats = state_->stats;
    state_->line.count_bytes(stats);
    return stats;
}

}  // namespace esker
