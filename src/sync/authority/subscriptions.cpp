// Subscriptions, repairs and grids: what a client asks to be sent.
#include "sync/authority/hub.hpp"

namespace esker::sync::serving {
namespace {

constexpr int chore_milliseconds = 20;

/// Marks the pages of a coverage that the client does not hold as they stand, but for those in `known`. Gives
/// the number of pages of level 0 that are edited.
std::size_t compare_pages(Hub& hub, Peer& peer, const Coverage& known, std::span<const PageHash> listed) {
    const Snapshot snapshot = hub.snapshot();
    HashedByPage<const PageHash*> held;
    for (const PageHash& page : listed) {
        if (page.hash != 0 && peer.coverage.holds(page.key) && !known.holds(page.key)) held[page.key] = &page;
    }
    std::size_t edited = 0;
    for (int level = 0; level <= max_level && edited <= hub.options.limits.pages; ++level) {
        peer.coverage.for_each(snapshot, level, [&](const PageSummary& page) {
            if (level == 0) ++edited;
            if (edited > hub.options.limits.pages || known.holds(page.key)) return;
            const auto entry = held.extract(page.key);
            const PageHash own = entry ? *entry.mapped() : PageHash{};
            if (own.hash != page.hash || own.revision != page.revision) {
                mark_stale(hub, peer, page.key, {own.hash});
            } else if (level > 0 && page.revision > hub.summarised) {
                peer.coarse[page.key] = page.revision;
            }
        });
    }
    for (const auto& [key, page] : held) mark_stale(hub, peer, key);  // These are empty by now.
    if (edited > 0 && !peer.audited) peer.audited = hub.now;
    return edited;
}

void refuse_pages(Hub& hub, Peer& peer) {
    end(hub, peer, Refusal::too_large,
        concat("a client may ask for at most ", hub.options.limits.pages,
               " edited pages; follow a smaller area"));
}

void subscribe(Hub& hub, Peer& peer, const Subscribe& wish) {
    const SyncLimits& limits = hub.options.limits;
    if (std::ssize(wish.areas) > limits.areas) {
        return end(hub, peer, Refusal::too_large,
                   concat("the subscription has ", wish.areas.size(), " areas, but may have at most ",
                          limits.areas));
    }
    const auto is_nan = [](const Rect& area) {
        return std::isnan(area.x0) || std::isnan(area.z0) || std::isnan(area.x1) || std::isnan(area.z1);
    };
    if (std::isnan(wish.horizon) || std::any_of(wish.areas.begin(), wish.areas.end(), is_nan))
        return end(hub, peer, Refusal::invalid, "the subscription's areas and horizon must be numbers");

    const Coverage old = std::exchange(peer.coverage, {wish.areas, wish.horizon, hub.world.info().spacing});
    for (int level = 0; level <= max_level; ++level) {
        if (old.blocks(level) == peer.coverage.blocks(level)) continue;
        hub.followers.remove(peer, old, level);
        hub.followers.add(peer, peer.coverage, level);
    }
    std::erase_if(peer.stale,
                  [&](const auto& page) { return !page.second.asked && !peer.coverage.holds(page.first); });
    std::erase_if(peer.coarse, [&](const auto& page) { return !peer.coverage.holds(page.first); });
    peer.sum.reset();
    peer.syncing = wish.number;
    hub.owed.add(peer);
    if (compare_pages(hub, peer, old, wish.held) > limits.pages) return refuse_pages(hub, peer);
    for (const auto& page : std::exchange(peer.retraced, {})) {
        if (peer.coverage.holds(page.first)) mark_stale(hub, peer, page.first);
    }
}

void repair(Hub& hub, Peer& peer, const Repair& wish) {
    if (wish.pages.size() > hub.options.limits.pages) return refuse_pages(hub, peer);
    if (wish.all && compare_pages(hub, peer, {}, wish.held) > hub.options.limits.pages)
        return refuse_pages(hub, peer);
    // What went wrong in a page may have gone into the coarse pages over it.
    ByPage<bool> over;
    for (const PageKey& key : wish.pages) {
        mark_stale(hub, peer, key, {.asked = true});
        for (int up = 1; key.level + up <= max_level; ++up) {
            const PageKey coarse{key.level + up, key.x >> up, key.z >> up};
            if (!over.emplace(coarse, true).second) break;
            if (peer.coverage.holds(coarse) && hub.snapshot().find(coarse)) mark_stale(hub, peer, coarse);
        }
    }
    // Repairs must not pile up beyond what a subscription may take, with its coarse pages.
    if (peer.stale.size() / 4 > std::max<std::size_t>(hub.options.limits.pages, 65536))
        refuse_pages(hub, peer);
}

void send_grid_block(Hub& hub, Peer& peer, const FetchGrid& wish) {
    const std::vector<GridRow>& rows = hub.welcome.recipe.grids;
    const auto row =
        std::find_if(rows.begin(), rows.end(), [&](const GridRow& one) { return one.hash == wish.hash; });
    const std::optional<Grid> grid = grid_with_hash(hub.world, wish.hash);
    if (row == rows.end() || !grid ||
        wish.block >= static_cast<std::uint32_t>(grid_block_count(row->shape))) {
        return end(hub, peer, Refusal::malformed,
                   concat("the world has no block ", wish.block, " of a grid ", hex_text(wish.hash)));
    }
    Result<Bytes> contents = encode_grid_block(*grid, static_cast<int>(wish.block));
    if (!contents) {
        complain(hub, contents.error().message);
        return end(hub, peer, Refusal::stopping, "the server could not read a grid");
    }
    send(hub, peer, encode(ServerMessage{GridBlock{wish.hash, wish.block, std::move(*contents)}}));
}

/// False if the first has to wait.
bool do_chore(Hub& hub, Peer& peer) {
    const Chore& chore = peer.chores.front();
    if (chore.after > peer.answered) return false;
    if (const auto* fetch = std::get_if<FetchGrid>(&chore.message)) {
        if (!has_room(hub, peer)) return false;
        send_grid_block(hub, peer, *fetch);
    }
    if (const auto* wish = std::get_if<Subscribe>(&chore.message)) subscribe(hub, peer, *wish);
    if (const auto* wish = std::get_if<Repair>(&chore.message)) repair(hub, peer, *wish);
    peer.channel->queued -= chore.cost;
    peer.chores.pop_front();
    return true;
}

}  // namespace

void mark_stale(Hub& hub, Peer& peer, const PageKey& key, Stale stale) {
    Stale& entry = peer.stale[key];
    entry = {stale.held, stale.asked || entry.asked};
    if (key.level == 0) peer.sum.reset();
    hub.owed.add(peer);
}

void unfollow(Hub& hub, Peer& peer) {
    for (int level = 0; level <= max_level; ++level) hub.followers.remove(peer, peer.coverage, level);
}

void do_chores(Hub& hub) {
    const Deadline deadline{chore_milliseconds};
    const std::vector<Peer*> busy = hub.busy.take();
    // One chore of each in turn. Those who are left over come first the next time.
    std::deque<Peer*> turns(busy.begin(), busy.end());
    std::vector<Peer*> waiting;
    while (!turns.empty()) {
        Peer& peer = *turns.front();
        turns.pop_front();
        if (!do_chore(hub, peer)) {
            waiting.push_back(&peer);
        } else if (!peer.ended() && !peer.chores.empty()) {
            turns.push_back(&peer);
        }
        if (deadline.passed()) break;
    }
    hub.again = hub.again || !turns.empty();
    for (Peer* peer : turns) hub.busy.add(*peer);
    for (Peer* peer : waiting) hub.busy.add(*peer);
}

}  // namespace esker::sync::serving
