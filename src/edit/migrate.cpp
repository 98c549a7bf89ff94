#include "esker/migrate.hpp"

#include <set>

#include "base/errors.hpp"
#include "base/float_mode.hpp"
#include "base/maths.hpp"
#include "edit/migrate_ground.hpp"

namespace esker {
namespace {

Status check_same_spacing(std::string_view key, double before, double after) {
    if (before == after) return {};
    return bad_input("world.", key, " is ", after, " m, but the edits were made at ", before,
                     " m and cannot move to another spacing");
}

/// The pages that are not empty, by level, then z, then x.
std::vector<PageKey> edited_pages(const Snapshot& snapshot) {
    std::vector<PageKey> keys;
    for (int level = 0; level <= max_level; ++level) {
        snapshot.for_each_in(level,
                             tiles_under(coarser_around(grown({0, 0, 1, 1}, max_index), level), page_side),
                             [&](const PageSlot& slot) { keys.push_back(slot.summary.key); });
    }
    std::sort(keys.begin(), keys.end());
    return keys;
}

/// Refuses a page of level 0 with anything that the new bounds cut off.
Status check_still_inside(const Page& page, const WorldInfo& before, const WorldInfo& after) {
    if (!after.bounds || (before.bounds && covers(*after.bounds, *before.bounds))) return {};
    const Rect inside = with_margin(extent_of(*after.bounds, after.spacing), after.spacing * 1e-6);
    Status status;
    const auto check = [&](const char* what, double x, double z) {
        if (!status || touches(inside, {x, z, x, z})) return;
        status = bad_input("the new bounds leave out the ", what, " at (", x, ", ", z,
                           "); widen them, or take that edit back first");
    };
    const auto check_all = [&](const char* what, const auto& sparse, const Area& area, double spacing) {
        for (const std::uint32_t place : sparse.places) {
            const std::int64_t x = area.x + place % area.columns;
            const std::int64_t z = area.z + place / area.columns;
            check(what, static_cast<double>(x) * spacing, static_cast<double>(z) * spacing);
        }
    };
    if (page.heights) check_all("sculpting", *page.heights, page.key.area(), after.spacing);
    if (page.holes) check_all("hole", *page.holes, page.key.area(), after.spacing);
    for (std::size_t i = 0; page.paint && i < page.paint->size(); ++i) {
        check_all("paint", (*page.paint)[i].shares,
                  paint_area_of(page.key, after.spacing / after.paint_spacing), after.paint_spacing);
    }
    page.objects.for_each_in(page.key, page.key.area(), [&](const ObjectChange& change) {
        if (change.kind == ObjectChange::Kind::added) check("object", change.position.x, change.position.z);
        if (change.kind == ObjectChange::Kind::felled)
            check("felled object", change.position.x, change.position.z);
    });
    return status;
}

/// Gives a page's paint the new places of its layers.
Status renumber_paint(Page& page, const WorldInfo& before, const WorldInfo& after) {
    if (!page.paint) return {};
    std::vector<HandPaint> paint = *page.paint;
    for (HandPaint& coat : paint) {
        const std::string& name = before.layers[coat.layer].name;
        const auto found = std::find_if(after.layers.begin(), after.layers.end(),
                                        [&](const Layer& layer) { return layer.name == name; });
        if (found == after.layers.end()) {
            return bad_input("there is no layer ", in_quotes(name),
                             ", which has been painted by hand; add it, or erase that paint first");
        }
        coat.layer = static_cast<int>(found - after.layers.begin());
    }
    std::sort(paint.begin(), paint.end(),
              [](const HandPaint& a, const HandPaint& b) { return a.layer < b.layer; });
    page.paint = std::make_shared<const std::vector<HandPaint>>(std::move(paint));
    return {};
}

/// What a rebake generated goes with its rule, its seed or its ground, as any generated object does.
void drop_lapsed_objects(Page& page, const WorldInfo& info, bool reseeded) {
    const Rect inside = extent_of(info.bounds.value_or(grown({0, 0, 1, 1}, max_index)), info.spacing);
    const PageObjects all = page.objects;
    all.for_each_in(page.key, page.key.area(), [&](const ObjectChange& change) {
        if (change.kind == ObjectChange::Kind::added || change.kind == ObjectChange::Kind::felled) return;
        const bool ruled = change.kind == ObjectChange::Kind::cleared ||
                           std::any_of(info.scatter.begin(), info.scatter.end(),
                                       [&](const ScatterRule& rule) { return rule.name == change.asset; });
        const Position& at = change.position;
        if (reseeded || !ruled || !touches(inside, {at.x, at.z, at.x, at.z}))
            page.objects.erase(change, info.spacing);
    });
}

/// Copies all but the heights, and gives the areas that have some.
Result<std::vector<Area>> copy_handwork(const GroundMove& move, Draft& draft, const Progress& progress) {
    const WorldInfo& before = move.old.info;
    const WorldInfo& after = draft.info();
    const std::vector<PageKey> keys = edited_pages(move.edits);
    std::vector<Area> sculpted;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        ESKER_TRY(report(progress, static_cast<double>(i) / static_cast<double>(keys.size())));
        const Result<PagePointer> old = move.edits.find(keys[i])->page(move.old.generator->planner.cache());
        ESKER_TRY(old);
        Page page = **old;
        if (page.key.level == 0) {
            ESKER_TRY(check_still_inside(page, before, after));
            if (page.heights)
                sculpted.push_back(overlap(page.key.area(), after.bounds.value_or(page.key.area())));
            drop_lapsed_objects(page, after, before.seed != after.seed);
        }
        ESKER_TRY(renumber_paint(page, before, after));
        page.heights = nullptr;
        if (!page.empty()) ESKER_TRY(draft.store(std::move(page)));
    }
    return sculpted;
}

/// The new recipe within the old one's bounds, if those grow. With another seed there is no ground to keep.
std::optional<Recipe> at_old_size(const World& old, const World& world) {
    const std::optional<Area>& before = old.info().bounds;
    const std::optional<Area>& after = world.info().bounds;
    if (!before || old.info().seed != world.info().seed) return std::nullopt;
    if (after && (covers(*before, *after) || overlap(*before, *after).empty())) return std::nullopt;
    auto data = std::make_shared<Recipe::Data>(world.recipe().data());
    const WorldSettings& settings = old.recipe().data().world;
    data->world.size = settings.size;
    data->world.origin = settings.origin;
    data->world.outline = settings.outline;
    return Recipe{data};
}

bool measures_digging(const Recipe::Data& recipe) {
    for (const LayerSettings& layer : recipe.layers) {
        for (const RuleSettings& rule : layer.all_rules()) {
            if (rule.mask.band(Quantity::dug_depth).range) return true;
        }
    }
    return recipe.world.bedrock_depth.has_value();
}

/// The draft's pages at the revision after the old one, with the author and time that they had.
Result<Snapshot> with_old_credits(const GroundMove& move, const Draft& draft) {
    Snapshot result;
    for (const PageKey& key : edited_pages(draft.snapshot())) {
        const Result<PagePointer> moved = draft.page(key);
        ESKER_TRY(moved);
        Page page = **moved;
        if (const Snapshot::Slot slot = move.edits.find(key); slot && slot->summary.hash != 0) {
            const Result<PagePointer> old = slot->page(move.old.generator->planner.cache());
            ESKER_TRY(old);
            page.author = (*old)->author;
            page.time = (*old)->time;
        }
        result.revision = page.revision = move.edits.revision + 1;
        result.set(std::make_shared<PageSlot>(std::make_shared<const Page>(std::move(page))));
    }
    return result;
}

Status move_edits(const World& old, const World& world, const MigrateOptions& options,
                  const Progress& progress) {
    ESKER_TRY(check_same_spacing("spacing", old.info().spacing, world.info().spacing));
    ESKER_TRY(check_same_spacing("paint_spacing", old.info().paint_spacing, world.info().paint_spacing));
    const Snapshot edits = old.state().journal->snapshot();
    GroundMove move{old.state(), edits, options.pin};
    Draft draft{world.state()};
    const Result<std::vector<Area>> sculpted = copy_handwork(move, draft, progress_part(progress, 0, 0.05));
    ESKER_TRY(sculpted);

    std::unique_ptr<Generator> smaller;
    if (const std::optional<Recipe> recipe = options.keep_ground ? at_old_size(old, world) : std::nullopt) {
        Host quiet = world.state().host;
        quiet.log = {};
        Result<std::unique_ptr<Generator>> made = Generator::create(*recipe, quiet);
        ESKER_TRY(made);
        smaller = *std::move(made);
        const Area& bounds = *old.info().bounds;
        move.kept = {overlap(bounds, world.info().bounds.value_or(bounds)),
                     smaller->hash == old.info().recipe_hash ? move.old.generator.get() : smaller.get()};
        if (measures_digging(world.recipe().data())) {
            log(world.state().host, LogLevel::warning,
                "bedrock_depth and dug_depth count from the new size's ground, so where that differs from "
                "the ground "
                "that is kept, it counts as dug or piled");
        }
        if (const Range& range = smaller->height_range; range != world.info().height_range) {
            log(world.state().host, LogLevel::warning,
                "the height range changes with the size, and so do the layers that go by it; to keep them, "
                "set "
                "world.height_range = [",
                range.low, ", ", range.high, "]");
        }
    }
    ESKER_TRY(move_ground(move, *sculpted, draft, progress_part(progress, 0.05, 1)));
    const Result<Snapshot> result = with_old_credits(move, draft);
    ESKER_TRY(result);
    ESKER_TRY(report(progress, 1));
    world.state().journal->publish(*result);
    return {};
}

/// A save outlives the files that it was made from, so its own grids stand in for those that are gone.
Host with_grids_of(const World& old, const Recipe& recipe, const Host& host) {
    Host supplying = host;
    const auto told = std::make_shared<std::set<std::string>>();
    supplying.load_grid = [&, told](const std::string& path, const ImportSettings& settings) -> Result<Grid> {
        const std::vector<LoadedGrid>& grids = old.state().generator->grids;
        const Grid* kept = grid_among(grids, recipe, path, settings);
        // That name stands for no file, whatever lies under it.
        if (kept != nullptr && (!host.load_grid || path == recipe.data().resolve(own_grid_path)))
            return *kept;
        if (!host.load_grid) return no_way_to_load(path);
        Result<Grid> grid = host.load_grid(path, settings);
        if (grid || !grid.error().missing) return grid;
        if (kept != nullptr) {
            if (told->insert(path).second)
                log(host, LogLevel::note, path, " is not on disk, so the old world's copy is used");
            return *kept;
        }
        const auto has_path = [&](const LoadedGrid& other) {
            return recipe.data().resolve(other.path) == path;
        };
        if (std::none_of(grids.begin(), grids.end(), has_path)) return grid;
        return io_error(grid.error().message, "; the old world's copy was read with other import settings");
    };
    return supplying;
}

}  // namespace

Result<World> migrate(const World& old, const Recipe& recipe, const Host& host, const MigrateOptions& options,
                      const Progress& progress) {
    const StandardFloatMode float_mode;
    Result<World> world = World::create(recipe, with_grids_of(old, recipe, host));
    ESKER_TRY(world);
    const Status moved = move_edits(old, *world, options, progress);
    world->state().host.load_grid = host.load_grid;  // The one above ends with this call.
    if (moved) return world;
    return moved.error().kind == Error::Kind::bad_input ? at_place(recipe.data().path, moved.error())
                                                        : moved.error();
}

}  // namespace esker
