#pragma once

#include "base/errors.hpp"
#include "esker/world.hpp"

namespace esker::golden {

/// One edit of every kind, each of which must change something.
inline Status edit_in_every_way(World& world) {
    const Result<std::vector<Object>> trees = world.objects({-70, 30, -40, 55});
    ESKER_TRY(trees);
    if (trees->empty()) return bad_input("there is no tree to fell");
    const Edit edits[] = {
        RemoveObject{trees->front().id, trees->front().position, "stump"},
        AddObject{"hut", {3.3, -90, -4.1}, {0, 0.6F, 0, 0.8F}, 1.5F, {1, 3}, 0.7F, 9},
        Raise{{1.2, -0.7}, 22, 17.3},
        Lower{{-40, 20}, 0, 7, BrushBox{{25, 11}, 31}},
        Flatten{{45, 30}, 16, 2.7, 0.9},
        Smooth{{-35, 22}, 12, 0.8},
        Paint{{10, 10}, 19, 2, 0.6},
        ErasePaint{{18, 12}, 8, {}, 0.7},
        Hole{{-20, -30}, 7},
        Fill{{-16, -30}, 4},
        Stamp{{40, -30}, {31, 22}, 9, 3, {0, 65535, 9000, 41000, 123, 30000}, -17, 4},
        Erode{{0, -10}, 35, 0.9, Erode::Kind::hydraulic, 34, 77},
        Erode{{35, -25}, 18, 1, Erode::Kind::thermal, 25},
        LayRoad{{{-70, -50}, {-20, 0}, {20, 40}, {70, 45}}, 4, 5, 9, 3},
        RemoveObjects{{55, 0}, 14, {}, "stump"},
        Rebake{{-30, -30, 30, 30}},
    };
    for (const Edit& edit : edits) {
        const Result<EditReport> report = world.apply(edit);
        ESKER_TRY(report);
        if (report->areas.empty()) return bad_input("an edit of kind ", edit.index(), " changed nothing");
    }
    return {};
}

}  // namespace esker::golden
