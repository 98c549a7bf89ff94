#include "mesh/frustum.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/float_mode.hpp"
#include "base/maths.hpp"
#include "esker/culling.hpp"

namespace esker {
namespace {

using ClipPlane = std::array<double, 4>;

/// How far a renderer's float sums may stray, as a share of their terms.
constexpr double clip_rounding = 2.0 * std::numeric_limits<float>::epsilon();
/// Beyond this many metres, squares of coordinates could overflow.
constexpr double farthest_view = 1e100;

Position plus(const Position& a, const Position& b, double times = 1) {
    return {a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

double inner(const Position& a, const Position& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

Position across(const Position& a, const Position& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

double length_of(const Position& a) {
    return std::sqrt(inner(a, a));
}

Position unit(const Position& a) {
    return plus({}, a, 1 / length_of(a));
}

Position facing(const ClipPlane& plane) {
    return {plane[0], plane[1], plane[2]};
}

ClipPlane plane_with(const Position& normal, double offset) {
    return {normal.x, normal.y, normal.z, offset};
}

bool is_view_position(const Position& at) {
    return std::abs(at.x) < farthest_view && std::abs(at.y) < farthest_view && std::abs(at.z) < farthest_view;
}

/// `a + sign * b`, scaled by its terms and not by their sum: in a far plane they all but cancel, and what is
/// left is no more precise than they were.
ClipPlane plane_from_rows(const ClipPlane& a, double sign, const ClipPlane& b) {
    const double longest = greater(length_of(facing(a)), length_of(facing(b)));
    const double scale = longest > 0 ? 1 / longest : 1;
    return plane_with(plus({}, plus(facing(a), facing(b), sign), scale), (a[3] + sign * b[3]) * scale);
}

Status check_camera(const Camera& camera) {
    if (!is_view_position(camera.eye)) return bad_input("the camera's eye is not finite, or too far out");
    if (!is_view_position(camera.target))
        return bad_input("the camera's target is not finite, or too far out");
    if (!(camera.field_of_view > 0 && camera.field_of_view < 180)) {
        return bad_input("the camera's field_of_view must be between 0 and 180 degrees");
    }
    if (!(camera.aspect > 1e-6 && camera.aspect < 1e6)) {
        return bad_input("the camera's aspect must be between 1e-6 and 1e6");
    }
    if (!(camera.near_plane > 0 && camera.near_plane < camera.far_plane)) {
        return bad_input("the camera's near_plane must be above 0 and less than its far_plane");
    }
    return {};
}

}  // namespace

Result<View> View::create(const Camera& camera) {
    const StandardFloatMode mode;
    ESKER_TRY(check_camera(camera));
    const Position sight = plus(camera.target, camera.eye, -1);
    if (!(length_of(sight) > 0)) return bad_input("the camera's target is at its eye");
    const Position ahead = unit(sight);
    const Position sideways = across(ahead, unit({camera.up.x, camera.up.y, camera.up.z}));
    if (!(length_of(sideways) > 1e-9)) {
        return bad_input("the camera's up must be a direction that is not along its line of sight");
    }
    const Position right = unit(sideways);
    const Position up = across(right, ahead);
    const double rise = tangent_of_degrees(camera.field_of_view / 2);
    const auto side = [&](const Position& axis, double sign, double spread) {
        return plane_with(unit(plus(plus({}, axis, sign), ahead, spread)), 0);
    };
    View view;
    view.origin_ = camera.eye;
    view.planes_ = {side(right, 1, rise * camera.aspect),
                    side(right, -1, rise * camera.aspect),
                    side(up, 1, rise),
                    side(up, -1, rise),
                    plane_with(ahead, -camera.near_plane),
                    plane_with(plus({}, ahead, -1), camera.far_plane)};
    return view;
}

Result<View> View::create(std::span<const float, 16> view_projection, ClipDepth depth,
                          const Position& origin) {
    const StandardFloatMode mode;
    if (!is_view_position(origin)) return bad_input("the view's origin is not finite, or too far out");
    std::array<ClipPlane, 4> rows{};
    for (std::size_t i = 0; i < 16; ++i) {
        if (!std::isfinite(view_projection[i]))
            return bad_input("element ", i, " of the matrix is not finite");
        rows[i % 4][i / 4] = view_projection[i];
    }
    const auto& [x, y, z, w] = rows;
    const Position axis = across(facing(x), facing(y));
    if (inner(axis, facing(z)) == 0 && inner(axis, facing(w)) == 0) {
        return bad_input("the matrix is singular, so it is no view and projection");
    }
    View view;
    view.origin_ = origin;
    view.planes_ = {plane_from_rows(w, 1, x),
                    plane_from_rows(w, -1, x),
                    plane_from_rows(w, 1, y),
                    plane_from_rows(w, -1, y),
                    plane_from_rows(depth == ClipDepth::zero_to_one ? ClipPlane{} : w, 1, z),
                    plane_from_rows(w, -1, z)};
    // The ends' offsets cancel too, where the eye is not at the origin.
    if (const double scale = length_of(facing(w)); scale > 0) {
        for (const std::size_t end : {4, 5}) view.planes_[end][3] += clip_rounding * std::abs(w[3]) / scale;
    }
    return view;
}

bool View::sees(const Box& box) const {
    const StandardFloatMode mode;
    return frustum_touches(planes_, origin_, box);
}

bool frustum_touches(const FrustumPlanes& planes, const Position& origin, const Box& box) {
    const Position low = plus(box.low, origin, -1);
    const Position high = plus(box.high, origin, -1);
    return std::none_of(planes.begin(), planes.end(), [&](const ClipPlane& plane) {
        const Position inmost{plane[0] > 0 ? high.x : low.x, plane[1] > 0 ? high.y : low.y,
                              plane[2] > 0 ? high.z : low.z};
        const double slack = clip_rounding * (std::abs(inmost.x) + std::abs(inmost.y) + std::abs(inmost.z));
        return inner(facing(plane), inmost) + plane[3] + slack < 0;
    });
}

std::optional<Perspective> perspective_of(const FrustumPlanes& planes, const Position& origin) {
    // The eye is where three sides meet, by Cramer's rule.
    const Position left = facing(planes[0]);
    const Position right = facing(planes[1]);
    const Position bottom = facing(planes[2]);
    const double volume = inner(left, across(right, bottom));
    if (std::abs(volume) < 1e-9) return std::nullopt;
    Position eye = plus({}, across(right, bottom), -planes[0][3] / volume);
    eye = plus(eye, across(bottom, left), -planes[1][3] / volume);
    eye = plus(eye, across(left, right), -planes[2][3] / volume);

    // The near plane is the end that the eye is outside of.
    const auto inside = [&](std::size_t end) { return inner(facing(planes[end]), eye) + planes[end][3]; };
    if ((inside(4) < 0) == (inside(5) < 0)) return std::nullopt;
    const std::size_t near_end = inside(4) < 0 ? 4 : 5;

    Perspective perspective{.eye = plus(origin, eye)};
    auto& [low, high] = perspective.clipped;
    low = high = perspective.eye;
    for (std::size_t corner = 0; corner < 4; ++corner) {
        const std::size_t side = corner % 2;
        Position ray = unit(across(facing(planes[side]), facing(planes[2 + corner / 2])));
        if (inner(ray, facing(planes[1 - side])) < 0) ray = plus({}, ray, -1);
        const double approach = inner(ray, facing(planes[near_end]));
        if (!(approach > 0)) return std::nullopt;
        const Position at = plus(perspective.eye, ray, -inside(near_end) / approach);
        low = {lesser(low.x, at.x), lesser(low.y, at.y), lesser(low.z, at.z)};
        high = {greater(high.x, at.x), greater(high.y, at.y), greater(high.z, at.z)};
        perspective.corner_rays[corner] = ray;
    }
    return perspective;
}

}  // namespace esker
