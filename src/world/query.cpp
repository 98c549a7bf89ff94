// Questions about points, one at a time and in batches.
#include "base/area.hpp"
#include "base/float_mode.hpp"
#include "base/parallel.hpp"
#include "world/vicinity.hpp"

namespace esker {
namespace {

template <class Answer>
struct Question {
    unsigned content;
    Answer (Vicinity::*answer)(const Point&) const;
};

constexpr Question<float> height_question{Vicinity::with_heights, &Vicinity::height};
constexpr Question<float> depth_question{Vicinity::with_heights, &Vicinity::depth};
constexpr Question<Direction> normal_question{Vicinity::with_gradients, &Vicinity::normal};
constexpr Question<float> slope_question{Vicinity::with_gradients, &Vicinity::slope};
constexpr Question<Weights> weights_question{Vicinity::with_weights, &Vicinity::weights};
constexpr Question<Surface> surface_question{
    Vicinity::with_gradients | Vicinity::with_weights | Vicinity::with_biomes, &Vicinity::surface};

template <class Answer>
std::optional<Answer> ask(const World::State& world, const Question<Answer>& question, const Point& point) {
    const StandardFloatMode float_mode;
    if (!within_bounds(world.info, point)) return std::nullopt;
    const Snapshot snapshot = world.journal->snapshot();
    Vicinity vicinity{world, snapshot};
    if (const Status fetched = vicinity.fetch({point.x, point.z, point.x, point.z}, question.content);
        !fetched) {
        log(world.host, LogLevel::error, fetched.error().message);
        return std::nullopt;
    }
    if (!vicinity.has_ground(point)) return std::nullopt;
    return (vicinity.*question.answer)(point);
}

/// A point of a batch, and the square that it lies in.
struct Member {
    std::uint64_t square;
    std::size_t index;
};

/// The points within bounds, sorted so that each square's come together: however they were ordered, and
/// however small the cache, a place is generated once.
std::vector<Member> by_square(const WorldInfo& info, std::span<const Point> points) {
    const double side = 64 * lesser(info.spacing, info.paint_spacing);
    const auto along = [side](double metres) {
        return static_cast<std::uint64_t>(locate(metres / side).cell + (1 << 30));
    };
    std::vector<Member> members;
    members.reserve(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (within_bounds(info, points[i]))
            members.push_back({along(points[i].z) << 32 | along(points[i].x), i});
    }
    // Ties may fall either way, as each answer depends on its own point alone.
    std::sort(members.begin(), members.end(),
              [](const Member& a, const Member& b) { return a.square < b.square; });
    return members;
}

/// Calls `answer(vicinity, index)` for each point that has ground.
Status for_each_on_ground(const World::State& world, std::span<const Point> points, unsigned content,
                          const std::function<void(const Vicinity&, std::size_t)>& answer) {
    const StandardFloatMode float_mode;
    const std::vector<Member> members = by_square(world.info, points);
    std::vector<std::span<const Member>> groups;
    for (std::size_t first = 0, end = 1; first < members.size(); ++end) {
        if (end < members.size() && members[end].square == members[first].square) continue;
        groups.emplace_back(&members[first], end - first);
        first = end;
    }
    const Snapshot snapshot = world.journal->snapshot();
    return parallel_for(world.host.jobs, groups.size(), [&](std::size_t group) -> Status {
        Rect around{limits::infinity, limits::infinity, -limits::infinity, -limits::infinity};
        for (const Member& member : groups[group]) around = stretched_to(around, points[member.index]);
        Vicinity vicinity{world, snapshot};
        ESKER_TRY(vicinity.fetch(around, content));
        for (const Member& member : groups[group]) {
            if (vicinity.has_ground(points[member.index])) answer(vicinity, member.index);
        }
        return {};
    });
}

template <class Answer>
Status clear(std::span<std::optional<Answer>> answers, std::size_t points) {
    if (answers.size() != points)
        return bad_input("there are ", points, " points, but room for ", answers.size(), " answers");
    std::fill(answers.begin(), answers.end(), std::nullopt);
    return {};
}

template <class Answer>
Status ask(const World::State& world, const Question<Answer>& question, std::span<const Point> points,
           std::span<std::optional<Answer>> answers) {
    ESKER_TRY(clear(answers, points.size()));
    return for_each_on_ground(world, points, question.content, [&](const Vicinity& vicinity, std::size_t i) {
        answers[i] = (vicinity.*question.answer)(points[i]);
    });
}

}  // namespace

std::optional<float> World::height(double x, double z) const {
    return ask(*state_, height_question, {x, z});
}

std::optional<Direction> World::normal(double x, double z) const {
    return ask(*state_, normal_question, {x, z});
}

std::optional<float> World::slope(double x, double z) const {
    return ask(*state_, slope_question, {x, z});
}

std::optional<Weights> World::weights(double x, double z) const {
    return ask(*state_, weights_question, {x, z});
}

std::optional<Surface> World::surface(double x, double z) const {
    return ask(*state_, surface_question, {x, z});
}

std::optional<float> World::depth(double x, double z) const {
    return ask(*state_, depth_question, {x, z});
}

std::optional<Position> World::ground(const Position& position) const {
    const std::optional<float> y = height(position.x, position.z);
    if (!y) return std::nullopt;
    return Position{position.x, *y, position.z};
}

Position World::lift(const Position& position, double clearance, std::span<const Box> allowed) const {
    const auto holds = [&at = position](const Box& box) {
        return at.x >= box.low.x && at.x <= box.high.x && at.y >= box.low.y && at.y <= box.high.y &&
               at.z >= box.low.z && at.z <= box.high.z;
    };
    if (std::any_of(allowed.begin(), allowed.end(), holds)) return position;
    const std::optional<float> y = height(position.x, position.z);
    if (!y || !(position.y < *y)) return position;
    return {position.x, *y + (std::isfinite(clearance) ? clearance : 0), position.z};
}

Status World::height(std::span<const Point> points, std::span<std::optional<float>> answers) const {
    return ask(*state_, height_question, points, answers);
}

Status World::normal(std::span<const Point> points, std::span<std::optional<Direction>> answers) const {
    return ask(*state_, normal_question, points, answers);
}

Status World::slope(std::span<const Point> points, std::span<std::optional<float>> answers) const {
    return ask(*state_, slope_question, points, answers);
}

Status World::weights(std::span<const Point> points, std::span<std::optional<Weights>> answers) const {
    return ask(*state_, weights_question, points, answers);
}

Status World::surface(std::span<const Point> points, std::span<std::optional<Surface>> answers) const {
    return ask(*state_, surface_question, points, answers);
}

Status World::depth(std::span<const Point> points, std::span<std::optional<float>> answers) const {
    return ask(*state_, depth_question, points, answers);
}

Status World::ground(std::span<const Position> positions, std::span<std::optional<Position>> answers) const {
    ESKER_TRY(clear(answers, positions.size()));
    std::vector<Point> points;
    points.reserve(positions.size());
    for (const Position& position : positions) points.push_back({position.x, position.z});
    return for_each_on_ground(*state_, points, Vicinity::with_heights,
                              [&](const Vicinity& vicinity, std::size_t i) {
                                  answers[i] = Position{points[i].x, vicinity.height(points[i]), points[i].z};
                              });
}

}  // namespace esker
