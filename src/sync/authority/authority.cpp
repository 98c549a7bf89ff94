// The authority's public face, and the route by which its world's own edits reach it.
#include <random>

#include "edit/reach.hpp"
#include "sync/authority/hub.hpp"
#include "sync/coverage.hpp"

namespace esker {

struct Authority::State : sync::serving::Hub {
    using Hub::Hub;
};

namespace sync::serving {
namespace {

/// An update goes on with work that one pass had to leave, such as an undo after an edit, for this long.
constexpr int update_milliseconds = 20;

/// The right to change the hub. Check `is_taken_here` first.
class Turn {
public:
    explicit Turn(Hub& hub) : hub_(hub), lock_(hub.turn) { hub.turn_holder = std::this_thread::get_id(); }
    ~Turn() { hub_.turn_holder = std::thread::id{}; }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;

    static bool is_taken_here(const Hub& hub) { return hub.turn_holder.load() == std::this_thread::get_id(); }

private:
    Hub& hub_;
    std::lock_guard<std::mutex> lock_;
};

void read_clock(Hub& hub) {
    const Status read = guarded("the authority's clock", [&]() -> Status {
        const double now =
            hub.options.clock
                ? hub.options.clock()
                : std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
        if (!std::isfinite(now)) return bad_input("the authority's clock says ", now);
        hub.now = now;
        return {};
    });
    if (!read) complain(hub, read.error().message);
}

Status run_pass(Hub& hub) {
    do_chores(hub);
    const std::vector<Peer*> asking = hub.asking.take();
    Status status = run_round(hub, asking, [&] {
        do_chores(hub);
        summarise(hub);
        run_hooks(hub);
        deliver(hub);
    });
    for (Peer* peer : asking) {
        if (!peer->requests.empty()) hub.asking.add(*peer);
    }
    return status;
}

class OwnEdits : public EditRoute {
public:
    explicit OwnEdits(const std::shared_ptr<Hub>& hub) : hub_(hub) {}

    Result<EditReport> apply(std::span<const Edit> edits, const EditOptions& options) override {
        Result<Verdict> verdict = submit({.edits = {edits.begin(), edits.end()}}, options.author);
        ESKER_TRY(verdict);
        return std::move(verdict->report);
    }
    Result<bool> undo() override { return take_back({.undo = true}); }
    Result<bool> redo() override { return take_back({.redo = true}); }

private:
    Result<bool> take_back(Request request) {
        const Result<Verdict> verdict = submit(std::move(request), {});
        ESKER_TRY(verdict);
        return verdict->answer.refusal == Refusal::none;
    }

    Result<Verdict> submit(Request request, const std::string& author) {
        const std::shared_ptr<Hub> hub = hub_.lock();
        if (!hub) return bad_input("the world's authority has ended");
        if (Turn::is_taken_here(*hub))
            return bad_input("a hook or listener cannot edit an authority's world; use Authority::issue");
        if (!request.edits.empty()) request.joins_stroke = joins_stroke(*hub->state().journal);
        // Before the turn, so that cold ground holds up nobody else.
        for (const Edit& edit : request.edits) {
            if (const Result<Rect> bounds = bounds_of(edit, hub->world.info());
                bounds && hub->state().host.jobs.submit)
                warm_now(hub->world, samples_read(edit, *bounds, hub->state()));
        }
        Result<Verdict> verdict = carry_out(*hub, std::move(request), author);
        (*hub->waker)();
        if (verdict && verdict->error) return *verdict->error;
        return verdict;
    }

    static Result<Verdict> carry_out(Hub& hub, Request request, const std::string& author) {
        const Turn turn{hub};
        if (hub.stopped) return bad_input("the world's authority has ended");
        Peer& owner = hub.owner;
        queue_own(hub, owner, std::move(request), author);
        owner.requests.back().warm = true;
        Status status;
        // The second round finds out whether a failed commit went through, and else tries again.
        for (int tries = 0; tries < 2 && !hub.outdated && !owner.requests.empty(); ++tries)
            status = run_round(hub, {&owner}, [&hub] { deliver(hub); });
        if (owner.requests.empty()) return *std::exchange(hub.owners_verdict, std::nullopt);
        owner.requests.clear();
        hub.count(&AuthorityStats::waiting, 0, 1);
        if (hub.in_doubt) ++owner.answered;  // Its number may be spent.
        if (status) return bad_input("the world has moved to another recipe; open it again");
        return hub.in_doubt ? at_place("the edit may or may not have been kept", status.error())
                            : status.error();
    }

    std::weak_ptr<Hub> hub_;
};

Status check_options(const AuthorityOptions& options) {
    const SyncLimits& limits = options.limits;
    if (!(limits.brush_radius > 0) || !(limits.edits_per_second > 0) || limits.message_bytes == 0 ||
        limits.areas < 1 || limits.connections < 1 || limits.backlog_bytes == 0) {
        return bad_input(
            "the limits brush_radius, edits_per_second, message_bytes, areas, connections and backlog_bytes "
            "must all be above 0");
    }
    for (const Rect& area : options.protected_areas) {
        if (area.x0 <= area.x1 && area.z0 <= area.z1) continue;
        return bad_input("a protected area runs from (", area.x0, ", ", area.z0, ") to (", area.x1, ", ",
                         area.z1, "), but these must be numbers, the lower x and z first");
    }
    return {};
}

void shut_down(Hub& hub) {
    hub.waker->stop();
    if (hub.options.keeper) hub.options.keeper->watch({});
    const Turn turn{hub};
    hub.stopped = true;
    end_all(hub, Refusal::stopping, "the server is stopping");
    const Status taken = guarded("saying goodbye to those who have just connected", [&] {
        take_arrivals(hub);
        return Status{};
    });
    if (!taken) complain(hub, taken.error().message);
    if (const std::size_t left = hub.issuer.requests.size(); left > 0)
        complain(hub, concat("the authority ended before an update had made ", left, " of the issued edits"));
    hub.state().journal->set_route(nullptr);
}

}  // namespace

Hub::Hub(const World& served, AuthorityOptions given, std::uint64_t probe)
    : world(served),
      options(std::move(given)),
      welcome{.recipe = recipe_row_of(served),
              .probe = probe,
              .limits = options.limits,
              .protected_areas = options.protected_areas},
      waker(std::make_shared<Waker>(std::move(options.wake))),
      inbox(options.limits.message_bytes),
      warmer(served, waker),
      strokes(served.state().host.undo_bytes),
      summarised(served.revision()) {
    std::random_device device;
    salt = std::uint64_t{device()} << 32 | device();
    summarised_at = -limits::infinity;
    issuer.id = ~Connection{0};
    for (Peer* own : {&issuer, &owner}) {
        own->stage = Peer::Stage::ready;
        own->player = {"server", Role::admin};
    }
}

}  // namespace sync::serving

Result<Authority> Authority::create(const World& world, AuthorityOptions options) {
    using namespace sync::serving;
    ESKER_TRY(check_options(options));
    if (options.keeper && !options.keeper->keeps(world))
        return bad_input("the keeper belongs to another world; give the authority its save's world()");
    const Result<std::uint64_t> probe = sync::probe_of(world);
    ESKER_TRY(probe);
    Journal& journal = *world.state().journal;
    const std::lock_guard lock{journal.editing};
    if (journal.route()) return bad_input("the world already has an authority, or is a client's");
    const auto state = std::make_shared<State>(world, std::move(options), *probe);
    journal.set_route(std::make_shared<OwnEdits>(state));
    // The world's own history puts back whole pages, and with them would take back the players' edits.
    journal.done.clear();
    journal.undone.clear();
    journal.history_bytes = 0;
    journal.stroke_started = false;
    if (state->options.keeper) state->options.keeper->watch([waker = state->waker] { (*waker)(); });
    return Authority{state};
}

Authority::Authority(std::shared_ptr<State> state) : state_(std::move(state)) {}

Authority::Authority(Authority&& other) noexcept = default;

Authority& Authority::operator=(Authority&& other) noexcept {
    if (this != &other) const Authority old{std::exchange(state_, std::move(other.state_))};
    return *this;
}

Authority::~Authority() {
    if (!state_) return;
    sync::serving::shut_down(*state_);
    // An open stroke has no place in the world's own history, which is empty.
    Journal& journal = *state_->state().journal;
    const std::lock_guard lock{journal.editing};
    journal.stroke_started = journal.stroke_started && !journal.done.empty();
}

World& Authority::world() {
    return state_->world;
}

Authority::Connection Authority::connect(Link link) {
    const Connection connection = state_->inbox.connect(std::move(link));
    (*state_->waker)();
    return connection;
}

void Authority::receive(Connection connection, std::span<const std::uint8_t> message) {
    if (state_->inbox.receive(connection, message)) (*state_->waker)();
}

void Authority::disconnect(Connection connection) {
    state_->inbox.disconnect(connection);
    (*state_->waker)();
}

void Authority::issue(Edit edit, std::string author) {
    state_->inbox.issue({std::move(edit), std::move(author)});
    (*state_->waker)();
}

Status Authority::update() {
    using namespace sync::serving;
    Hub& hub = *state_;
    if (Turn::is_taken_here(hub)) return bad_input("an authority cannot be updated from within its update");
    Status status;
    bool again = false;
    {
        const Turn turn{hub};
        const Deadline deadline{update_milliseconds};
        read_clock(hub);
        take_arrivals(hub);
        patrol(hub);
        do {
            hub.again = false;
            if (!hub.outdated) status = run_pass(hub);
            again = hub.again && status;
        } while (again && !deadline.passed());
        run_hooks(hub);
        reap(hub);
    }
    if (again) (*hub.waker)();
    return status;
}

bool Authority::outdated() const {
    return state_->outdated;
}

AuthorityStats Authority::stats() const {
    const std::lock_guard lock{state_->counting};
    return state_->stats;
}

}  // namespace esker
