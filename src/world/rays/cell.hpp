// A ray against the two triangles of one cell.
#pragma once

#include <optional>

#include "world/rays/track.hpp"

namespace esker {

/// Where a track meets the ground.
struct Contact {
    double share = 0;  ///< Of the track.
    double height = 0;
    double rise_major = 0;  ///< Of the triangle, in metres for a cell, as the lattice runs.
    double rise_minor = 0;
};

/// The heights of a cell's corners. `first` and `last` lie on the diagonal; the others are one step from
/// `first` along an axis of the track.
struct CellCorners {
    double first;
    double major;
    double minor;
    double last;

    Contact at(double share, double along_major, double along_minor) const {
        const bool nearer_major = along_major >= along_minor;
        const double rise_major = chosen(nearer_major, major - first, last - minor);
        const double rise_minor = chosen(nearer_major, last - major, minor - first);
        return {share, first + rise_major * along_major + rise_minor * along_minor, rise_major, rise_minor};
    }
};

/// The track's height over the ground is linear on each side of the diagonal, so a contact is where that is
/// zero or changes its sign. `inside` is the track's stretch in the cell. A void, being NaN, gives nothing.
inline std::optional<Contact> meet_cell(const Track& track, int column, int row, const Stretch& inside,
                                        const CellCorners& corners) {
    const double low = lesser(lesser(corners.first, corners.last), lesser(corners.major, corners.minor));
    const double high = greater(greater(corners.first, corners.last), greater(corners.major, corners.minor));
    // An end touches the ground if it is as near as `World::height`, which works in floats, may be.
    const double end_slack = 1.2e-7 * greater(-low, high) + 3e-6 * (high - low) + 1e-9;
    if (std::isnan(corners.first + corners.major + corners.minor + corners.last)) return std::nullopt;

    const auto ground = [&](double share) {
        return corners.at(share, track.major.fraction(column, share), track.minor.fraction(row, share));
    };
    const auto off_diagonal = [&](double share) {
        return track.major.fraction(column, share) - track.minor.fraction(row, share);
    };
    const double before = off_diagonal(inside.first);
    const double after = off_diagonal(inside.last);
    const double turn = before * after < 0 ? before / (before - after) : 0;
    const double shares[3] = {inside.first, inside.first + (inside.last - inside.first) * turn, inside.last};

    // Elsewhere the slack covers only what two cells' roundings may differ by at their edge.
    const double slack = 1e-9 * (1 + (high - low));
    double earlier = 0;
    for (int i = 0; i < 3; ++i) {
        const double share = shares[i];
        const double gap = track.y.at(share) - ground(share).height;
        if (gap * earlier < 0)
            return ground(shares[i - 1] + (share - shares[i - 1]) * (earlier / (earlier - gap)));
        if (std::abs(gap) <= (share == 0 || share == 1 ? end_slack : slack)) return ground(share);
        earlier = gap;
    }
    return std::nullopt;
}

}  // namespace esker
