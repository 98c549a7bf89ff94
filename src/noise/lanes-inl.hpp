// What every noise type is made of: vectors, lattice hashes, and positions among cells.
// Like the other -inl headers, it is compiled once for each vector path.
#if defined(ESKER_NOISE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ESKER_NOISE_LANES_INL
#undef ESKER_NOISE_LANES_INL
#else
#define ESKER_NOISE_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>

#include "noise/axes.hpp"
#include "noise/tables.hpp"

HWY_BEFORE_NAMESPACE();
namespace esker::noise::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::ScalableTag<float>;
using IntTag = hn::RebindToSigned<FloatTag>;
using BitsTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<FloatTag>;

inline constexpr int lanes = static_cast<int>(hn::MaxLanes(FloatTag{}));

HWY_INLINE Floats all(float value) {
    return hn::Set(FloatTag{}, value);
}
HWY_INLINE Ints all_ints(std::uint32_t value) {
    return hn::Set(IntTag{}, static_cast<std::int32_t>(value));
}
HWY_INLINE Floats load(const float* from) {
    return hn::LoadU(FloatTag{}, from);
}
HWY_INLINE void store(Floats values, float* to) {
    hn::StoreU(values, FloatTag{}, to);
}
HWY_INLINE Floats between(Floats a, Floats b, Floats t) {
    return a + t * (b - a);
}
HWY_INLINE Floats hermite(Floats t) {
    return t * t * (all(3) - (t + t));
}

HWY_INLINE Ints choose(Mask mask, Ints yes, Ints no) {
    return hn::IfThenElse(hn::RebindMask(IntTag{}, mask), yes, no);
}

/// Unsigned, since the scalar path would otherwise overflow a signed integer.
HWY_INLINE Ints times(Ints a, Ints b) {
    return hn::BitCast(IntTag{}, hn::BitCast(BitsTag{}, a) * hn::BitCast(BitsTag{}, b));
}

/// `seeded_x` is a primed x index, exclusive-ored with the seed.
HWY_INLINE Ints hash_of(Ints seeded_x, Ints primed_z) {
    return times(hn::Xor(seeded_x, primed_z), all_ints(hash_multiplier));
}

/// From -1 to 1.
HWY_INLINE Floats to_unit(Ints hash) {
    return hn::ConvertTo(FloatTag{}, hash) * all(1 / 2147483648.0F);
}

HWY_INLINE Floats lattice_value(Ints hash) {
    const Ints squared = times(hash, hash);
    return to_unit(hn::Xor(squared, hn::ShiftLeft<19>(squared)));
}

struct Vectors {
    Floats x;
    Floats z;
};

#if HWY_TARGET == HWY_AVX2
/// Permutes, since a gather is several times slower on most processors of this kind. The 32 gradients have
/// only six sizes of x, so a byte can name each: the size in its low bits, and the signs of x and z in bits 7
/// and 6.
HWY_INLINE Vectors gradient_in_slot(Ints slot) {
    alignas(16) static constexpr auto codes = [] {
        std::array<std::int8_t, 32> bytes{};
        for (int i = 0; i < 32; ++i) {
            int size = 0;
            while (gradient_x[size] != gradient_x[i] && gradient_x[size] != -gradient_x[i]) ++size;
            bytes[i] = static_cast<std::int8_t>(size + (gradient_x[i] < 0 ? -128 : 0) +
                                                (gradient_z[i] < 0 ? 64 : 0));
        }
        return bytes;
    }();
    const auto half = [&](int first) HWY_ATTR {
        return hn::BitCast(IntTag{}, hn::LoadDup128(hn::Repartition<std::int8_t, IntTag>{}, &codes[first]));
    };
    const Ints code = choose(hn::RebindMask(FloatTag{}, slot > all_ints(15)),
                             hn::TableLookupBytes(half(16), slot), hn::TableLookupBytes(half(0), slot));
    const Floats x{_mm256_permutevar8x32_ps(_mm256_load_ps(gradient_x), code.raw)};
    const Floats z{_mm256_permutevar8x32_ps(_mm256_load_ps(gradient_z), code.raw)};
    return {hn::CopySignToAbs(x, hn::BitCast(FloatTag{}, hn::ShiftLeft<24>(code))),
            hn::CopySignToAbs(z, hn::BitCast(FloatTag{}, hn::ShiftLeft<25>(code)))};
}
#endif

#if HWY_TARGET == HWY_WASM
/// WebAssembly has no gather, so each lane loads its x and z together. `slot` is the even index of an x.
HWY_INLINE Vectors gather_pairs(const float* pairs, Ints slot) {
    const auto pair = [&](int index) { return wasm_v128_load64_zero(pairs + index); };
    const v128_t low = wasm_i32x4_shuffle(pair(wasm_i32x4_extract_lane(slot.raw, 0)),
                                          pair(wasm_i32x4_extract_lane(slot.raw, 1)), 0, 4, 1, 5);
    const v128_t high = wasm_i32x4_shuffle(pair(wasm_i32x4_extract_lane(slot.raw, 2)),
                                           pair(wasm_i32x4_extract_lane(slot.raw, 3)), 0, 4, 1, 5);
    return {hn::BitCast(FloatTag{}, Ints{wasm_i64x2_shuffle(low, high, 0, 2)}),
            hn::BitCast(FloatTag{}, Ints{wasm_i64x2_shuffle(low, high, 1, 3)})};
}

HWY_INLINE Vectors gradient_from_bits(Ints bits) {
    static constexpr auto pairs = [] {
        std::array<float, 256> both{};
        for (int i = 0; i < 128; ++i) {
            both[2 * i] = gradient_x[gradient_group[i / 8] + i % 8];
            both[2 * i + 1] = gradient_z[gradient_group[i / 8] + i % 8];
        }
        return both;
    }();
    return gather_pairs(pairs.data(), hn::And(bits, all_ints(254)));
}
#else
/// The gradient that bits 1 to 7 pick.
HWY_INLINE Vectors gradient_from_bits(Ints bits) {
    const Ints in_group = hn::And(hn::ShiftRight<1>(bits), all_ints(7));
    const Ints group = hn::ShiftRight<4>(bits);
#if HWY_TARGET == HWY_AVX3
    // These permutes ignore an index's higher bits.
    const __m512i first =
        _mm512_maskz_permutexvar_epi32(0xFFFF, group.raw, _mm512_load_si512(gradient_group));
    const __m512i slot = hn::Or(Ints{first}, in_group).raw;
    return {
        Floats{_mm512_permutex2var_ps(_mm512_load_ps(gradient_x), slot, _mm512_load_ps(gradient_x + 16))},
        Floats{_mm512_permutex2var_ps(_mm512_load_ps(gradient_z), slot, _mm512_load_ps(gradient_z + 16))}};
#else
#if HWY_TARGET == HWY_SCALAR
    const Ints first = hn::GatherIndex(IntTag{}, gradient_group, hn::And(group, all_ints(15)));
#else
    // The same table as bytes. An index's three zero bytes pick the first group, which is zero.
    alignas(16) static constexpr std::int32_t group_bytes[4] = {0x00100800, 0x08001008, 0x10080010,
                                                                0x18100800};
    const Ints first =
        hn::TableLookupBytes(hn::LoadDup128(IntTag{}, group_bytes), hn::And(group, all_ints(15)));
#endif
    const Ints slot = hn::Or(first, in_group);
#if HWY_TARGET == HWY_AVX2
    return gradient_in_slot(slot);
#else
    return {hn::GatherIndex(FloatTag{}, gradient_x, slot), hn::GatherIndex(FloatTag{}, gradient_z, slot)};
#endif
#endif
}
#endif

HWY_INLINE Vectors gradient_of(Ints hash) {
    return gradient_from_bits(hn::Xor(hash, hn::ShiftRight<15>(hash)));
}

/// The random unit vector that bits 1 to 8 pick.
HWY_INLINE Vectors random_vector(Ints bits) {
#if HWY_TARGET == HWY_WASM
    static constexpr auto pairs = [] {
        std::array<float, 512> both{};
        for (int i = 0; i < 512; ++i) both[i] = (i % 2 == 0 ? random_x : random_z)[i / 2];
        return both;
    }();
    return gather_pairs(pairs.data(), hn::And(bits, all_ints(510)));
#else
    const Ints slot = hn::And(hn::ShiftRight<1>(bits), all_ints(255));
    return {hn::GatherIndex(FloatTag{}, random_x, slot), hn::GatherIndex(FloatTag{}, random_z, slot)};
#endif
}

/// One noise coordinate of a vector of samples.
struct Coordinate {
    Ints primed;
    Floats fraction;
};

HWY_INLINE Coordinate along(const Axis& axis, int first) {
    return {hn::LoadU(IntTag{}, &axis.primed[first]), load(&axis.fraction[first])};
}

HWY_INLINE Coordinate at(const Axis& axis, int index) {
    return {hn::Set(IntTag{}, axis.primed[index]), all(axis.fraction[index])};
}

/// Moves a coordinate by a number of cells. `lowest` is the lowest fraction: 0, or -0.5 for centred cells.
HWY_INLINE Coordinate moved(const Coordinate& from, Floats cells, std::uint32_t prime, float lowest = 0) {
    constexpr float farthest = 1e9F;  // Keeps the conversion to an integer in range.
    const Floats position = from.fraction + hn::Min(hn::Max(cells, all(-farthest)), all(farthest));
    const Floats whole = hn::Floor(position - all(lowest));
    return {from.primed + times(hn::ConvertTo(IntTag{}, whole), all_ints(prime)), position - whole};
}

/// A vector's width of columns by some rows. Its buffers hold one vector a row, and stay in the nearest
/// cache.
struct Strip {
    static constexpr int most_rows = 64;

    int column = 0;
    int first_row = 0;
    int rows = 0;
    const float* shift_x = nullptr;  ///< Metres that a warp moved each sample; null without a warp.
    const float* shift_z = nullptr;

    /// The displacement of a row, in an octave's cells.
    HWY_INLINE Vectors shift(int row, const Octave& octave) const {
        return {load(shift_x + row * lanes) * all(octave.frequency),
                load(shift_z + row * lanes) * all(octave.frequency)};
    }
};

}  // namespace esker::noise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
