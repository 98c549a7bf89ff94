// An authority with clients that are raw messages, and a store in memory that fails on demand.
#pragma once

#include <deque>
#include <map>

#include "codec/keeper.hpp"
#include "support/worlds.hpp"
#include "sync/messages.hpp"
#include "world/state.hpp"

namespace esker::test::raw {

using namespace esker::sync;

inline const std::string rolling = R"(
    height = [{ frequency = 0.02, amplitude = 10 }]
    scatter = [{ name = 'oak', density = 1, slope = [0, 25], lean = 1, trunk = {} }]
)";

struct Vault {
    enum class Fault { none, before, after, unreachable };

    Snapshot snapshot;
    std::vector<LogEntry> log;
    std::map<std::string, Bytes> receipts;
    Fault fault = Fault::none;
    bool migrated = false;
    int rounds = 0;
    int commits = 0;
};

class VaultRound : public Round {
public:
    VaultRound(Vault& vault, const World& world) : vault_(vault) {
        news_.migrated = vault.migrated;
        news_.revision = vault.snapshot.revision;
        vault.snapshot.for_each_since(world.revision(), [&](const Snapshot::Slot& slot) {
            news_.pages.push_back(must(slot->page(world.state().generator->planner.cache())));
        });
        for (const LogEntry& entry : vault.log) {
            if (entry.revision > world.revision()) news_.log.push_back(entry);
        }
    }
    const News& news() const override { return news_; }
    Result<std::vector<Bytes>> receipts(std::span<const std::string> sessions) override {
        std::vector<Bytes> found;
        for (const std::string& session : sessions) found.push_back(vault_.receipts[session]);
        return found;
    }
    Status commit(const Snapshot& next, std::span<const LogEntry> log,
                  std::span<const Receipt> receipts) override {
        const Vault::Fault fault = std::exchange(vault_.fault, Vault::Fault::none);
        if (fault != Vault::Fault::before) {
            ++vault_.commits;
            vault_.snapshot = next;
            vault_.log.insert(vault_.log.end(), log.begin(), log.end());
            for (const Receipt& receipt : receipts) vault_.receipts[receipt.session] = receipt.contents;
        }
        return fault == Vault::Fault::none ? Status{} : Error{Error::Kind::io, "the line broke"};
    }

private:
    Vault& vault_;
    News news_;
};

class VaultKeeper : public Keeper {
public:
    VaultKeeper(Vault& vault, World world, bool shared)
        : vault_(vault), world_(std::move(world)), shared_(shared) {}
    Result<std::unique_ptr<Round>> begin(bool /*write*/) override {
        ++vault_.rounds;
        if (vault_.fault == Vault::Fault::unreachable) return Error{Error::Kind::io, "no database"};
        return std::unique_ptr<Round>{std::make_unique<VaultRound>(vault_, world_)};
    }
    bool has_news() override { return vault_.migrated || vault_.snapshot.revision > world_.revision(); }
    void watch(std::function<void()> /*wake*/) override {}
    bool shared() const override { return shared_; }
    bool keeps(const World& world) const override { return &world.state() == &world_.state(); }

private:
    Vault& vault_;
    World world_;
    bool shared_;
};

/// All that one connection has heard.
struct Ear {
    Authority::Connection id = 0;
    std::uint64_t requests = 0;
    std::size_t backlog = 0;
    std::size_t bytes = 0;
    bool closed = false;
    std::optional<Welcome> welcome;
    Refusal goodbye = Refusal::none;
    std::vector<Update> updates;
    std::vector<Applied> applied;
    std::vector<PageState> pages;
    std::vector<Answer> answers;

    void hear(ByteView message) {
        bytes += message.size();
        const ServerMessage heard = must(decode_server_message(message)).value();
        if (const auto* one = std::get_if<Welcome>(&heard)) welcome = *one;
        if (const auto* one = std::get_if<Goodbye>(&heard)) goodbye = one->refusal;
        if (const auto* one = std::get_if<Update>(&heard)) {
            updates.push_back(*one);
            applied.insert(applied.end(), one->applied.begin(), one->applied.end());
            pages.insert(pages.end(), one->pages.begin(), one->pages.end());
            answers.insert(answers.end(), one->answers.begin(), one->answers.end());
        }
    }
    int pages_above_level_0() const {
        return std::count_if(pages.begin(), pages.end(),
                             [](const PageState& page) { return page.key.level > 0; });
    }
};

/// A token that begins with "viewer" or "admin" has that role, and "brief" lasts a minute.
struct Desk {
    explicit Desk(AuthorityOptions options = {}, Vault* vault = nullptr, bool shared = false,
                  const Host& host = {})
        : world(world_of(rolling, host)), authority(make(std::move(options), vault, shared)) {}

    Authority make(AuthorityOptions options, Vault* vault, bool shared) {
        options.clock = [this] { return now; };
        options.admit = [this](std::string_view token) -> Result<Player> {
            if (token == "forged") return Error{Error::Kind::bad_input, "the signature is wrong"};
            Player player{std::string{token}};
            if (token.starts_with("viewer")) player.role = Role::viewer;
            if (token.starts_with("admin")) player.role = Role::admin;
            if (token == "brief") player.expires = now + 60;
            return player;
        };
        if (vault != nullptr) options.keeper = std::make_shared<VaultKeeper>(*vault, world, shared);
        return must(Authority::create(world, std::move(options)));
    }

    Ear& connect() {
        Ear& ear = ears.emplace_back();
        ear.id = authority.connect({[&ear](ByteView message) { ear.hear(message); },
                                    [&ear] { ear.closed = true; }, [&ear] { return ear.backlog; }});
        return ear;
    }
    void say(const Ear& ear, const ClientMessage& message) { authority.receive(ear.id, encode(message)); }
    Ear& join(const std::string& name, std::vector<Rect> areas = {}, double horizon = 0) {
        Ear& ear = connect();
        say(ear, Hello{.token = name, .session = 7});
        say(ear, Ready{});
        if (!areas.empty()) say(ear, Subscribe{1, std::move(areas), horizon});
        settle();
        return ear;
    }
    void post(Ear& ear, Request request) {
        if (request.number == 0) request.number = ++ear.requests;
        say(ear, request);
    }
    Answer ask(Ear& ear, Request request) {
        const std::size_t before = ear.answers.size();
        post(ear, std::move(request));
        settle();
        return ear.answers.at(before);
    }
    Refusal edit(Ear& ear, const Edit& edit, bool joins = false) {
        return ask(ear, {.edits = {edit}, .joins_stroke = joins}).refusal;
    }
    /// An update's time is bounded, so on a slow machine the work may take several.
    void settle() {
        for (std::uint64_t before = -1; before != progress();) {
            before = progress();
            must(authority.update());
        }
    }
    std::uint64_t progress() const { return authority.stats().bytes_sent + authority.stats().commits; }

    double now = 1000;
    std::deque<Ear> ears;
    World world;
    Authority authority;
};

/// The edits' hash of a world that takes these edits directly.
inline std::uint64_t hash_after(const std::vector<Edit>& edits) {
    World world = world_of(rolling);
    for (const Edit& edit : edits) must(world.apply(edit));
    return world.edits_hash();
}

}  // namespace esker::test::raw
