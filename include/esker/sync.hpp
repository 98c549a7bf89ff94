// One world among many players: an authority that decides, and clients that follow it. The component
// esker::sync. It does no I/O: a game carries its messages, or <esker/net.hpp> does.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "esker/world.hpp"

namespace esker {

/// A viewer only looks. A builder edits, and an admin also in protected areas.
enum class Role { viewer, builder, admin };

struct Player {
    std::string name;
    Role role = Role::builder;
    std::optional<std::int64_t> expires;  ///< Seconds since 1970, UTC, at which the connection is ended.
};

/// Why a request was refused or a connection ended. The numbers are the protocol's.
enum class Refusal {
    none,
    malformed,
    version,
    unauthorised,
    forbidden,
    invalid,
    too_large,
    too_fast,
    cannot_undo,
    different_ground,
    // After these a client connects again.
    busy,
    too_slow,
    migrated,
    stopping,
};

/// Such as "too_fast".
std::string_view refusal_name(Refusal refusal);

/// One end of a connection, which has to deliver messages whole and in order. Its functions must not wait.
struct Link {
    std::function<void(std::span<const std::uint8_t> message)> send;
    /// Ends the connection, once what was sent has left. It may be empty.
    std::function<void()> close;
    /// The bytes that were sent and have not left yet. It may be empty.
    std::function<std::size_t()> backlog;
};

struct SyncLimits {
    double brush_radius = 128;      ///< Metres. Any edit has to fit a square of twice this.
    double edits_per_second = 120;  ///< For each user, who may save up two seconds' worth.
    std::size_t message_bytes = std::size_t{4} << 20;
    int areas = 16;             ///< In one subscription.
    std::size_t pages = 65536;  ///< Edited ones, in one subscription.
    int connections = 1024;
    std::size_t backlog_bytes = std::size_t{16} << 20;  ///< A client that falls further behind is dropped.
};

/// Makes an authority's edits durable. `Save::keeper()` in <esker/store.hpp> gives one.
class Keeper;

/// Its functions are called from within `Authority::update`, except for `wake`.
struct AuthorityOptions {
    /// Says who holds a token. By default anybody is a builder, whose token is their name.
    std::function<Result<Player>(std::string_view token)> admit;
    /// Vetoes an edit with an error, which the player is told, or amends it. After a failed commit it is
    /// asked again, so it should change nothing else: `applied` is the place for that.
    std::function<Status(const Player& player, Edit& edit)> judge;
    /// Hears of each change that was made here, once it is durable. An undo or a redo has no edits.
    std::function<void(const Player& player, std::span<const Edit> edits, const EditReport& report)> applied;
    /// Says, from any thread, that `update` has work.
    std::function<void()> wake;
    /// Hears that a player has joined, with `Refusal::none`, or was refused something.
    std::function<void(std::uint64_t connection, const Player& player, Refusal refusal,
                       std::string_view reason)>
        notice;
    /// Seconds since 1970, UTC. By default the system's.
    std::function<double()> clock;
    std::vector<Rect> protected_areas;
    SyncLimits limits;
    std::shared_ptr<Keeper> keeper;  ///< Without one, edits live in memory alone.
};

struct AuthorityStats {
    int connections = 0;
    std::size_t waiting = 0;  ///< Requests without an answer yet.
    // Since the start.
    std::uint64_t applied = 0;  ///< Requests.
    std::uint64_t refused = 0;
    std::uint64_t dropped = 0;  ///< Connections that it ended.
    std::uint64_t commits = 0;
    double commit_seconds = 0;
    std::uint64_t pages_sent = 0;
    std::uint64_t bytes_sent = 0;
    std::uint64_t bytes_received = 0;
};

/// Puts all edits of a world in one order. Every member may be called from any thread.
class Authority {
public:
    using Connection = std::uint64_t;

    /// While it lives, an edit, undo or redo of the world is the authority's own: it passes no limit or hook,
    /// returns once it is durable, and reaches the clients. From within a hook, use `issue`.
    static Result<Authority> create(const World& world, AuthorityOptions options = {});

    Authority(Authority&& other) noexcept;
    Authority& operator=(Authority&& other) noexcept;
    /// Says goodbye to its clients.
    ~Authority();

    World& world();

    // These only queue, and never wait for `update`.
    Connection connect(Link link);
    void receive(Connection connection, std::span<const std::uint8_t> message);
    /// Once it returns, the link is no longer used.
    void disconnect(Connection connection);
    /// An edit of its own, for the next `update`. A failure goes to the host's log.
    void issue(Edit edit, std::string author = "server");

    /// Carries out what has arrived as one commit, waits until that is durable, and tells the clients. Ground
    /// that an edit needs is first generated in the host's jobs, while others' edits go ahead. Call it after
    /// a `wake`, and at least ten times a second. After an error nothing is lost, and the next call tries
    /// again.
    Status update();
    /// Whether the kept world has moved to another recipe. The clients were then sent away: open the save
    /// again, and make a new authority.
    bool outdated() const;
    AuthorityStats stats() const;

    struct State;

private:
    explicit Authority(std::shared_ptr<State> state);
    std::shared_ptr<State> state_;
};

struct ClientOptions {
    std::string token;
    /// For its world. Grids are kept in the `cache`, if there is one, and else while the client lives.
    Host host;
    /// The most for grids, for edited pages and for unread messages, each. It leaves a world that needs more.
    /// Edits fail while its unanswered requests take as much.
    std::size_t most_bytes = std::size_t{2} << 30;
    /// For pages that it no longer follows. Beyond it, those that were left first are forgotten.
    std::size_t remembered_bytes = std::size_t{32} << 20;
    /// Seconds, by which it keeps its requests to the authority's rate. By default the system's.
    std::function<double()> clock;
};

struct ClientEvent {
    enum class Kind {
        joined,    ///< There is a new `world()`: the first, or one on a migrated recipe.
        synced,    ///< The areas that it follows are as the authority has them.
        accepted,  ///< A request is durable.
        refused,   ///< A request was refused, and has been taken back.
        closed,    ///< The authority, or a fault in what it sent, has ended the connection.
    };
    Kind kind = Kind::joined;
    std::uint64_t request = 0;
    Refusal refusal = Refusal::none;
    std::string reason;
};

struct ClientStats {
    std::uint64_t revision = 0;  ///< The authority's, as last heard.
    std::uint64_t edits_received = 0;
    std::uint64_t pages_received = 0;
    std::uint64_t grid_blocks_received = 0;
    std::uint64_t repairs = 0;
    std::uint64_t bytes_received = 0;
    std::uint64_t bytes_sent = 0;
};

/// Generates the authority's world by itself, and follows the edits in some areas. Every member may be called
/// from any thread.
class Client {
public:
    /// An area that takes in any world.
    static constexpr Rect everywhere{-1e15, -1e15, 1e15, 1e15};

    explicit Client(ClientOptions options = {});
    Client(Client&& other) noexcept;
    Client& operator=(Client&& other) noexcept;
    /// Its world stays as it is, and refuses edits.
    ~Client();

    /// Also after a lost connection: it then fetches only what has changed, and repeats unanswered requests.
    void connect(Link link);
    /// Only queues.
    void receive(std::span<const std::uint8_t> message);
    /// Once it returns, the link is no longer used. Edits go on, and wait for the next connection.
    void disconnect();
    /// For the next connection.
    void set_token(std::string token);

    /// Takes in what has arrived, and sends requests that had to wait. The world's listeners run in it.
    std::vector<ClientEvent> update();

    /// Nothing before it has `joined`. An edit of this world shows at once, and becomes a request. So do
    /// `undo` and `redo`, which show with their answer, and touch only this client's strokes.
    std::optional<World> world() const;
    Player player() const;
    /// The authority's `SyncLimits::brush_radius`, for a game's own controls. 0 before it has joined.
    double widest_brush() const;

    /// Takes the place of the areas before. Out to `horizon` metres around them, edits arrive as coarse
    /// summaries. Elsewhere the world shows what it last heard.
    void follow(std::span<const Rect> areas, double horizon = 0);
    /// Whether it is connected, and has all pages of the areas that it follows.
    bool synced() const;
    /// The number of the newest request, as events give it.
    std::uint64_t last_request() const;
    std::size_t unanswered() const;
    ClientStats stats() const;

    struct State;

private:
    std::shared_ptr<State> state_;
};

}  // namespace esker
