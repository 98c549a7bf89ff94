#include "sampling/rotation.hpp"

#include "base/maths.hpp"

namespace esker {

Rotation rotation_of(double yaw, const Direction& normal, double lean) {
    const double x = normal.x * lean;
    const double y = 1 - lean + normal.y * lean;
    const double z = normal.z * lean;
    const double w = std::sqrt(x * x + y * y + z * z) + y;
    const double per_length = 1 / std::sqrt(x * x + z * z + w * w);
    const double sine = sine_of_degrees(yaw / 2) * per_length;
    const double cosine = cosine_of_degrees(yaw / 2) * per_length;
    // Adding zero takes the sign off a negative zero.
    const auto part = [](double value) { return static_cast<float>(value) + 0.0F; };
    return {part(z * cosine + x * sine), part(w * sine), part(z * sine - x * cosine), part(w * cosine)};
}

Rotation combined(const Rotation& first, const Rotation& second) {
    const Rotation& a = second;
    const Rotation& b = first;
    return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y + 0.0F,
            a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x + 0.0F,
            a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w + 0.0F,
            a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z + 0.0F};
}

float yaw_of(const Rotation& rotation) {
    const auto& [x, y, z, w] = rotation;
    const float along_x = 2 * (x * z + w * y);
    const float along_z = 1 - 2 * (x * x + y * y);
    const float acute = gradient_degrees(std::abs(along_x) / greater(std::abs(along_z), 1e-20F));
    const float degrees = along_z < 0 ? 180 - acute : acute;
    return along_x < 0 ? 0 - degrees : degrees;
}

}  // namespace esker
