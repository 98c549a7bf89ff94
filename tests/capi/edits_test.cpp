#include "capi/every_edit.hpp"
#include "capi/twins.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

TEST(CEdits, EveryKindDoesAndReportsWhatItDoesInCpp) {
    TwinWorlds twins;
    const std::vector<TwinEdits> all = every_edit(far_tree());
    ASSERT_EQ(all.size(), ESKER_REBAKE);
    for (const TwinEdits& edit : all) {
        SCOPED_TRACE(edit.c.kind);
        const std::uint64_t before = twins.cpp.edits_hash();
        const EskerEditReport report = apply_one(twins.c, edit.c);
        const EditReport expected = must(twins.cpp.apply(edit.cpp));
        EXPECT_NE(twins.cpp.edits_hash(), before);
        ASSERT_EQ(info_of(twins.c).edits_hash, twins.cpp.edits_hash());
        EXPECT_EQ(std::tuple(report.revision, report.dug, report.piled),
                  std::tuple(expected.revision, expected.dug, expected.piled));
        EXPECT_EQ(std::tuple(report.added, report.removed, report.moved),
                  std::tuple(expected.added.size(), expected.removed.size(), expected.moved.size()));
        EXPECT_EQ(report.added_id, expected.added.empty() ? 0 : expected.added.back().id);
        EXPECT_TRUE(same_bytes(report.volume_by_layer, expected.volume_by_layer));
    }
}

TEST(CEdits, StartFromTheDefaultsOfCpp) {
    EXPECT_EQ(brush(ESKER_SMOOTH).strength, 1);
    EXPECT_EQ(brush(ESKER_ERASE_PAINT).layer, -1);
    EXPECT_EQ(brush(ESKER_ERODE).talus, Erode{}.talus);
    EXPECT_EQ(brush(ESKER_REMOVE_OBJECTS).group, -1);
    const EskerEdit road = brush(ESKER_LAY_ROAD), object = brush(ESKER_ADD_OBJECT);
    EXPECT_EQ(std::tuple(road.width, road.shoulder, road.max_grade, road.layer, road.clear_objects),
              std::tuple(LayRoad{}.width, LayRoad{}.shoulder, LayRoad{}.max_grade, -1, 1));
    EXPECT_EQ(std::tuple(object.scale, object.rotation.w, object.group), std::tuple(1, 1, 0));
}

TEST(CEdits, AListIsOneRevisionAndAllOrNone) {
    const OwnedWorld world = c_world();
    const float before = height_at(world, 4, 6);
    std::array list{brush(ESKER_RAISE), brush(ESKER_PAINT, {-60, 50})};
    list[1].layer = 2;
    EXPECT_THAT(refusal(esker_apply(world, list.data(), 2, 0, nullptr)), HasSubstr("layer"));
    list[1].layer = 1;
    EXPECT_GT(filled<EskerEditReport>(esker_apply, world, list.data(), 2, ESKER_DRY_RUN).piled, 0);
    EskerEditReport report{};
    EXPECT_THAT(refusal(esker_apply(world, list.data(), 2, 0, &report)), HasSubstr("size of report"));
    EXPECT_EQ(info_of(world).revision, 0);

    report = filled<EskerEditReport>(esker_apply, world, list.data(), 2, 0);
    EXPECT_EQ(report.revision, 1);
    EXPECT_EQ(report.changed, ESKER_CHANGED_HEIGHTS | ESKER_CHANGED_PAINT);
    EXPECT_TRUE(report.rect.x0 < -65 && report.rect.x1 > 10 && report.rect.z0 < 0 && report.rect.z1 > 55);
    EXPECT_NEAR(height_at(world, 4, 6), before + 3, 0.01);
}

TEST(CEdits, AStrokeIsUndoneAndRedoneWhole) {
    const OwnedWorld world = c_world();
    EXPECT_EQ(esker_undo(world), ESKER_NOTHING);
    ok(esker_end_stroke(world));
    ok(esker_begin_stroke(world));
    apply_one(world, brush(ESKER_RAISE));
    apply_one(world, brush(ESKER_HOLE));
    ok(esker_end_stroke(world));
    const std::uint64_t edited = info_of(world).edits_hash;
    ok(esker_undo(world));
    EXPECT_EQ(info_of(world).edits_hash, 0);
    ok(esker_redo(world));
    EXPECT_EQ(info_of(world).edits_hash, edited);
    EXPECT_EQ(esker_redo(world), ESKER_NOTHING);
}

TEST(CEdits, ChangedAreasAreMergedAndNeverLost) {
    const OwnedWorld world = c_world();
    std::vector<EskerPoint> dabs;
    for (int z = -100; z < 100; z += 10) {
        for (int x = -100; x < 100; x += 10) {
            dabs.push_back({1.0 * x, 1.0 * z});
            apply_one(world, brush(ESKER_RAISE, dabs.back(), 3));
        }
    }
    std::vector<EskerChanged> areas;
    std::array<EskerChanged, 7> some{};
    for (std::size_t count = 1; count > 0;) {
        ok(esker_take_changed(world, some.data(), some.size(), &count));
        areas.insert(areas.end(), some.begin(), some.begin() + count);
    }
    EXPECT_LT(areas.size(), dabs.size());
    for (const EskerPoint& dab : dabs) {
        EXPECT_TRUE(std::any_of(areas.begin(), areas.end(), [&](const EskerChanged& area) {
            return area.what == ESKER_CHANGED_HEIGHTS && area.rect.x0 < dab.x && dab.x < area.rect.x1 &&
                   area.rect.z0 < dab.z && dab.z < area.rect.z1;
        }));
    }
}

}  // namespace
}  // namespace esker::test
