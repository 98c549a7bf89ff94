// The table of edits.
#pragma once

#include "esker/edit.hpp"

/// Each member of `Edit`, and its fields in the order that saves and the protocol number them.
#define ESKER_EDITS(EDIT)                                                                         \
    EDIT(Raise, e.centre, e.radius, e.metres, e.box)                                              \
    EDIT(Lower, e.centre, e.radius, e.metres, e.box)                                              \
    EDIT(Flatten, e.centre, e.radius, e.height, e.strength, e.box)                                \
    EDIT(Smooth, e.centre, e.radius, e.strength, e.box)                                           \
    EDIT(Paint, e.centre, e.radius, e.layer, e.strength, e.box)                                   \
    EDIT(ErasePaint, e.centre, e.radius, e.layer, e.strength, e.box)                              \
    EDIT(Hole, e.centre, e.radius, e.box)                                                         \
    EDIT(Fill, e.centre, e.radius, e.box)                                                         \
    EDIT(Stamp, e.centre, e.size, e.metres, e.columns, e.pixels, e.angle, e.edge, e.mode, e.base) \
    EDIT(Erode, e.centre, e.radius, e.strength, e.kind, e.talus, e.seed, e.box)                   \
    EDIT(LayRoad, e.points, e.width, e.shoulder, e.max_grade, e.layer, e.clear_objects)           \
    EDIT(AddObject, e.asset, e.position, e.rotation, e.scale, e.trunk, e.lean, e.group)           \
    EDIT(RemoveObject, e.id, e.at, e.stump)                                                       \
    EDIT(RemoveObjects, e.centre, e.radius, e.group, e.stump, e.box)                              \
    EDIT(Rebake, e.rect)                                                                          \
    EDIT(Splat, e.rect, e.columns, e.layers, e.weights, e.translucent)
