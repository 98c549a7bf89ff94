#include "esker/streamer.hpp"

#include "base/errors.hpp"
#include "base/float_mode.hpp"
#include "stream/edit_feed.hpp"
#include "stream/hot_regions.hpp"
#include "stream/resident_height.hpp"
#include "stream/tile_tree.hpp"
#include "world/state.hpp"

namespace esker {

struct Streamer::State {
    State(World streamed, Profile wanted) : world(std::move(streamed)), profile(std::move(wanted)) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { limit_world(0); }

    Status adopt(const Profile& wanted);
    void limit_world(std::size_t bytes);
    bool in_reach(double x, double z) const;
    bool ready(double x, double z) const;

    void begin(const Budgets& budgets);
    Point anchor_for(std::size_t viewer, const Point& at);
    void want(std::span<const Viewer> viewers);
    /// Tells the game what it can of what is made. Returns whether anything changed.
    bool deliver(float morph_step);
    void spawn();
    void replace_edited();
    void refresh_regions();
    std::span<const Change> wait(std::span<const Viewer> viewers, bool for_all);

    World world;
    Profile profile;
    Reaches reaches;
    Status profile_status;
    Status viewer_status;
    bool limits_world = false;

    Wishes wishes{reaches, [this](const TileIndex& tile) {
                      const Item* item = inventory.find(key_of(tile));
                      return item != nullptr ? item->mesh() : nullptr;
                  }};
    Inventory inventory{world, profile, reaches};
    Ledger ledger;
    TileTree tree{reaches, inventory, ledger};
    HotRegions hot{profile, reaches, inventory};
    EditFeed edits{world};
    /// Once memory has run short, the margins of hysteresis give way to anchors that trail the viewers.
    bool anchored = false;
    std::vector<Point> anchors;
    std::vector<Item*> queue;  ///< Scratch, kept so that a frame allocates nothing.
};

Status Streamer::State::adopt(const Profile& wanted) {
    const StandardFloatMode float_mode;
    Result<Reaches> worked_out = Reaches::of(wanted, world.info());
    ESKER_TRY(worked_out);
    reaches = std::move(*worked_out);
    profile = Profile{wanted};
    anchored = false;
    limit_world(profile.world_bytes);
    return {};
}

void Streamer::State::limit_world(std::size_t bytes) {
    if (!std::exchange(limits_world, bytes > 0) && bytes == 0) return;
    const std::size_t own = world.state().host.memory_bytes;
    world.state().generator->planner.cache().set_budget(bytes > 0 ? std::min(bytes, own) : own);
}

bool Streamer::State::in_reach(double x, double z) const {
    const double reach = static_cast<double>(max_index) * world.info().spacing;
    return std::abs(x) <= reach && std::abs(z) <= reach;
}

bool Streamer::State::ready(double x, double z) const {
    if (!profile_status || !in_reach(x, z)) return false;
    const Area cell = snap_outward({x, z, x, z}, world.info().spacing);
    if (!reaches.cells.contains(cell.x, cell.z)) return true;
    const Area chunk = tiles_under(cell, reaches.chunk_cells);
    bool wanted = false;
    for (const Kind kind : {Kind::mesh, Kind::collider}) {
        const Item* item = inventory.find({kind, 0, chunk.x, chunk.z});
        if (item == nullptr || item->wish == nullptr) continue;
        if (item->fidelity != Fidelity::exact || (item->content && !item->shown)) return false;
        wanted = true;
    }
    return wanted;
}

void Streamer::State::begin(const Budgets& budgets) {
    hot.release();
    inventory.begin_update();
    edits.pass_on(inventory, profile.mesh.decimated_levels);
    ledger.begin(inventory.update_number(), budgets);
}

Point Streamer::State::anchor_for(std::size_t viewer, const Point& at) {
    // The viewer's own chunk must stay within every reach.
    const double most = reaches.hysteresis / 2;
    const double play =
        std::min({most, reaches.colliders.value_or(most), reaches.view ? reaches.bands[0] : most});
    Point& anchor = anchors[viewer];
    if (std::max(std::abs(anchor.x - at.x), std::abs(anchor.z - at.z)) > 4 * most) anchor = at;
    anchor = {std::clamp(anchor.x, at.x - play, at.x + play), std::clamp(anchor.z, at.z - play, at.z + play)};
    return anchored ? anchor : at;
}

void Streamer::State::want(std::span<const Viewer> viewers) {
    anchored |= inventory.is_crowded();
    anchors.resize(viewers.size());
    wishes.begin(anchored ? 0 : reaches.hysteresis);
    const Viewer* lost = nullptr;
    for (const Viewer& viewer : viewers) {
        const auto [x, y, z] = viewer.position;
        if (in_reach(x, z) && std::isfinite(y) && viewer.focal_pixels > 0 &&
            std::isfinite(viewer.focal_pixels)) {
            const Point from = anchor_for(&viewer - viewers.data(), {x, z});
            wishes.add({{from.x, from.z, from.x, from.z}, viewer.position, viewer.sees, viewer.focal_pixels});
        } else {
            lost = &viewer;
        }
    }
    wishes.end();
    inventory.follow(wishes);

    if (lost == nullptr) viewer_status = {};
    if (lost == nullptr || !viewer_status) return;
    viewer_status = bad_input(
        "viewer ", lost - viewers.data(), " is ignored: it is at (", lost->position.x, ", ", lost->position.y,
        ", ", lost->position.z, ") with focal_pixels ", lost->focal_pixels,
        ", but needs finite numbers above 0 for that, and a place within ", max_index, " samples of 0");
    log(world.state().host, LogLevel::error, viewer_status.error().message);
}

bool Streamer::State::deliver(float morph_step) {
    const std::size_t before = ledger.changes().size();
    inventory.collect();
    for (Item& item : inventory.active()) {
        const bool vanishes = item.is_vanishing();
        const bool unwanted = item.added() && item.wish == nullptr && item.role == Item::Role::none;
        if (!(vanishes || unwanted) || !ledger.may_drop()) continue;
        ledger.drop(item);
        if (vanishes) inventory.improve(item);
    }
    spawn();
    const bool moved = tree.advance(morph_step);
    replace_edited();
    refresh_regions();
    hot.report_progress();
    inventory.trim();
    return moved || ledger.changes().size() != before;
}

void Streamer::State::spawn() {
    // A branch that no viewer wants must still be added, since its children merge into it on their way out.
    const auto urgency = [](const Item* item) { return item->wish != nullptr ? item->wish->urgency() : 0; };
    queue.clear();
    for (Item& item : inventory.active()) {
        if (item.content && !item.added() && (item.wish != nullptr || item.role == Item::Role::branch))
            queue.push_back(&item);
    }
    const auto end = queue.begin() + std::min<std::ptrdiff_t>(std::ssize(queue), ledger.spawns_left());
    std::partial_sort(queue.begin(), end, queue.end(),
                      [&](const Item* a, const Item* b) { return urgency(a) < urgency(b); });
    for (Item* item : std::span{queue.data(), static_cast<std::size_t>(end - queue.begin())}) {
        if (auto* tracker = std::get_if<RegionTracker>(item->content.get()))
            tracker->update(item->wish->viewers, reaches.quality);
        ledger.add(*item);
        if (item->key.kind != Kind::mesh) ledger.set_shown(*item, true);
    }
}

void Streamer::State::replace_edited() {
    for (const Kind kind : {Kind::collider, Kind::objects, Kind::detail}) {
        for (Item& item : inventory.active()) {
            if (!item.better || item.key.kind != kind || !item.added() || item.wish == nullptr) continue;
            if (item.is_vanishing() || !ledger.may_replace(item)) continue;
            inventory.improve(item);
            if (auto* tracker = std::get_if<RegionTracker>(item.content.get())) {
                tracker->update(item.wish->viewers, reaches.quality);
                tracker->mark_all_changed();
            }
            ledger.replace(item);
        }
    }
}

void Streamer::State::refresh_regions() {
    queue.clear();
    for (Item& item : inventory.active()) {
        if (item.key.kind != Kind::objects || !item.added() || item.wish == nullptr || ledger.has_sent(item))
            continue;
        if (std::get<RegionTracker>(*item.content).stale(item.wish->viewers, reaches.quality))
            queue.push_back(&item);
    }
    // Each takes its turn, and near ones, where a late change would be seen, take theirs more often.
    const auto neglect = [this](const Item* item) {
        return static_cast<double>(inventory.update_number() - item->checked_in) /
               (item->wish->distance + reaches.chunk_width);
    };
    // A look that finds no change costs the game nothing, but it costs this frame.
    const auto end = queue.begin() + std::min<std::ptrdiff_t>(std::ssize(queue), ledger.rebuilds_left());
    std::partial_sort(queue.begin(), end, queue.end(),
                      [&](const Item* a, const Item* b) { return neglect(a) > neglect(b); });
    for (Item* item : std::span{queue.data(), static_cast<std::size_t>(end - queue.begin())}) {
        item->checked_in = inventory.update_number();
        if (std::get<RegionTracker>(*item->content).update(item->wish->viewers, reaches.quality))
            ledger.replace(*item);
    }
}

std::span<const Change> Streamer::State::wait(std::span<const Viewer> viewers, bool for_all) {
    if (!profile_status) return {};
    const StandardFloatMode float_mode;
    begin({INT32_MAX, INT32_MAX, INT32_MAX});
    const auto stands = [this](const Viewer& viewer) {
        const bool wants_ground = profile.colliders || (profile.meshes && viewer.sees);
        return !wants_ground || !in_reach(viewer.position.x, viewer.position.z) ||
               ready(viewer.position.x, viewer.position.z);
    };
    while (true) {
        want(viewers);
        const bool working = inventory.is_working();
        const bool changed = deliver(1);
        if (!working && !changed) break;  // All is done that can be.
        if (!for_all && std::all_of(viewers.begin(), viewers.end(), stands)) break;
        inventory.scheduler().wake_workers();
        if (!changed && inventory.is_working()) inventory.scheduler().help();
    }
    return ledger.changes();
}

Streamer::Streamer(const World& world, const Profile& profile)
    : state_(std::make_unique<State>(world, profile)) {
    state_->profile_status = state_->adopt(profile);
    if (!state_->profile_status)
        log(world.state().host, LogLevel::error, state_->profile_status.error().message);
}

Streamer::~Streamer() = default;
Streamer::Streamer(Streamer&&) noexcept = default;
Streamer& Streamer::operator=(Streamer&&) noexcept = default;

std::span<const Change> Streamer::update(const Viewers& viewers) {
    State& state = *state_;
    if (!state.profile_status) return {};
    const StandardFloatMode float_mode;
    state.begin(state.profile.budgets);
    state.want(viewers.list());
    Scheduler& scheduler = state.inventory.scheduler();
    if (!scheduler.wake_workers()) scheduler.work_for(state.profile.budgets.slice_ms);
    state.deliver(1.0F / static_cast<float>(std::max(state.profile.morph_frames, 1)));
    return state.ledger.changes();
}

std::span<const Change> Streamer::wait_for_ground(const Viewers& viewers) {
    return state_->wait(viewers.list(), false);
}

std::span<const Change> Streamer::wait_for_all(const Viewers& viewers) {
    return state_->wait(viewers.list(), true);
}

bool Streamer::ready(double x, double z) const {
    const StandardFloatMode float_mode;
    return state_->ready(x, z);
}

std::optional<ResidentHeight> Streamer::height(double x, double z) const {
    const StandardFloatMode float_mode;
    if (!state_->in_reach(x, z)) return std::nullopt;
    return resident_height(state_->inventory, state_->world.info(), {x, z});
}

std::span<const Mesh* const> Streamer::shown() const {
    return state_->tree.shown();
}

float Streamer::morph(const Mesh& mesh) const {
    const Item* item = state_->inventory.find(key_of(mesh.tile));
    return item != nullptr ? item->morph : 0;
}

Result<HotRegion> Streamer::keep_hot(const Rect& rect) {
    const StandardFloatMode float_mode;
    ESKER_TRY(state_->profile_status);
    Result<std::shared_ptr<const double>> progress = state_->hot.add(state_->world, rect);
    ESKER_TRY(progress);
    return HotRegion{std::move(*progress)};
}

Status Streamer::prewarm(const PoolSizes& sizes) {
    ESKER_TRY(state_->profile_status);
    return state_->inventory.pools().prewarm(sizes, state_->profile, state_->world.info());
}

const Profile& Streamer::profile() const {
    return state_->profile;
}

Status Streamer::set_profile(const Profile& profile) {
    if (!state_->profile_status) {
        Streamer fresh{state_->world, profile};
        ESKER_TRY(fresh.status());
        *this = std::move(fresh);
        return {};
    }
    if (profile.mesh != state_->profile.mesh || profile.collider_step != state_->profile.collider_step)
        return bad_input("a streamer's mesh options and collider_step cannot change; make a new streamer");
    return state_->adopt(profile);
}

Status Streamer::status() const {
    ESKER_TRY(state_->profile_status);
    ESKER_TRY(state_->viewer_status);
    return state_->inventory.status();
}

StreamStats Streamer::stats() const {
    return state_->inventory.stats();
}

}  // namespace esker
