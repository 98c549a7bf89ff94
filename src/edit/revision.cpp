#include "edit/revision.hpp"

#include "base/float_mode.hpp"
#include "edit/brushes.hpp"
#include "world/rays/page_finder.hpp"

namespace esker {

Result<Revision> revise(World::State& world, const Snapshot& from, std::span<const Edit> edits,
                        const std::string& author) {
    const StandardFloatMode float_mode;
    Draft draft{world, from, author};
    ESKER_TRY(carry_out_all(edits, draft));
    std::vector<Stroke::Step> steps = draft.finish();
    Snapshot snapshot = steps.empty() ? from : draft.snapshot();
    return Revision{std::move(snapshot), std::move(steps), std::move(draft.report())};
}

void publish_snapshot(World::State& world, const Snapshot& next, std::span<const EditedArea> areas) {
    Journal& journal = *world.journal;
    const std::lock_guard lock{journal.editing};
    const std::uint64_t before = journal.revision();
    ++journal.sequence;
    journal.publish(next);
    next.for_each_since(before, [&](const Snapshot::Slot& slot) {
        if (slot->summary.key.level == 0) forget_for_rays(world, slot->summary.key.area());
    });
    ++journal.sequence;
    journal.announce(areas, next.revision);
}

bool joins_stroke(Journal& journal) {
    const std::lock_guard lock{journal.editing};
    return std::exchange(journal.stroke_started, journal.open_strokes > 0);
}

}  // namespace esker
