#include "erosion/hydraulic.hpp"

#include "base/hash.hpp"
#include "base/simd.hpp"
#include "noise/noise.hpp"
#include "sampling/resample.hpp"

namespace esker {
namespace {

/// Ridges get fewer visits than this share of the usual number, and are left standing.
constexpr float least_crowd = 0.4F;

/// For `Slices`, and the planes that a band holds meanwhile.
constexpr int loading_cost = 24;
constexpr int loading_planes = 12;

/// The settings, for one lattice. Lengths are metres.
struct Rates {
    Rates(const Hydraulic& settings, double spacing)
        : cell(static_cast<float>(spacing)),
          // Rills are shallower for their width than gullies, and fans do not thicken with ever coarser
          // cells.
          cutting(
              static_cast<float>(0.5 * settings.strength * std::sqrt(std::sqrt(lesser(spacing / 16, 1.0))))),
          filling(static_cast<float>(5 * settings.strength * settings.deposition * lesser(8 / spacing, 1.0) *
                                     lesser(2 * (1 - settings.rock.hardness), 1.0))),
          least_drop(static_cast<float>(0.5 * tangent_of_degrees(settings.fan_slope) * spacing)),
          most_drop(0.7F * cell),
          sea_level(static_cast<float>(settings.sea_level.value_or(no_sea))) {}

    float cell;
    float cutting;
    float filling;
    float least_drop;  ///< Gentler ground is not cut.
    float most_drop;   ///< Steeper ground is cut no faster, or cliffs would be all slots.
    float sea_level;
};

/// Makes droplets wind and meet, where on a smooth slope they would run side by side.
Plane swerves_over(const Area& window, std::uint32_t seed, Simd simd) {
    const Noise roughness{.type = Noise::Type::perlin, .fractal = Noise::Fractal::none, .frequency = 0.17};
    Plane swerves = sample_noise(roughness, seed, {window, 1}, simd);
    for_each_lane(simd, swerves.size(), [out = swerves.data()](std::ptrdiff_t i) { out[i] *= 0.8F; });
    return swerves;
}

/// The ground of one window, from shower to shower. Each is right over less of it than the last.
class Slopes {
public:
    Slopes(const Hydraulic& settings, const Lattice& window, const Area& area, Simd simd)
        : settings_(settings),
          spacing_(window.spacing),
          rates_(settings, window.spacing),
          simd_(simd),
          softness_(settings.rock, window.spacing),
          input_(area),
          flow_(area),
          patches_(grown(window.area, -shower_reach)),
          heights_(window.area),
          sediment_(window.area),
          next_(window.area),
          crowding_(window.area),
          rows_({0, 0, window.area.columns, 2}) {}

    void load(Slices& slices, HydraulicSources sources) {
        slices.add_bands(
            heights_.area(), loading_cost, [this, sources = std::move(sources)](const Area& band) {
                const Plane input = sources.input(band);
                const Eroded so_far = sources.so_far ? sources.so_far(input)
                                                     : Eroded{Plane{band, 0}, Plane{band, 0}, Plane{band, 0}};
                input_.paste(input, band);
                flow_.paste(so_far.flow, band);
                sediment_.paste(so_far.sediment, band);
                for_each_lane(
                    simd_, band.count(),
                    [in = input.data(), change = so_far.change.data(),
                     out = heights_.at(band.x, band.z)](std::ptrdiff_t i) { out[i] = change[i] + in[i]; });
            });
        slices.add_made(patches_, Softness::patch_cost, [this](const Area& band) {
            return Softness::patches(settings_.rock, settings_.seed, {band, spacing_}, simd_);
        });
        slices.add_fill(crowding_, 0);
    }

    const Plane& heights() const { return heights_; }

    void wash(Slices& slices, const Rain& rain, const Area& area) {
        slices.add_bands(area, 10, [this, &rain](const Area& band) {
            for (std::int64_t z = band.z; z < band.end_z(); ++z) {
                gather_rows(rain.tallies(band.x - 2, z), band.columns + 4);
                wash_row(band.x, z, band.columns);
            }
        });
        slices.add([this] { std::swap(heights_, next_); });
    }

    void sum_up(Eroded& eroded, const Area& area) const {
        eroded.sediment.paste(sediment_, area);
        const float own_area = droplet_life * rates_.cell * rates_.cell;
        for (std::int64_t z = area.z; z < area.end_z(); ++z) {
            const float* before = input_.at(area.x, z);
            const float* after = heights_.at(area.x, z);
            const float* coarse_flow = flow_.at(area.x, z);
            const float* crowding = crowding_.at(area.x, z);
            float* change = eroded.change.at(area.x, z);
            float* flow = eroded.flow.at(area.x, z);
            for_each_lane(simd_, area.columns, [=](std::ptrdiff_t i) {
                change[i] = after[i] - before[i];
                // Water from farther up than a droplet runs keeps to where the droplets crowd.
                const float from_afar =
                    area_of_flow(coarse_flow[i]) * lesser(0.15F * crowding[i] * crowding[i], 1.0F);
                flow[i] = flow_of_area(own_area * crowding[i] + from_afar);
            });
        }
    }

private:
    /// The brush's first half, down the columns. Cuts are narrow, and fans wide.
    void gather_rows(const Tally* tallies, std::int64_t count) {
        const std::ptrdiff_t row = heights_.columns();
        float* visits = rows_.at(0, 0);
        float* loads = rows_.at(0, 1);
        for_each_lane(simd_, count, [=](std::ptrdiff_t i) {
            const auto visits_at = [=](int rows) { return visits_of(tallies[i + rows * row]); };
            const auto load_at = [=](int rows) { return load_of(tallies[i + rows * row]); };
            visits[i] = static_cast<float>(visits_at(-1) + 3 * visits_at(0) + visits_at(1));
            loads[i] =
                static_cast<float>(load_at(-2) + load_at(2) + 2 * (load_at(-1) + load_at(0) + load_at(1)));
        });
    }

    void wash_row(std::int64_t x, std::int64_t z, std::int64_t count) {
        const std::ptrdiff_t row = heights_.columns();
        const float* visits = rows_.at(2, 0);
        const float* loads = rows_.at(2, 1);
        const float* in = heights_.at(x, z);
        const float* patches = patches_.at(x, z);
        float* out = next_.at(x, z);
        float* sediment = sediment_.at(x, z);
        float* crowding = crowding_.at(x, z);
        const Softness softness = softness_;
        const Rates rates = rates_;
        for_each_lane(simd_, count, [=](std::ptrdiff_t i) {
            const float crowd = (visits[i - 1] + 3 * visits[i] + visits[i + 1]) * (1 / (25 * usual_visits));
            const float load = (loads[i - 2] + loads[i + 2] + 2 * (loads[i - 1] + loads[i] + loads[i + 1])) *
                               (1 / (64 * usual_visits * load_units));
            const float here = in[i];
            const float west = in[i - 1] - here, east = in[i + 1] - here;
            const float north = in[i - row] - here, south = in[i + row] - here;
            const float a = in[i - row - 1] - here, b = in[i - row + 1] - here;
            const float c = in[i + row - 1] - here, d = in[i + row + 1] - here;
            const float drop = -lesser(lesser(lesser(west, east), lesser(north, south)),
                                       0.7071F * lesser(lesser(a, b), lesser(c, d)));
            const float rise = greater(greater(greater(west, east), greater(north, south)),
                                       0.7071F * greater(greater(a, b), greater(c, d)));
            const float hollow = ((west + east) + (north + south)) * 0.125F + ((a + b) + (c + d)) * 0.0625F;

            // However many droplets pass, they take only a share of the drop, and so dig no pit.
            const float power =
                rates.cutting * softness(patches[i], here) * greater(crowd - least_crowd, 0.0F);
            const float room =
                clamped(lesser(drop - rates.least_drop, here - rates.sea_level), 0.0F, rates.most_drop);
            // Fresh sediment shields the ground, and evens it out.
            const float laid = rates.filling * load;
            const float cut = 0.8F * room * power / (1 + power + 15 * laid);
            const float fill =
                lesser(laid * rates.cell, 0.4F * greater(rise, 0.0F)) + hollow * lesser(12 * laid, 1.0F);
            const float change = lesser(fill - cut, greater(rise, 0.0F));
            out[i] = here + change;
            sediment[i] = greater(sediment[i] + change, 0.0F);
            crowding[i] = 0.5F * (crowding[i] + crowd);
        });
    }

    Hydraulic settings_;
    double spacing_;
    Rates rates_;
    Simd simd_;
    Softness softness_;
    Plane input_;
    Plane flow_;  ///< Of the coarser lattice.
    Plane patches_;
    Plane heights_;
    Plane sediment_;
    Plane next_;
    Plane crowding_;  ///< Visits over the usual number, with most weight on the last shower.
    Plane rows_;      ///< Visits and loads of the row in hand.
};

std::int64_t count_visits(const Rain& rain, const Area& area) {
    std::int64_t visits = 0;
    for (std::int64_t z = area.z; z < area.end_z(); ++z) {
        const Tally* row = rain.tallies(area.x, z);
        for (std::int64_t i = 0; i < area.columns; ++i) visits += visits_of(row[i]);
    }
    return visits;
}

}  // namespace

Area carried_support(const Lattice& lattice, double coarse_cell) {
    return grown(support_of(lattice, coarse_cell, Filter::linear), 1);
}

Eroded carry_over(const CoarseErosion& coarse, const Plane& input, double cell, Simd simd) {
    const auto finer = [&](const Plane& plane, Filter filter) {
        return resample(plane, coarse.cell, {input.area(), cell}, filter, simd);
    };
    Plane ground{coarse.input.area()};
    for_each_lane(simd, ground.size(),
                  [out = ground.data(), in = coarse.input.data(),
                   change = coarse.eroded.change.data()](std::ptrdiff_t i) { out[i] = in[i] + change[i]; });
    Eroded eroded{finer(coarse.eroded.change, Filter::cubic), finer(coarse.eroded.flow, Filter::linear),
                  finer(coarse.eroded.sediment, Filter::linear)};
    const Plane surfaces = finer(ground, Filter::cubic);
    const Plane ceilings = ceiling_of(ground, coarse.cell, {input.area(), cell}, simd);
    const float* in = input.data();
    const float* surface = surfaces.data();
    const float* ceiling = ceilings.data();
    float* change = eroded.change.data();
    float* sediment = eroded.sediment.data();
    for_each_lane(simd, input.size(), [=](std::ptrdiff_t i) {
        // Beside a cut, the cubic overshoots.
        const float carried = lesser(change[i], sediment[i]);
        const float buried = clamped(surface[i] - in[i] - carried, -sediment[i], sediment[i]);
        const float whole = lesser(carried + buried, greater(ceiling[i] - in[i], 0.0F));
        sediment[i] = greater(sediment[i] + (whole - carried), 0.0F);
        change[i] = whole;
    });
    return eroded;
}

void erode_with_droplets(Slices& slices, const Hydraulic& settings, const Lattice& lattice,
                         HydraulicSources sources, Eroded& eroded, Simd simd, std::int64_t* steps) {
    const Area window = grown(lattice.area, hydraulic_reach);
    const auto slopes =
        std::make_shared<Slopes>(settings, Lattice{window, lattice.spacing}, lattice.area, simd);
    slopes->load(slices, std::move(sources));
    Hasher seeds;
    seeds.add_integer(settings.seed + static_cast<std::uint32_t>(settings.seed_offset));
    seeds.add_real(lattice.spacing);
    const auto rain = std::make_shared<Rain>(window);
    slices.add_made(rain->swerves(), 8,
                    [simd, seed = static_cast<std::uint32_t>(seeds.value())](const Area& band) {
                        return swerves_over(band, seed, simd);
                    });
    Shower shower{.fan_gradient = static_cast<float>(tangent_of_degrees(settings.fan_slope))};
    if (settings.sea_level) shower.sea_level = static_cast<float>(*settings.sea_level);
    for (int done = 1; done <= showers; ++done) {
        const Area area = grown(window, -done * shower_reach);
        shower.seed = static_cast<std::uint32_t>(mix_bits(seeds.value() + static_cast<std::uint64_t>(done)));
        slices.add([=, &slices] {
            rain->fall(slices, shower, slopes->heights(), lattice.spacing, grown(area, 2), simd);
            slopes->wash(slices, *rain, area);
        });
        if (steps != nullptr) slices.add([=] { *steps += count_visits(*rain, lattice.area); });
    }
    slices.hold(rain);
    slices.add([&eroded, area = lattice.area] { eroded = {Plane{area}, Plane{area}, Plane{area}}; });
    slices.add_bands(lattice.area, 8, [slopes, &eroded](const Area& band) { slopes->sum_up(eroded, band); });
}

std::size_t hydraulic_working_bytes(const Area& area) {
    const Area window = grown(area, hydraulic_reach);
    return bytes_of_planes(8, window) + bytes_of_planes(2, area) +
           bytes_of_planes(loading_planes, grown(Slices::band_of(window, loading_cost), 2));
}

Eroded erode_with_droplets(const Hydraulic& settings, const Lattice& lattice, const Plane& input,
                           decltype(HydraulicSources::so_far) so_far, Simd simd, std::int64_t* steps) {
    Eroded eroded;
    Slices slices;
    const auto read = [&](const Area& part) { return input.cropped(part); };
    erode_with_droplets(slices, settings, lattice, {read, std::move(so_far)}, eroded, simd, steps);
    slices.finish();
    return eroded;
}

}  // namespace esker
