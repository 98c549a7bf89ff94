#include "noise/fractal.hpp"

#include "base/simd.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noise/fractal.cpp"
#include <hwy/foreach_target.h>
// clang-format on

#include "noise/square-inl.hpp"
#include "noise/warp-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace esker::noise::HWY_NAMESPACE {
namespace {

struct StripBuffers {
    static constexpr int size = Strip::most_rows * lanes;
    alignas(64) float octave[size];
    alignas(64) float sum[size];
    alignas(64) float weight[size];
    alignas(64) float shift_x[size];
    alignas(64) float shift_z[size];
};

void fill(float* buffer, int rows, float value) {
    for (int row = 0; row < rows; ++row) store(all(value), buffer + row * lanes);
}

void take_octave(const Noise& noise, const Octave& octave, const Strip& strip, float* out) {
    switch (noise.type) {
        case Noise::Type::opensimplex2: return mapped_simplex_strip(octave, strip, out);
        case Noise::Type::opensimplex2s: return simplex_strip<SmoothSimplex>(octave, strip, out);
        case Noise::Type::perlin: return square_strip(PerlinCell{}, octave, strip, out);
        case Noise::Type::value: return square_strip(ValueCell{}, octave, strip, out);
        case Noise::Type::value_cubic: return square_strip(CubicCell{}, octave, strip, out);
        case Noise::Type::cellular: break;
    }
    if (noise.cellular_return == Noise::CellResult::distance &&
        noise.cellular_distance <= Noise::Distance::euclidean_sq) {
        return square_strip(VoronoiCell<true>{noise}, octave, strip, out);
    }
    square_strip(VoronoiCell<false>{noise}, octave, strip, out);
}

/// An octave folded by its fractal, and how high that stands, from 0 to 1, for weighting the next.
struct Folded {
    Floats value;
    Floats standing;
};

HWY_INLINE Folded fold(Noise::Fractal fractal, float ping_pong_strength, Floats raw) {
    if (fractal == Noise::Fractal::ridged) {
        const Floats size = hn::Abs(raw);
        return {all(1) - (size + size), all(1) - size};
    }
    if (fractal == Noise::Fractal::ping_pong) {
        const Floats run = (raw + all(1)) * all(ping_pong_strength);
        const Floats lap = run - hn::Trunc(run * all(0.5F)) * all(2);
        const Floats bounced = hn::IfThenElse(lap < all(1), lap, all(2) - lap);
        return {(bounced - all(0.5F)) * all(2), bounced};
    }
    return {raw, hn::Min(raw + all(1), all(2)) * all(0.5F)};
}

void sum_strip(const Noise& noise, const Octaves& octaves, const Strip& strip, StripBuffers& buffers) {
    const Noise::Fractal fractal = noise.fractal;
    const auto gain = static_cast<float>(noise.gain);
    const auto weighted = static_cast<float>(noise.weighted_strength);
    const auto ping_pong = static_cast<float>(noise.ping_pong_strength);
    const int end = strip.rows * lanes;
    float weight = octaves.first_weight;
    fill(buffers.sum, strip.rows, 0);
    if (weighted != 0) fill(buffers.weight, strip.rows, weight);
    for (const Octave& octave : octaves.noise) {
        take_octave(noise, octave, strip, buffers.octave);
        if (weighted == 0) {
            for (int i = 0; i < end; i += lanes) {
                const Floats value = fold(fractal, ping_pong, load(buffers.octave + i)).value;
                store(load(buffers.sum + i) + value * all(weight), buffers.sum + i);
            }
            weight *= gain;
            continue;
        }
        for (int i = 0; i < end; i += lanes) {
            const Folded folded = fold(fractal, ping_pong, load(buffers.octave + i));
            const Floats own = load(buffers.weight + i);
            store(load(buffers.sum + i) + folded.value * own, buffers.sum + i);
            store(own * between(all(1), folded.standing, all(weighted)) * all(gain), buffers.weight + i);
        }
    }
}

/// The strip, displaced by the warp.
Strip warped(const Warp& warp, const Octaves& octaves, const Strip& fixed, StripBuffers& buffers) {
    Strip shifted = fixed;
    shifted.shift_x = buffers.shift_x;
    shifted.shift_z = buffers.shift_z;
    fill(buffers.shift_x, fixed.rows, 0);
    fill(buffers.shift_z, fixed.rows, 0);
    float metres = octaves.first_warp_metres;
    for (const Octave& octave : octaves.warp) {
        const bool follows = warp.fractal == Warp::Fractal::progressive && &octave != octaves.warp.data();
        warp_strip(warp.type, octave, metres, follows ? shifted : fixed, buffers.shift_x, buffers.shift_z);
        metres *= static_cast<float>(warp.gain);
    }
    return shifted;
}

}  // namespace

void sum_all_strips(const Noise& noise, const Octaves& octaves, Plane& out) {
    StripBuffers buffers;
    const int columns = out.columns();
    for (int first_row = 0; first_row < out.rows(); first_row += Strip::most_rows) {
        for (int column = 0; column < columns; column += lanes) {
            Strip strip{column, first_row, std::min(Strip::most_rows, out.rows() - first_row)};
            if (noise.warp) strip = warped(*noise.warp, octaves, strip, buffers);
            sum_strip(noise, octaves, strip, buffers);
            float* to = out.data() + static_cast<std::size_t>(first_row) * columns + column;
            for (int row = 0; row < strip.rows; ++row, to += columns) {
                if (column + lanes <= columns) {
                    store(load(buffers.sum + row * lanes), to);
                } else {
                    std::copy_n(buffers.sum + row * lanes, columns - column, to);
                }
            }
        }
    }
}

}  // namespace esker::noise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace esker::noise {

void sum_octaves(const Noise& noise, const Octaves& octaves, Plane& out, Simd simd) {
    ESKER_KERNEL(simd, sum_all_strips)(noise, octaves, out);
}

}  // namespace esker::noise
#endif
