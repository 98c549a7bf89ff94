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

HWY_INLINE Vectors simplex_push(Ints seed, const Skewed& cell, bool reduced) {
    const Corners corners{seed, cell};
    Vectors sum{all(0), all(0)};
    for (const Corner& corner : {corners.corner<0, 0>(), corners.corner<1, 1>(), corners.middle()}) {
        Floats weight = corner.bump(Simplex::reach);
        if (!reduced) weight = weight * corner.ramp(gradient_from_bits(corner.hash));
        const Vectors direction = random_vector(reduced ? corner.hash : hn::ShiftRight<7>(corner.hash));
        sum = {sum.x + weight * direction.x, sum.z + weight * direction.z};
    }
    const Floats scale = all(reduced ? reduced_warp_scale : simplex_warp_scale);
    return {sum.x * scale, sum.z * scale};
}

HWY_INLINE Vectors grid_push(Ints seed, const Coordinate& x, const Coordinate& z) {
    const Floats fade_x = hermite(x.fraction);
    Vectors edges[2];
    for (std::uint32_t j = 0; j < 2; ++j) {
        const Ints primed_z = z.primed + all_ints(j * prime_z);
        const Vectors west = random_vector(hash_of(hn::Xor(seed, x.primed), primed_z));
        const Vectors east = random_vector(hash_of(hn::Xor(seed, x.primed + all_ints(prime_x)), primed_z));
        edges[j] = {between(west.x, east.x, fade_x), between(west.z, east.z, fade_x)};
    }
    const Floats fade_z = hermite(z.fraction);
    return {between(edges[0].x, edges[1].x, fade_z), between(edges[0].z, edges[1].z, fade_z)};
}

/// Adds one octave's displacement, in metres, to `shift_x` and `shift_z`, which may be the strip's own.
inline HWY_NOINLINE void warp_strip(Warp::Type type, const Octave& octave, float amplitude,
                                    const Strip& strip, float* shift_x, float* shift_z) {
    const Ints seed = all_ints(octave.seed);
    for (int row = 0; row < strip.rows; ++row) {
        Vectors push;
        if (type == Warp::Type::basic_grid) {
            const Vectors shift =
                strip.shift_x != nullptr ? strip.shift(row, octave) : Vectors{all(0), all(0)};
            push = grid_push(seed, moved(along(octave.x_by_column, strip.column), shift.x, prime_x),
                             moved(at(octave.z_by_row, strip.first_row + row), shift.z, prime_z));
        } else {
            const SkewedRows cells{octave, strip};
            push = simplex_push(seed, strip.shift_x != nullptr ? cells.shifted(row) : cells.fixed(row),
                                type == Warp::Type::opensimplex2_reduced);
        }
        store(load(shift_x + row * lanes) + push.x * all(amplitude), shift_x + row * lanes);
        store(load(shift_z + row * lanes) + push.z * all(amplitude), shift_z + row * lanes);
    }
}

}  // namespace esker::noise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
