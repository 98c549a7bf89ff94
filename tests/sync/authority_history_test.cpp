// What an edit reads, and taking back one session's strokes.
#include "edit/reach.hpp"
#include "edit/revision.hpp"
#include "support/dice.hpp"
#include "sync/desk.hpp"

namespace esker::test::raw {
namespace {

/// Of each kind in turn, near the corner where four pages meet.
Edit edit_of_kind(int kind, Dice& dice, const World& world, double spread) {
    const Point at{dice.between(-spread, spread), dice.between(-spread, spread)};
    const double radius = dice.between(0.2, 9);
    const Rect rect = with_margin({at.x, at.z, at.x, at.z}, radius);
    std::optional<BrushBox> box;
    if (dice.below(4) == 0) box = BrushBox{{radius, 2 * radius}, dice.between(0, 90)};
    const std::vector<Object> near = must(world.objects_near(at, 15));
    static_assert(std::variant_size_v<Edit> == 16, "a new kind of edit belongs in this list");
    const Edit edits[] = {
        Raise{at, radius, 3, box},
        Lower{at, radius, 2, box},
        Flatten{at, radius, 1, 0.7, box},
        Smooth{at, 2 * radius, 1, box},
        Paint{at, radius, dice.whole(0, 2), 0.6, box},
        ErasePaint{at, radius, {}, dice.below(2) == 0 ? 1 : 0.5, box},
        Hole{at, radius / 4},
        Fill{at, radius, box},
        Stamp{at, {radius, 5}, 3, 2, {0, 9000, 65535, 100}, 30},
        Erode{at, radius, 1, Erode::Kind::hydraulic},
        Erode{at, radius, 1, Erode::Kind::thermal, 5},
        LayRoad{{at, {at.x + radius, at.z + 1}, {at.x, at.z + radius}}, 2, dice.between(0, 2), 8, 1},
        AddObject{"hut", {at.x, -50, at.z}, {}, 1, {1, 2}, 1},
        near.empty() ? Edit{Rebake{rect}} : RemoveObject{near[0].id, near[0].position, "stump"},
        RemoveObjects{at, radius, {}, "stump"},
        Rebake{rect},
        Splat{rect, 2, {0, 1}, {9, 200, 0, 50}}};
    return edits[kind % std::size(edits)];
}

/// The hashes of all pages, on all levels.
std::uint64_t sum_of_levels(const World& world) {
    std::uint64_t sum = 0;
    world.state().journal->snapshot().for_each_since(
        0, [&](const Snapshot::Slot& slot) { sum += slot->summary.hash; });
    return sum;
}

TEST(AuthorityReach, NoEditDependsOnPagesThatItIsNotSaidToRead) {
    Dice dice;
    for (const char* settings : {"", "world = { spacing = 0.5, paint_spacing = 2 }"}) {
        World world = world_of(rolling + settings);
        must(world.apply(Raise{{0, 0}, 60, 9}));
        int narrower = 0;
        for (int i = 0; i < 17 * 12; ++i) {
            const Edit edit = edit_of_kind(i, dice, world, 14);
            const Snapshot all = world.state().journal->snapshot();
            const Area reads = tiles_under(
                samples_read(edit, must(bounds_of(edit, world.info())), world.state()), page_side);
            narrower += reads.count() < 4;
            Snapshot some;
            some.revision = all.revision;
            all.for_each_in(0, reads, [&](const PageSlot& slot) { some.set(all.find(slot.summary.key)); });
            const Revision replayed = must(revise(world.state(), some, {&edit, 1}, "ann"));
            must(world.apply(edit));
            ASSERT_EQ(replayed.snapshot.hash() - some.hash(), world.edits_hash() - all.hash())
                << "kind " << edit.index();
            for (const Stroke::Step& step : replayed.steps)
                ASSERT_TRUE(step.after->key.level > 0 ||
                            reads.contains(step.after->key.x, step.after->key.z));
        }
        EXPECT_GT(narrower, 100);
    }
}

TEST(AuthorityUndo, RetracesEveryKindOfEditOnAllLevels) {
    Desk desk;
    Ear& ann = desk.join("ann");
    Dice dice;
    std::vector<std::uint64_t> sums{0};
    for (int i = 0; i < 17 * 2; i += 2) {
        const std::uint64_t before = desk.world.revision();
        for (const int kind : {i, i + 1})
            ASSERT_EQ(desk.edit(ann, edit_of_kind(kind, dice, desk.world, 6), kind > i), Refusal::none);
        if (desk.world.revision() > before) sums.push_back(sum_of_levels(desk.world));
    }
    for (std::size_t i = sums.size() - 1; i > 0; --i) {
        ASSERT_EQ(desk.ask(ann, {.undo = true}).refusal, Refusal::none);
        ASSERT_EQ(sum_of_levels(desk.world), sums[i - 1]);
    }
    EXPECT_EQ(desk.ask(ann, {.undo = true}).reason, "there is nothing to undo");
    for (std::size_t i = 1; i < sums.size(); ++i) desk.post(ann, {.redo = true});
    desk.settle();
    EXPECT_EQ(sum_of_levels(desk.world), sums.back());
}

TEST(AuthorityUndo, LeavesOthersEditsAlone) {
    const std::vector<Edit> hers{Raise{{8, 8}, 4, 1}, Paint{{8, 8}, 4, 1}, Hole{{8, 8}, 1},
                                 AddObject{"hut", {9, 99, 9}}};
    const std::vector<Edit> his{Raise{{24, 8}, 4, 1}, Paint{{24, 8}, 4, 1}, Hole{{24, 8}, 1},
                                AddObject{"hut", {9, 99, 10}}};
    World reference = world_of(rolling);
    must(reference.apply(his));
    Desk desk;
    Ear& ann = desk.join("ann");
    Ear& bob = desk.join("bob");
    desk.ask(ann, {.edits = hers});
    desk.ask(bob, {.edits = his});
    must(desk.world.apply(Raise{{9, 9}, 2, 1}));
    const std::uint64_t revision = desk.world.revision();
    const Answer blocked = desk.ask(ann, {.undo = true});
    EXPECT_EQ(blocked.refusal, Refusal::cannot_undo);
    EXPECT_THAT(blocked.reason, testing::HasSubstr("somebody else"));
    EXPECT_EQ(desk.world.revision(), revision);
    EXPECT_TRUE(must(desk.world.undo()));
    EXPECT_FALSE(must(desk.world.undo()));
    EXPECT_EQ(desk.ask(ann, {.undo = true}).refusal, Refusal::none);
    EXPECT_EQ(sum_of_levels(desk.world), sum_of_levels(reference));

    // Bringing back the erased layer would make more than a whole.
    desk.edit(ann, ErasePaint{{24, 8}, 10});
    desk.edit(bob, Paint{{24, 8}, 4, 2});
    EXPECT_EQ(desk.ask(ann, {.undo = true}).refusal, Refusal::cannot_undo);
}

TEST(AuthorityUndo, KeepsStrokesApartAndForgetsTheOldest) {
    Desk desk{{}, nullptr, false, {.undo_bytes = 20'000}};
    Ear& ann = desk.join("ann");
    const Raise small{{8, 8}, 3, 1};
    desk.edit(ann, small);
    // A stroke whose first dab is refused does not join the one before.
    EXPECT_EQ(desk.edit(ann, Raise{{0, 0}, 999, 1}), Refusal::too_large);
    desk.edit(ann, small, true);
    desk.ask(ann, {.undo = true});
    EXPECT_EQ(desk.world.edits_hash(), hash_after({small}));

    // Nor is half a stroke undone.
    for (int i = 0; i < 12; ++i) desk.edit(ann, small, i > 0);
    EXPECT_THAT(desk.ask(ann, {.undo = true}).reason, testing::HasSubstr("history is gone"));
}

}  // namespace
}  // namespace esker::test::raw
