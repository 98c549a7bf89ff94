// The types on the simplex lattice: a sum of round bumps, one for each nearby corner.
#if defined(ESKER_NOISE_SIMPLEX_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ESKER_NOISE_SIMPLEX_INL
#undef ESKER_NOISE_SIMPLEX_INL
#else
#define ESKER_NOISE_SIMPLEX_INL
#endif

#include "noise/gradient_map-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace esker::noise::HWY_NAMESPACE {

class Simplex {
public:
    static constexpr float reach = 0.5F;

    HWY_INLINE explicit Simplex(const Octave& octave) : seed_(all_ints(octave.seed)), gradients_(octave) {}

    HWY_INLINE Floats value(const Skewed& cell) {
        const Corners corners{seed_, cell};
        return sum(corners, gradients_(cell, corners));
    }

    static HWY_INLINE Floats sum(const Corners& corners, const Picks& gradients) {
        return (corners.corner<0, 0>().share(reach, gradients.first) +
                corners.middle().share(reach, gradients.middle) +
                corners.corner<1, 1>().share(reach, gradients.last)) *
               all(simplex_scale);
    }

private:
    struct Gradient {
        static HWY_INLINE Vectors of(Ints hash) { return gradient_of(hash); }
    };

    Ints seed_;
    Picker<Gradient> gradients_;
};

/// Wider bumps, of which four can cover a sample.
struct SmoothSimplex {
    static constexpr float reach = 2.0F / 3;

    Ints seed;

    HWY_INLINE explicit SmoothSimplex(const Octave& octave) : seed(all_ints(octave.seed)) {}

    HWY_INLINE Floats value(const Skewed& cell) const {
        const Corners c{seed, cell};
        const Floats x = cell.x.fraction;
        const Floats z = cell.z.fraction;
        const Mask far_half = x + z > all(1);
        const Floats toward_x = x + (x - z);
        const Floats toward_z = z - (x - z);
        const Corners::Place third = Corners::either(
            far_half, Corners::either(toward_x > all(1), c.place_of<2, 1>(), c.place_of<0, 1>()),
            Corners::either(toward_x < all(0), c.place_of<-1, 0>(), c.place_of<1, 0>()));
        const Corners::Place fourth = Corners::either(
            far_half, Corners::either(toward_z > all(1), c.place_of<1, 2>(), c.place_of<1, 0>()),
            Corners::either(toward_z < all(0), c.place_of<0, -1>(), c.place_of<0, 1>()));
        return (c.corner<0, 0>().share(reach) + c.corner<1, 1>().share(reach) + c.corner(third).share(reach) +
                c.corner(fourth).share(reach)) *
               all(smooth_simplex_scale);
    }
};

template <class Type>
HWY_NOINLINE void simplex_strip(const Octave& octave, const Strip& strip, float* HWY_RESTRICT out) {
    Type type{octave};
    const SkewedRows cells{octave, strip};
    if (strip.shift_x != nullptr) {
        for (int row = 0; row < strip.rows; ++row) store(type.value(cells.shifted(row)), out + row * lanes);
    } else {
        for (int row = 0; row < strip.rows; ++row) store(type.value(cells.fixed(row)), out + row * lanes);
    }
}

/// The same bits as `simplex_strip<Simplex>`, where that can be had from a map.
HWY_NOINLINE static void mapped_simplex_strip(const Octave& octave, const Strip& strip,
                                              float* HWY_RESTRICT out) {
#if HWY_TARGET != HWY_SCALAR
    GradientMap map;
    if (strip.shift_x == nullptr && map.cover(octave, strip)) {
        const SkewedRows cells{octave, strip};
        for (int row = 0, rows = strip.rows; row < rows; ++row) {
            const Skewed parts = cells.parts(row);
            const Corners corners{all_ints(0), cells.fixed(row)};
            const Picks gradients =
                map.picks(row, parts.x.fraction >= all(1), parts.z.fraction >= all(1), corners.upper());
            store(Simplex::sum(corners, gradients), out + row * lanes);
        }
        return;
    }
#endif
    simplex_strip<Simplex>(octave, strip, out);
}

}  // namespace esker::noise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
