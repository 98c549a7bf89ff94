#include "store/saved_world.hpp"

#include <thread>

#include "base/float_mode.hpp"
#include "store/saved_recipe.hpp"
#include "world/state.hpp"

namespace esker {

std::uint64_t SavedPages::hash_of(const PageKey& key) const {
    const std::lock_guard lock{mutex_};
    const auto found = hashes_.find({key.level, key.x, key.z});
    return found == hashes_.end() ? 0 : found->second;
}

void SavedPages::count_in(StateRow& state, const PageSummary& page) const {
    if (const std::uint64_t old = hash_of(page.key); old != 0) remove_page(state, page.key, old);
    if (page.hash != 0) add_page(state, page.key, page.hash);
}

void SavedPages::note(std::span<const PageSummary> pages, std::uint64_t revision) {
    revision_ = revision;
    for (const PageSummary& page : pages) {
        const std::lock_guard lock{mutex_};
        if (page.hash == 0) {
            hashes_.erase({page.key.level, page.key.x, page.key.z});
        } else {
            hashes_[{page.key.level, page.key.x, page.key.z}] = page.hash;
        }
    }
}

Result<PagePointer> SavedPages::read(const PageKey& key) const {
    const Result<std::optional<PageRow>> row = store_->page(key);
    if (!row) return at_place(page_name(key), row.error());
    if (!*row) {
        return io_error(page_name(key),
                        " is gone: a later save removed it, or the file is damaged; open it again");
    }
    Result<PagePointer> page = page_of(**row, rules_, recipe_hash_);
    if (!page || (*row)->summary.hash == hash_of(key)) return page;
    if ((*row)->summary.revision > revision_)
        return io_error(page_name(key), " was changed by a later save; open it again");
    return bad_input(page_name(key), " is damaged: the list of pages gives it another hash");
}

Result<PagePointer> SavedPages::load(const PageKey& key) {
    Result<PagePointer> page = read(key);
    if (!page) return at_place(store_->name(), page.error());
    return page;
}

SavedWorld::SavedWorld(std::shared_ptr<Store> store, World world)
    : store_(std::move(store)),
      world_(std::move(world)),
      pages_(std::make_shared<SavedPages>(store_, world_.info())) {}

Result<std::unique_ptr<SavedWorld>> SavedWorld::create(const std::shared_ptr<Store>& store,
                                                       const World& world, bool backup,
                                                       std::span<const ReceiptRow> receipts) {
    auto saved = std::make_unique<SavedWorld>(store, world);
    saved->backup_ = backup;
    const auto extras = [&](Transaction& transaction) { return transaction.put_receipts(receipts); };
    if (const Status status = saved->write(world.state().journal->snapshot(), extras, true); !status)
        return at_place(store->name(), status.error());
    saved->release_pages();
    return saved;
}

Result<std::unique_ptr<SavedWorld>> SavedWorld::open(const std::shared_ptr<Store>& store, const Host& host) {
    const auto attempt = [&]() -> Result<std::unique_ptr<SavedWorld>> {
        const Result<RecipeRow> recipe = store->recipe();
        ESKER_TRY(recipe);
        std::vector<Grid> grids;
        for (const GridRow& row : recipe->grids) {
            const Result<Grid> grid = read_grid(*store, row, host);
            ESKER_TRY(grid);
            grids.push_back(*grid);
        }
        const Result<World> world = unedited_world(*recipe, grids, store->name(), host);
        ESKER_TRY(world);
        auto saved = std::make_unique<SavedWorld>(store, *world);
        ESKER_TRY(saved->read_listing());
        return saved;
    };
    Result<std::unique_ptr<SavedWorld>> saved = attempt();
    if (!saved && !saved.error().message.starts_with(store->name()))
        return at_place(store->name(), saved.error());
    return saved;
}

Status SavedWorld::read_listing() {
    Result<Listing> listing = store_->listing();
    ESKER_TRY(listing);
    // A lost page would pass for unedited ground, and nothing says where it was.
    const Status keys = check_keys(*listing);
    if (!keys && store_->writable())
        return bad_input(keys.error().message, "; open it read-only, and save what is left to a new file");
    if (const Status sound = keys ? check_hashes(*listing) : keys; !sound)
        log(world_.state().host, LogLevel::error, store_->name(), ": ", sound.error().message);

    state_ = listing->state;
    std::erase_if(listing->pages, [](const PageSummary& page) { return !in_reach(page.key); });
    if (!keys) state_.revision = clamped<std::uint64_t>(state_.revision, 1, INT64_MAX);
    // A damaged page must look neither empty nor unsaved: then it fails when read, and is never rewritten.
    for (PageSummary& page : listing->pages) {
        if (page.hash == 0) page.hash = 1;
        page.revision = std::min(std::max<std::uint64_t>(page.revision, 1), state_.revision);
    }
    released_revision_ = saved_revision_ = state_.revision;
    pages_->note(listing->pages, state_.revision);
    world_.state().journal->open(pages_, listing->pages, state_.revision);
    return {};
}

Status SavedWorld::save() {
    const std::lock_guard lock{mutex_};
    return save_edits();
}

Status SavedWorld::save_edits() {
    Status status;
    if (!store_->writable()) {
        status = io_error("it was opened read-only");
    } else if (has_unsaved_edits()) {
        status =
            in_round_ ? io_error("an authority is writing it") : write(world_.state().journal->snapshot());
    }
    if (!status) return at_place(store_->name() + ": not saved", status.error());
    release_pages();
    return {};
}

void SavedWorld::release_pages() {
    if (backup_) unreleased_.reset();
    if (!unreleased_ || unreleased_->revision > world_.revision()) return;
    // A listener may be waiting to save while its edit holds the lock, so after a while this is left to the
    // next save.
    Journal& journal = *world_.state().journal;
    std::unique_lock editing{journal.editing, std::defer_lock};
    for (int waits = 0; !editing.try_lock(); ++waits) {
        if (waits == 50) return;
        std::this_thread::sleep_for(std::chrono::microseconds{200});
    }
    journal.release(*unreleased_, released_revision_, pages_, world_.state().generator->planner.cache());
    released_revision_ = unreleased_->revision;
    unreleased_.reset();
}

Status SavedWorld::write(const Snapshot& snapshot, const Extras& extras, bool first) {
    const StandardFloatMode float_mode;
    TileCache& cache = world_.state().generator->planner.cache();
    std::vector<Snapshot::Slot> slots;
    snapshot.for_each_since(state_.revision, [&](const Snapshot::Slot& slot) { slots.push_back(slot); });

    StateRow state = state_;
    for (const Snapshot::Slot& slot : slots) pages_->count_in(state, slot->summary);
    state.revision = snapshot.revision;
    state.checksum = checksum_of(state);

    const auto changes = [&](Transaction& transaction) -> Status {
        const Result<std::optional<StateRow>> found = transaction.state();
        ESKER_TRY(found);
        if (first) {
            ESKER_TRY(write_recipe(world_, transaction));
        } else if (!*found || ((*found)->checksum != state_.checksum &&
                               std::count(attempted_.begin(), attempted_.end(), (*found)->checksum) == 0)) {
            return io_error("another writer has changed it; ",
                            store_->sharing() != nullptr ? "save to a file, or edit it through a server"
                                                         : "save to another file");
        }
        // First, so that a database has work while the pages are compressed.
        if (extras) ESKER_TRY(extras(transaction));
        for (const Snapshot::Slot& slot : slots) {
            if (slot->summary.hash == 0) {
                ESKER_TRY(transaction.erase_page(slot->summary.key, slot->summary.revision));
                continue;
            }
            const Result<PagePointer> page = slot->page(cache);
            ESKER_TRY(page);
            ESKER_TRY(transaction.put_page(row_of(**page, slot->summary, world_.info().recipe_hash)));
        }
        // A round's failed commit is settled by the next round. A save's is written again, with more.
        if (in_round_) {
            doubtful_ = Attempt{state, snapshot};
        } else {
            attempted_.push_back(state.checksum);
        }
        return transaction.put_state(state);
    };
    ESKER_TRY(store_->write(changes));
    note_written(snapshot, state);
    return {};
}

void SavedWorld::note_written(const Snapshot& snapshot, const StateRow& state) {
    std::vector<PageSummary> changed;
    snapshot.for_each_since(state_.revision,
                            [&](const Snapshot::Slot& slot) { changed.push_back(slot->summary); });
    pages_->note(changed, state.revision);
    unreleased_ = snapshot;
    state_ = state;
    saved_revision_ = state.revision;
    attempted_.clear();
    doubtful_.reset();
}

}  // namespace esker
