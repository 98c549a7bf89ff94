// A world's hash is a sum over its samples, so it does not depend on how the area is cut or in what order.
#include "world/hash.hpp"

#include <atomic>

#include "base/float_mode.hpp"
#include "world/edits/overlay.hpp"
#include "world/object_request.hpp"
#include "world/places.hpp"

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

std::uint64_t hash_of(const Object& object, const World& world) {
    const auto& [id, position, rotation, yaw, scale, trunk, kind, rule, group] = object;
    Hasher hasher;
    hasher.add_integer(static_cast<std::int64_t>(id));
    hasher.add_text(world.kind_name(kind));
    if (group != 0) hasher.add_integer(static_cast<std::int64_t>(group));
    for (const double metres : {position.x, position.y, position.z}) hasher.add_real(metres);
    hasher.add_floats(
        std::array{rotation.x, rotation.y, rotation.z, rotation.w, yaw, scale, trunk.radius, trunk.height});
    return hasher.value();
}

/// Of the objects from an area's first sample up to its last.
Result<std::uint64_t> sum_of_objects(const World& world, const Snapshot& snapshot, const Area& area,
                                     const Progress& progress) {
    const WorldInfo& info = world.info();
    std::uint64_t sum = 0;
    if (info.scatter.empty() && snapshot.empty()) return sum;
    const Area samples = overlap(area, samples_of_world(info));
    // Squares, since the ground's halos would cost much in long thin slices.
    const std::vector<Area> squares =
        split({samples.x, samples.z, samples.columns - 1, samples.rows - 1}, 2048, 2048);
    for (std::size_t i = 0; i < squares.size(); ++i) {
        const Area& cells = squares[i];
        const Rect square = extent_of({cells.x, cells.z, cells.columns + 1, cells.rows + 1}, info.spacing);
        for (const Rect& slice : object_slices(info, square)) {
            ESKER_TRY(report(progress, static_cast<double>(i) / static_cast<double>(squares.size())));
            const Result<std::vector<Object>> objects = edited_objects(world.state(), snapshot, slice);
            ESKER_TRY(objects);
            for (const Object& object : *objects) sum += hash_of(object, world);
        }
    }
    ESKER_TRY(report(progress, 1));
    return sum;
}

}  // namespace

Result<std::uint64_t> hash_with_edits(const World& world, const Snapshot& snapshot, const Area& area,
                                      const Progress& progress) {
    World::State& state = world.state();
    const StandardFloatMode float_mode;
    ESKER_TRY(check_area(area, 0, max_swept_samples));
    const Area painted = world.paint_area(area);
    ESKER_TRY(check_area(painted, 0, max_swept_samples, state.info.paint_spacing / state.info.spacing));
    Generator& generator = *state.generator;
    const Painter& painter = *generator.painter;
    std::atomic<std::uint64_t> sum = 0;
    const double ground_share = state.info.scatter.empty() ? 1 : 0.5;

    const auto add_weights = [&](const Area& block, const Tiles& tiles) -> Status {
        const Result<Planes> weights = edited_weights(state, snapshot, 0, block, tiles);
        ESKER_TRY(weights);
        sum += sum_of_weights(*weights);
        return {};
    };
    // On one lattice both are summed in one pass, so that a large area is generated once.
    const bool together = state.info.paint_spacing == state.info.spacing;
    const auto add_ground = [&](const Area& block, const Tiles& tiles) -> Status {
        const Result<Overlay> edits = Overlay::load(state, snapshot, 0, block);
        ESKER_TRY(edits);
        Plane heights = tiles.read(generator.heights, 0, block);
        Plane voids = state.voids(0, block, tiles);
        edits->amend_heights(heights);
        edits->amend_voids(voids, block);
        sum += sum_of_heights(heights, voids);
        return together ? add_weights(block, tiles) : Status{};
    };
    const auto ground_needs = [&](const Area& part, Needs& all) { generator.surface_needs(0, part, all); };
    const auto paint_needs = [&](const Area& part, Needs& all) { painter.needs(0, part, all); };
    ESKER_TRY(
        generator.planner.visit({area, ground_needs, add_ground, painter.working_planes()},
                                progress_part(progress, 0, together ? ground_share : ground_share / 2)));
    if (!together) {
        ESKER_TRY(generator.planner.visit({painted, paint_needs, add_weights, painter.working_planes()},
                                          progress_part(progress, ground_share / 2, ground_share)));
    }
    const Result<std::uint64_t> objects =
        sum_of_objects(world, snapshot, area, progress_part(progress, ground_share, 1));
    ESKER_TRY(objects);
    return sum.load() + *objects;
}

Result<std::uint64_t> World::hash(const Area& area, const Progress& progress) const {
    return hash_with_edits(*this, state_->journal->snapshot(), area, progress);
}

}  // namespace esker
