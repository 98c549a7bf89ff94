// The keeper of a save, which knows when a round is worth it.
#include <utility>

#include "base/errors.hpp"
#include "store/saved_world.hpp"

namespace esker {
namespace {

class SaveKeeper final : public Keeper, public std::enable_shared_from_this<SaveKeeper> {
public:
    explicit SaveKeeper(std::shared_ptr<SavedWorld> saved)
        : saved_(std::move(saved)), known_(saved_->world().revision()) {
        if (Sharing* sharing = saved_->store().sharing())
            listener_ = sharing->listen([this](std::optional<std::uint64_t> revision) { hear(revision); });
    }

    Result<std::unique_ptr<Round>> begin(bool write) override {
        const bool was_unsure = unsure_.exchange(false);
        Result<News> news = saved_->begin_round(write);
        if (!news) {
            if (was_unsure) unsure_ = true;
            return news.error();
        }
        known_ = news->migrated ? UINT64_MAX : news->revision;
        return std::unique_ptr<Round>{
            std::make_unique<OpenRound>(shared_from_this(), *std::move(news), write)};
    }

    bool has_news() override { return unsure_ || heard_ > known_; }

    void watch(std::function<void()> wake) override {
        const std::lock_guard lock{waking_};
        wake_ = std::move(wake);
    }

    bool shared() const override { return listener_ != nullptr; }
    bool keeps(const World& world) const override { return &world.state() == &saved_->world().state(); }

private:
    class OpenRound final : public Round {
    public:
        OpenRound(std::shared_ptr<SaveKeeper> keeper, News news, bool write)
            : keeper_(std::move(keeper)), news_(std::move(news)), write_(write) {}
        OpenRound(const OpenRound&) = delete;
        OpenRound& operator=(const OpenRound&) = delete;
        ~OpenRound() override {
            if (keeper_) keeper_->saved_->end_round();
        }

        const News& news() const override { return news_; }

        Result<std::vector<Bytes>> receipts(std::span<const std::string> sessions) override {
            if (!keeper_) return bad_input("the round has ended");
            std::vector<Bytes> found(sessions.size());
            if (sessions.empty()) return found;
            Store& store = keeper_->saved_->store();
            const Result<std::vector<ReceiptRow>> rows = store.receipts(sessions);
            if (!rows) return at_place(store.name(), rows.error());
            std::map<std::string_view, const Bytes*> by_session;
            for (const ReceiptRow& row : *rows) by_session[row.receipt.session] = &row.receipt.contents;
            for (std::size_t i = 0; i < sessions.size(); ++i) {
                if (const auto row = by_session.find(sessions[i]); row != by_session.end())
                    found[i] = *row->second;
            }
            return found;
        }

        Status commit(const Snapshot& next, std::span<const LogEntry> log,
                      std::span<const Receipt> receipts) override {
            if (!keeper_) return bad_input("the round has ended");
            if (!write_) return bad_input("the round may not write");
            // Ahead of the commit, whose own notice is no news.
            const std::uint64_t before = keeper_->known_;
            keeper_->known_ = std::max(before, next.revision);
            Status status = keeper_->saved_->commit_round(next, log, receipts);
            const std::shared_ptr<SaveKeeper> keeper = std::exchange(keeper_, nullptr);
            keeper->saved_->end_round();
            if (!status) {
                keeper->known_ = before;
                keeper->unsure_ = true;
            }
            return status;
        }

    private:
        std::shared_ptr<SaveKeeper> keeper_;  ///< Null once it has ended.
        const News news_;
        const bool write_;
    };

    void hear(std::optional<std::uint64_t> revision) {
        if (revision) {
            heard_ = *revision;
        } else {
            unsure_ = true;
        }
        const std::lock_guard lock{waking_};
        if (wake_ && has_news()) wake_();
    }

    const std::shared_ptr<SavedWorld> saved_;
    std::atomic<std::uint64_t> known_;      ///< The revision that rounds have brought or written.
    std::atomic<std::uint64_t> heard_ = 0;  ///< The one that the store is said to have.
    std::atomic<bool> unsure_ = false;
    std::mutex waking_;
    std::function<void()> wake_;
    std::shared_ptr<void> listener_;  ///< It ends first.
};

}  // namespace

std::shared_ptr<Keeper> keeper_of(std::shared_ptr<SavedWorld> saved) {
    return std::make_shared<SaveKeeper>(std::move(saved));
}

}  // namespace esker
