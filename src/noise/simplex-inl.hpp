// The types on the simplex lattice: a sum of round bumps, one for each nearby corner.
#if defined(ESKER_NOISE_SIMPLEX_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ESKER_NOISE_SIMPLEX_INL
#undef ESKER_NOISE_SIMPLEX_INL
#else
#define ESKER_NOISE_SIMPLEX_INL
#endif

#include "noise/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace esker::noise::HWY_NAMESPACE {

/// A vector of samples in skewed cells.
struct Skewed {
    Coordinate x;
    Coordinate z;
};

/// Finds the skewed cells of each row of a strip.
class SkewedRows {
public:
    HWY_INLINE SkewedRows(const Octave& octave, const Strip& strip)
        : octave_(octave),
          strip_(strip),
          columns_{along(octave.x_by_column, strip.column), along(octave.z_by_column, strip.column)} {}

    HWY_INLINE Skewed fixed(int row) const {
        const Skewed sum = parts(row);
        return {carried(sum.x, prime_x), carried(sum.z, prime_z)};
    }

    HWY_INLINE Skewed shifted(int row) const {
        const Skewed sum = parts(row);
        const Vectors shift = strip_.shift(row, octave_);
        const Floats lean = (shift.x + shift.z) * all(static_cast<float>(skew));
        return {moved(sum.x, shift.x + lean, prime_x), moved(sum.z, shift.z + lean, prime_z)};
    }

private:
    HWY_INLINE Skewed parts(int row) const {
        const Coordinate x = at(octave_.x_by_row, strip_.first_row + row);
        const Coordinate z = at(octave_.z_by_row, strip_.first_row + row);
        return {{columns_.x.primed + x.primed, columns_.x.fraction + x.fraction},
                {columns_.z.primed + z.primed, columns_.z.fraction + z.fraction}};
    }

    static HWY_INLINE Coordinate carried(const Coordinate& sum, std::uint32_t prime) {
        const Mask over = sum.fraction >= all(1);
        return {choose(over, sum.primed + all_ints(prime), sum.primed),
                hn::IfThenElse(over, sum.fraction - all(1), sum.fraction)};
    }

    const Octave& octave_;
    const Strip& strip_;
    Skewed columns_;
};

/// A corner's hash, and the unskewed way from it to the sample.
struct Corner {
    Ints hash;
    Floats x;
    Floats z;

    /// The corner's bump, which ends at the square root of `reach`.
    HWY_INLINE Floats bump(float reach) const {
        const Floats left = hn::Max(all(reach) - x * x - z * z, all(0));
        const Floats squared = left * left;
        return squared * squared;
    }

    HWY_INLINE Floats ramp(const Vectors& gradient) const { return x * gradient.x + z * gradient.z; }
    HWY_INLINE Floats share(float reach) const { return bump(reach) * ramp(gradient_of(hash)); }
};

/// The corners around a vector of samples.
class Corners {
public:
    HWY_INLINE Corners(Ints seed, const Skewed& cell) : seed_(seed), cell_(cell) {
        const Floats lean = (cell.x.fraction + cell.z.fraction) * all(static_cast<float>(unskew));
        x_ = cell.x.fraction - lean;
        z_ = cell.z.fraction - lean;
    }

    struct Place {
        Ints primed_x;
        Ints primed_z;
        Floats x;
        Floats z;
    };

    /// The corner I cells along x and J along z from the cell's first.
    template <int I, int J>
    HWY_INLINE Place place_of() const {
        Place place{cell_.x.primed, cell_.z.primed, x_, z_};
        if (I != 0) place.primed_x = place.primed_x + all_ints(static_cast<std::uint32_t>(I) * prime_x);
        if (J != 0) place.primed_z = place.primed_z + all_ints(static_cast<std::uint32_t>(J) * prime_z);
        if (I != 0 || J != 0) {
            place.x = x_ + all(static_cast<float>((I + J) * unskew - I));
            place.z = z_ + all(static_cast<float>((I + J) * unskew - J));
        }
        return place;
    }

    static HWY_INLINE Place either(Mask mask, const Place& yes, const Place& no) {
        return {choose(mask, yes.primed_x, no.primed_x), choose(mask, yes.primed_z, no.primed_z),
                hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.z, no.z)};
    }

    HWY_INLINE Corner corner(const Place& place) const {
        return {hash_of(hn::Xor(seed_, place.primed_x), place.primed_z), place.x, place.z};
    }

    template <int I, int J>
    HWY_INLINE Corner corner() const {
        return corner(place_of<I, J>());
    }

    /// The third corner of the triangle that holds the sample.
    HWY_INLINE Corner middle() const { return corner(either(z_ > x_, place_of<0, 1>(), place_of<1, 0>())); }

private:
    Ints seed_;
    Skewed cell_;
    Floats x_;
    Floats z_;
};

struct Simplex {
    static constexpr float reach = 0.5F;

    static HWY_INLINE Floats value(Ints seed, const Skewed& cell) {
        const Corners corners{seed, cell};
        return (corners.corner<0, 0>().share(reach) + corners.middle().share(reach) +
                corners.corner<1, 1>().share(reach)) *
               all(simplex_scale);
    }
};

/// Wider bumps, of which four can cover a sample.
struct SmoothSimplex {
    static constexpr float reach = 2.0F / 3;

    static HWY_INLINE Floats value(Ints seed, const Skewed& cell) {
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
    const Ints seed = all_ints(octave.seed);
    const SkewedRows cells{octave, strip};
    if (strip.shift_x != nullptr) {
        for (int row = 0; row < strip.rows; ++row)
            store(Type::value(seed, cells.shifted(row)), out + row * lanes);
    } else {
        for (int row = 0; row < strip.rows; ++row)
            store(Type::value(seed, cells.fixed(row)), out + row * lanes);
    }
}

}  // namespace esker::noise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
