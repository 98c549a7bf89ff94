#pragma once

#include "esker/world.hpp"

namespace esker {

/// A piece of an export owns the objects up to its far edges, and the next piece those on them. Where `piece`
/// ends both `whole` and the world there is no next one, so `own` grows to take in an object added on the
/// edge.
inline Rect with_far_edges(Rect own, const Area& piece, const Area& whole, const WorldInfo& info) {
    if (!info.bounds) return own;
    if (piece.end_x() == whole.end_x() && whole.end_x() == info.bounds->end_x()) own.x1 += info.spacing / 2;
    if (piece.end_z() == whole.end_z() && whole.end_z() == info.bounds->end_z()) own.z1 += info.spacing / 2;
    return own;
}

}  // namespace esker
