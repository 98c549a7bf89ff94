// An edit of each kind in both languages, with no field at its default.
#pragma once

#include "capi/handles.hpp"

namespace esker::test {

struct TwinEdits {
    EskerEdit c;
    Edit cpp;
};

/// Each changes the meadow, if they are applied in order. `tree` is one of its objects, far from the origin.
inline std::vector<TwinEdits> every_edit(const Object& tree) {
    static const std::vector<std::uint16_t> pixels{0, 9000, 65535, 40000, 100, 20000};
    static const std::vector<EskerPoint> road{{-50, -30}, {-10, -45}, {30, -30}};
    const Point at{4, 6};
    const EskerPoint centre{4, 6};
    std::vector<TwinEdits> all{
        {{.centre = centre, .radius = 12, .metres = 3}, Raise{at, 12, 3}},
        {{.centre = centre, .metres = 2, .extent = {8, 14}, .angle = 30},
         Lower{at, 0, 2, BrushBox{{8, 14}, 30}}},
        {{.centre = centre, .radius = 7, .height = 5, .strength = 0.5}, Flatten{at, 7, 5, 0.5}},
        {{.centre = centre, .radius = 9, .strength = 0.7}, Smooth{at, 9, 0.7}},
        {{.centre = centre, .radius = 9, .strength = 0.8, .layer = 1}, Paint{at, 9, 1, 0.8}},
        {{.centre = centre, .radius = 4, .strength = 0.6, .layer = -1}, ErasePaint{at, 4, {}, 0.6}},
        {{.centre = centre, .radius = 5}, Hole{at, 5}},
        {{.centre = centre, .radius = 3}, Fill{at, 3}},
        {{.centre = centre,
          .metres = 6,
          .height = 1,
          .extent = {30, 20},
          .angle = 10,
          .edge = 2,
          .mode = ESKER_STAMP_REPLACE,
          .columns = 3,
          .count = 6,
          .pixels = pixels.data()},
         Stamp{at, {30, 20}, 6, 3, pixels, 10, 2, Stamp::Mode::replace, 1}},
        {{.centre = centre,
          .radius = 20,
          .strength = 0.9,
          .talus = 12,
          .mode = ESKER_ERODE_THERMAL,
          .seed = 5},
         Erode{at, 20, 0.9, Erode::Kind::thermal, 12, 5}},
        {{.width = 4, .shoulder = 3, .max_grade = 10, .layer = 1, .count = 3, .points = road.data()},
         LayRoad{{{-50, -30}, {-10, -45}, {30, -30}}, 4, 3, 10, 1, false}},
        {{.centre = {-9, 30},
          .height = 70,
          .group = 12,
          .rotation = {0, 1, 0, 0},
          .scale = 2,
          .trunk_radius = 0.5F,
          .trunk_height = 3,
          .lean = 0.25F,
          .asset = "tower"},
         AddObject{"tower", {-9, 70, 30}, {0, 1, 0, 0}, 2, {0.5F, 3}, 0.25F, 12}},
        {{.centre = {tree.position.x, tree.position.z}, .id = tree.id, .asset = "stump"},
         RemoveObject{tree.id, tree.position, "stump"}},
        {{.centre = {-9, 30}, .radius = 25, .group = 12, .asset = "ruin"},
         RemoveObjects{{-9, 30}, 25, 12, "ruin"}},
        {{.centre = centre, .extent = {60, 40}}, Rebake{{-26, -14, 34, 26}}},
    };
    for (TwinEdits& edit : all) {
        edit.c.size = sizeof edit.c;
        edit.c.kind = static_cast<std::int32_t>(edit.cpp.index()) + ESKER_RAISE;
    }
    return all;
}

inline Object far_tree() {
    return must(world_of(meadow).objects({60, 60, 120, 120})).at(0);
}

}  // namespace esker::test
