// Groups of objects that a script strews over the terrain.
#include <algorithm>
#include <limits>

#include "base/maths.hpp"
#include "lua/call.hpp"
#include "sampling/sites.hpp"

namespace esker::scripting {
namespace {

/// The most points that one group tries.
constexpr double most_tries = 1 << 21;
/// Metres. An object that is added within 0.1 m of another replaces it, so a group keeps this clear.
constexpr double elbow_room = 0.125;

struct Disc {
    Point centre;
    double radius = 0;

    bool covers(const Point& point) const {
        const Point way{point.x - centre.x, point.z - centre.z};
        return way.x * way.x + way.z * way.z <= radius * radius;
    }
};

/// Where a group may stand.
struct Ground {
    Rect rect;
    std::optional<Disc> within;
    std::vector<Disc> clear;
    std::optional<int> layer;
    double min_weight = 0;
    double max_slope = 0;
    Range heights;

    bool covers(const Point& point) const {
        return (!within || within->covers(point)) &&
               std::none_of(clear.begin(), clear.end(), [&](const Disc& disc) { return disc.covers(point); });
    }

    /// The share of the full density, which falls to 0 toward the edge of the layer.
    double share(const std::optional<Surface>& surface) const {
        if (!surface || surface->slope > max_slope || surface->depth > 0) return 0;
        if (surface->height < heights.low || surface->height > heights.high) return 0;
        if (!layer) return 1;
        const double spare = surface->weights[*layer] - min_weight;
        const double edge = lesser(0.25, 1 - min_weight);
        return spare >= edge - 1e-6 ? 1 : spare <= 0 ? 0 : spare / edge;
    }
};

Ground ground_of(Call& call, const Value& options) {
    const WorldInfo& info = call.world().info();
    Ground ground{.rect = info.bounds ? extent_of(*info.bounds, info.spacing)
                                      : Rect{-farthest, -farthest, farthest, farthest},
                  .min_weight = options["minWeight"].number(0, 1, 0.5),
                  .max_slope = options["maxSlope"].number(0, 90, 30),
                  .heights = {options["minHeight"].number(-HUGE_VAL, HUGE_VAL, -HUGE_VAL),
                              options["maxHeight"].number(-HUGE_VAL, HUGE_VAL, HUGE_VAL)}};
    if (ground.heights.low > ground.heights.high) refuse("minHeight is above maxHeight");
    if (options["layer"]) ground.layer = call.layer(options["layer"]);
    Rect& rect = ground.rect;
    if (options["radius"]) {
        const Point middle{(rect.x0 + rect.x1) / 2, (rect.z0 + rect.z1) / 2};
        const Disc disc{options["pos"] ? options["pos"].point() : middle, call.radius(options["radius"])};
        granted(call.world().area_of({disc.centre.x, disc.centre.z, disc.centre.x, disc.centre.z}));
        ground.within = disc;
        rect = {greater(rect.x0, disc.centre.x - disc.radius), greater(rect.z0, disc.centre.z - disc.radius),
                lesser(rect.x1, disc.centre.x + disc.radius), lesser(rect.z1, disc.centre.z + disc.radius)};
    } else if (!info.bounds || options["pos"]) {
        refuse(info.bounds ? "pos" : "an endless world", " needs a radius to scatter within");
    }
    if (const Value list = options["clear"]) {
        list.each(1024, [&](const Value& item) {
            const Value disc = item.with_keys({"pos", "radius"});
            ground.clear.push_back({disc.field("pos", 1).point(), call.radius(disc.field("radius", 2))});
        });
    }
    return ground;
}

Range scale_of(const Value& scale) {
    if (!scale) return {0.8, 1.2};
    if (!scale.is(LUA_TTABLE)) return {scale.number(1e-3, 1e3), scale.number(1e-3, 1e3)};
    const double least = scale.field("min", 1).number(1e-3, 1e3);
    return {least, scale.field("max", 2).number(least, 1e3)};
}

enum class Draw { keep = 1, yaw, scale };

struct Candidate {
    Point point;
    std::uint64_t luck = 0;
    std::uint64_t order = 0;  ///< Along a Z-order curve, on which neighbours lie close together.

    /// From 0 up to 1.
    double draw(Draw purpose) const {
        return static_cast<double>(mix_bits(luck + static_cast<std::uint64_t>(purpose)) >> 11) * 0x1p-53;
    }
};

std::uint64_t z_order(std::int64_t column, std::int64_t row) {
    std::uint64_t order = 0;
    for (int bit = 0; bit < 32; ++bit) {
        order |= static_cast<std::uint64_t>((column >> bit & 1) | (row >> bit & 1) << 1) << 2 * bit;
    }
    return order;
}

std::vector<Candidate> candidates_on(const World& world, const Ground& ground, const JitteredGrid& grid) {
    const Rect& rect = ground.rect;
    const Area cells = cells_over(rect, grid.pitch);
    const double block = 128 * grid.pitch;  // Bounds the memory of the surfaces.
    const Area blocks = cells_over(rect, block);
    const auto edge = [block](std::int64_t index) { return static_cast<double>(index) * block; };
    std::vector<Candidate> found;
    for (std::int64_t i = 0; i < blocks.count(); ++i) {
        const std::int64_t x = blocks.x + i % blocks.columns;
        const std::int64_t z = blocks.z + i / blocks.columns;
        const Rect part{greater(rect.x0, edge(x)), greater(rect.z0, edge(z)), lesser(rect.x1, edge(x + 1)),
                        lesser(rect.z1, edge(z + 1))};
        if (part.x0 >= part.x1 || part.z0 >= part.z1) continue;
        std::vector<Site> sites = grid.sites(part);
        std::erase_if(sites, [&](const Site& site) { return !ground.covers(site.point); });
        std::vector<Point> points(sites.size());
        std::transform(sites.begin(), sites.end(), points.begin(),
                       [](const Site& site) { return site.point; });
        std::vector<std::optional<Surface>> surfaces(sites.size());
        granted(world.surface(points, surfaces));
        for (std::size_t j = 0; j < sites.size(); ++j) {
            const Site& site = sites[j];
            const Candidate candidate{site.point, hash_of_cell(grid.seed, site.column, site.row),
                                      z_order(site.column - cells.x, site.row - cells.z)};
            if (candidate.draw(Draw::keep) < ground.share(surfaces[j])) found.push_back(candidate);
        }
    }
    std::sort(found.begin(), found.end(),
              [](const Candidate& a, const Candidate& b) { return a.order < b.order; });
    return found;
}

/// At most `most`, at equal steps along the curve, so that every part of the ground keeps its share.
std::vector<Candidate> choose(Call& call, const Ground& ground, double density, std::uint64_t seed,
                              std::int64_t most) {
    const Point size{ground.rect.x1 - ground.rect.x0, ground.rect.z1 - ground.rect.z0};
    if (density == 0 || size.x <= 0 || size.z <= 0) return {};
    const double pitch = lesser(std::sqrt(100 / density), farthest);
    const double least_pitch =
        greater(std::sqrt(size.x * size.z / most_tries), (size.x + size.z) / most_tries);
    const JitteredGrid grid{.pitch = greater(pitch, least_pitch), .jitter = 0.8, .seed = mix_bits(seed)};
    call.charge_area(size.x, size.z);
    call.charge(8 * size.x * size.z / (grid.pitch * grid.pitch));
    std::vector<Candidate> found = candidates_on(call.world(), ground, grid);
    const std::int64_t count = std::ssize(found);
    if (pitch < least_pitch && count < most)
        refuse("that density has too many points to try on this much ground; lower it, or give a radius");
    if (count <= most) return found;
    std::vector<Candidate> kept;
    for (std::int64_t i = 0; i < most; ++i) kept.push_back(found[(2 * i + 1) * count / (2 * most)]);
    return kept;
}

/// Finds each of a group's objects a place where it replaces no other.
class Placer {
public:
    Placer(const World& world, const Ground& ground) : world_(world), ground_(ground) {}

    std::optional<Position> place_near(const Point& wanted) {
        constexpr Point steps[] = {{0, 0}, {1, 0},  {0, 1},   {-1, 0}, {0, -1},
                                   {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
        for (const Point& step : steps) {
            const Point point{wanted.x + 2 * elbow_room * step.x, wanted.z + 2 * elbow_room * step.z};
            const std::optional<Surface> surface = world_.surface(point.x, point.z);
            if (surface && ground_.covers(point) && ground_.share(surface) > 0 && claim(point))
                return Position{point.x, surface->height, point.z};
        }
        return std::nullopt;
    }

private:
    bool claim(const Point& point) {
        const auto cell = [](double metres) {
            return static_cast<std::int64_t>(std::floor(metres / elbow_room));
        };
        for (int i = 0; i < 9; ++i) {
            if (taken_.contains({cell(point.x) + i % 3 - 1, cell(point.z) + i / 3 - 1})) return false;
        }
        granted(world_.objects_near(point, elbow_room, near_));
        return near_.empty() && taken_.emplace(cell(point.x), cell(point.z)).second;
    }

    const World& world_;
    const Ground& ground_;
    std::set<std::pair<std::int64_t, std::int64_t>> taken_;
    std::vector<Object> near_;
};

const Census& census_of(Terrain& terrain) {
    granted(terrain.census.update(terrain.world));
    return terrain.census;
}

std::uint32_t next_group(Terrain& terrain) {
    const auto& groups = census_of(terrain).groups();
    const std::uint32_t last = greater(terrain.last_group, groups.empty() ? 0 : groups.rbegin()->first);
    if (last == std::numeric_limits<std::uint32_t>::max()) refuse("no group number is left");
    return last + 1;
}

int scatter(Call& call) {
    const Value options =
        call.argument(1, "options")
            .with_keys({"model", "density", "layer", "minWeight", "maxSlope", "minHeight", "maxHeight",
                        "scale", "align", "pos", "radius", "clear", "solid", "seed", "max"});
    Terrain& terrain = call.own_terrain();
    AddObject object{.asset = asset_of_model(call, options["model"]),
                     .trunk = trunk_of(options["solid"]),
                     .lean = static_cast<float>(options["align"].share()),
                     .group = next_group(terrain)};
    const Ground ground = ground_of(call, options);
    const Range scale = scale_of(options["scale"]);
    const double density = options["density"].number(0, 1e6, 1);
    using Wholes = std::numeric_limits<std::int64_t>;
    const auto seed =
        static_cast<std::uint64_t>(options["seed"].whole(Wholes::min(), Wholes::max(), object.group));
    const std::vector<Candidate> chosen =
        choose(call, ground, density, seed, options["max"].whole(0, Wholes::max(), 5000));
    check_room(call, std::ssize(chosen));
    call.charge(256 * static_cast<double>(chosen.size()));

    Placer placer{terrain.world, ground};
    std::vector<Edit> edits;
    for (const Candidate& candidate : chosen) {
        const std::optional<Position> position = placer.place_near(candidate.point);
        if (!position) continue;
        object.position = *position;
        object.rotation = turned_by(360 * candidate.draw(Draw::yaw));
        object.scale = static_cast<float>(scale.low + (scale.high - scale.low) * candidate.draw(Draw::scale));
        edits.emplace_back(object);
    }
    if (edits.empty()) {
        terrain.barren_groups.insert(object.group);
    } else {
        granted(terrain.world.apply(edits, {.author = call.script.name}));
    }
    terrain.last_group = object.group;
    return call.results(object.group, edits.size());
}

int unscatter(Call& call) {
    const auto group = static_cast<std::uint32_t>(
        call.argument(1, "group").whole(1, std::numeric_limits<std::uint32_t>::max()));
    Terrain& terrain = call.own_terrain();
    const bool barren = terrain.barren_groups.erase(group) > 0;
    const double spacing = terrain.world.info().spacing;
    std::vector<Edit> edits;
    for (const Rect& page : census_of(terrain).places_of(group, spacing)) {
        const BrushBox box{{page.x1 - page.x0 + spacing, page.z1 - page.z0 + spacing}};
        edits.emplace_back(RemoveObjects{
            .centre = {(page.x0 + page.x1) / 2, (page.z0 + page.z1) / 2}, .group = group, .box = box});
    }
    if (edits.empty() && !barren) refuse("there is no group ", group);
    if (!edits.empty()) granted(terrain.world.apply(edits, {.author = call.script.name}));
    terrain.last_group = greater(terrain.last_group, group);  // An undo may bring it back.
    return call.results(true);
}

int scattered(Call& call) {
    if (!call.state.terrain) return call.results(0);
    const Census& census = census_of(call.terrain());
    return call.results(census.total() - census.count(0));
}

}  // namespace

void check_room(Call& call, std::int64_t more) {
    const std::int64_t present = census_of(call.terrain()).total();
    if (more > 0 && present + more > call.state.game.most_objects) {
        refuse("the game allows ", call.state.game.most_objects, " placed objects; there are ", present,
               ", and this would add ", more);
    }
}

Functions scatter_functions() {
    static constexpr Function all[] = {
        {"scatter", scatter}, {"unscatter", unscatter}, {"scattered", scattered}};
    return all;
}

}  // namespace esker::scripting
