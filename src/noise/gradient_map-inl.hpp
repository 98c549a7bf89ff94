// The gradients under an unwarped strip of the simplex lattice. Where cells are wide, each corner is hashed
// once for the strip, and a row only permutes what it loads.
#if defined(ESKER_NOISE_GRADIENT_MAP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ESKER_NOISE_GRADIENT_MAP_INL
#undef ESKER_NOISE_GRADIENT_MAP_INL
#else
#define ESKER_NOISE_GRADIENT_MAP_INL
#endif

#include "noise/triangles-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace esker::noise::HWY_NAMESPACE {

#if HWY_TARGET != HWY_SCALAR
/// Each line of the map interleaves two rows of corners. One load thus holds the first corners of a block of
/// `lanes` / 2 x 2 cells, which covers a row of samples, and the other corners lie at fixed steps from there.
class GradientMap {
public:
    /// False if the cells are too narrow for that.
    HWY_INLINE bool cover(const Octave& octave, const Strip& strip) {
        if (!(octave.stride > 0 && octave.stride < 1)) return false;
        const int last_column = strip.column + lanes - 1;
        const int last_row = strip.first_row + strip.rows - 1;
        if (most_cells_between(octave.x_by_column, strip.column, last_column, per_prime_x) >= lanes / 2 ||
            most_cells_between(octave.z_by_column, strip.column, last_column, per_prime_z) >= 2)
            return false;
        const std::uint32_t wide = 3 +
                                   cells_between(octave.x_by_column, strip.column, last_column, per_prime_x) +
                                   cells_between(octave.x_by_row, strip.first_row, last_row, per_prime_x);
        const std::uint32_t lines =
            3 + cells_between(octave.z_by_row, strip.first_row, last_row, per_prime_z);
        if (wide > most_corners || lines > most_lines) return false;
        hash_corners(octave, strip, static_cast<int>(wide), static_cast<int>(lines));
        place_blocks(octave, strip);
        return true;
    }

    /// For a row whose fractions carried into the next cell where the masks say.
    HWY_INLINE Picks picks(int row, Mask over_x, Mask over_z, Mask upper) const {
        Ints lane = column_lanes_ - hn::Set(IntTag{}, first_carries_[row]);
#if HWY_TARGET == HWY_AVX3
        lane = choose(over_x, lane + all_ints(2), lane);
        lane = choose(over_z, lane + all_ints(1), lane);
#else
        const Ints minus_x = hn::BitCast(IntTag{}, hn::VecFromMask(FloatTag{}, over_x));
        lane = (lane - hn::BitCast(IntTag{}, hn::VecFromMask(FloatTag{}, over_z))) - (minus_x + minus_x);
#endif
#if HWY_TARGET == HWY_WASM
        // Highway 1.0 emulates this instruction.
        const v128_t bytes = (times(lane, all_ints(0x04040404)) + all_ints(0x03020100)).raw;
        const auto permuted = [&](Floats block) { return Floats{wasm_i8x16_swizzle(block.raw, bytes)}; };
#else
        const auto from = hn::IndicesFromVec(FloatTag{}, lane);
        const auto permuted = [&](Floats block) HWY_ATTR { return hn::TableLookupLanes(block, from); };
#endif
        const auto corner = [&, block = blocks_[row]](int step) HWY_ATTR {
            return Vectors{permuted(load(x_ + block + step)), permuted(load(z_ + block + step))};
        };
        const Vectors along_x = corner(2);
        const Vectors along_z = corner(pitch);
        return {corner(0),
                {hn::IfThenElse(upper, along_z.x, along_x.x), hn::IfThenElse(upper, along_z.z, along_x.z)},
                corner(pitch + 2)};
    }

private:
    static constexpr int most_corners = 16;
    static constexpr int most_lines = 36;
    static constexpr int pitch = 2 * most_corners + 16;  ///< A load may run past a line's corners.

    static std::uint32_t cells_between(const Axis& axis, int first, int last, std::uint32_t per_prime) {
        return (static_cast<std::uint32_t>(axis.primed[last]) -
                static_cast<std::uint32_t>(axis.primed[first])) *
               per_prime;
    }

    /// Whatever fraction a row adds to both.
    static std::uint32_t most_cells_between(const Axis& axis, int first, int last, std::uint32_t per_prime) {
        return cells_between(axis, first, last, per_prime) +
               (axis.fraction[last] > axis.fraction[first] ? 1 : 0);
    }

    static HWY_INLINE Ints cells_from(const Axis& axis, int origin, int first, std::uint32_t per_prime) {
        return times(along(axis, first).primed - at(axis, origin).primed, all_ints(per_prime));
    }

    HWY_INLINE void hash_corners(const Octave& octave, const Strip& strip, int wide, int lines) {
        const Ints first_x =
            at(octave.x_by_column, strip.column).primed + at(octave.x_by_row, strip.first_row).primed;
        const Ints first_z =
            at(octave.z_by_column, strip.column).primed + at(octave.z_by_row, strip.first_row).primed;
        for (int i = 0; i < wide; i += lanes) {
            const Ints x =
                hn::Xor(all_ints(octave.seed), first_x + times(hn::Iota(IntTag{}, i), all_ints(prime_x)));
            Ints z = first_z;
            Vectors near = gradient_of(hash_of(x, z));
            for (int line = 0; line < lines; ++line) {
                z = z + all_ints(prime_z);
                const Vectors far = gradient_of(hash_of(x, z));
                const int place = line * pitch + 2 * i;
                hn::StoreInterleaved2(near.x, far.x, FloatTag{}, x_ + place);
                hn::StoreInterleaved2(near.z, far.z, FloatTag{}, z_ + place);
                near = far;
            }
        }
    }

    /// A row's block starts at its first sample's cell.
    HWY_INLINE void place_blocks(const Octave& octave, const Strip& strip) {
        const Ints x = cells_from(octave.x_by_column, strip.column, strip.column, per_prime_x);
        column_lanes_ = x + x + cells_from(octave.z_by_column, strip.column, strip.column, per_prime_z);
        for (int row = 0; row < strip.rows; row += lanes) {
            const int first = strip.first_row + row;
            const auto carry = [&](const Axis& columns, const Axis& rows) HWY_ATTR {
                return choose(at(columns, strip.column).fraction + along(rows, first).fraction >= all(1),
                              all_ints(1), all_ints(0));
            };
            const Ints carry_x = carry(octave.x_by_column, octave.x_by_row);
            const Ints carry_z = carry(octave.z_by_column, octave.z_by_row);
            const Ints corner = cells_from(octave.x_by_row, strip.first_row, first, per_prime_x) + carry_x;
            const Ints line = cells_from(octave.z_by_row, strip.first_row, first, per_prime_z) + carry_z;
            hn::StoreU(times(line, all_ints(pitch)) + corner + corner, IntTag{}, blocks_ + row);
            hn::StoreU(carry_x + carry_x + carry_z, IntTag{}, first_carries_ + row);
        }
    }

    Ints column_lanes_;
    std::int32_t blocks_[Strip::most_rows];
    std::int32_t first_carries_[Strip::most_rows];
    alignas(64) float x_[most_lines * pitch];
    alignas(64) float z_[most_lines * pitch];
};
#endif

}  // namespace esker::noise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
