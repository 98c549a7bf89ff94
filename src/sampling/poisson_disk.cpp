// Dart throwing in a fixed number of rounds, on cells whose diagonal is the radius. In a round, every empty
// cell throws darts until one lands clear of the settled points or its tries run out. A dart then settles if
// it outranks every other dart within the radius. All cells act at once, so the pattern has no favoured
// direction, and what a cell does is felt only four cells farther with each round.
#include <utility>

#include "base/maths.hpp"
#include "base/simd.hpp"
#include "sampling/sites.hpp"

namespace esker {
namespace {

/// Positions within a cell are whole numbers. Sixteen bits fill a vector with twice as many as floats would.
using Short = std::int16_t;
constexpr int cell_steps = 8192;
/// The square of the radius, over 2^16 as in `square`. The extra covers the rounding of distant positions.
constexpr Short radius_squared = 2 * (cell_steps * cell_steps >> 16) + 2;

/// A dart's rank lies between these.
constexpr Short vacant = 0;
constexpr Short settled = 32767;

constexpr int tries_by_round[] = {1, 2, 3, 3};
/// Each look at the neighbours reaches two cells. The first round looks once, and the others twice.
constexpr int halo = 4 * static_cast<int>(std::size(tries_by_round)) - 2;
/// A window of this many cells a side stays in a core's own cache.
constexpr std::int64_t window_side = 192;

double cell_side(double radius) {
    return radius * std::sqrt(0.5);
}

/// Rounded down, which errs on the side of keeping points apart.
constexpr Short square(Short steps) {
    return static_cast<Short>((steps * steps) >> 16);
}

/// By masks, since the compiler turns a choice into a conditional store, which few vector paths have.
constexpr Short renewed(Short old, std::uint32_t fresh, Short mask) {
    return static_cast<Short>((old & ~mask) | (static_cast<Short>(fresh) & mask));
}

/// Finds the highest rank within the radius of a cell's point.
struct Survey {
    const Short* x;
    const Short* z;
    const Short* rank;
    std::ptrdiff_t stride;

    /// `place` counts through the 5 x 5 cells around cell `i`. Their corners are out of reach.
    template <int place>
    Short rank_if_near(std::ptrdiff_t i) const {
        constexpr int across = place % 5 - 2;
        constexpr int down = place / 5 - 2;
        constexpr int away = across * across + down * down;
        if constexpr (away == 0 || away == 8) return vacant;
        const std::ptrdiff_t other = i + down * stride + across;
        const auto dx = static_cast<Short>(x[other] - static_cast<Short>(x[i] - across * cell_steps));
        const auto dz = static_cast<Short>(z[other] - static_cast<Short>(z[i] - down * cell_steps));
        return chosen(static_cast<Short>(square(dx) + square(dz)) < radius_squared, rank[other], vacant);
    }

    template <int... places>
    Short highest(std::ptrdiff_t i, std::integer_sequence<int, places...> /*all*/) const {
        Short most = vacant;
        ((most = greater(most, rank_if_near<places>(i))), ...);
        return most;
    }
};

/// Some cells and their halo. The part of the halo whose cells are right shrinks with each look around.
class Board {
public:
    static constexpr int planes = 4;

    Board(const Area& cells, std::uint64_t seed, Simd simd)
        : area_(grown(cells, halo)),
          size_(static_cast<std::size_t>(area_.count())),
          values_(planes * size_, vacant),
          seed_(seed),
          simd_(simd) {}

    void play() {
        int spoilt = 0;
        std::uint64_t throws = 0;
        for (const int tries : tries_by_round) {
            if (spoilt == 0) {
                throw_darts(throws++, 0);
            } else {
                spoilt += 2;
                for (int i = 0; i < tries; ++i) {
                    throw_darts(throws++, spoilt);
                    judge(spoilt,
                          [](Short own, Short rival) { return chosen(rival == settled, vacant, own); });
                }
            }
            spoilt += 2;
            judge(spoilt, [](Short own, Short rival) { return chosen(own > rival, settled, vacant); });
        }
    }

    void collect(const Rect& rect, double side, std::vector<Site>& found) {
        const auto along = [side](std::int64_t cell, Short steps) {
            return (static_cast<double>(cell) + steps * (1.0 / cell_steps)) * side;
        };
        const Area cells = grown(area_, -halo);
        for (std::int64_t row = cells.z; row < cells.end_z(); ++row) {
            auto i = static_cast<std::size_t>((row - area_.z) * area_.columns + halo);
            for (std::int64_t column = cells.x; column < cells.end_x(); ++column, ++i) {
                if (rank()[i] != settled) continue;
                const Point point{along(column, x()[i]), along(row, z()[i])};
                if (holds(rect, point)) found.push_back({point, column, row});
            }
        }
    }

private:
    Short* x() { return values_.data(); }
    Short* z() { return x() + size_; }
    Short* rank() { return z() + size_; }
    Short* rivals() { return rank() + size_; }

    /// Into the vacant cells of all but `margin` rows at each end.
    void throw_darts(std::uint64_t turn, int margin) {
        const auto first_column = static_cast<std::uint32_t>(area_.x);
        for (std::int64_t row = margin; row < area_.rows - margin; ++row) {
            const std::uint64_t key = hash_of_cell(seed_, static_cast<std::int64_t>(turn), area_.z + row);
            const std::uint32_t start = first_column + static_cast<std::uint32_t>(key);
            const auto twist = static_cast<std::uint32_t>(key >> 32);
            const auto first = static_cast<std::ptrdiff_t>(row * area_.columns);
            for_each_lane(simd_, area_.columns,
                          [=, xs = x() + first, zs = z() + first, ranks = rank() + first](std::ptrdiff_t i) {
                              std::uint32_t bits = (start + static_cast<std::uint32_t>(i)) * 0x9E3779B1U;
                              bits = (bits ^ (bits >> 16) ^ twist) * 0x21F0AAADU;
                              bits = (bits ^ (bits >> 15)) * 0x735A2D97U;
                              bits ^= bits >> 15;
                              // Eleven bits for each coordinate, and ten for the rank.
                              const auto open = static_cast<Short>(ranks[i] == vacant ? -1 : 0);
                              xs[i] = renewed(xs[i], (bits & 2047) * 4, open);
                              zs[i] = renewed(zs[i], (bits >> 11 & 2047) * 4, open);
                              ranks[i] = renewed(ranks[i], (bits >> 22) + 1, open);
                          });
        }
    }

    /// Gives each dart the rank `verdict(its own, the highest near it)`. The rows run as one line, so the
    /// cells at their ends see the wrong neighbours; those are spoilt already.
    template <class Verdict>
    void judge(int margin, Verdict verdict) {
        const auto stride = static_cast<std::ptrdiff_t>(area_.columns);
        const std::ptrdiff_t first = margin * stride + margin;
        const std::ptrdiff_t count = static_cast<std::ptrdiff_t>(size_) - 2 * first;
        survey(first, count);
        for_each_lane(simd_, count, [=, ranks = rank() + first, rival = rivals() + first](std::ptrdiff_t i) {
            ranks[i] = chosen(ranks[i] == settled, settled, verdict(ranks[i], rival[i]));
        });
    }

    void survey(std::ptrdiff_t first, std::ptrdiff_t count) {
        const Survey around{x() + first, z() + first, rank() + first,
                            static_cast<std::ptrdiff_t>(area_.columns)};
        for_each_lane(simd_, count, [around, out = rivals() + first](std::ptrdiff_t i) {
            out[i] = around.highest(i, std::make_integer_sequence<int, 25>{});
        });
    }

    Area area_;
    std::size_t size_;
    std::vector<Short> values_;
    std::uint64_t seed_;
    Simd simd_;
};

/// The even length of the fewest windows that span some cells.
std::int64_t window_length(std::int64_t cells) {
    return ceil_div(cells, ceil_div(cells, window_side));
}

}  // namespace

std::vector<Site> PoissonDisk::sites(const Rect& rect, Simd simd) const {
    const double side = cell_side(radius);
    const Area cells = cells_over(rect, side);
    std::vector<Site> found;
    found.reserve(static_cast<std::size_t>(cells.count() / 3));
    for (const Area& window : split(cells, window_length(cells.columns), window_length(cells.rows))) {
        Board board{window, seed, simd};
        board.play();
        board.collect(rect, side, found);
    }
    return found;
}

std::size_t PoissonDisk::scratch_bytes(const Rect& rect) const {
    const Area cells = cells_over(rect, cell_side(radius));
    const Area window{0, 0, lesser(cells.columns + 1, window_side), lesser(cells.rows + 1, window_side)};
    return static_cast<std::size_t>(grown(window, halo).count()) * Board::planes * sizeof(Short);
}

}  // namespace esker
