#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <utility>

#include "base/area.hpp"
#include "base/errors.hpp"
#include "base/float_mode.hpp"
#include "physics/debouncer.hpp"
#include "physics/shapes.hpp"

namespace esker {
namespace {

/// Metres around a change in which bodies wake. An engine lets a body rest a little way off a surface.
constexpr double waking_margin = 0.1;

Status check_seconds(std::string_view name, double seconds) {
    if (std::isfinite(seconds) && seconds >= 0) return {};
    return bad_input(name, " is ", seconds, ", but must be a finite number of seconds from 0 up");
}

Status check_origin(const Position& origin, const WorldInfo& info) {
    const double reach = static_cast<double>(max_index) * info.spacing;
    const auto [x, y, z] = origin;
    if (std::abs(x) <= reach && std::abs(y) <= reach && std::abs(z) <= reach) return {};
    return bad_input("the physics origin is (", x, ", ", y, ", ", z, "), but must be within ", reach,
                     " m of 0");
}

Status check_underground(std::span<const Box> boxes) {
    for (const Box& box : boxes) {
        if (box.low.x <= box.high.x && box.low.y <= box.high.y && box.low.z <= box.high.z) continue;
        return bad_input("underground box ", &box - boxes.data(),
                         " needs a low corner that is at or below its high one along x, y and z");
    }
    return {};
}

Profile colliders_alone(double collider_chunks) {
    Profile profile = Profile::server();
    profile.collider_chunks = collider_chunks;
    profile.objects.model_distance = 0;
    profile.budgets.spawns = Budgets{}.spawns;
    profile.memory_bytes = std::size_t{16} << 20;
    return profile;
}

}  // namespace

struct PhysicsGround::State {
    /// A chunk as the engine has it, which may be some edits behind the streamer's.
    struct Chunk {
        ChunkIndex index;
        Position corner;
        const Collider* streamed = nullptr;
        bool due = true;
        bool awaits_replace = false;  ///< `streamed` is older than the last dab here.
        std::shared_ptr<const Heightfield> field = std::make_shared<Heightfield>();
        std::vector<Capsule> capsules;
        std::unique_ptr<PhysicsEngine::Piece> ground;
        std::unique_ptr<PhysicsEngine::Piece> trunks;
    };

    State(const World& terrain, std::unique_ptr<PhysicsEngine> adapter, PhysicsOptions wanted)
        : world(terrain), engine(std::move(adapter)), options(std::move(wanted)) {}

    void hear(const EditedArea& area);
    void collect_dabs();
    void carry_out(std::span<const Change> changes);
    Status follow(std::span<const Area> due);
    Status rebuild(Chunk& chunk, const Collider& collider);
    void disturb(const Chunk& chunk, const Rect& from_corner);
    Status wait(bool for_all);

    Position in_engine(const Position& at) const {
        return {at.x - options.origin.x, at.y - options.origin.y, at.z - options.origin.z};
    }

    World world;
    std::unique_ptr<PhysicsEngine> engine;
    PhysicsOptions options;
    Streamer streamer{world, colliders_alone(options.collider_chunks)};
    Debouncer debouncer{options.quiet_seconds, options.longest_seconds};
    std::vector<Viewer> viewers;
    std::map<std::pair<std::int64_t, std::int64_t>, Chunk> chunks;

    std::mutex dabs_mutex;
    std::vector<Area> dabs;  ///< The chunks of each edit since the last update.
    Subscription listening = world.listen([this](const EditedArea& area, std::uint64_t) { hear(area); });
};

void PhysicsGround::State::hear(const EditedArea& area) {
    // A chunk's first samples are also the last of the chunk before.
    const Area samples = grown(snap_outward(area.rect, world.info().spacing), 1);
    const Area touched = tiles_under(samples, world.info().chunk_cells);
    const std::lock_guard lock{dabs_mutex};
    if (dabs.empty() || dabs.back() != touched) dabs.push_back(touched);
}

void PhysicsGround::State::collect_dabs() {
    const std::lock_guard lock{dabs_mutex};
    for (const Area& dab : dabs) {
        debouncer.add_dab(dab);
        for (auto& [key, chunk] : chunks) chunk.awaits_replace |= dab.contains(chunk.index.x, chunk.index.z);
    }
    dabs.clear();
}

void PhysicsGround::State::carry_out(std::span<const Change> changes) {
    for (const Change& change : changes) {
        if (change.collider == nullptr) continue;
        const ChunkIndex index = change.collider->chunk;
        if (change.action == Change::show)
            chunks[{index.x, index.z}] = {index, change.collider->origin, change.collider};
        const auto found = chunks.find({index.x, index.z});
        if (found == chunks.end()) continue;
        Chunk& chunk = found->second;
        if (change.action == Change::replace) {
            chunk.awaits_replace = false;
            chunk.due |= !debouncer.is_waiting(index);
        }
        if (change.action != Change::hide) continue;
        // Bodies sleep on where the viewers have left, but not where a hole has taken the whole chunk.
        const double width = world.info().chunk_cells * world.info().spacing;
        if (debouncer.is_waiting(index)) disturb(chunk, {0, 0, width, width});
        chunks.erase(found);
    }
}

Status PhysicsGround::State::follow(std::span<const Area> due) {
    Status outcome;
    for (auto& entry : chunks) {
        Chunk& chunk = entry.second;
        const bool is_edited = std::any_of(due.begin(), due.end(), [&](const Area& area) {
            return area.contains(chunk.index.x, chunk.index.z);
        });
        if (!is_edited && !chunk.due) continue;
        Status status;
        if (!chunk.awaits_replace && (chunk.field->side == 0 || streamer.stats().pending == 0)) {
            status = rebuild(chunk, *chunk.streamed);
        } else {
            // The streamer may not have remade it yet, and the promised time has come.
            const Result<Collider> collider = build_collider(world, chunk.index);
            status = collider ? rebuild(chunk, *collider) : collider.error();
        }
        chunk.due = !status;
        if (!status)
            outcome = at_place(concat("the collider of chunk ", chunk.index.x, ", ", chunk.index.z),
                               status.error());
    }
    ESKER_TRY(outcome);
    return streamer.status();
}

Status PhysicsGround::State::rebuild(Chunk& chunk, const Collider& collider) {
    auto field = std::make_shared<const Heightfield>(heightfield_of(collider));
    if (const std::optional<Rect> changed = difference_of(*chunk.field, *field)) {
        Result<std::unique_ptr<PhysicsEngine::Piece>> piece{nullptr};
        if (has_ground(*field)) piece = engine->add_ground(field, in_engine(chunk.corner));
        ESKER_TRY(piece);
        chunk.ground = std::move(*piece);
        chunk.field = std::move(field);
        disturb(chunk, *changed);
    }
    std::vector<Capsule> capsules = capsules_of(collider);
    if (const std::optional<Rect> changed = difference_of(chunk.capsules, capsules)) {
        Result<std::unique_ptr<PhysicsEngine::Piece>> piece{nullptr};
        if (!capsules.empty()) piece = engine->add_trunks(capsules, in_engine(chunk.corner));
        ESKER_TRY(piece);
        chunk.trunks = std::move(*piece);
        chunk.capsules = std::move(capsules);
        disturb(chunk, *changed);
    }
    return {};
}

void PhysicsGround::State::disturb(const Chunk& chunk, const Rect& from_corner) {
    const Position corner = in_engine(chunk.corner);
    const Rect rect = with_margin({corner.x + from_corner.x0, corner.z + from_corner.z0,
                                   corner.x + from_corner.x1, corner.z + from_corner.z1},
                                  waking_margin);
    engine->wake(rect, [&](const Position& centre, double bottom) {
        // The ground elsewhere may not be in memory.
        if (!(centre.x >= rect.x0 && centre.x <= rect.x1 && centre.z >= rect.z0 && centre.z <= rect.z1))
            return 0.0;
        const Position at{centre.x + options.origin.x, centre.y + options.origin.y,
                          centre.z + options.origin.z};
        return world.lift(at, centre.y - bottom, options.underground).y - at.y;
    });
}

Status PhysicsGround::State::wait(bool for_all) {
    collect_dabs();
    carry_out(for_all ? streamer.wait_for_all(viewers) : streamer.wait_for_ground(viewers));
    return follow(debouncer.take_all());
}

Result<PhysicsGround> PhysicsGround::create(const World& world, std::unique_ptr<PhysicsEngine> engine,
                                            const PhysicsOptions& options) {
    const StandardFloatMode float_mode;
    if (!engine) return bad_input("the ground was given no physics engine");
    ESKER_TRY(check_origin(options.origin, world.info()));
    ESKER_TRY(check_seconds("quiet_seconds", options.quiet_seconds));
    ESKER_TRY(check_seconds("longest_seconds", options.longest_seconds));
    ESKER_TRY(check_underground(options.underground));
    auto state = std::make_unique<State>(world, std::move(engine), options);
    ESKER_TRY(state->streamer.status());
    return PhysicsGround{std::move(state)};
}

PhysicsGround::PhysicsGround(std::unique_ptr<State> state) : state_(std::move(state)) {}
PhysicsGround::~PhysicsGround() = default;
PhysicsGround::PhysicsGround(PhysicsGround&&) noexcept = default;
PhysicsGround& PhysicsGround::operator=(PhysicsGround&&) noexcept = default;

Status PhysicsGround::update(const Viewers& viewers, double seconds) {
    const StandardFloatMode float_mode;
    ESKER_TRY(check_seconds("the time step", seconds));
    State& state = *state_;
    state.engine->prepare_step();
    state.viewers.assign(viewers.list().begin(), viewers.list().end());
    state.collect_dabs();
    state.carry_out(state.streamer.update(viewers));
    return state.follow(state.debouncer.advance(seconds));
}

Status PhysicsGround::wait_for_ground(const Viewers& viewers) {
    const StandardFloatMode float_mode;
    state_->viewers.assign(viewers.list().begin(), viewers.list().end());
    return state_->wait(false);
}

Status PhysicsGround::catch_up() {
    const StandardFloatMode float_mode;
    return state_->wait(true);
}

bool PhysicsGround::ready(double x, double z) const {
    if (const std::optional<ChunkCell> cell = state_->world.chunk_at(x, z)) {
        const auto found = state_->chunks.find({cell->chunk.x, cell->chunk.z});
        if (found != state_->chunks.end()) return found->second.field->side > 0;
    }
    return state_->streamer.ready(x, z);
}

const Position& PhysicsGround::origin() const {
    return state_->options.origin;
}

Status PhysicsGround::set_origin(const Position& origin) {
    ESKER_TRY(check_origin(origin, state_->world.info()));
    state_->options.origin = origin;
    for (const auto& [key, chunk] : state_->chunks) {
        if (chunk.ground) chunk.ground->move_to(state_->in_engine(chunk.corner));
        if (chunk.trunks) chunk.trunks->move_to(state_->in_engine(chunk.corner));
    }
    return {};
}

Status PhysicsGround::set_underground(std::span<const Box> boxes) {
    ESKER_TRY(check_underground(boxes));
    state_->options.underground.assign(boxes.begin(), boxes.end());
    return {};
}

}  // namespace esker
