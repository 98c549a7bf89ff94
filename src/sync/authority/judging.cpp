// Deciding one request, on a snapshot that nobody sees yet.
#include "base/float_mode.hpp"
#include "edit/history.hpp"
#include "edit/reach.hpp"
#include "sync/authority/hub.hpp"
#include "sync/authority/packing.hpp"

namespace esker::sync::serving {
namespace {

/// Rounds that a request waits for pages that cannot be loaded, before it is refused.
constexpr int most_failed_rounds = 3;

class Trial {
public:
    Trial(Hub& hub, Batch& batch, const Peer& peer, Pending& pending, Verdict& verdict)
        : hub_(hub), batch_(batch), peer_(peer), pending_(pending), verdict_(verdict) {}

    /// A fault of the server's is an error. A refusal is in the verdict.
    Status hold() { return verdict_.deed.action == Action::edit ? edit() : take_back(); }

private:
    bool is_own() const { return !peer_.channel; }

    Status refuse(Refusal refusal, const Error& error) {
        verdict_.answer.refusal = refusal;
        verdict_.answer.reason = wire_text(error.message);
        verdict_.error = error;
        return {};
    }

    bool trespasses(std::span<const Delta> deltas) {
        const std::vector<Rect>& areas = hub_.options.protected_areas;
        const auto is_inside = [&](const Delta& delta) { return intrudes(delta, areas, hub_.world.info()); };
        if (peer_.player.role == Role::admin || areas.empty() ||
            std::none_of(deltas.begin(), deltas.end(), is_inside))
            return false;
        static_cast<void>(refuse(Refusal::forbidden, bad_input("only an admin may change a protected area")));
        return true;
    }

    Status ask_the_game() {
        for (Edit& edit : verdict_.edits) {
            Status ruling;
            const Status called = guarded("judging an edit", [&] {
                ruling = hub_.options.judge(peer_.player, edit);
                return Status{};
            });
            if (!called) {
                complain(hub_, called.error().message);
                return bad_input("the game could not judge the edit");
            }
            ESKER_TRY(ruling);
        }
        return {};
    }

    Status edit() {
        verdict_.edits = pending_.request.edits;
        if (!is_own() && hub_.options.judge) {
            if (const Status allowed = ask_the_game(); !allowed)
                return refuse(Refusal::forbidden, allowed.error());
        }
        const StandardFloatMode float_mode;
        Result<Revision> made = revise(hub_.state(), batch_.next, verdict_.edits, pending_.author);
        if (!made)
            return made.error().kind == Error::Kind::io ? made.error()
                                                        : refuse(Refusal::invalid, made.error());
        if (made->steps.empty()) return keep(std::move(*made), {});

        const bool undoable = &peer_ != &hub_.issuer && hub_.state().host.undo_bytes > 0;
        Delta delta;
        if (undoable || !hub_.options.protected_areas.empty())
            delta = delta_of(*made, hub_.world.info().spacing);
        if (trespasses({&delta, 1})) return {};
        if (undoable) verdict_.deed.delta = std::move(delta);
        std::vector<Area> reads;
        for (const Edit& edit : verdict_.edits) {
            const Result<Rect> bounds = bounds_of(edit, hub_.world.info());
            if (!bounds) return keep(std::move(*made), {});
            reads.push_back(samples_read(edit, *bounds, hub_.state()));
        }
        return keep(std::move(*made), reads);
    }

    Status take_back() {
        const bool back = verdict_.deed.action == Action::undo;
        const Result<std::span<const Delta>> stroke = hub_.strokes.next(peer_.session, verdict_.deed);
        if (!stroke || stroke->empty()) {
            verdict_.answer.refusal = Refusal::cannot_undo;
            verdict_.answer.reason =
                stroke ? concat("there is nothing to ", back ? "undo" : "redo") : stroke.error().message;
            return {};
        }
        const StandardFloatMode float_mode;
        if (trespasses(*stroke)) return {};
        Result<Revision> made = retrace(hub_.state(), batch_.next, *stroke, back, pending_.author);
        if (made) return keep(std::move(*made), {});
        return made.error().kind == Error::Kind::io ? made.error()
                                                    : refuse(Refusal::cannot_undo, made.error());
    }

    Status keep(Revision made, std::span<const Area> reads) {
        if (!made.steps.empty()) {
            batch_.changes.push_back(std::make_shared<const Change>(
                change_of(batch_.next, made, verdict_.edits, reads, pending_.author)));
            batch_.next = std::move(made.snapshot);
            for (const EditedArea& area : made.report.areas) add_area(batch_.areas, area);
        }
        verdict_.report = std::move(made.report);
        return {};
    }

    Hub& hub_;
    Batch& batch_;
    const Peer& peer_;
    Pending& pending_;
    Verdict& verdict_;
};

/// Whether the game has yet to hear of a change by this player, and so would judge by what they had before.
bool is_unpaid(Hub& hub, const Batch& batch, const Peer& peer) {
    if (!peer.channel || !hub.options.judge || !hub.options.applied) return false;
    run_hooks(hub);  // Those of a commit that was in doubt until this round.
    const auto is_theirs = [&](const Verdict& verdict) {
        return !verdict.report.areas.empty() && verdict.player.name == peer.player.name;
    };
    return std::any_of(batch.verdicts.begin(), batch.verdicts.end(), is_theirs);
}

/// A client cannot work out its undo, so it gets those pages even where it follows nothing.
void show_retraced(Hub& hub, Peer& peer, const Change& change) {
    for (const Change::Written& page : change.written) {
        if (page.key.level > 0 || peer.coverage.holds(page.key)) continue;
        mark_stale(hub, peer, page.key, {.asked = true});
        peer.retraced[page.key] = true;
    }
}

}  // namespace

bool decide(Hub& hub, Batch& batch, Peer& peer, Pending& pending) {
    const Request& request = pending.request;
    // The authority's own requests need no receipts: nobody repeats them.
    Batch::Session* session = peer.channel ? &batch.sessions.at(peer.session) : nullptr;
    const std::uint64_t previous = session != nullptr ? session->ledger.last() : request.number - 1;
    if (session != nullptr && request.number <= previous) {
        batch.verdicts.push_back({peer.id, session->ledger.answer_to(request.number), true});
        return true;
    }
    const Action action = request.undo ? Action::undo : request.redo ? Action::redo : Action::edit;
    const bool refused = pending.refusal.refusal != Refusal::none;
    // The history takes in only what is durable.
    const bool waits =
        action == Action::edit ? is_unpaid(hub, batch, peer) : session != nullptr && session->changed;
    if (waits && !refused) {
        hub.again = true;
        return false;
    }
    Verdict verdict{.connection = peer.id,
                    .answer = {request.number, pending.refusal.refusal, wire_text(pending.refusal.reason)},
                    .player = peer.player,
                    .session = peer.session,
                    .deed = {action, request.joins_stroke, false, request.number, previous}};
    const auto hold_trial = [&] { return Trial{hub, batch, peer, pending, verdict}.hold(); };
    if (const Status held = refused ? Status{} : guarded("an edit", hold_trial); !held) {
        if (&peer != &hub.owner && ++pending.failures < most_failed_rounds) return false;
        if (peer.channel) complain(hub, held.error().message);
        verdict.answer = {request.number, Refusal::invalid, "the server could not read the ground there"};
        verdict.error = held.error();
        verdict.deed.delta = {};
    }
    verdict.deed.refused = verdict.answer.refusal != Refusal::none;
    if (session != nullptr) {
        if (action != Action::edit && !verdict.report.areas.empty())
            show_retraced(hub, peer, *batch.changes.back());
        session->ledger.add(verdict.answer);
        session->changed = true;
    }
    batch.verdicts.push_back(std::move(verdict));
    return true;
}

}  // namespace esker::sync::serving
