// A world's hash is a sum over its samples, so it does not depend on how the area is cut or in what order.
#include <atomic>

#include "base/float_mode.hpp"
#include "world/state.hpp"

namespace esker {
namespace {

/// No height has these bits.
constexpr std::uint32_t void_bits = 0xFFFFFFFF;

/// The sum of a hash of each sample's place, channel and `bits(index)`.
template <class Bits>
std::uint64_t sum_over(const Area& block, std::uint64_t channel, const Bits& bits) {
    std::uint64_t sum = 0;
    std::size_t index = 0;
    for (std::int64_t z = block.z; z < block.end_z(); ++z) {
        const std::uint64_t row = mix_bits(mix_bits(channel + 1) + static_cast<std::uint64_t>(z));
        for (std::int64_t x = block.x; x < block.end_x(); ++x, ++index) {
            sum += mix_bits((row + static_cast<std::uint64_t>(x) * 0x9E3779B97F4A7C15ULL) ^ bits(index));
        }
    }
    return sum;
}

std::uint64_t sum_of_heights(const Plane& heights, const Plane& voids) {
    return sum_over(heights.area(), 0, [&](std::size_t i) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, heights.data() + i, sizeof bits);
        return voids && voids.data()[i] != 0 ? void_bits : bits;
    });
}

std::uint64_t sum_of_weights(const Planes& layers) {
    std::uint64_t sum = 0;
    for (std::size_t first = 0; first < layers.size(); first += 8) {
        const std::size_t end = std::min(first + 8, layers.size());
        sum += sum_over(layers[0].area(), first + 1, [&](std::size_t i) {
            std::uint64_t bytes = 0;
            for (std::size_t k = first; k < end; ++k)
                bytes = bytes << 8 | static_cast<std::uint8_t>(layers[k].data()[i]);
            return bytes;
        });
    }
    return sum;
}

}  // namespace

Result<std::uint64_t> World::hash(const Area& area, const Progress& progress) const {
    const StandardFloatMode float_mode;
    ESKER_TRY(check_area(area, 0, max_swept_samples));
    const Area painted = paint_area(area);
    ESKER_TRY(check_area(painted, 0, max_swept_samples, info().paint_spacing / info().spacing));
    Generator& generator = *state_->generator;
    const Painter& painter = *generator.painter;
    std::atomic<std::uint64_t> sum = 0;

    const auto add_weights = [&](const Area& block, const Tiles& tiles) -> Status {
        const Result<Planes> weights = painter.compute(0, block, tiles);
        ESKER_TRY(weights);
        sum += sum_of_weights(*weights);
        return {};
    };
    // On one lattice both are summed in one pass, so that a large area is generated once.
    const bool together = info().paint_spacing == info().spacing;
    const auto add_ground = [&](const Area& block, const Tiles& tiles) {
        sum += sum_of_heights(tiles.read(generator.heights, 0, block), state_->voids(0, block, tiles));
        return together ? add_weights(block, tiles) : Status{};
    };
    const auto ground_needs = [&](const Area& part, Needs& all) { generator.surface_needs(0, part, all); };
    const auto paint_needs = [&](const Area& part, Needs& all) { painter.needs(0, part, all); };
    ESKER_TRY(generator.planner.visit({area, ground_needs, add_ground, painter.working_planes()},
                                      progress_part(progress, 0, together ? 1 : 0.5)));
    if (!together) {
        ESKER_TRY(generator.planner.visit({painted, paint_needs, add_weights, painter.working_planes()},
                                          progress_part(progress, 0.5, 1)));
    }
    return sum.load();
}

}  // namespace esker
