// The simplex lattice: which triangle holds a sample, and what the hashes of its corners pick.
#if defined(ESKER_NOISE_TRIANGLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ESKER_NOISE_TRIANGLES_INL
#undef ESKER_NOISE_TRIANGLES_INL
#else
#define ESKER_NOISE_TRIANGLES_INL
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

    /// Before fractions of 1 and more carry into the next cell.
    HWY_INLINE Skewed parts(int row) const {
        const Coordinate x = at(octave_.x_by_row, strip_.first_row + row);
        const Coordinate z = at(octave_.z_by_row, strip_.first_row + row);
        return {{columns_.x.primed + x.primed, columns_.x.fraction + x.fraction},
                {columns_.z.primed + z.primed, columns_.z.fraction + z.fraction}};
    }

private:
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
    HWY_INLINE Floats share(float reach, const Vectors& gradient) const {
        return bump(reach) * ramp(gradient);
    }
    HWY_INLINE Floats share(float reach) const { return share(reach, gradient_of(hash)); }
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

    /// Whether the triangle that holds the sample has its third corner at (0, 1), and not at (1, 0).
    HWY_INLINE Mask upper() const { return z_ > x_; }
    HWY_INLINE Corner middle() const { return corner(either(upper(), place_of<0, 1>(), place_of<1, 0>())); }

private:
    Ints seed_;
    Skewed cell_;
    Floats x_;
    Floats z_;
};

/// What the hashes of a triangle's three corners pick.
struct Picks {
    Vectors first;
    Vectors middle;
    Vectors last;
};

/// Picks by `Pick::of(hash)` for one row of a strip after another.
template <class Pick>
class Picker {
public:
    HWY_INLINE explicit Picker([[maybe_unused]] const Octave& octave) {
#if HWY_TARGET == HWY_AVX2
        seed_ = all_ints(octave.seed);
        shares_cells_ = octave.stride < 0.11F;
        if (shares_cells_) move_block(all_ints(0), all_ints(0));
#endif
    }

    HWY_INLINE Picks operator()([[maybe_unused]] const Skewed& cell, const Corners& corners) {
#if HWY_TARGET == HWY_AVX2
        if (shares_cells_) {
            if (HWY_LIKELY(within_block(cell))) return from_block(cell, corners.upper());
            move_block(lowest(cell.x.primed, prime_x), lowest(cell.z.primed, prime_z));
            if (within_block(cell)) return from_block(cell, corners.upper());
        }
#endif
        return {Pick::of(corners.corner<0, 0>().hash), Pick::of(corners.middle().hash),
                Pick::of(corners.corner<1, 1>().hash)};
    }

#if HWY_TARGET == HWY_AVX2
private:
    // Picking is most of the work on this path. Row after row usually lies in one block of 2 x 2 cells, so
    // the picks of its corners are kept, a cell to a lane, and only permuted.

    /// The first lane's cell, or the one before if a warp has put some lane there.
    static HWY_INLINE Ints lowest(Ints primed, std::uint32_t prime) {
        const Ints first = hn::Set(IntTag{}, hn::GetLane(primed));
        return hn::AllFalse(IntTag{}, primed == first - all_ints(prime)) ? first : first - all_ints(prime);
    }

    HWY_INLINE void move_block(Ints x, Ints z) {
        x_ = x;
        z_ = z;
        const auto hashes = [&](__m256i along_x, __m256i along_z) HWY_ATTR {
            return hash_of(hn::Xor(seed_, x + times(Ints{along_x}, all_ints(prime_x))),
                           z + times(Ints{along_z}, all_ints(prime_z)));
        };
        // Corners (0, 0) of the four cells, then (1, 1); and (1, 0), then (0, 1).
        ends_ = Pick::of(
            hashes(_mm256_setr_epi32(0, 1, 0, 1, 1, 2, 1, 2), _mm256_setr_epi32(0, 0, 1, 1, 1, 1, 2, 2)));
        middles_ = Pick::of(
            hashes(_mm256_setr_epi32(1, 2, 1, 2, 0, 1, 0, 1), _mm256_setr_epi32(0, 0, 1, 1, 1, 1, 2, 2)));
    }

    HWY_INLINE bool within_block(const Skewed& cell) const {
        const auto along_x = hn::Or(cell.x.primed == x_, cell.x.primed == x_ + all_ints(prime_x));
        const auto along_z = hn::Or(cell.z.primed == z_, cell.z.primed == z_ + all_ints(prime_z));
        return hn::AllTrue(IntTag{}, hn::And(along_x, along_z));
    }

    HWY_INLINE Picks from_block(const Skewed& cell, Mask upper) const {
        const Ints lane = hn::Or(hn::IfThenZeroElse(cell.x.primed == x_, all_ints(1)),
                                 hn::IfThenZeroElse(cell.z.primed == z_, all_ints(2)));
        const auto permuted = [](const Vectors& table, Ints from) HWY_ATTR {
            return Vectors{Floats{_mm256_permutevar8x32_ps(table.x.raw, from.raw)},
                           Floats{_mm256_permutevar8x32_ps(table.z.raw, from.raw)}};
        };
        const Ints middle = hn::Or(lane, hn::IfThenElseZero(hn::RebindMask(IntTag{}, upper), all_ints(4)));
        return {permuted(ends_, lane), permuted(middles_, middle),
                permuted(ends_, hn::Or(lane, all_ints(4)))};
    }

    bool shares_cells_;
    Ints seed_;
    Ints x_{};
    Ints z_{};
    Vectors ends_{};
    Vectors middles_{};
#endif
};

}  // namespace esker::noise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
