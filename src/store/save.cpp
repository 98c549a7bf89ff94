// The public face of a save.
#include "base/errors.hpp"
#include "store/postgres/postgres_store.hpp"
#include "store/saved_world.hpp"
#include "store/sqlite/sqlite_store.hpp"
#include "world/state.hpp"

namespace esker {

/// Jobs share it, and may outlive the save.
struct Save::State {
    explicit State(std::unique_ptr<SavedWorld> world) : saved(std::move(world)) {}

    static Result<Save> create(const Result<std::shared_ptr<Store>>& store, const World& world,
                               const CreateSaveOptions& options) {
        if (world.state().journal->partial) {
            return bad_input(
                "this client's world lacks some of the server's edits; to save it, follow everywhere "
                "with a horizon above 0, and wait until the client is synced");
        }
        ESKER_TRY(store);
        Store* origin = options.origin != nullptr ? &options.origin->state_->saved->store() : nullptr;
        Result<std::vector<ReceiptRow>> receipts = std::vector<ReceiptRow>{};
        if (origin != nullptr) {
            receipts = origin->all_receipts();
            if (!receipts) return at_place(origin->name(), receipts.error());
        }
        Result<std::unique_ptr<SavedWorld>> saved =
            SavedWorld::create(*store, world, options.backup, *receipts);
        ESKER_TRY(saved);
        return Save{std::make_shared<State>(*std::move(saved))};
    }

    static Result<Save> open(const Result<std::shared_ptr<Store>>& store, const Host& host) {
        ESKER_TRY(store);
        Result<std::unique_ptr<SavedWorld>> saved = SavedWorld::open(*store, host);
        ESKER_TRY(saved);
        return Save{std::make_shared<State>(*std::move(saved))};
    }

    /// One save answers all requests so far. Hold `saving`.
    void answer_requests() {
        std::vector<std::promise<Status>> taken;
        {
            const std::lock_guard lock{requesting};
            taken.swap(requests);
        }
        if (taken.empty()) return;
        const Status status = saved->save();
        for (std::promise<Status>& request : taken) request.set_value(status);
    }

    std::mutex saving;
    std::shared_ptr<SavedWorld> saved;
    std::mutex requesting;
    std::vector<std::promise<Status>> requests;
};

Save::Save(std::shared_ptr<State> state) : state_(std::move(state)) {}
Save::Save(Save&& other) noexcept = default;

Save& Save::operator=(Save&& other) noexcept {
    Save old{std::move(other)};
    std::swap(state_, old.state_);
    return *this;
}

Save::~Save() {
    if (!state_) return;
    std::shared_ptr<SavedWorld> last;  // It ends after the lock: its host's threads may be waiting for that.
    const std::lock_guard lock{state_->saving};
    state_->answer_requests();
    last = std::move(state_->saved);
}

Result<Save> Save::create(const std::filesystem::path& path, const World& world,
                          const CreateSaveOptions& options) {
    return State::create(create_sqlite_store(path, options.replace), world, options);
}

Result<Save> Save::create(const DatabaseWorld& place, const World& world, const CreateSaveOptions& options) {
    return State::create(create_postgres_store(place, options.replace), world, options);
}

Result<Save> Save::open(const std::filesystem::path& path, const Host& host, const OpenSaveOptions& options) {
    return State::open(open_sqlite_store(path, options.read_only), host);
}

Result<Save> Save::open(const DatabaseWorld& place, const Host& host, const OpenSaveOptions& options) {
    return State::open(open_postgres_store(place, options.read_only), host);
}

std::shared_ptr<Keeper> Save::keeper() {
    return keeper_of(state_->saved);
}

World& Save::world() {
    return state_->saved->world();
}

const World& Save::world() const {
    return state_->saved->world();
}

Status Save::save() {
    const std::lock_guard lock{state_->saving};
    return state_->saved->save();
}

std::future<Status> Save::save_in_background() {
    std::future<Status> outcome;
    {
        const std::lock_guard lock{state_->requesting};
        outcome = state_->requests.emplace_back().get_future();
        if (state_->requests.size() > 1) return outcome;  // A job is on its way.
    }
    const auto job = [state = state_] {
        const std::lock_guard lock{state->saving};
        state->answer_requests();
    };
    if (const auto& submit = world().state().host.jobs.submit) {
        submit(job);
    } else {
        job();
    }
    return outcome;
}

bool Save::has_unsaved_edits() const {
    return state_->saved->has_unsaved_edits();
}

Result<SaveReport> check_save(const std::filesystem::path& path, const Progress& progress) {
    const Result<std::shared_ptr<Store>> store = open_sqlite_store(path, true);
    ESKER_TRY(store);
    return check_store(**store, progress);
}

Result<SaveReport> check_save(const DatabaseWorld& place, const Progress& progress) {
    const Result<std::shared_ptr<Store>> store = open_postgres_store(place, true);
    ESKER_TRY(store);
    return check_store(**store, progress);
}

Status migrate_save(const DatabaseWorld& place, const Recipe& recipe, const Host& host,
                    const MigrateOptions& options, const Progress& progress) {
    // The new store comes first, since it keeps the old one's writers out.
    const Result<std::shared_ptr<Store>> store = create_postgres_store(place, true);
    ESKER_TRY(store);
    const Result<std::shared_ptr<Store>> old_store = open_postgres_store(place, true);
    ESKER_TRY(old_store);
    const Result<std::unique_ptr<SavedWorld>> old = SavedWorld::open(*old_store, host);
    ESKER_TRY(old);
    const Result<std::vector<ReceiptRow>> receipts = (*old_store)->all_receipts();
    if (!receipts) return at_place((*old_store)->name(), receipts.error());
    const Result<World> world = migrate((*old)->world(), recipe, host, options, progress);
    ESKER_TRY(world);
    ESKER_TRY(SavedWorld::create(*store, *world, true, *receipts));
    return {};
}

}  // namespace esker
