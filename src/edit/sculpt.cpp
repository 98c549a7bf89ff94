// Raise, lower, flatten and smooth.
#include "edit/sculpting.hpp"

namespace esker {
namespace {

template <class Brush>
Status shift(const Brush& brush, Draft& draft, float sign) {
    ESKER_TRY(check_number("the brush's metres", brush.metres, -2 * max_height, 2 * max_height));
    const float rise = sign * static_cast<float>(brush.metres);
    return sculpt_with(brush, draft, 0, 1, [rise](const Canvas& canvas, Plane shares) {
        for (std::size_t i = 0; i < shares.size(); ++i)
            shares.data()[i] = canvas.heights.data()[i] + rise * shares.data()[i];
        return shares;
    });
}

/// Exactly `from` where the two are equal, which `mixed` is not.
float toward(float from, float to, float share) {
    return share == 1 ? to : from + (to - from) * share;
}

constexpr int samples_a_pass = 8;
constexpr int most_passes = 16;

/// A wide brush blurs farther, or it would do next to nothing.
int smoothing_passes(const Area& area) {
    return static_cast<int>(
        clamped<std::int64_t>(lesser(area.columns, area.rows) / samples_a_pass, 1, most_passes));
}

/// One sample smaller all round. It sums differences, so level ground stays exactly level, and voids count
/// for nothing.
Plane blurred_once(const Plane& heights, const Plane& voids) {
    Plane result{grown(heights.area(), -1)};
    const Area& area = result.area();
    for (std::int64_t z = area.z; z < area.end_z(); ++z) {
        float* out = result.at(area.x, z);
        const float* own = heights.at(area.x, z);
        std::fill_n(out, area.columns, 0.0F);
        for (int i = 0; i < 9; ++i) {
            const float weight = (i % 3 == 1 ? 2.0F : 1.0F) * (i / 3 == 1 ? 2.0F : 1.0F) / 16;
            const float* other = heights.at(area.x + i % 3 - 1, z + i / 3 - 1);
            const float* missing = voids.at(area.x + i % 3 - 1, z + i / 3 - 1);
            for (int x = 0; x < result.columns(); ++x)
                out[x] += (other[x] - own[x]) * weight * (1 - missing[x]);
        }
        for (int x = 0; x < result.columns(); ++x) out[x] += own[x];
    }
    return result;
}

}  // namespace

Status carry_out(const Raise& edit, Draft& draft) {
    return shift(edit, draft, 1);
}

Status carry_out(const Lower& edit, Draft& draft) {
    return shift(edit, draft, -1);
}

Status carry_out(const Flatten& edit, Draft& draft) {
    ESKER_TRY(check_number("the brush's height", edit.height, -max_height, max_height));
    const auto level = static_cast<float>(edit.height);
    return sculpt_with(edit, draft, Footprint::usual_core, edit.strength,
                       [level](const Canvas& canvas, Plane shares) {
                           for (std::size_t i = 0; i < shares.size(); ++i)
                               shares.data()[i] = toward(canvas.heights.data()[i], level, shares.data()[i]);
                           return shares;
                       });
}

Status carry_out(const Smooth& edit, Draft& draft) {
    const auto smooth = [](const Canvas& canvas, Plane shares) {
        Plane blurred = blurred_once(canvas.heights, canvas.voids);
        while (blurred.area() != shares.area()) blurred = blurred_once(blurred, canvas.voids);
        const Plane old = canvas.heights.cropped(shares.area());
        for (std::size_t i = 0; i < shares.size(); ++i)
            shares.data()[i] = toward(old.data()[i], blurred.data()[i], shares.data()[i]);
        return shares;
    };
    return sculpt_with(edit, draft, Footprint::usual_core, edit.strength, smooth, smoothing_passes);
}

double metres_beyond(const Smooth& /*edit*/, const Rect& bounds, const World::State& world) {
    const double spacing = world.info.spacing;
    const double samples = lesser(bounds.x1 - bounds.x0, bounds.z1 - bounds.z0) / spacing + 2;
    return clamped<double>(samples / samples_a_pass, 1, most_passes) * spacing;
}

}  // namespace esker
