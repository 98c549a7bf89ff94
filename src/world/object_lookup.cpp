// Finding the objects in a circle or a box, from digests that are cached among the tiles.
#include "base/float_mode.hpp"
#include "world/edits/edited_objects.hpp"
#include "world/object_digest.hpp"
#include "world/object_request.hpp"

namespace esker {
namespace {

/// The digests of a world. Their squares are a power of two metres wide, so that finding one rounds nothing.
class DigestSquares {
public:
    /// Squares that are missing are made together, this many a side, which spreads the cost of their margins.
    static constexpr std::int64_t group_side = 4;
    using Group = std::array<std::shared_ptr<const ObjectDigest>, group_side * group_side>;

    /// A square has up to about four objects for each cell of its grid, and little enough ground to make
    /// quickly.
    explicit DigestSquares(World::State& world) : world_(world) {
        const double widest =
            lesser(std::sqrt(1024 / world.generator->scatter.density()), 128 * world.info.spacing);
        int exponent = 0;
        std::frexp(widest, &exponent);
        side_ = std::ldexp(0.5, exponent);
    }

    Area under(const Rect& rect) const {
        const auto index = [this](double metres) {
            return static_cast<std::int64_t>(std::floor(metres / side_));
        };
        return area_between(index(rect.x0), index(rect.z0), index(rect.x1), index(rect.z1));
    }

    Rect rect_of(const Area& squares) const {
        return extent_of({squares.x, squares.z, squares.columns + 1, squares.rows + 1}, side_);
    }

    /// Those of one group's squares, along x and then along z.
    Status fetch(const Area& squares, Group& digests) const {
        TileCache& cache = world_.generator->planner.cache();
        std::optional<Area> missing;
        for (int i = 0; i < squares.count(); ++i) {
            const Area square = nth(squares, i);
            digests[i] = std::static_pointer_cast<const ObjectDigest>(cache.find(key_of(square)));
            if (!digests[i]) missing = enclosing(missing.value_or(square), square);
        }
        if (!missing) return {};
        const Result<std::vector<Object>> objects = ObjectRequest{world_}.run(rect_of(*missing));
        ESKER_TRY(objects);
        for (int i = 0; i < squares.count(); ++i) {
            if (digests[i]) continue;
            constexpr std::size_t bookkeeping_bytes = 256;
            const Area square = nth(squares, i);
            digests[i] = std::make_shared<const ObjectDigest>(rect_of(square), *objects);
            cache.keep(key_of(square), digests[i], digests[i]->bytes() + bookkeeping_bytes);
        }
        return {};
    }

private:
    static Area nth(const Area& squares, std::int64_t i) {
        return {squares.x + i % squares.columns, squares.z + i / squares.columns, 1, 1};
    }
    static DigestKey key_of(const Area& square) { return {DigestKey::objects, square.x, square.z}; }

    World::State& world_;
    double side_ = 1;
};

/// Adds the generated objects in a box that `wanted(position)` accepts.
template <class Wanted>
Status look_up_in_digests(World::State& world, const Box& box, const Wanted& wanted,
                          std::vector<Object>& found) {
    const Rect rect{box.low.x, box.low.z, box.high.x, box.high.z};
    ESKER_TRY(ObjectRequest::check(world, rect));
    const Scatter& scatter = world.generator->scatter;
    // The margin gives a size to a box that has none.
    const Rect possible = scatter.possible_part(with_margin(rect, 1e-3 * world.info.spacing));
    if (size_of(possible) <= 0) return {};
    const DigestSquares squares{world};
    const Area all = squares.under(common_part(possible, rect));
    // A long thin box holds few objects, but it would take all the squares along it.
    if (all.count() > 4) ESKER_TRY(ObjectRequest::check(world, scatter.possible_part(squares.rect_of(all))));
    constexpr std::int64_t side = DigestSquares::group_side;
    for (std::int64_t z = all.z; z < all.end_z(); z += side) {
        for (std::int64_t x = all.x; x < all.end_x(); x += side) {
            DigestSquares::Group digests;
            if (Status fetched = squares.fetch(overlap(all, {x, z, side, side}), digests); !fetched) {
                found.clear();
                return fetched;
            }
            for (const auto& digest : digests) {
                if (!digest) break;
                digest->for_each_around(box, [&](const Object& object) {
                    if (wanted(object.position)) found.push_back(object);
                });
            }
        }
    }
    return {};
}

template <class Wanted>
Status look_up(World::State& world, const Box& box, const Wanted& wanted, std::vector<Object>& found) {
    const Snapshot snapshot = world.journal->snapshot();
    if (snapshot.empty()) return look_up_in_digests(world, box, wanted, found);
    // Edits move objects up and down, so their heights are judged last.
    const Rect rect{box.low.x, box.low.z, box.high.x, box.high.z};
    Status status = look_up_generated(world, rect, found);
    if (status) status = amend_objects(world, snapshot, rect, found);
    std::erase_if(found, [&](const Object& object) { return !status || !wanted(object.position); });
    return status;
}

}  // namespace

Status look_up_generated(World::State& world, const Rect& rect, std::vector<Object>& found) {
    const Box box{{rect.x0, -limits::infinity, rect.z0}, {rect.x1, limits::infinity, rect.z1}};
    return look_up_in_digests(
        world, box,
        [&](const Position& at) {
            return touches(rect, {at.x, at.z, at.x, at.z});
        },
        found);
}

Status World::objects_near(const Point& centre, double radius, std::vector<Object>& found) const {
    const StandardFloatMode float_mode;
    found.clear();
    if (!(radius >= 0) || std::isinf(radius))
        return bad_input("the radius is ", radius, ", but must be finite and 0 or more");
    // Rounding must not leave out of the box what the circle accepts.
    const double reach = radius * (1 + 1e-12);
    const Box box{{centre.x - reach, -limits::infinity, centre.z - reach},
                  {centre.x + reach, limits::infinity, centre.z + reach}};
    const auto is_near = [&](const Position& at) {
        const Point away{at.x - centre.x, at.z - centre.z};
        return away.x * away.x + away.z * away.z <= radius * radius;
    };
    return look_up(*state_, box, is_near, found);
}

Status World::objects_in(const Box& box, std::vector<Object>& found) const {
    const StandardFloatMode float_mode;
    found.clear();
    if (!(box.low.y <= box.high.y)) {
        return bad_input("the box runs from y = ", box.low.y, " to ", box.high.y,
                         ", but these must be numbers, the lower first");
    }
    const auto is_inside = [&box](const Position& at) {
        return at.x >= box.low.x && at.x <= box.high.x && at.z >= box.low.z && at.z <= box.high.z &&
               at.y >= box.low.y && at.y <= box.high.y;
    };
    return look_up(*state_, box, is_inside, found);
}

Result<std::vector<Object>> World::objects_near(const Point& centre, double radius) const {
    std::vector<Object> found;
    ESKER_TRY(objects_near(centre, radius, found));
    return found;
}

Result<std::vector<Object>> World::objects_in(const Box& box) const {
    std::vector<Object> found;
    ESKER_TRY(objects_in(box, found));
    return found;
}

}  // namespace esker
