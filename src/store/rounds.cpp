// A saved world's part in a keeper's rounds.
#include <chrono>

#include "base/errors.hpp"
#include "base/float_mode.hpp"
#include "store/saved_world.hpp"
#include "world/state.hpp"

namespace esker {
namespace {

constexpr std::int64_t seconds_to_keep_receipts = std::int64_t{7} * 24 * 3600;
constexpr std::uint64_t revisions_to_keep_logged = 4096;
constexpr unsigned commits_between_prunings = 256;

}  // namespace

Result<News> SavedWorld::begin_round(bool write) {
    const std::lock_guard lock{mutex_};
    if (in_round_) return bad_input(store_->name(), ": a round is open already");
    if (write && !store_->writable()) return io_error(store_->name(), ": it was opened read-only");
    if (migrated_) {
        in_round_ = true;
        return News{.migrated = true};
    }
    if (has_unsaved_edits()) ESKER_TRY(save_edits());  // Those from before there was an authority.
    if (world_.revision() > released_revision_) {
        unreleased_ = world_.state().journal->snapshot();
        release_pages();
    }
    Sharing* sharing = store_->sharing();
    Result<News> news = sharing != nullptr ? news_of_others(*sharing, write) : news_of_attempts();
    if (sharing != nullptr && (!news || news->migrated)) sharing->let_go();
    if (!news) return at_place(store_->name(), news.error());
    migrated_ = news->migrated;
    in_round_ = true;
    return news;
}

Result<News> SavedWorld::news_of_others(Sharing& sharing, bool write) {
    const StandardFloatMode float_mode;
    Result<StoreNews> found = sharing.hold(world_.revision(), write);
    ESKER_TRY(found);
    StateRow expected = state_;
    std::vector<PageSummary> changed;
    for (const PageRow& row : found->pages) pages_->count_in(expected, changed.emplace_back(row.summary));
    expected.revision = std::max(expected.revision, found->state.revision);
    // A history that does not continue ours, as after a backup was restored, is another world too.
    if (found->replaced || checksum_of(expected) != found->state.checksum) return News{.migrated = true};

    News news{.revision = found->state.revision, .log = std::move(found->log)};
    const PageRules rules = PageRules::of(world_.info());
    for (const PageRow& row : found->pages) {
        if (row.summary.hash == 0) {
            if (!in_reach(row.summary.key)) return bad_input(page_name(row.summary.key), " is out of reach");
            const auto emptied = std::make_shared<Page>();
            emptied->key = row.summary.key;
            emptied->revision = row.summary.revision;
            news.pages.push_back(emptied);
            continue;
        }
        const Result<PagePointer> page = page_of(row, rules, world_.info().recipe_hash);
        ESKER_TRY(page);
        news.pages.push_back(*page);
    }
    pages_->note(changed, news.revision);
    state_ = found->state;
    saved_revision_ = news.revision;
    doubtful_.reset();
    return news;
}

Result<News> SavedWorld::news_of_attempts() {
    if (doubtful_) {
        const Attempt attempt = *doubtful_;
        bool went_through = false;
        // It may be in the file and still not be durable, which another write makes it.
        const auto confirm = [&](Transaction& transaction) -> Status {
            const Result<std::optional<StateRow>> found = transaction.state();
            ESKER_TRY(found);
            went_through = *found && (*found)->checksum == attempt.state.checksum;
            return went_through ? transaction.put_state(attempt.state) : Status{};
        };
        ESKER_TRY(store_->write(confirm));
        if (went_through) note_written(attempt.snapshot, attempt.state);
        doubtful_.reset();
    }
    News news{.revision = state_.revision};
    if (!unreleased_) return news;
    std::vector<Snapshot::Slot> slots;
    unreleased_->for_each_since(world_.revision(),
                                [&](const Snapshot::Slot& slot) { slots.push_back(slot); });
    for (const Snapshot::Slot& slot : slots) {
        const Result<PagePointer> page = slot->page(world_.state().generator->planner.cache());
        ESKER_TRY(page);
        news.pages.push_back(*page);
    }
    return news;
}

Status SavedWorld::commit_round(const Snapshot& next, std::span<const LogEntry> log,
                                std::span<const Receipt> receipts) {
    const std::lock_guard lock{mutex_};
    if (migrated_) return io_error(store_->name(), ": not saved: it was migrated or replaced; open it again");
    if (next.revision < state_.revision)
        return bad_input(store_->name(), ": not saved: the edits were made without the round's news");
    if (next.revision == state_.revision && receipts.empty()) return {};

    const auto since_1970 = std::chrono::system_clock::now().time_since_epoch();
    const std::int64_t now = std::chrono::duration_cast<std::chrono::seconds>(since_1970).count();
    std::map<std::string_view, const Receipt*> latest;
    for (const Receipt& receipt : receipts) latest[receipt.session] = &receipt;
    std::vector<ReceiptRow> rows;
    rows.reserve(latest.size());
    for (const auto& [session, receipt] : latest) rows.push_back({*receipt, now});

    const Status status = write(next, [&](Transaction& transaction) -> Status {
        if (commits_++ % commits_between_prunings == 0) {
            ESKER_TRY(transaction.prune(now - seconds_to_keep_receipts,
                                        next.revision - std::min(next.revision, revisions_to_keep_logged)));
        }
        ESKER_TRY(transaction.put_receipts(rows));
        return transaction.put_log(log);
    });
    if (!status) return at_place(store_->name() + ": not saved", status.error());
    return {};
}

void SavedWorld::end_round() {
    const std::lock_guard lock{mutex_};
    if (Sharing* sharing = store_->sharing()) sharing->let_go();
    in_round_ = false;
}

}  // namespace esker
