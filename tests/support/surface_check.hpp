// A plain rasteriser that compares triangles with the samples that they stand for.
#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

namespace esker::test {

/// Columns and rows count from the area's corner. Triangles are to face up in right-handed axes.
class SurfaceCheck {
public:
    SurfaceCheck(int columns, int rows, std::function<double(int, int)> height,
                 std::function<bool(int, int)> hole)
        : columns_(columns),
          rows_(rows),
          height_(std::move(height)),
          hole_(std::move(hole)),
          covers_(columns * rows) {}

    /// Each third one ends a triangle.
    void add_corner(int x, int z, double y, double error) {
        corners_.push_back({x, z, y});
        if (corners_.size() < 3) return;
        const Corner a = corners_[0], b = corners_[1], c = corners_[2];
        corners_.clear();
        const double area = side_of(a, b, c.x, c.z);
        ASSERT_GT(area, 0);
        for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}})
            sides_.push_back(std::int64_t{from.z * columns_ + from.x} << 32 | (to.z * columns_ + to.x));
        for (int row = std::min({a.z, b.z, c.z}); row <= std::max({a.z, b.z, c.z}); ++row) {
            for (int column = std::min({a.x, b.x, c.x}); column <= std::max({a.x, b.x, c.x}); ++column) {
                // A point of the cell that lies on no line between samples.
                const double px = column + 0.31830988, pz = row + 0.57721566;
                if (side_of(b, c, px, pz) > 0 && side_of(c, a, px, pz) > 0 && side_of(a, b, px, pz) > 0)
                    ++covers_[row * columns_ + column];
                const double u = side_of(b, c, column, row), v = side_of(c, a, column, row), w = area - u - v;
                if (u < 0 || v < 0 || w < 0) continue;
                excess_ = std::max(
                    excess_, std::abs((u * a.y + v * b.y + w * c.y) / area - height_(column, row)) - error);
            }
        }
    }

    /// Near enough, every cell of ground covered once, and no open side but along the border or a hole.
    void expect_whole() {
        EXPECT_LE(excess_, 1e-9);
        int wrong_cells = 0, open_sides = 0;
        for (int z = 0; z + 1 < rows_; ++z) {
            for (int x = 0; x + 1 < columns_; ++x) wrong_cells += covers_[z * columns_ + x] != !hole_(x, z);
        }
        EXPECT_EQ(wrong_cells, 0);
        std::sort(sides_.begin(), sides_.end());
        for (const std::int64_t side : sides_) {
            const std::int64_t from = side >> 32, to = side & 0xFFFFFFFF;
            if (std::binary_search(sides_.begin(), sides_.end(), to << 32 | from)) continue;
            const int x = std::min(from, to) % columns_, z = std::min(from, to) / columns_;
            const auto is_open = [&](int column, int row) {
                return column < 0 || row < 0 || column + 1 == columns_ || row + 1 == rows_ ||
                       hole_(column, row);
            };
            const bool along_x = from / columns_ == to / columns_, along_z = from % columns_ == to % columns_;
            open_sides += !(along_x || along_z) || !(is_open(x, z) || is_open(x - along_z, z - along_x));
        }
        EXPECT_EQ(open_sides, 0);
    }

private:
    struct Corner {
        int x;
        int z;
        double y;
    };

    static double side_of(const Corner& from, const Corner& to, double x, double z) {
        return (to.z - from.z) * (x - from.x) - (to.x - from.x) * (z - from.z);
    }

    int columns_;
    int rows_;
    std::function<double(int, int)> height_;
    std::function<bool(int, int)> hole_;
    std::vector<int> covers_;
    std::vector<Corner> corners_;
    std::vector<std::int64_t> sides_;
    double excess_ = 0;
};

}  // namespace esker::test
