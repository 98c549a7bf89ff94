#include "generate/mask.hpp"

#include "base/simd.hpp"
#include "generate/builder.hpp"

namespace esker {
namespace {

/// Stands in for infinity, whose product with zero is no number.
float finite(double value) {
    return static_cast<float>(clamped(value, -1e30, 1e30));
}

/// Multiplies the mask by a band of `convert(values)`.
template <class Convert>
void apply_band(Plane& mask, const Plane& values, const Range& range, double edge, Simd simd,
                Convert convert) {
    const float low = finite(range.low);
    const float high = finite(range.high);
    const float fall = finite(edge > 0 ? 1 / edge : limits::infinity);
    float* out = mask.data();
    const float* in = values.data();
    for_each_lane(simd, mask.size(), [=](std::ptrdiff_t i) {
        const float value = convert(in[i]);
        out[i] *= saturated(1 - greater(low - value, value - high) * fall);
    });
}

void apply_band(Plane& mask, const Plane& values, const Range& range, double edge, Simd simd) {
    apply_band(mask, values, range, edge, simd, [](float value) { return value; });
}

void multiply(Plane& mask, const Plane& factor, Simd simd) {
    float* out = mask.data();
    const float* in = factor.data();
    for_each_lane(simd, mask.size(), [=](std::ptrdiff_t i) { out[i] *= saturated(in[i]); });
}

Result<PlacedGrid> load_image(const MaskSettings::Image& image, Builder& builder) {
    const Result<Grid> grid = builder.files().load(image.path, {.mask = true});
    ESKER_TRY(grid);
    const Layout& layout = builder.layout();
    const int columns = std::max(grid->shape().columns - 1, 1);
    const int rows = std::max(grid->shape().rows - 1, 1);
    if (layout.bounds && !image.size && !image.centre) {
        const Rect all = extent_of(*layout.bounds, layout.spacing);
        const Point cell{greater(all.x1 - all.x0, layout.spacing) / columns,
                         greater(all.z1 - all.z0, layout.spacing) / rows};
        return PlacedGrid{*grid, {all.x0, all.z0}, cell, layout.north};
    }
    const Area cells = layout.bounds.value_or(Area{0, 0, columns + 1, rows + 1});
    const Point size{static_cast<double>(greater<std::int64_t>(cells.columns - 1, 1)) * layout.spacing,
                     static_cast<double>(greater<std::int64_t>(cells.rows - 1, 1)) * layout.spacing};
    return GridPlacement{*grid, image.centre, image.size.value_or(size)}.place(layout);
}

}  // namespace

Result<Mask> Mask::create(const MaskSettings& settings, Builder& builder,
                          const std::optional<Range>& heights) {
    Mask mask;
    mask.settings_ = settings;
    mask.seed_ = builder.seed();
    MaskSettings::Band& height = mask.settings_.band(Quantity::height);
    if (settings.band(Quantity::relative_height).range || (height.range && !height.edge)) {
        const Result<Range> range = heights ? *heights : builder.height_range();
        ESKER_TRY(range);
        mask.height_range_ = *range;
        height.edge = height.edge.value_or(0.03 * (range->high - range->low));
    }
    if (!settings.biomes.empty()) ESKER_TRY(mask.find_biomes(builder.biome_map));
    if (settings.image) {
        Result<PlacedGrid> image = load_image(*settings.image, builder);
        ESKER_TRY(image);
        mask.image_ = std::move(*image);
    }
    return mask;
}

bool Mask::reads_neighbours() const {
    return settings_.band(Quantity::slope).range || settings_.band(Quantity::curvature).range;
}

Status Mask::find_biomes(const BiomeMap* map) {
    if (map == nullptr) return bad_input("`biome` needs an earlier [[height]] with step = \"biomes\"");
    biome_map_ = map;
    std::vector<std::string_view> names;
    for (const BiomeSettings& biome : map->biomes()) names.emplace_back(biome.name);
    for (const std::string& name : settings_.biomes) {
        const auto found = std::find(names.begin(), names.end(), name);
        if (found == names.end())
            return bad_input("there is no biome ", in_quotes(name), "; choose from ", alternatives(names));
        biomes_.push_back(static_cast<int>(found - names.begin()));
    }
    return {};
}

void Mask::needs(int level, const Lattice& lattice, Needs& needs) const {
    if (biome_map_ != nullptr) biome_map_->lattice_needs(level, lattice, needs);
}

/// No plane if none of them is there.
Plane Mask::biome_shares(const Work& work) const {
    Plane total;
    for (const int biome : biomes_) {
        const Plane shares = biome_map_->sample(biome, work);
        if (!shares) continue;
        if (!total) total = Plane{work.area(), 0};
        for_each_lane(work.simd, total.size(), [sum = total.data(), share = shares.data()](std::ptrdiff_t i) {
            sum[i] = lesser(sum[i] + share[i], 1.0F);
        });
    }
    return total;
}

Result<Plane> Mask::evaluate(Ground& ground) const {
    const Lattice& lattice = ground.work().lattice;
    const Simd simd = ground.work().simd;
    Plane mask = biome_map_ != nullptr ? biome_shares(ground.work()) : Plane{lattice.area, 1};
    if (!mask) return Plane{lattice.area, settings_.invert ? 1.0F : 0.0F};
    for (int i = 0; i < quantity_count; ++i) {
        const auto quantity = static_cast<Quantity>(i);
        const auto& [range, edge] = settings_.band(quantity);
        if (!range) continue;
        if (quantity != Quantity::relative_height) {
            apply_band(mask, ground[quantity], *range, edge.value_or(0), simd);
            continue;
        }
        // All of a level world is at the bottom of its range.
        const auto low = static_cast<float>(height_range_.low);
        const auto span = static_cast<float>(height_range_.high - height_range_.low);
        const float divisor = span > 0 ? span : 1e30F;
        apply_band(mask, ground[quantity], *range, edge.value_or(0), simd,
                   [=](float metres) { return saturated((metres - low) / divisor); });
    }
    if (const auto& noise = settings_.noise) {
        apply_band(mask, sample_noise(noise->noise, seed_, lattice, simd), noise->range, noise->edge, simd);
    }
    if (image_) {
        const Result<Plane> grey =
            image_->sample(Grid::Pyramid::Content::heights, lattice, Filter::linear, simd);
        ESKER_TRY(grey);
        multiply(mask, *grey, simd);
        multiply(mask, image_->coverage(lattice), simd);
    }
    if (!settings_.shape.empty()) {
        apply_band(mask, distance_outside(settings_.shape, lattice, settings_.edge + 1), {0, 0},
                   settings_.edge, simd);
    }
    if (settings_.invert) {
        float* out = mask.data();
        for_each_lane(simd, mask.size(), [=](std::ptrdiff_t i) { out[i] = 1 - out[i]; });
    }
    return mask;
}

}  // namespace esker
