// 1025 x 1025 samples of 5-octave fBm at frequency 0.01, on one thread.
#include "noise/noise.hpp"

#include "race.hpp"

#ifdef ESKER_HAS_FASTNOISE2
#include <FastNoise/FastNoise.h>
#endif
#ifdef ESKER_HAS_FASTNOISE_LITE
#include <FastNoiseLite.h>
#endif

namespace esker::bench {
namespace {

constexpr int side = 1025;
constexpr int octaves = 5;
constexpr int seed = 1337;
constexpr double units = double{side} * side * octaves;

#ifdef ESKER_HAS_FASTNOISE2
template <class Source>
Contender fastnoise2_of(Simd simd) {
    using FastSIMD::FeatureSet;
    const FeatureSet cap = simd == Simd::avx512 ? FeatureSet::Max
                           : simd == Simd::avx2 ? FeatureSet::AVX2
                                                : FeatureSet::SSE41;
    auto source = FastNoise::New<Source>(cap);
    source->SetScale(100);
    auto fractal = FastNoise::New<FastNoise::FractalFBm>(cap);
    fractal->SetSource(source);
    fractal->SetOctaveCount(octaves);
    return {"FastNoise2", units, [fractal] {
                Plane out{{0, 0, side, side}};
                fractal->GenUniformGrid2D(out.data(), 0, 0, side, side, 1, 1, seed);
            }};
}

Contender fastnoise2(Noise::Type type, Simd simd) {
    if (type == Noise::Type::perlin) return fastnoise2_of<FastNoise::Perlin>(simd);
    if (type == Noise::Type::value) return fastnoise2_of<FastNoise::Value>(simd);
    if (type == Noise::Type::cellular) return fastnoise2_of<FastNoise::CellularDistance>(simd);
    return fastnoise2_of<FastNoise::Simplex>(simd);
}
#endif

#ifdef ESKER_HAS_FASTNOISE_LITE
Contender fastnoise_lite(Noise::Type type) {
    FastNoiseLite noise{seed};
    if (type == Noise::Type::perlin) noise.SetNoiseType(FastNoiseLite::NoiseType_Perlin);
    if (type == Noise::Type::value) noise.SetNoiseType(FastNoiseLite::NoiseType_Value);
    if (type == Noise::Type::cellular) noise.SetNoiseType(FastNoiseLite::NoiseType_Cellular);
    noise.SetFractalType(FastNoiseLite::FractalType_FBm);
    noise.SetFractalOctaves(octaves);
    noise.SetFrequency(0.01F);
    return {"FastNoise Lite", units, [noise] {
                Plane out{{0, 0, side, side}};
                for (int z = 0; z < side; ++z) {
                    for (int x = 0; x < side; ++x)
                        *out.at(x, z) = noise.GetNoise(static_cast<float>(x), static_cast<float>(z));
                }
                keep(out.data());
            }};
}
#endif

}  // namespace

void run_noise(Simd simd) {
    const std::pair<const char*, Noise::Type> types[] = {{"OpenSimplex2", Noise::Type::opensimplex2},
                                                         {"Perlin", Noise::Type::perlin},
                                                         {"Value", Noise::Type::value},
                                                         {"Cellular", Noise::Type::cellular}};
    for (const auto& [name, type] : types) {
        const Noise noise{.type = type, .frequency = 0.01, .octaves = octaves};
        std::vector<Contender> contenders{
            {"Esker", units, [&] {
                 keep(sample_noise(noise, seed, {{0, 0, side, side}, 1}, simd).data());
             }}};
#ifdef ESKER_HAS_FASTNOISE2
        contenders.push_back(fastnoise2(type, simd));
#endif
#ifdef ESKER_HAS_FASTNOISE_LITE
        contenders.push_back(fastnoise_lite(type));
#endif
        [[maybe_unused]] const std::vector<double> times = race(name, "point and octave", 15, contenders);
#ifdef ESKER_HAS_FASTNOISE2
        const bool on_squares = type == Noise::Type::perlin || type == Noise::Type::value;
        score(std::string{name} + " noise", "FastNoise2", on_squares ? 2 : 1, times[1] / times[0]);
#endif
    }
}

}  // namespace esker::bench
