#include "render/settings.hpp"

#include <cmath>

#include "base/errors.hpp"

namespace esker::render {

Status check_settings(const RenderSettings& settings, const Frame& frame, int largest) {
    struct Limit {
        std::string_view name;
        double value;
        double low;
        double high;
    };
    const auto texels = static_cast<double>(largest);
    const auto& [first, second, third] = settings.scales;
    const Limit limits[] = {
        {"the picture's width", static_cast<double>(frame.width), 1, texels},
        {"the picture's height", static_cast<double>(frame.height), 1, texels},
        {"seconds", frame.seconds, -1e12, 1e12},
        {"jitter", std::abs(frame.jitter.x) + std::abs(frame.jitter.z), 0, texels},
        {"sun_azimuth", settings.sun_azimuth, -720, 720},
        {"sun_elevation", settings.sun_elevation, -90, 90},
        {"exposure", settings.exposure, 0, 1000},
        {"haze", settings.haze, 0, 1000},
        {"clouds", settings.clouds, 0, 1},
        {"wind_speed", settings.wind_speed, 0, 100},
        {"wind_azimuth", settings.wind_azimuth, -720, 720},
        {"the first scale's metres", first.metres, 0.01, 1e5},
        {"the second scale's metres", second.metres, 0.01, 1e5},
        {"the third scale's metres", third.metres, 0.01, 1e5},
        {"the first scale's weight", first.weight, 0, 1000},
        {"the second scale's weight", second.weight, 0, 1000},
        {"the third scale's weight", third.weight, 0, 1000},
        {"transition", settings.transition, 0, 1},
        {"relief", settings.relief, 0, 10},
        {"pixel_error", settings.pixel_error, 0, 1000},
        {"shadow_size", static_cast<double>(settings.shadow_size), 0, texels},
    };
    for (const auto& [name, value, low, high] : limits) {
        if (!(value >= low && value <= high))
            return bad_input(name, " must be from ", low, " to ", high, ", not ", value);
    }
    return {};
}

}  // namespace esker::render
