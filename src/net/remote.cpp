#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <random>

#include "base/errors.hpp"
#include "esker/net.hpp"
#include "net/sockets.hpp"
#include "sync/messages.hpp"

namespace esker {
namespace {

using WaitClock = std::chrono::steady_clock;

constexpr double first_pause = 0.1;  ///< Seconds before connecting again. It doubles with each failure.
constexpr double longest_pause = 3;
/// A caller that only ever waits must not pile up events without end.
constexpr std::size_t most_kept_events = 65536;

Result<std::shared_ptr<net::Loop>> shared_loop() {
    static std::mutex mutex;
    static std::weak_ptr<net::Loop> running;
    const std::lock_guard lock{mutex};
    if (std::shared_ptr<net::Loop> loop = running.lock()) return loop;
    Result<std::shared_ptr<net::Loop>> loop = net::Loop::start();
    if (loop) running = *loop;
    return loop;
}

bool is_final(Refusal refusal) {
    return refusal != Refusal::none && refusal < Refusal::busy;
}

/// Read here, since whether to connect again cannot wait for the game's next update.
std::optional<sync::Goodbye> goodbye_in(std::span<const std::uint8_t> message) {
    constexpr std::uint8_t goodbye_tag = 4 << 3 | 2;
    if (message.empty() || message[0] != goodbye_tag) return std::nullopt;
    const auto decoded = sync::decode_server_message(message);
    const sync::Goodbye* goodbye = decoded && *decoded ? std::get_if<sync::Goodbye>(&**decoded) : nullptr;
    return goodbye != nullptr ? std::optional{*goodbye} : std::nullopt;
}

}  // namespace

struct Remote::State {
    State(std::shared_ptr<net::Loop> given, net::DialOptions where, const ClientOptions& options)
        : loop(std::move(given)), dialling(std::move(where)), client(options) {}

    ~State() {
        loop->run([this] {
            alive.reset();
            if (socket) socket->abandon();
            client.disconnect();
            socket.reset();
        });
    }

    // On the loop's thread.

    void dial() {
        {
            const std::lock_guard lock{mutex};
            if (socket || failure) return;
        }
        admitted = false;
        goodbye.reset();
        const auto dialled = loop->dial(
            dialling, {.opened = [this] { open(); },
                       .message = [this](std::span<const std::uint8_t> message) { return take(message); },
                       .oversized =
                           [this](std::size_t limit) {
                               give_up(concat("it sent a message of over ", limit, " bytes"));
                               socket->close();
                           },
                       .closed = [this](const std::string& reason) { lose(reason); }});
        if (dialled) socket = *dialled;
        if (!dialled) lose(dialled.error().message);
    }

    void open() {
        // The client lets go of the link before the socket goes.
        net::Socket* line = socket.get();
        client.connect({[line](std::span<const std::uint8_t> message) { line->send(message); },
                        [line] { line->close(); }, [line] { return line->backlog(); }});
        const std::lock_guard lock{mutex};
        is_open = true;
    }

    bool take(std::span<const std::uint8_t> message) {
        client.receive(message);
        if ((goodbye = goodbye_in(message))) return true;
        if (!std::exchange(admitted, true)) admitted_at = WaitClock::now();
        const std::lock_guard lock{mutex};
        trouble.clear();
        ++words;
        changed.notify_all();
        return true;
    }

    void lose(const std::string& reason) {
        client.disconnect();
        socket.reset();
        const std::string why = goodbye ? goodbye->reason : reason;
        const Refusal verdict = goodbye ? goodbye->refusal : Refusal::none;
        // A token that ran out on an open line may have been renewed by now.
        const bool renewable = admitted && verdict == Refusal::unauthorised;
        {
            const std::lock_guard lock{mutex};
            is_open = false;
            trouble = why;
        }
        if (admitted && WaitClock::now() > admitted_at + std::chrono::seconds{1}) pause = first_pause;
        was_admitted = was_admitted || admitted;
        if (!was_admitted || (is_final(verdict) && !renewable)) return give_up(why);

        // By chance, so that a restarted server's clients do not all come at once.
        const double seconds = pause * std::uniform_real_distribution{0.5, 1.0}(dice);
        pause = std::min(2 * pause, longest_pause);
        loop->post_after(seconds, [this, still = std::weak_ptr{alive}] {
            if (!still.expired()) dial();
        });
    }

    // On any thread.

    void give_up(const std::string& reason) {
        const std::lock_guard lock{mutex};
        if (!failure) failure = reason;
        changed.notify_all();
    }

    /// The client's events are kept for `Remote::update`.
    void update() {
        std::vector<ClientEvent> fresh = client.update();
        const std::lock_guard lock{mutex};
        for (ClientEvent& event : fresh) {
            if (event.kind == ClientEvent::Kind::refused && !refusal) refusal = event.reason;
            // Faults that the client finds by itself. Only `lose` knows whether a token is worth another try.
            const bool ends = event.kind == ClientEvent::Kind::closed && is_final(event.refusal);
            if (ends && event.refusal != Refusal::unauthorised && !failure) failure = event.reason;
            if (events.size() < most_kept_events || event.kind != ClientEvent::Kind::accepted)
                events.push_back(std::move(event));
        }
    }

    Status wait(const Progress& progress) {
        WaitClock::time_point last_word;
        for (std::optional<std::uint64_t> heard;;) {
            std::unique_lock lock{mutex};
            const bool fresh = std::exchange(heard, words) != words;
            const bool had_failed = failure.has_value();
            lock.unlock();
            update();
            if (fresh) last_word = WaitClock::now();
            const bool done = client.synced() && client.unanswered() == 0;
            if (!done) ESKER_TRY(report(progress, 0));

            lock.lock();
            if (refusal && (done || had_failed)) return bad_input(*std::exchange(refusal, std::nullopt));
            if (done) return {};
            if (had_failed && failure) return io_error(name(), ": ", *failure);
            const std::chrono::duration<double> silence = WaitClock::now() - last_word;
            if (words == heard && !failure && silence.count() > dialling.timeout) {
                return io_error(name(), ": no answer within ", dialling.timeout, " s",
                                trouble.empty() ? "" : "; ", trouble);
            }
            changed.wait_for(lock, std::chrono::milliseconds{20}, [&] { return words != heard || failure; });
        }
    }

    /// Without the path, which may hold something private.
    std::string name() const {
        return concat(dialling.address.secure ? "wss://" : "ws://", dialling.address.host_and_port());
    }

    const std::shared_ptr<net::Loop> loop;
    const net::DialOptions dialling;
    Client client;

    // The loop's own.
    std::shared_ptr<int> alive = std::make_shared<int>();
    std::shared_ptr<net::Socket> socket;
    std::optional<sync::Goodbye> goodbye;
    bool admitted = false;  ///< On this socket.
    bool was_admitted = false;
    WaitClock::time_point admitted_at;
    double pause = first_pause;
    std::minstd_rand dice{std::random_device{}()};

    mutable std::mutex mutex;  ///< For all below. It is never held while the client is called.
    std::condition_variable changed;
    bool is_open = false;
    std::uint64_t words = 0;             ///< Messages so far, but for goodbyes.
    std::string trouble;                 ///< Why the line is down.
    std::optional<std::string> failure;  ///< Why it stays down.
    std::optional<std::string> refusal;  ///< Of the first request that was refused since the last wait.
    std::vector<ClientEvent> events;
};

Result<Remote> Remote::connect(const std::string& address, const ConnectOptions& options,
                               const Progress& progress) {
    const Result<net::Address> parsed = net::parse_address(address);
    ESKER_TRY(parsed);
    if (!(options.timeout > 0)) return bad_input("the timeout has to be above 0");
    const auto loop = shared_loop();
    ESKER_TRY(loop);
    const auto state = std::make_shared<State>(
        *loop, net::DialOptions{*parsed, options.trusted_certificates, options.timeout}, options.client);
    state->client.follow(options.areas, options.horizon);
    state->loop->run([&] { state->dial(); });
    ESKER_TRY(state->wait(progress));
    return Remote{state};
}

Remote::Remote(std::shared_ptr<State> state) : state_(std::move(state)) {}
Remote::Remote(Remote&& other) noexcept = default;
Remote& Remote::operator=(Remote&& other) noexcept = default;
Remote::~Remote() = default;

Client& Remote::client() {
    return state_->client;
}

World Remote::world() const {
    return *state_->client.world();
}

std::vector<ClientEvent> Remote::update() {
    state_->update();
    const std::lock_guard lock{state_->mutex};
    return std::exchange(state_->events, {});
}

Status Remote::wait(const Progress& progress) {
    return state_->wait(progress);
}

bool Remote::connected() const {
    const std::lock_guard lock{state_->mutex};
    return state_->is_open;
}

void Remote::set_token(std::string token) {
    state_->client.set_token(std::move(token));
    state_->loop->run([state = state_.get()] {
        {
            const std::lock_guard lock{state->mutex};
            state->failure.reset();
        }
        state->dial();
    });
}

}  // namespace esker
