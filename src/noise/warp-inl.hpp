// Domain warps: noise whose value is a displacement.
#if defined(ESKER_NOISE_WARP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ESKER_NOISE_WARP_INL
#undef ESKER_NOISE_WARP_INL
#else
#define ESKER_NOISE_WARP_INL
#endif

#include "noise/noise.hpp"
#include "noise/simplex-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace esker::noise::HWY_NAMESPACE {

template <bool Reduced>
class SimplexPush {
public:
    HWY_INLINE explicit SimplexPush(const Octave& octave)
        : seed_(all_ints(octave.seed)), directions_(octave), gradients_(octave) {}

    HWY_INLINE Vectors operator()(const Skewed& cell) {
        const Corners corners{seed_, cell};
        const Picks directions = directions_(cell, corners);
        const Picks gradients = Reduced ? directions : gradients_(cell, corners);
        Vectors sum{all(0), all(0)};
        add(sum, corners.corner<0, 0>(), directions.first, gradients.first);
        add(sum, corners.corner<1, 1>(), directions.last, gradients.last);
        add(sum, corners.middle(), directions.middle, gradients.middle);
        const Floats scale = all(Reduced ? reduced_warp_scale : simplex_warp_scale);
        return {sum.x * scale, sum.z * scale};
    }

private:
    struct Heading {
        static HWY_INLINE Vectors of(Ints hash) {
            return random_vector(Reduced ? hash : hn::ShiftRight<7>(hash));
        }
    };
    struct Gradient {
        static HWY_INLINE Vectors of(Ints hash) { return gradient_from_bits(hash); }
    };

    static HWY_INLINE void add(Vectors& sum, const Corner& corner, const Vectors& direction,
                               const Vectors& gradient) {
        const Floats weight = Reduced ? corner.bump(Simplex::reach) : corner.share(Simplex::reach, gradient);
        sum = {sum.x + weight * direction.x, sum.z + weight * direction.z};
    }

    Ints seed_;
    Picker<Heading> directions_;
    Picker<Gradient> gradients_;
};

HWY_INLINE Vectors grid_push(Ints seed, const Coordinate& x, const Coordinate& z) {
    const Floats fade_x = hermite(x.fraction);
    const auto edge = [&](Ints primed_z) HWY_ATTR {
        const Vectors west = random_vector(hash_of(hn::Xor(seed, x.primed), primed_z));
        const Vectors east = random_vector(hash_of(hn::Xor(seed, x.primed + all_ints(prime_x)), primed_z));
        return Vectors{between(west.x, east.x, fade_x), between(west.z, east.z, fade_x)};
    };
    const Vectors edges[] = {edge(z.primed), edge(z.primed + all_ints(prime_z))};
    const Floats fade_z = hermite(z.fraction);
    return {between(edges[0].x, edges[1].x, fade_z), between(edges[0].z, edges[1].z, fade_z)};
}

HWY_INLINE void add_push(const Vectors& push, float amplitude, float* shift_x, float* shift_z) {
    store(load(shift_x) + push.x * all(amplitude), shift_x);
    store(load(shift_z) + push.z * all(amplitude), shift_z);
}

template <bool Reduced>
HWY_NOINLINE void simplex_warp_strip(const Octave& octave, float amplitude, const Strip& strip,
                                     float* shift_x, float* shift_z) {
    SimplexPush<Reduced> push{octave};
    const SkewedRows cells{octave, strip};
    for (int row = 0; row < strip.rows; ++row) {
        add_push(push(strip.shift_x != nullptr ? cells.shifted(row) : cells.fixed(row)), amplitude,
                 shift_x + row * lanes, shift_z + row * lanes);
    }
}

/// Adds one octave's displacement, in metres, to `shift_x` and `shift_z`, which may be the strip's own.
inline HWY_NOINLINE void warp_strip(Warp::Type type, const Octave& octave, float amplitude,
                                    const Strip& strip, float* shift_x, float* shift_z) {
    if (type == Warp::Type::opensimplex2)
        return simplex_warp_strip<false>(octave, amplitude, strip, shift_x, shift_z);
    if (type != Warp::Type::basic_grid)
        return simplex_warp_strip<true>(octave, amplitude, strip, shift_x, shift_z);
    for (int row = 0; row < strip.rows; ++row) {
        const Vectors shift = strip.shift_x != nullptr ? strip.shift(row, octave) : Vectors{all(0), all(0)};
        const Vectors push =
            grid_push(all_ints(octave.seed), moved(along(octave.x_by_column, strip.column), shift.x, prime_x),
                      moved(at(octave.z_by_row, strip.first_row + row), shift.z, prime_z));
        add_push(push, amplitude, shift_x + row * lanes, shift_z + row * lanes);
    }
}

}  // namespace esker::noise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
