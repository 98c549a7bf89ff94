#include "generate/scatter/scatter.hpp"

#include <tuple>

#include "generate/scatter/crowding.hpp"

namespace esker {
namespace {

/// One cell of the ground is the least that is worked on at once, so its objects must be few enough to hold.
constexpr double most_in_cell = 65536;
/// A request generates the ground this many cells around it at most.
constexpr double most_reach_cells = 1024;
constexpr double most_objects = 1 << 24;

/// The cells that a rectangle covers, at least one.
Area cells_under(const Rect& rect, double spacing) {
    const Area samples = snap_outward(rect, spacing);
    return {samples.x, samples.z, greater<std::int64_t>(samples.columns - 1, 1),
            greater<std::int64_t>(samples.rows - 1, 1)};
}

/// A block's share of a rectangle. Blocks at the rim take whatever snapping left outside the cells.
Rect part_of(const Rect& whole, const Area& cells, const Area& block, double spacing) {
    const Rect own = extent_of({block.x, block.z, block.columns + 1, block.rows + 1}, spacing);
    return {block.x == cells.x ? whole.x0 : own.x0, block.z == cells.z ? whole.z0 : own.z0,
            block.end_x() == cells.end_x() ? whole.x1 : own.x1,
            block.end_z() == cells.end_z() ? whole.z1 : own.z1};
}

Point point_of(const Object& object) {
    return {object.position.x, object.position.z};
}

}  // namespace

void sort_objects(std::vector<Object>& objects) {
    std::sort(objects.begin(), objects.end(), [](const Object& a, const Object& b) {
        return std::tie(a.position.z, a.position.x, a.id, a.rule) <
               std::tie(b.position.z, b.position.x, b.id, b.rule);
    });
}

Result<Scatter> Scatter::create(const Recipe::Data& recipe, Builder& builder, const Stage* voids,
                                const Painter& weights) {
    Scatter scatter;
    scatter.terrain_ = {builder.layout(), builder.simd(),  builder.heights().stage, voids,
                        &weights,         builder.claims()};
    for (const ScatterSettings& rule : recipe.scatter) {
        if (const Status added = scatter.add_rule(recipe, builder); !added)
            return at_place(concat("scatter ", in_quotes(rule.name)), added.error());
    }
    for (const DetailSettings& detail : recipe.detail) {
        Result<GroundCover> cover = GroundCover::create(detail, builder);
        if (!cover) return at_place(concat("detail ", in_quotes(detail.name)), cover.error());
        scatter.covers_.push_back(std::move(*cover));
    }
    return scatter;
}

Status Scatter::add_rule(const Recipe::Data& recipe, Builder& builder) {
    const ScatterSettings& settings = recipe.scatter[rules_.size()];
    const double cell = terrain_.layout.spacing;
    Pattern pattern{settings, recipe.world.seed};
    if (const double most = 100 * most_in_cell / (cell * cell); pattern.density() > most) {
        return bad_input("a density of ", settings.density, " per 100 m² is too high for a world with ", cell,
                         " m between samples; the highest possible is ", rounded_text(most, 3));
    }
    std::vector<double> spacings;
    for (Rule& earlier : rules_) {
        const double spacing = spacing_between(recipe.scatter[spacings.size()], settings);
        if (spacing > most_reach_cells * cell) {
            return bad_input("it is to keep ", spacing, " m from ", in_quotes(earlier.info.name),
                             ", but rules can keep at most ", most_reach_cells, " samples apart, which is ",
                             most_reach_cells * cell, " m");
        }
        earlier.reach = greater(earlier.reach, spacing);
        spacings.push_back(spacing);
    }
    Result<Habitat> habitat = Habitat::create(settings, recipe.layers, builder);
    ESKER_TRY(habitat);
    const auto kind =
        static_cast<int>(std::find(kinds_.begin(), kinds_.end(), settings.kind) - kinds_.begin());
    if (kind == static_cast<int>(kinds_.size())) kinds_.push_back(settings.kind);
    ScatterRule info{settings.name,
                     kind,
                     pattern.density(),
                     settings.lean,
                     settings.scale,
                     settings.color.value_or(Color{}),
                     settings.size.value_or(0),
                     settings.landmark.value_or(false),
                     recipe.resolve(settings.model),
                     settings.model_height};
    rules_.push_back({std::move(info), std::move(pattern), std::move(*habitat), std::move(spacings)});
    return {};
}

std::vector<ScatterRule> Scatter::rules() const {
    std::vector<ScatterRule> all;
    all.reserve(rules_.size());
    for (const Rule& rule : rules_) all.push_back(rule.info);
    return all;
}

std::vector<std::string> Scatter::warnings() const {
    std::vector<std::string> all;
    for (const Rule& rule : rules_) {
        if (!rule.pattern.warning().empty()) all.push_back(rule.pattern.warning());
    }
    return all;
}

double Scatter::density() const {
    double sum = 0;
    for (const Rule& rule : rules_) sum += rule.info.density / 100;
    return sum;
}

double Scatter::reach() const {
    double widest = 0;
    for (const Rule& rule : rules_) widest = greater(widest, rule.reach);
    return widest;
}

Rect Scatter::possible_part(const Rect& rect) const {
    std::optional<Rect> all;
    for (const Rule& rule : rules_) {
        const Rect own = common_part(rect, rule.habitat.bounds());
        if (rule.info.density > 0 && size_of(own) > 0) all = enclosing(all.value_or(own), own);
    }
    return all.value_or(Rect{});
}

Rect Scatter::rect_for(const Rule& rule, const Rect& rect) const {
    if (rule.info.density == 0 || size_of(rect) <= 0) return {};
    const double margin = rule.reach > 0 ? rule.reach + 1e-3 * terrain_.layout.spacing : 0;
    return common_part(with_margin(rect, margin), rule.habitat.bounds());
}

Status Scatter::check_count(const Rect& rect) const {
    double most = 0;
    for (const Rule& rule : rules_) most += size_of(rect_for(rule, rect)) * rule.info.density / 100;
    if (most <= most_objects) return {};
    return bad_input("the area may hold ", rounded_text(most, 3), " objects, but at most ", most_objects,
                     " can be taken at once; ask for a smaller area");
}

std::vector<Scatter::Task> Scatter::tasks_for(const Rect& rect) const {
    std::vector<Task> tasks;
    for (std::size_t i = 0; i < rules_.size(); ++i) {
        const Rect own = rect_for(rules_[i], rect);
        if (size_of(own) > 0) tasks.push_back({static_cast<int>(i), own});
    }
    return tasks;
}

Needs Scatter::needs_of(const std::vector<Task>& tasks, const Rect& rect) const {
    Needs needs;
    Plot::needs(terrain_, rect, needs);
    for (const Task& task : tasks) rules_[task.rule].habitat.needs(terrain_, rect, needs);
    // Most rules read the same things, and planning takes time for each.
    Needs distinct;
    for (const Need& need : needs) {
        const auto same = [&](const Need& other) {
            return other.stage == need.stage && other.level == need.level && other.area == need.area;
        };
        if (std::none_of(distinct.begin(), distinct.end(), same)) distinct.push_back(need);
    }
    return distinct;
}

std::size_t Scatter::working_bytes(const std::vector<Task>& tasks, const Area& cells) const {
    const Rect rect = extent_of({0, 0, cells.columns + 1, cells.rows + 1}, terrain_.layout.spacing);
    std::size_t most = 0;
    for (const Task& task : tasks) most = greater(most, rules_[task.rule].pattern.working_bytes(rect));
    return most;
}

std::size_t Scatter::cold_bytes(const Area& cells) const {
    std::vector<Task> tasks;
    for (std::size_t i = 0; i < rules_.size(); ++i) {
        if (rules_[i].info.density > 0) tasks.push_back({static_cast<int>(i)});
    }
    std::size_t most = 0;
    for (const GroundCover& cover : covers_) {
        Needs needs;
        cover.needs(terrain_, cells, needs);
        most = greater(most, Planner::cold_bytes(needs) + scratch_bytes(Plot::working_planes, cells, needs));
    }
    if (tasks.empty()) return most;
    const Area samples{cells.x, cells.z, cells.columns + 1, cells.rows + 1};
    const Needs needs = needs_of(tasks, extent_of(samples, terrain_.layout.spacing));
    return greater(most, Planner::cold_bytes(needs) + scratch_bytes(Plot::working_planes, cells, needs) +
                             working_bytes(tasks, cells));
}

Result<Planes> Scatter::landmark_chances(Ground& ground, const Planes& weights) const {
    const Lattice& lattice = ground.work().lattice;
    Plane free{lattice.area, 1};
    for (const Claim& claim : terrain_.claims) {
        if (!claim.keeps_off) continue;
        for_samples_in(claim.bounds, lattice, [&](std::int64_t x, std::int64_t z, const Point& point) {
            if (claim.keeps_off(point)) *free.at(x, z) = 0;
        });
    }
    Planes planes;
    for (const Rule& rule : rules_) {
        if (!rule.info.landmark) continue;
        Result<Plane> chances = rule.habitat.chances(ground, weights, free);
        ESKER_TRY(chances);
        planes.push_back(std::move(*chances));
    }
    return planes;
}

Result<std::vector<Object>> Scatter::propose(const Task& task, Plot& plot) const {
    std::vector<Object> proposals;
    const Rect rect = common_part(task.rect, plot.rect());
    if (size_of(rect) <= 0) return proposals;
    const Rule& rule = rules_[task.rule];
    const Result<std::optional<Habitat::Survey>> survey = rule.habitat.survey(plot);
    ESKER_TRY(survey);
    if (!*survey) return proposals;
    const std::vector<Site> sites = rule.pattern.sites(rect, terrain_.simd);
    proposals.reserve(sites.size());
    for (const Site& site : sites) {
        const Spot spot = plot.spot(site.point);
        const double chance = rule.habitat.chance(plot, **survey, site.point, spot);
        if (chance <= 0 || chance <= rule.pattern.luck(site) || !plot.is_free(site.point, spot)) continue;
        const Direction normal = rule.info.lean > 0 ? plot.normal(spot) : Direction{};
        Object& object = proposals.emplace_back(rule.pattern.object_at(site, plot.height(spot), normal));
        object.kind = rule.info.kind;
        object.rule = task.rule;
    }
    return proposals;
}

Planner::Visit Scatter::start(const Rect& rect, Request& request) const {
    request.rect = rect;
    request.tasks = tasks_for(rect);
    if (request.tasks.empty()) return {};
    Rect whole = request.tasks.front().rect;
    for (const Task& task : request.tasks) whole = enclosing(whole, task.rect);
    const Area cells = cells_under(whole, terrain_.layout.spacing);
    const auto rect_of = [whole, cells, spacing = terrain_.layout.spacing](const Area& part) {
        return part_of(whole, cells, part, spacing);
    };
    const auto needs = [this, &request, rect_of](const Area& part, Needs& all) {
        all = needs_of(request.tasks, rect_of(part));
        if (request.edits != nullptr) Plot::edited_needs(terrain_, rect_of(part), all);
    };
    const auto use = [this, &request, rect_of](const Area& block, const Tiles& tiles) -> Status {
        Plot plot{terrain_, rect_of(block), tiles, request.edits};
        for (Task& task : request.tasks) {
            const Result<std::vector<Object>> some = propose(task, plot);
            ESKER_TRY(some);
            const std::lock_guard lock{request.mutex};
            task.proposals.insert(task.proposals.end(), some->begin(), some->end());
        }
        return {};
    };
    const auto bytes = [this, &request](const Area& block) { return working_bytes(request.tasks, block); };
    return {cells, needs, use, Plot::working_planes, bytes};
}

std::vector<Object> Scatter::settle(Request& request) const {
    std::vector<Task>& tasks = request.tasks;
    std::size_t proposed = 0;
    for (const Task& task : tasks) proposed += task.proposals.size();
    std::vector<Object> kept;
    kept.reserve(proposed);
    std::vector<std::pair<int, Crowd>> earlier;
    for (Task& task : tasks) {
        const Rule& rule = rules_[task.rule];
        const std::vector<Object> proposals = std::move(task.proposals);
        for (const Object& object : proposals) {
            const auto crowds_out = [&](const std::pair<int, Crowd>& other) {
                const double spacing = rule.spacings[other.first];
                return spacing > 0 && other.second.has_one_within(spacing, object.position);
            };
            if (holds(request.rect, point_of(object)) &&
                std::none_of(earlier.begin(), earlier.end(), crowds_out))
                kept.push_back(object);
        }
        if (rule.reach == 0 || proposals.empty()) continue;
        const double depth = greater(2 * rule.reach, std::sqrt(100 / rule.info.density));
        earlier.emplace_back(task.rule, Crowd{proposals, depth});
    }
    sort_objects(kept);
    return kept;
}

}  // namespace esker
