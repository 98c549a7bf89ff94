#include "render/materials/field.hpp"

#include <cmath>

namespace esker::render {
namespace {

/// Twice as many texels a side, by Catmull-Rom's cubic.
Field doubled(const Field& field) {
    const int side = field.side;
    const int mask = side - 1;
    const auto quarter = [](float behind, float own, float next, float beyond) {
        return (-9 * behind + 111 * own + 29 * next - 3 * beyond) / 128;
    };
    std::vector<float> wide(field.values.size() * 2);
    for (int y = 0; y < side; ++y) {
        const auto at = [&](int x) { return field[y * side + (x & mask)]; };
        for (int x = 0; x < side; ++x) {
            const int target = 2 * (y * side + x);
            wide[target] = quarter(at(x + 1), at(x), at(x - 1), at(x - 2));
            wide[target + 1] = quarter(at(x - 1), at(x), at(x + 1), at(x + 2));
        }
    }
    Field result{2 * side};
    for (int y = 0; y < result.side; ++y) {
        const auto row = [&](int steps) {
            return &wide[static_cast<std::size_t>((y / 2 + (y % 2 == 0 ? -steps : steps)) & mask) *
                         result.side];
        };
        const float *behind = row(-1), *own = row(0), *next = row(1), *beyond = row(2);
        float* target = &result[y * result.side];
        for (int x = 0; x < result.side; ++x) target[x] = quarter(behind[x], own[x], next[x], beyond[x]);
    }
    return result;
}

struct Plate {
    float x, y;  ///< In cells.
    float level, tilt_x, tilt_y, tone;
};

}  // namespace

float Field::sample(float x, float y) const {
    x += static_cast<float>(4 * side);
    y += static_cast<float>(4 * side);
    const int column = static_cast<int>(x);
    const int row = static_cast<int>(y);
    const auto along = [&](int line) {
        const float left = values[index(column, line)];
        return left + (values[index(column + 1, line)] - left) * (x - static_cast<float>(column));
    };
    const float low = along(row);
    return low + (along(row + 1) - low) * (y - static_cast<float>(row));
}

void standardise(Field& field) {
    double sum = 0;
    double squares = 0;
    for (const double value : field.values) {
        sum += value;
        squares += value * value;
    }
    const double mean = sum / field.size();
    const double variance = squares / field.size() - mean * mean;
    const auto shift = static_cast<float>(mean);
    const auto scale = static_cast<float>(variance > 1e-8 ? 1 / std::sqrt(variance) : 0);
    for (float& value : field.values) value = (value - shift) * scale;
}

Field blurred(const Field& field, int radius) {
    const int side = field.side;
    const float share = 1.0F / static_cast<float>((2 * radius + 1) * (2 * radius + 1));
    Field columns{side};
    for (int y = -radius; y <= radius; ++y) {
        for (int x = 0; x < side; ++x) columns[x] += field[field.index(x, y)];
    }
    for (int y = 1; y < side; ++y) {
        const int gained = field.index(0, y + radius);
        const int lost = field.index(0, y - radius - 1);
        for (int x = 0; x < side; ++x)
            columns[y * side + x] = columns[(y - 1) * side + x] + field[gained + x] - field[lost + x];
    }
    Field result{side};
    for (int y = 0; y < side; ++y) {
        float sum = 0;
        for (int x = -radius; x <= radius; ++x) sum += columns[field.index(x, y)];
        for (int x = 0; x < side; ++x) {
            result[y * side + x] = sum * share;
            sum += columns[field.index(x + radius + 1, y)] - columns[field.index(x - radius, y)];
        }
    }
    return result;
}

Field fractal_field(Dice& dice, int side, int coarsest, int finest, float gain) {
    Field field{coarsest};
    for (float strength = 1;; strength *= gain) {
        if (field.side <= finest) {
            for (float& value : field.values) value += strength * (dice.unit() - 0.5F);
        }
        if (field.side == side) break;
        field = doubled(field);
    }
    standardise(field);
    return field;
}

Plates make_plates(Dice& dice, int columns, int rows, const Field& bend_x, const Field& bend_y) {
    std::vector<Plate> drawn(static_cast<std::size_t>(columns) * rows);
    for (Plate& plate : drawn) {
        plate = {dice.unit(),         dice.unit(),         dice.between(-0.35F, 0.35F),
                 dice.between(-1, 1), dice.between(-1, 1), dice.between(-1, 1)};
    }
    // With a rim of repeats, so that the search needs no wrapping.
    const int stride = columns + 2;
    std::vector<Plate> rimmed;
    for (int y = -1; y <= rows; ++y) {
        for (int x = -1; x <= columns; ++x) {
            Plate& plate = rimmed.emplace_back(drawn[(y + rows) % rows * columns + (x + columns) % columns]);
            plate.x += static_cast<float>(x);
            plate.y += static_cast<float>(y);
        }
    }

    const int side = bend_x.side;
    const auto in_cells = [side](int texel, float shift, int cells) {
        const float turns = (static_cast<float>(texel) + shift) / static_cast<float>(side) + 1;
        return (turns - static_cast<float>(static_cast<int>(turns))) * static_cast<float>(cells);
    };
    Plates plates{Field{side}, Field{side}, Field{side}};
    for (int row = 0, at = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column, ++at) {
            const float x = in_cells(column, bend_x[at], columns);
            const float y = in_cells(row, bend_y[at], rows);
            const int corner = static_cast<int>(y) * stride + static_cast<int>(x);
            // Squared distances, with the plate's place among the nine in their lowest bits.
            int nearest = INT32_MAX;
            int second = INT32_MAX;
            for (int down = 0; down < 3; ++down) {
                for (int across = 0; across < 3; ++across) {
                    const Plate& plate = rimmed[corner + down * stride + across];
                    const float squared = (plate.x - x) * (plate.x - x) + (plate.y - y) * (plate.y - y);
                    const int rank = static_cast<int>(squared * 65536) << 4 | down << 2 | across;
                    second = std::min(second, std::max(nearest, rank));
                    nearest = std::min(nearest, rank);
                }
            }
            const Plate& own = rimmed[corner + (nearest >> 2 & 3) * stride + (nearest & 3)];
            plates.height[at] = own.level + own.tilt_x * (x - own.x) + own.tilt_y * (y - own.y);
            plates.edge[at] = static_cast<float>(second - nearest) / (1 << 21);
            plates.tone[at] = own.tone;
        }
    }
    return plates;
}

}  // namespace esker::render
