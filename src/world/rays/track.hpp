// A ray in the lattice's terms.
#pragma once

#include "world/rays/page.hpp"

namespace esker {

/// How far each cell reaches over its neighbours, in cells: as far as `locate` snaps a point. No rounding can
/// then lead a ray between two cells, and an edge beside a hole counts as ground.
inline constexpr double cell_overlap = 1e-6;

/// A part of a track, whose ends are 0 and 1.
struct Stretch {
    double first;
    double last;

    bool empty() const { return !(first <= last); }
};

/// A NaN in `a` is passed over.
constexpr Stretch shared_part(const Stretch& a, const Stretch& b) {
    return {greater(a.first, b.first), lesser(a.last, b.last)};
}

/// One coordinate along a track.
struct Course {
    double start = 0;
    double change = 0;
    double pace = 0;  ///< 1 / change, kept finite.

    Course() = default;
    Course(double from, double to)
        : start(from), change(to - from), pace(std::abs(change) > 1e-200 ? 1 / change : 1e200) {}

    double at(double share) const { return start + share * change; }
    double reaches(double value) const { return (value - start) * pace; }
};

/// One of the map's axes, in cells. It is mirrored if need be, so that the track runs up it, and counted from
/// a page's edge shortly before the track, so that its numbers are positive and small anywhere in the world.
struct TrackAxis : Course {
    std::int32_t mirror = 0;  ///< All bits set if mirrored: square i is then the lattice's square ~i.
    std::int32_t first_page = 0;

    /// From positions in cells, within reach.
    TrackAxis(double from, double to) : mirror(to < from ? -1 : 0) {
        const double sign = 1 + 2 * mirror;
        first_page = static_cast<std::int32_t>(sign * from / RayPage::cells) - 2;
        const double edge = static_cast<double>(first_page) * RayPage::cells;
        static_cast<Course&>(*this) = {sign * from - edge, sign * to - edge};
    }

    /// The first and last squares of `Side` cells that the track touches at a share of its way.
    template <int Side>
    int first_at(double share) const {
        return static_cast<int>(static_cast<unsigned>(static_cast<int>(at(share) - 2 * cell_overlap)) / Side);
    }
    template <int Side>
    int last_at(double share) const {
        return static_cast<int>(static_cast<unsigned>(static_cast<int>(at(share) + 2 * cell_overlap)) / Side);
    }

    template <int Side>
    Stretch within(int square) const {
        const double edge = square * Side;
        return {reaches(edge - cell_overlap), reaches(edge + (Side + cell_overlap))};
    }

    /// The lattice's index of a page.
    std::int32_t page(int square) const { return (first_page + square) ^ mirror; }
    /// Where a square lies in its page, counted as the lattice does.
    template <int Side>
    int in_page(int square) const {
        return (square ^ mirror) & (RayPage::cells / Side - 1);
    }
    /// How far into a cell the track is, from 0 to 1 as the lattice runs.
    double fraction(int cell, double share) const { return (at(share) - (cell - mirror)) * (1 + 2 * mirror); }
};

/// It moves at least as far along `major` as along `minor`.
struct Track {
    bool along_z;  ///< Whether z is the major axis.
    TrackAxis major;
    TrackAxis minor;
    Course y;  ///< Metres.

    /// x and z are in cells.
    Track(const Position& from, const Position& to)
        : along_z(std::abs(to.z - from.z) > std::abs(to.x - from.x)),
          major(chosen(along_z, from.z, from.x), chosen(along_z, to.z, to.x)),
          minor(chosen(along_z, from.x, from.z), chosen(along_z, to.x, to.z)),
          y(from.y, to.y) {}
};

}  // namespace esker
