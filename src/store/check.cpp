// Verifying a whole save. Each page is read by itself, so that a writer is never kept waiting for long.
#include "base/errors.hpp"
#include "store/saved_recipe.hpp"
#include "store/saved_world.hpp"

namespace esker {
namespace {

class SaveCheck {
public:
    explicit SaveCheck(Store& store) : store_(store) {}

    Result<SaveReport> run(const Progress& progress) {
        if (Result<std::vector<std::string>> faults = store_.faults(); sound(faults)) {
            for (const std::string& fault : *faults)
                report_.problems.push_back("the database is damaged: " + fault);
        }
        ESKER_TRY(check_recipe(progress_part(progress, 0, 0.3)));
        ESKER_TRY(check_pages(progress_part(progress, 0.3, 1)));
        ESKER_TRY(report(progress, 1));
        return report_;
    }

private:
    template <class Outcome>
    bool sound(const Outcome& outcome) {
        if (!outcome) report_.problems.push_back(outcome.error().message);
        return outcome.ok();
    }

    Status check_recipe(const Progress& progress) {
        const Result<RecipeRow> recipe = store_.recipe();
        if (!sound(recipe)) return {};
        report_.grids = recipe->grids.size();
        const double share = 1 / static_cast<double>(std::max<std::size_t>(recipe->grids.size(), 1));
        std::vector<Grid> grids;
        double done = 0;
        for (const GridRow& row : recipe->grids) {
            const Result<Grid> grid = read_grid(store_, row, {}, progress_part(progress, done, done + share));
            if (!grid && grid.error().kind == Error::Kind::cancelled) return grid.error();
            if (sound(grid)) grids.push_back(*grid);
            done += share;
        }
        if (grids.size() != recipe->grids.size()) return {};
        // Nothing is generated, so any recipe may have the budget that it asks for.
        const Result<World> world = unedited_world(*recipe, grids, "recipe", {.memory_bytes = SIZE_MAX / 16});
        if (sound(world)) info_ = world->info();
        return {};
    }

    Status check_pages(const Progress& progress) {
        const Result<Listing> listing = store_.listing();
        if (!sound(listing)) return {};
        report_.revision = listing->state.revision;
        if (sound(check_keys(*listing))) sound(check_hashes(*listing));
        if (!info_ && !listing->pages.empty())
            report_.problems.emplace_back("the pages cannot be verified without the recipe and its grids");
        double done = 0;
        for (const PageSummary& page : listing->pages) {
            ESKER_TRY(report(progress, done++ / static_cast<double>(listing->pages.size())));
            ++(page.key.level == 0 ? report_.pages : report_.coarse_pages);
            if (page.key.level == 0) report_.edits_hash += page.hash;
            if (info_) sound(check_page(page, *info_));
        }
        return {};
    }

    /// Whether a writer has saved since the pages were listed.
    bool overtaken() {
        if (!overtaken_) {
            const Result<Listing> now = store_.listing();
            overtaken_ = now && now->state.revision > report_.revision;
        }
        return overtaken_;
    }

    Status check_page(const PageSummary& listed, const WorldInfo& info) {
        const Result<std::optional<PageRow>> row = store_.page(listed.key);
        if (!row) return at_place(page_name(listed.key), row.error());
        if (!*row) return overtaken() ? Status{} : bad_input(page_name(listed.key), " is missing");
        report_.page_bytes += (*row)->contents.size();
        const Result<PagePointer> page = page_of(**row, PageRules::of(info), info.recipe_hash);
        ESKER_TRY(page);
        report_.object_changes += (*page)->objects.count();
        const PageSummary& found = (*row)->summary;
        const bool as_listed = found.hash == listed.hash && found.revision == listed.revision;
        if ((as_listed && found.revision <= report_.revision) || overtaken()) return {};
        return bad_input(page_name(listed.key), " does not belong to the last save");
    }

    Store& store_;
    SaveReport report_{.format = save_format};
    std::optional<WorldInfo> info_;
    bool overtaken_ = false;
};

}  // namespace

Result<SaveReport> check_store(Store& store, const Progress& progress) {
    return SaveCheck{store}.run(progress);
}

}  // namespace esker
