// Rays in metres, one at a time and in batches.
#include "base/float_mode.hpp"
#include "base/parallel.hpp"
#include "world/places.hpp"
#include "world/rays/trace.hpp"

namespace esker {
namespace {

/// In metres. Ten times the reach of the widest spacing.
constexpr double farthest_ray_end = 1e15;
/// Along x or z. Nothing is known of ground until it is generated, so a miss costs as much as it is long.
constexpr std::int64_t most_ray_cells = 65536;

constexpr double Position::*position_axes[] = {&Position::x, &Position::y, &Position::z};

bool is_ray_end(const Position& end) {
    return std::abs(end.x) <= farthest_ray_end && std::abs(end.y) <= farthest_ray_end &&
           std::abs(end.z) <= farthest_ray_end;
}

Position along(const Ray& ray, double share) {
    const auto& [from, to] = ray;
    return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
            from.z + (to.z - from.z) * share};
}

/// All the ground, with room to spare on every side.
Box box_of_ground(const WorldInfo& info) {
    const Rect rect = extent_of(grown(samples_of_world(info), 1), info.spacing);
    constexpr double height = max_height + 100.0;
    return {{rect.x0, -height, rect.z0}, {rect.x1, height, rect.z1}};
}

/// An end that lies inside the box stays exactly as it is.
std::optional<Ray> clipped(Ray ray, const Box& box) {
    for (const auto axis : position_axes) {
        const double low = box.low.*axis;
        const double high = box.high.*axis;
        const double from = ray.from.*axis;
        const double to = ray.to.*axis;
        if (from >= low && to >= low && from <= high && to <= high) continue;
        if (greater(from, to) < low || lesser(from, to) > high) return std::nullopt;
        // Measured from the nearer end, which is the more precise.
        const auto cut = [&, whole = ray](double face) {
            Position end = std::abs(face - from) <= std::abs(face - to)
                               ? along(whole, (face - from) / (to - from))
                               : along({whole.to, whole.from}, (face - to) / (from - to));
            end.*axis = face;
            return end;
        };
        if (from < low || from > high) ray.from = cut(clamped(from, low, high));
        if (to < low || to > high) ray.to = cut(clamped(to, low, high));
    }
    return ray;
}

Hit hit_of(const Contact& contact, const Track& track, const Ray& part, const Position& start,
           double spacing) {
    Position position = contact.share == 1 ? part.to : along(part, contact.share);
    const double x = position.x - start.x;
    const double y = position.y - start.y;
    const double z = position.z - start.z;
    position.y = contact.height + 0.0;
    const double rise_x = track.along_z ? contact.rise_minor : contact.rise_major;
    const double rise_z = track.along_z ? contact.rise_major : contact.rise_minor;
    return {position, normal_from(static_cast<float>(rise_x / spacing), static_cast<float>(rise_z / spacing)),
            std::sqrt(x * x + y * y + z * z)};
}

/// Answers are written in place: copying one that was just put together stalls the processor.
Status cast_ray(const World::State& world, const Ray& ray, PageFinder& pages, std::optional<Hit>& hit) {
    hit.reset();
    const WorldInfo& info = world.info;
    for (const Position* end : {&ray.from, &ray.to}) {
        if (is_ray_end(*end)) continue;
        return bad_input("the ray has an end at (", end->x, ", ", end->y, ", ", end->z,
                         "), but each coordinate must be a number within ", farthest_ray_end, " m of 0");
    }
    const std::optional<Ray> part = clipped(ray, box_of_ground(info));
    if (!part) return {};
    const auto in_cells = [&](const Position& at) {
        return Position{at.x / info.spacing, at.y, at.z / info.spacing};
    };
    const Track track{in_cells(part->from), in_cells(part->to)};
    const double last = lesser(most_ray_cells * track.major.pace, 1.0);
    std::optional<Contact> contact;
    ESKER_TRY(trace(track, last, pages, world.generator->simd, contact));
    if (contact) hit = hit_of(*contact, track, *part, ray.from, info.spacing);
    if (contact || last == 1) return {};
    return bad_input("the ray met no ground in ", most_ray_cells, " cells (", most_ray_cells * info.spacing,
                     " m), which is as far as one is followed; cast a shorter ray");
}

/// A ray that crossed an edit may have met part of it, so it is cast again. Edits without pause must not hold
/// it up for ever, and then it is right for each page that it passes.
Status cast_between_edits(const World::State& world, const Ray& ray, PageFinder& pages,
                          std::optional<Hit>& hit) {
    const std::atomic<std::uint64_t>& sequence = world.journal->sequence;
    for (int tries = 0;; ++tries) {
        std::uint64_t before = sequence;
        for (; before % 2 != 0; before = sequence) std::this_thread::yield();
        Status status = cast_ray(world, ray, pages, hit);
        if (sequence == before || tries == 8) return status;
    }
}

/// A ray of a batch, and the page that it starts over.
struct Turn {
    std::uint64_t page;
    std::size_t index;
};

/// Rays that start close together go together, so that a small cache serves them too.
std::vector<Turn> by_first_page(const WorldInfo& info, std::span<const Ray> rays) {
    const auto page = [side = RayPage::cells * info.spacing](double metres) {
        constexpr double middle = 1 << 30;
        return static_cast<std::uint64_t>(clamped(metres / side + middle, 0.0, 2 * middle));  // 0 for NaN.
    };
    std::vector<Turn> turns(rays.size());
    for (std::size_t i = 0; i < rays.size(); ++i)
        turns[i] = {page(rays[i].from.z) << 32 | page(rays[i].from.x), i};
    // Ties may fall either way, as each answer depends on its own ray alone.
    std::sort(turns.begin(), turns.end(), [](const Turn& a, const Turn& b) { return a.page < b.page; });
    return turns;
}

}  // namespace

std::optional<Hit> World::raycast(const Position& from, const Position& to) const {
    const StandardFloatMode float_mode;
    std::optional<Hit> hit;
    // The finder is gone before the log is called, which may use the world.
    const Status status = [&] {
        PageFinder pages{*this};
        return cast_between_edits(*state_, {from, to}, pages, hit);
    }();
    if (!status) log(state_->host, LogLevel::error, status.error().message);
    return hit;
}

Status World::raycast(std::span<const Ray> rays, std::span<std::optional<Hit>> answers) const {
    const StandardFloatMode float_mode;
    if (answers.size() != rays.size())
        return bad_input("there are ", rays.size(), " rays, but room for ", answers.size(), " answers");
    const std::vector<Turn> turns = by_first_page(info(), rays);

    // A ray that fails does not stop the others.
    std::mutex mutex;
    std::size_t first_failed = rays.size();
    Status failure;
    constexpr std::size_t rays_in_task = 64;
    const auto task = [&](std::size_t number) {
        PageFinder pages{*this};
        const std::size_t first = number * rays_in_task;
        const std::size_t count = lesser(rays_in_task, turns.size() - first);
        std::array<Ray, rays_in_task> own;  // Fetched together, as they lie scattered.
        for (std::size_t turn = 0; turn < count; ++turn) own[turn] = rays[turns[first + turn].index];
        for (std::size_t turn = 0; turn < count; ++turn) {
            const std::size_t i = turns[first + turn].index;
            const Status status = cast_between_edits(*state_, own[turn], pages, answers[i]);
            if (status) continue;
            const std::lock_guard lock{mutex};
            if (i < first_failed) failure = at_place(concat("ray ", i), status.error());
            first_failed = lesser(i, first_failed);
        }
        return Status{};
    };
    ESKER_TRY(parallel_for(state_->host.jobs, (turns.size() + rays_in_task - 1) / rays_in_task, task));
    return failure;
}

}  // namespace esker
