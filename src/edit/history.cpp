// Strokes, undo and redo.
#include "edit/history.hpp"

#include "base/float_mode.hpp"
#include "edit/draft.hpp"

namespace esker {
namespace {

/// What a step keeps that the next revision of its page does not share.
std::size_t bytes_of_step(const Stroke::Step& step) {
    constexpr std::size_t bucket_objects = 8;
    const Page& before = *step.before;
    const Page& after = *step.after;
    const Page differing{.heights = before.heights != after.heights ? before.heights : nullptr,
                         .holes = before.holes != after.holes ? before.holes : nullptr,
                         .paint = before.paint != after.paint ? before.paint : nullptr};
    // A change copies one of a page's 256 buckets.
    const std::size_t lost = before.objects.count() - lesser(before.objects.count(), after.objects.count());
    const std::size_t objects = before.objects.hash() != after.objects.hash()
                                    ? lost + before.objects.count() / 256 + bucket_objects
                                    : 0;
    return differing.bytes() + objects * sizeof(ObjectChange);
}

/// Its time goes by `next` alone, however long the open stroke is.
void join(Stroke& open, Stroke next) {
    constexpr std::size_t place_bytes = sizeof(*open.places.begin()) + 4 * sizeof(void*);
    const std::size_t areas = open.areas.size();
    const std::size_t places = open.places.size();
    for (std::size_t i = places; i < open.steps.size(); ++i) open.places.emplace(open.steps[i].after->key, i);
    for (Stroke::Step& step : next.steps) {
        const auto [place, is_new] = open.places.try_emplace(step.after->key, open.steps.size());
        if (is_new) {
            open.steps.push_back(std::move(step));
        } else {
            open.bytes -= bytes_of_step(open.steps[place->second]);
            open.steps[place->second].after = std::move(step.after);
        }
        open.bytes += bytes_of_step(open.steps[place->second]);
    }
    for (const EditedArea& area : next.areas) add_area(open.areas, area);
    open.bytes +=
        (open.areas.size() - areas) * sizeof(EditedArea) + (open.places.size() - places) * place_bytes;
}

/// Takes the last stroke of one list, puts its pages back as they were before or after it, and gives it to
/// the other.
template <class From, class To>
Result<bool> replay(World::State& world, From& from, To& to, PagePointer Stroke::Step::*side) {
    const StandardFloatMode float_mode;
    Journal& journal = *world.journal;
    std::unique_lock lock{journal.editing};
    journal.open_strokes = 0;
    journal.stroke_started = false;
    if (const std::shared_ptr<EditRoute> route = journal.route()) {
        lock.unlock();
        return side == &Stroke::Step::before ? route->undo() : route->redo();
    }
    if (from.empty()) return false;
    Draft draft{world};
    for (const Stroke::Step& step : from.back().steps) ESKER_TRY(draft.store(*(step.*side), true));
    draft.report().areas = from.back().areas;
    to.push_back(std::move(from.back()));
    from.pop_back();
    draft.publish(false);
    return true;
}

}  // namespace

EditedArea merged(const EditedArea& a, const EditedArea& b) {
    return {enclosing(a.rect, b.rect), a.heights || b.heights, a.paint || b.paint, a.holes || b.holes,
            a.objects || b.objects};
}

void add_area(std::vector<EditedArea>& areas, const EditedArea& area) {
    if (!areas.empty()) {
        EditedArea& last = areas.back();
        const EditedArea both = merged(last, area);
        if (touches(last.rect, area.rect) && size_of(both.rect) <= size_of(last.rect) + size_of(area.rect)) {
            last = both;
            return;
        }
    }
    areas.push_back(area);
}

void record(Journal& journal, Stroke stroke, std::size_t most_bytes) {
    for (const Stroke& lost : journal.undone) journal.history_bytes -= lost.bytes;
    journal.undone.clear();
    if (most_bytes == 0) return;
    if (std::exchange(journal.stroke_started, journal.open_strokes > 0)) {
        journal.history_bytes -= journal.done.back().bytes;
        join(journal.done.back(), std::move(stroke));
    } else {
        stroke.bytes = sizeof(Stroke) + stroke.areas.size() * sizeof(EditedArea);
        for (const Stroke::Step& step : stroke.steps) stroke.bytes += bytes_of_step(step);
        journal.done.push_back(std::move(stroke));
    }
    journal.history_bytes += journal.done.back().bytes;
    while (journal.history_bytes > most_bytes && journal.done.size() > 1) {
        journal.history_bytes -= journal.done.front().bytes;
        journal.done.pop_front();
    }
}

void World::begin_stroke() {
    const std::lock_guard lock{state_->journal->editing};
    ++state_->journal->open_strokes;
}

void World::end_stroke() {
    Journal& journal = *state_->journal;
    const std::lock_guard lock{journal.editing};
    if (journal.open_strokes > 0 && --journal.open_strokes == 0) journal.stroke_started = false;
}

Result<bool> World::undo() {
    return replay(*state_, state_->journal->done, state_->journal->undone, &Stroke::Step::before);
}

Result<bool> World::redo() {
    return replay(*state_, state_->journal->undone, state_->journal->done, &Stroke::Step::after);
}

}  // namespace esker
