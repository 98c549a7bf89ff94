// The types on square cells. Down a strip, x is fixed and the cell seldom changes, so each type is split in
// two: `enter` hashes a cell's corners and does all work along x, and `value` finishes one row in a few
// operations.
#if defined(ESKER_NOISE_SQUARE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ESKER_NOISE_SQUARE_INL
#undef ESKER_NOISE_SQUARE_INL
#else
#define ESKER_NOISE_SQUARE_INL
#endif

#include "noise/lanes-inl.hpp"
#include "noise/noise.hpp"

HWY_BEFORE_NAMESPACE();
namespace esker::noise::HWY_NAMESPACE {

class ValueCell {
public:
    static constexpr float lowest_fraction = 0;

    HWY_INLINE void enter(Ints seed, const Coordinate& x, Ints primed_z) {
        const Ints west = hn::Xor(seed, x.primed);
        const Ints east = hn::Xor(seed, x.primed + all_ints(prime_x));
        const Ints next_z = primed_z + all_ints(prime_z);
        const Floats fade = hermite(x.fraction);
        near_ = between(lattice_value(hash_of(west, primed_z)), lattice_value(hash_of(east, primed_z)), fade);
        rise_ =
            between(lattice_value(hash_of(west, next_z)), lattice_value(hash_of(east, next_z)), fade) - near_;
    }

    HWY_INLINE Floats value(Floats z) const { return near_ + hermite(z) * rise_; }

private:
    Floats near_ = {};
    Floats rise_ = {};
};

class CubicCell {
public:
    static constexpr float lowest_fraction = 0;

    HWY_INLINE void enter(Ints seed, const Coordinate& x, Ints primed_z) {
        Floats lines[4];
        for (std::uint32_t j = 0; j < 4; ++j) {
            const Ints z = primed_z + all_ints((j - 1) * prime_z);
            Floats corners[4];
            for (std::uint32_t i = 0; i < 4; ++i) {
                corners[i] = lattice_value(hash_of(hn::Xor(seed, x.primed + all_ints((i - 1) * prime_x)), z));
            }
            fit(corners);
            lines[j] = curve(x.fraction);
        }
        fit(lines);
    }

    HWY_INLINE Floats value(Floats z) const { return curve(z) * all(cubic_scale); }

private:
    HWY_INLINE void fit(const Floats (&points)[4]) {
        const Floats fall = points[0] - points[1];
        terms_[3] = (points[3] - points[2]) - fall;
        terms_[2] = fall - terms_[3];
        terms_[1] = points[2] - points[0];
        terms_[0] = points[1];
    }

    HWY_INLINE Floats curve(Floats t) const {
        return terms_[0] + t * (terms_[1] + t * (terms_[2] + t * terms_[3]));
    }

    Floats terms_[4] = {};
};

class PerlinCell {
public:
    static constexpr float lowest_fraction = 0;

    HWY_INLINE void enter(Ints seed, const Coordinate& x, Ints primed_z) {
        const Ints west = hn::Xor(seed, x.primed);
        const Ints east = hn::Xor(seed, x.primed + all_ints(prime_x));
        const Floats fade = quintic(x.fraction);
        near_ = line(west, east, primed_z, x.fraction, fade);
        const Line far = line(west, east, primed_z + all_ints(prime_z), x.fraction, fade);
        change_ = {(far.start - far.slope) - near_.start, far.slope - near_.slope};
    }

    HWY_INLINE Floats value(Floats z) const {
        return (near_.start + near_.slope * z) + quintic(z) * (change_.start + change_.slope * z);
    }

private:
    /// With x fixed, the two corners of one edge blend to a straight line in z.
    struct Line {
        Floats start;
        Floats slope;
    };

    static HWY_INLINE Floats quintic(Floats t) { return t * t * t * (t * (t * all(6) - all(15)) + all(10)); }

    static HWY_INLINE Line line(Ints west, Ints east, Ints primed_z, Floats x, Floats fade) {
        const Vectors a = gradient_of(hash_of(west, primed_z));
        const Vectors b = gradient_of(hash_of(east, primed_z));
        return {between(a.x * x, b.x * (x - all(1)), fade) * all(perlin_scale),
                between(a.z, b.z, fade) * all(perlin_scale)};
    }

    Line near_ = {};
    Line change_ = {};
};

/// Distances to the points of the nine nearest cells. `NearestOnly` is the quick form for the default
/// settings.
template <bool NearestOnly>
class VoronoiCell {
public:
    static constexpr float lowest_fraction = -0.5F;

    explicit VoronoiCell(const Noise& noise)
        : radius_(cell_point_radius * static_cast<float>(noise.cellular_jitter)),
          distance_(noise.cellular_distance),
          result_(noise.cellular_return) {}

    HWY_INLINE void enter(Ints seed, const Coordinate& x, Ints primed_z) {
        for (std::uint32_t i = 0; i < 3; ++i) {
            const Ints seeded_x = hn::Xor(seed, x.primed + all_ints((i - 1) * prime_x));
            for (std::uint32_t j = 0; j < 3; ++j) {
                const Ints hash = hash_of(seeded_x, primed_z + all_ints((j - 1) * prime_z));
                const Vectors point = random_vector(hash);
                const std::uint32_t n = 3 * i + j;
                x_part_[n] = part((all(static_cast<float>(i) - 1) - x.fraction) + point.x * all(radius_));
                point_z_[n] = all(static_cast<float>(j) - 1) + point.z * all(radius_);
                if (!NearestOnly) hashes_[n] = hash;
            }
        }
    }

    HWY_INLINE Floats value(Floats z) const {
        Floats nearest = all(1e10F);
        Floats second = all(1e10F);
        Ints nearest_hash = all_ints(0);
        HWY_UNROLL(9)
        for (int n = 0; n < 9; ++n) {
            const Floats distance = x_part_[n] + part(point_z_[n] - z);
            if (!NearestOnly) {
                second = hn::Max(hn::Min(second, distance), nearest);
                nearest_hash = choose(distance < nearest, hashes_[n], nearest_hash);
            }
            nearest = hn::Min(nearest, distance);
        }
        if (distance_ == Noise::Distance::euclidean) {
            nearest = hn::Sqrt(nearest);
            if (!NearestOnly) second = hn::Sqrt(second);
        }
        return NearestOnly ? nearest - all(1) : result(nearest, second, nearest_hash);
    }

private:
    /// Each metric is a sum of one such part for x and one for z.
    HWY_INLINE Floats part(Floats offset) const {
        if (!NearestOnly && distance_ == Noise::Distance::manhattan) return hn::Abs(offset);
        if (!NearestOnly && distance_ == Noise::Distance::hybrid) return hn::Abs(offset) + offset * offset;
        return offset * offset;
    }

    HWY_INLINE Floats result(Floats nearest, Floats second, Ints nearest_hash) const {
        switch (result_) {
            case Noise::CellResult::cell_value: return to_unit(nearest_hash);
            case Noise::CellResult::distance: return nearest - all(1);
            case Noise::CellResult::distance2: return second - all(1);
            case Noise::CellResult::distance2_add: return (second + nearest) * all(0.5F) - all(1);
            case Noise::CellResult::distance2_sub: return second - nearest - all(1);
            case Noise::CellResult::distance2_mul: return second * nearest * all(0.5F) - all(1);
            case Noise::CellResult::distance2_div: break;
        }
        return nearest / hn::Max(second, all(1e-20F)) - all(1);
    }

    float radius_;
    Noise::Distance distance_;
    Noise::CellResult result_;
    Floats x_part_[9] = {};
    Floats point_z_[9] = {};
    Ints hashes_[NearestOnly ? 1 : 9] = {};
};

template <class Cell>
HWY_NOINLINE void square_strip(const Cell& blank, const Octave& octave, const Strip& strip,
                               float* HWY_RESTRICT out) {
    Cell cell = blank;
    const Ints seed = all_ints(octave.seed);
    const Coordinate x = along(octave.x_by_column, strip.column);
    if (strip.shift_x != nullptr) {
        for (int row = 0; row < strip.rows; ++row) {
            const Vectors shift = strip.shift(row, octave);
            const Coordinate z =
                moved(at(octave.z_by_row, strip.first_row + row), shift.z, prime_z, Cell::lowest_fraction);
            cell.enter(seed, moved(x, shift.x, prime_x, Cell::lowest_fraction), z.primed);
            store(cell.value(z.fraction), out + row * lanes);
        }
        return;
    }
    const std::int32_t* const primed = &octave.z_by_row.primed[strip.first_row];
    const float* const fraction = &octave.z_by_row.fraction[strip.first_row];
    const int rows = strip.rows;
    for (int row = 0; row < rows;) {
        const std::int32_t entered = primed[row];
        cell.enter(seed, x, hn::Set(IntTag{}, entered));
        do {
            store(cell.value(all(fraction[row])), out + row * lanes);
        } while (++row < rows && primed[row] == entered);
    }
}

}  // namespace esker::noise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
