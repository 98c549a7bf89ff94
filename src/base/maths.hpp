// Functions built from exactly rounded operations alone, since the C library's differ between platforms.
// The float ones do not branch, so they run in vector lanes.
#pragma once

#include <cmath>

namespace esker {

inline constexpr double pi = 3.14159265358979323846;

// By value, unlike std::min and std::max, whose references keep loops from vectorising.
template <class T>
constexpr T lesser(T a, T b) {
    return a < b ? a : b;
}

template <class T>
constexpr T greater(T a, T b) {
    return a > b ? a : b;
}

template <class T>
constexpr T clamped(T value, T low, T high) {
    return lesser(greater(value, low), high);
}

/// Like `?:`, but both sides are read first, which lets a loop become vector code.
template <class T>
constexpr T chosen(bool first, T a, T b) {
    return first ? a : b;
}

/// The whole number nearest to a value of 0 or more.
constexpr int rounded(float value) {
    return static_cast<int>(value + 0.5F);  // NOLINT(bugprone-incorrect-roundings)
}

constexpr float saturated(float value) {
    return clamped(value, 0.0F, 1.0F);
}

/// Exactly `from` at 0 and exactly `to` at 1.
constexpr float mixed(float from, float to, float share) {
    return from * (1 - share) + to * share;
}

/// An S-curve from 0 to 1, level at both ends and beyond them.
constexpr float smooth_step(float t) {
    t = saturated(t);
    return t * t * (3 - 2 * t);
}

/// The angle in degrees of a rise of `gradient` (0 or more) over a run of 1, to within 1e-5.
inline float gradient_degrees(float gradient) {
    // Measured from 0, 45 or 90 degrees, the tangent is at most tan(22.5), where the Taylor series is short.
    const bool steep = gradient > 2.41421356F;
    const bool gentle = gradient < 0.41421356F;
    const float rise = gentle ? gradient : (steep ? -1.0F : gradient - 1);
    const float run = gentle ? 1.0F : (steep ? gradient : gradient + 1);
    const float base = gentle ? 0.0F : (steep ? 90.0F : 45.0F);
    const float t = rise / run;
    const float s = t * t;
    const float tail = 1.0F / 9 - s * (1.0F / 11 - s * (1.0F / 13 - s * (1.0F / 15)));
    const float radians = t - t * s * (1.0F / 3 - s * (1.0F / 5 - s * (1.0F / 7 - s * tail)));
    return base + radians * static_cast<float>(180 / pi);
}

/// Exact at multiples of 90 degrees.
inline double sine_of_degrees(double degrees) {
    const double half_turns = std::floor(degrees / 180 + 0.5);
    const double reduced = degrees - 180 * half_turns;
    const double sign = half_turns - 2 * std::floor(half_turns / 2) == 0 ? 1 : -1;
    if (std::abs(reduced) == 90) return sign * reduced / 90;
    const double x = reduced * (pi / 180);
    double sum = 1;
    for (int n = 23; n > 1; n -= 2) sum = 1 - sum * x * x / (n * (n - 1));
    return sign * x * sum;
}

inline double cosine_of_degrees(double degrees) {
    return sine_of_degrees(degrees + 90);
}

inline double tangent_of_degrees(double degrees) {
    return sine_of_degrees(degrees) / cosine_of_degrees(degrees);
}

}  // namespace esker
