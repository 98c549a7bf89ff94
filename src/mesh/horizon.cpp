#include "mesh/horizon.hpp"

#include <algorithm>
#include <limits>

#include "base/maths.hpp"

namespace esker {
namespace {

constexpr float endless_slope = std::numeric_limits<float>::infinity();
constexpr int floor_squares = 16;
constexpr int depth_bands = 64;
/// Floors are taken to be this many metres lower, for the rounding of slopes here and in a renderer.
constexpr double floor_margin = 0.02;

/// A rectangle of the map as one face sees it, in metres from the eye.
struct FaceRect {
    double left = 0;
    double right = 0;
    double front = 0;
    double back = 0;
};

/// Faces 0 and 1 look along +z and -z, with x across them; 2 and 3 along +x and -x, with z across.
FaceRect seen_from_face(int face, const Position& eye, const Rect& rect) {
    const double x0 = rect.x0 - eye.x;
    const double x1 = rect.x1 - eye.x;
    const double z0 = rect.z0 - eye.z;
    const double z1 = rect.z1 - eye.z;
    const FaceRect seen = face < 2 ? FaceRect{x0, x1, z0, z1} : FaceRect{z0, z1, x0, x1};
    return face % 2 == 0 ? seen : FaceRect{seen.left, seen.right, -seen.back, -seen.front};
}

/// The bins that a rectangle touches, with `end` one past the last, and its least depth within the face.
struct BinRun {
    int first = 0;
    int end = 0;
    double front = 0;
};

BinRun bins_touched(int face, const FaceRect& rect) {
    const double front = greater(greater(rect.front, 0.0), greater(rect.left, -rect.right));
    if (rect.back < front) return {};
    const int base = face * Horizon::bins;
    if (front == 0) return {base, base + Horizon::bins, 0};
    const auto bin = [&](double bearing) {
        return base + static_cast<int>(clamped((bearing + 1) * Horizon::bins / 2, 0.0, Horizon::bins - 1.0));
    };
    return {bin(rect.left / (rect.left < 0 ? front : rect.back)),
            bin(rect.right / (rect.right > 0 ? front : rect.back)) + 1, front};
}

/// Four bands to each doubling, from 2 m to 131 km.
int depth_band(double depth) {
    int exponent = 0;
    const double fraction = std::frexp(clamped(depth, 2.0, 131071.0), &exponent);
    return (exponent - 2) * 4 + static_cast<int>(fraction * 8) - 4;
}

/// `slopes_before(depth)` gives the horizon in front of that depth, or null if there is none.
template <class SlopesBefore>
bool box_is_below(const Box& box, const Position& eye, const SlopesBefore& slopes_before) {
    const double size = (box.high.x - box.low.x) + (box.high.y - box.low.y) + (box.high.z - box.low.z);
    if (!std::isfinite(size)) return false;
    const double top = box.high.y - eye.y;
    for (int face = 0; face < Horizon::faces; ++face) {
        const FaceRect rect = seen_from_face(face, eye, {box.low.x, box.low.z, box.high.x, box.high.z});
        const BinRun run = bins_touched(face, rect);
        if (run.first >= run.end) continue;
        const float* slopes = run.front > 0 ? slopes_before(run.front) : nullptr;
        if (slopes == nullptr) return false;
        const double steepest = top / (top > 0 ? run.front : rect.back);
        for (int bin = run.first; bin < run.end; ++bin) {
            if (slopes[bin] <= steepest) return false;
        }
    }
    return true;
}

/// The direction on the map at which a bin starts.
Point bin_start(int face, int bin) {
    const double bearing = 2.0 * bin / Horizon::bins - 1;
    const double depth = face % 2 == 0 ? 1 : -1;
    return face < 2 ? Point{bearing, depth} : Point{depth, bearing};
}

}  // namespace

void Horizon::start(const Perspective& view, bool keep_depths) {
    eye_ = view.eye;
    slopes_.fill(-endless_slope);
    limits_.fill(endless_slope);
    // Where all corner rays lie to one side of one of them on the map, the other side is out of view.
    for (const Position& ray : view.corner_rays) {
        for (const double sign : {-1.0, 1.0}) {
            const auto turn = [&](const Point& to) { return sign * (ray.x * to.z - ray.z * to.x); };
            const auto within = [&](const Position& other) { return turn({other.x, other.z}) >= 0; };
            if (!std::all_of(view.corner_rays.begin(), view.corner_rays.end(), within)) continue;
            for (int face = 0; face < faces; ++face) {
                for (int bin = 0; bin < bins; ++bin) {
                    const double inmost = greater(turn(bin_start(face, bin)), turn(bin_start(face, bin + 1)));
                    if (inmost < -1e-4) slopes_[face * bins + bin] = endless_slope;
                }
            }
        }
    }
    bands_.assign(keep_depths ? depth_bands : 0, slopes_);
}

bool Horizon::hides(const Box& box) const {
    return box_is_below(box, eye_, [&](double) { return slopes_.data(); });
}

void Horizon::open(const Rect& rect) {
    for (int face = 0; face < faces; ++face) {
        const BinRun run = bins_touched(face, seen_from_face(face, eye_, rect));
        for (int bin = run.first; bin < run.end; ++bin) limits_[bin] = -endless_slope;
    }
}

void Horizon::add(const Mesh& mesh) {
    for (int face = 0; face < faces; ++face) add_to_face(mesh, face);
}

void Horizon::add_to_face(const Mesh& mesh, int face) {
    const double size = (mesh.side - 1) * mesh.spacing;
    const FaceRect tile = seen_from_face(
        face, eye_, {mesh.origin.x, mesh.origin.z, mesh.origin.x + size, mesh.origin.z + size});
    if (const BinRun run = bins_touched(face, tile); run.first >= run.end) return;
    const double width = size / floor_squares;
    std::array<float, floor_squares> before{};
    before.fill(-endless_slope);
    for (int row = 0; row < floor_squares; ++row) {
        const int along = face % 2 == 0 ? row : floor_squares - 1 - row;
        std::array<float, floor_squares> floors{};
        for (int i = 0; i < floor_squares; ++i) {
            floors[i] = mesh.floors[face < 2 ? along * floor_squares + i : i * floor_squares + along];
            before[i] = greater(before[i], floors[i]);  // The line between two squares is part of both.
        }
        const double front = tile.front + row * width;
        raise(face, front, tile.left, width, before);
        for (int i = 0; i < floor_squares && !mesh.holes.empty(); ++i) {
            if (floors[i] != -endless_slope) continue;
            const double left = tile.left + i * width;
            const BinRun hole = bins_touched(face, {left, left + width, front, front + width});
            for (int bin = hole.first; bin < hole.end; ++bin) limits_[bin] = -endless_slope;
        }
        before = floors;
    }
    raise(face, tile.back, tile.left, width, before);
}

/// A line across the face, in pieces of `width` metres. A bin that it spans takes the lowest piece in it.
void Horizon::raise(int face, double depth, double left, double width, const std::array<float, 16>& heights) {
    if (depth < floor_margin) return;
    const double per_depth = 1 / depth;
    const double start = (left * per_depth + 1) * bins / 2;
    const double stride = width * per_depth * bins / 2;
    float* band = bands_.empty() ? nullptr : bands_[depth_band(depth)].data();
    const auto lift = [&](int bin, float slope) {
        const int at = face * bins + bin;
        slope = lesser(slope, limits_[at]);
        slopes_[at] = greater(slopes_[at], slope);
        if (band != nullptr) band[at] = greater(band[at], slope);
    };
    int bin = static_cast<int>(std::ceil(clamped(start, 0.0, double{bins})));
    float lowest = endless_slope;  // Of the earlier pieces that reach into `bin`.
    for (int i = 0; i < floor_squares && bin < bins; ++i) {
        const double end = start + (i + 1) * stride;
        if (end <= bin) continue;
        const auto slope = static_cast<float>((heights[i] - floor_margin - eye_.y) * per_depth);
        lowest = lesser(lowest, slope);
        const int spanned = static_cast<int>(lesser(end, double{bins}));
        if (spanned == bin) continue;
        lift(bin, lowest);
        for (++bin; bin < spanned; ++bin) lift(bin, slope);
        lowest = slope;
    }
}

void Horizon::finish() {
    for (std::size_t band = 1; band < bands_.size(); ++band) {
        for (std::size_t at = 0; at < slopes_.size(); ++at) {
            bands_[band][at] = greater(bands_[band][at], bands_[band - 1][at]);
        }
    }
}

bool Horizon::hides_afterwards(const Box& box) const {
    return box_is_below(box, eye_, [&](double depth) {
        const int band = depth_band(depth);
        return band == 0 ? nullptr : bands_[band - 1].data();
    });
}

}  // namespace esker
