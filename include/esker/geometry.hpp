#pragma once

#include <cstdint>

namespace esker {

/// A place on the map, in metres. x runs east.
struct Point {
    double x = 0;
    double z = 0;
    bool operator==(const Point&) const = default;
};

/// A place in space, in metres. y runs up.
struct Position {
    double x = 0;
    double y = 0;
    double z = 0;
    operator Point() const { return {x, z}; }
    bool operator==(const Position&) const = default;
};

/// A unit vector in world space.
struct Direction {
    float x = 0;
    float y = 1;
    float z = 0;
    bool operator==(const Direction&) const = default;
};

/// From `low` to `high`, both included.
struct Range {
    double low = 0;
    double high = 0;
    bool operator==(const Range&) const = default;
};

/// A rectangle in metres, edges included.
struct Rect {
    double x0 = 0;
    double z0 = 0;
    double x1 = 0;
    double z1 = 0;
    bool operator==(const Rect&) const = default;
};

/// A box in space, in metres, faces included.
struct Box {
    Position low;
    Position high;
    bool operator==(const Box&) const = default;
};

/// A block of samples. Sample (x, z) of level L lies at (x, z) * 2^L * spacing metres.
struct Area {
    std::int64_t x = 0;  ///< The first column.
    std::int64_t z = 0;  ///< The first row.
    std::int64_t columns = 0;
    std::int64_t rows = 0;

    constexpr std::int64_t end_x() const { return x + columns; }  ///< One past the last column.
    constexpr std::int64_t end_z() const { return z + rows; }     ///< One past the last row.
    constexpr std::int64_t count() const { return columns * rows; }
    constexpr bool empty() const { return columns <= 0 || rows <= 0; }
    constexpr bool contains(std::int64_t column, std::int64_t row) const {
        return column >= x && column < end_x() && row >= z && row < end_z();
    }
    bool operator==(const Area&) const = default;
};

/// Which way along z is north. It sets which way up files lie, and changes no generated height.
enum class North {
    negative_z,  ///< glTF, Godot.
    positive_z,  ///< Unity.
};

}  // namespace esker
