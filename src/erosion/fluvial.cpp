#include "erosion/fluvial.hpp"

#include "base/hash.hpp"
#include "base/simd.hpp"

namespace esker {
namespace {

/// Fine levels have the most samples, and the least to add.
int rounds_for(double cell) {
    return cell >= 64 ? 14 : cell >= 32 ? 12 : cell >= 16 ? 10 : cell >= 8 ? 7 : cell >= 4 ? 5 : 3;
}

/// The top level joins whole basins. The others only reopen what interpolation and silt have dammed.
Breach breach_for(double cell, bool top) {
    if (top) return {.radius = 56, .width = 4, .fall = static_cast<float>(0.006 * cell)};
    return {.radius = cell >= 128  ? 24
                      : cell >= 32 ? 16
                      : cell >= 16 ? 10
                                   : 6,
            .width = 1,
            .fall = static_cast<float>(0.0002 * cell)};
}

/// For `Slices`, and the planes that a band holds meanwhile.
constexpr int refining_cost = 14;
constexpr int refining_planes = 16;

}  // namespace

FluvialLevel::FluvialLevel(const Fluvial& settings, double cell, bool top)
    : settings_(settings), cell_(cell), top_(top) {
    const auto f = [](double value) { return static_cast<float>(value); };
    // All effects fade together toward a strength of 0.
    const double onset = lesser(settings.strength * 2, 1.0) * lesser(4 * (1 - settings.rock.hardness), 1.0);
    const double draining = settings.valleys * onset;
    refinement_ = {.warp = f(2.5 * settings.meander * onset),
                   .roughness = f(0.36 * onset),
                   .smoothing = f(draining),
                   .seed = settings.seed +
                           static_cast<std::uint32_t>(mix_bits(static_cast<std::uint64_t>(cell * 1024)))};
    breach_ = breach_for(cell, top);
    breach_.depth = top || cell >= 8 ? f(draining) : 0;
    breach_.sea = settings.sea;
    streams_ = {.soaks = top ? 16 : 0,
                .rounds = rounds_for(cell),
                .pace = f(onset),
                // Land that keeps its own valleys also keeps more of its height.
                .power = f(0.035 * greater(settings.strength, 0.5) * (0.5 + 0.5 * settings.valleys)),
                .retreat = f(0.05 * greater(settings.strength, 0.5) * settings.valleys),
                .talus = f(cell * tangent_of_degrees(settings.talus)),
                .least_fall = f(0.01 * cell),
                .deposit = f(settings.deposit * onset),
                .river_depth = f(cell <= 64 ? 0.003 * cell * draining : 0),
                .per_river = f(cell / 1500),
                .sea = settings.sea};
}

Area FluvialLevel::input_area(const Area& area) const {
    return grown(area, streams_.reach() + breach_reach() + (top_ ? 0 : Refinement::reach));
}

/// The work on one area. Each phase takes its planes when its turn comes, and gives back what it is done
/// with.
class FluvialLevel::Window {
public:
    Window(const FluvialLevel& level, const Area& area, Sources sources, Eroded& eroded, Simd simd)
        : level_(level), area_(area), sources_(std::move(sources)), eroded_(eroded), simd_(simd) {}

    void make_land(Slices& slices) {
        const Area washed = grown(area_, level_.streams_.reach());
        land_ = {Plane{grown(washed, level_.breach_reach())}, Plane{washed}, Plane{washed}};
        eroded_.change = Plane{area_};  // It holds the input until the end.
        if (level_.top_) {
            slices.add_fill(land_.drained, 1);
            slices.add_fill(land_.sediment, 0);
        }
        slices.add_bands(land_.heights.area(), refining_cost, [this](const Area& band) { make_band(band); });
    }

    void breach(Slices& slices) {
        if (level_.breach_reach() == 0) return;
        const auto uncut = std::make_shared<Plane>(std::move(land_.heights));
        cut_breaches(slices, *uncut, level_.breach_, land_.heights, simd_);
        slices.hold(uncut);
    }

    void wash(Slices& slices) {
        const auto patches = std::make_shared<Plane>(land_.heights.area());
        const Fluvial& settings = level_.settings_;
        slices.add_made(*patches, Softness::patch_cost, [this, &settings](const Area& band) {
            return Softness::patches(settings.rock, settings.seed, {band, level_.cell_}, simd_);
        });
        run_streams(slices, land_, *patches, {settings.rock, level_.cell_}, level_.streams_, simd_);
        slices.hold(patches);
    }

    void sum_up(Slices& slices) {
        eroded_.flow = Plane{area_};
        eroded_.sediment = Plane{area_};
        slices.add_bands(area_, 8, [this](const Area& band) {
            eroded_.sediment.paste(land_.sediment, band);
            for (std::int64_t z = band.z; z < band.end_z(); ++z) sum_up_row(z);
        });
    }

private:
    void make_band(const Area& band) {
        const Plane input = sources_.input(grown(band, level_.top_ ? 0 : Refinement::reach));
        eroded_.change.paste(input, band);
        if (level_.top_) return land_.heights.paste(input, band);
        const Area parents = Refinement::parents_of(band);
        const Land part = refined(sources_.parent(parents), sources_.parent_input(parents), input,
                                  level_.cell_, level_.refinement_, simd_);
        land_.heights.paste(part.heights, band);
        land_.drained.paste(part.drained, band);
        land_.sediment.paste(part.sediment, band);
    }

    void sum_up_row(std::int64_t z) {
        for_each_lane(
            simd_, area_.columns,
            [cell_area = static_cast<float>(level_.cell_ * level_.cell_), h = land_.heights.at(area_.x, z),
             drained = land_.drained.at(area_.x, z), change = eroded_.change.at(area_.x, z),
             flow = eroded_.flow.at(area_.x, z)](std::ptrdiff_t i) {
                change[i] = h[i] - change[i];
                flow[i] = flow_of_area(drained[i] * cell_area);
            });
    }

    FluvialLevel level_;
    Area area_;
    Sources sources_;
    Eroded& eroded_;
    Simd simd_;
    Land land_;
};

void FluvialLevel::erode(Slices& slices, const Area& area, Sources sources, Eroded& eroded, Simd simd) const {
    const auto window = std::make_shared<Window>(*this, area, std::move(sources), eroded, simd);
    for (const auto phase : {&Window::make_land, &Window::breach, &Window::wash, &Window::sum_up})
        slices.add([&slices, window, phase] { (*window.*phase)(slices); });
    slices.hold(window);
}

std::size_t FluvialLevel::working_bytes(const Area& area) const {
    const Area washed = grown(area, streams_.reach());
    const Area wide = grown(washed, breach_reach());
    const std::size_t making =
        bytes_of_planes(1, wide) + bytes_of_planes(3, washed) + breach_.search_bytes() +
        bytes_of_planes(refining_planes, grown(Slices::band_of(wide, refining_cost), 4));
    const std::size_t washing = bytes_of_planes(4 + Streams::working_planes, washed) +
                                bytes_of_planes(2, Slices::band_of(washed, Softness::patch_cost));
    return greater(making, washing) + bytes_of_planes(1, area);
}

}  // namespace esker
