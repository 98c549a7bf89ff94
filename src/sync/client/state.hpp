// What a client knows. joining.cpp, following.cpp and requests.cpp each hold a part of its work.
#pragma once

#include "sync/client/grid_shelf.hpp"
#include "sync/client/line.hpp"
#include "sync/client/outbox.hpp"
#include "sync/client/prediction.hpp"

namespace esker {

struct Client::State : std::enable_shared_from_this<Client::State> {
    explicit State(ClientOptions given);

    // The connection.
    void take_in(const sync::ClientLine::Arrival& arrival);
    void send(const sync::ClientMessage& message) { line.send(link.number, sync::encode(message)); }
    void end_connection(Refusal refusal, std::string reason);
    /// Sends all that is due.
    void speak();
    bool is_synced() const;

    // Joining.
    Status hear(sync::Welcome news);
    Status hear(sync::GridBlock block);
    Status hear(sync::Goodbye goodbye);
    Status go_on_joining();
    /// False if this machine's ground is not the authority's, which ends the connection.
    bool make_world(const std::vector<Grid>& grids);

    // Following.
    Status hear(const sync::Update& update);
    Status hear_pages(const sync::Update& update);
    void hear_synced();
    void subscribe();
    void trim();
    void ask_for_repairs();
    bool is_followed(const PageKey& key) const;
    /// How many pages one message may name.
    std::size_t most_listed() const;
    /// Whether the confirmed pages and the answers do not yet fit each other.
    bool is_between_states() const;
    /// Brings the world up to date. Its listeners may call the client, so nothing may be left half done.
    void show();

    // Requests.
    std::shared_ptr<EditRoute> route_for(const World& routed);
    Result<EditReport> apply(std::span<const Edit> edits);
    Result<bool> step_history(bool undo);
    void queue(const sync::Request& request, std::size_t page_bytes);
    /// Another user's session would not know them for repeats.
    void give_up_repeats();

    const ClientOptions options;
    sync::ClientLine line;

    /// What a frame asks about, so that it need not wait for another thread's edit or update.
    struct Glance {
        std::optional<World> world;
        Player player;
        double widest_brush = 0;
        std::uint64_t last_request = 0;
        std::size_t unanswered = 0;
    } glance;
    mutable std::mutex glancing;
    template <class T>
    void post(T Glance::*member, std::type_identity_t<T> value) {
        const std::lock_guard lock{glancing};
        std::swap(glance.*member, value);
    }
    template <class T>
    T posted(T Glance::*member) const {
        const std::lock_guard lock{glancing};
        return glance.*member;
    }

    /// Guards the rest. Listeners run under it.
    mutable std::recursive_mutex mutex;
    std::vector<ClientEvent> events;
    ClientStats stats;

    /// Of the connection whose messages are being taken in.
    struct Conversation {
        enum class Phase { ended, greeting, fetching, ready };
        std::uint64_t number = 0;
        Phase phase = Phase::ended;
        std::string author;  ///< Of the last edit.
        /// One subscription is under way at a time, so that what it lists as held is true.
        std::uint32_t subscriptions = 0;
        std::optional<sync::FollowedPages> coming;
        sync::FollowedPages followed;
        bool caught_up = false;  ///< Whether any subscription was completed.
        bool more = false;
        bool audit_failed = false;
    } link;

    sync::Welcome welcome;
    sync::GridShelf shelf;
    std::optional<World> world;
    RecipeRow recipe;  ///< That of `world`.
    std::uint64_t probe = 0;

    std::vector<Rect> areas;
    double horizon = 0;
    bool areas_changed = false;
    std::optional<sync::ConfirmedPages> confirmed;
    std::size_t bytes_after_trim = 0;

    sync::RequestOutbox outbox;
    sync::Predictions predictions;
};

}  // namespace esker
