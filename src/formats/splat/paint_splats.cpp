// From splat images to edits that lie on the paint lattice.
#include <algorithm>

#include "base/area.hpp"
#include "base/errors.hpp"
#include "base/float_mode.hpp"
#include "base/maths.hpp"
#include "esker/splat.hpp"
#include "formats/import/source.hpp"
#include "formats/splat/splat_image.hpp"

namespace esker {
namespace {

constexpr std::int64_t most_splat_samples = std::int64_t{16385} * 16385;
constexpr std::int64_t block_side = 512;

struct PlacedSplat {
    SplatImage image;
    std::vector<int> layers;  ///< Of its first channels. Any others are empty.
    Rect rect;
};

Result<int> layer_named(const std::string& name, const WorldInfo& info) {
    std::vector<std::string_view> names;
    for (const Layer& layer : info.layers) names.emplace_back(layer.name);
    const auto found = std::find(names.begin(), names.end(), name);
    if (found != names.end()) return static_cast<int>(found - names.begin());
    return bad_input("there is no layer ", in_quotes(name), "; choose ", alternatives(names));
}

/// The layers of an image's channels, from `first` on.
Result<std::vector<int>> layers_from(int first, const SplatImage& image, const WorldInfo& info) {
    std::vector<int> layers;
    for (int channel = 0; channel < image.channels; ++channel) {
        if (first + channel < std::ssize(info.layers)) {
            layers.push_back(first + channel);
            continue;
        }
        for (std::size_t i = channel; i < image.weights.size(); i += image.channels) {
            if (image.weights[i] == 0) continue;
            return bad_input("its channel ", channel + 1, " has paint for layer number ", first + channel + 1,
                             ", but the world has only ", info.layers.size(), " layers");
        }
    }
    return layers;
}

CellPosition pixel_at(double metres, double first, double last, int pixels) {
    return locate(first == last ? 0 : clamped((metres - first) / (last - first), 0.0, 1.0) * (pixels - 1));
}

/// Writes an image's weights into an edit's, from `first_channel` of each sample on.
void resample_into(Splat& edit, const Area& block, const PlacedSplat& placed, std::size_t first_channel,
                   const WorldInfo& info) {
    const SplatImage& image = placed.image;
    const Rect& rect = placed.rect;
    const bool southward = info.north == North::negative_z;
    const auto metres = [&](std::int64_t index) { return static_cast<double>(index) * info.paint_spacing; };
    std::size_t out = first_channel;
    for (std::int64_t row = 0; row < block.rows; ++row) {
        const CellPosition down =
            southward ? pixel_at(metres(block.z + row), rect.z0, rect.z1, image.rows)
                      : pixel_at(metres(block.end_z() - 1 - row), rect.z1, rect.z0, image.rows);
        for (std::int64_t x = block.x; x < block.end_x(); ++x, out += edit.layers.size()) {
            const CellPosition across = pixel_at(metres(x), rect.x0, rect.x1, image.columns);
            for (std::size_t channel = 0; channel < placed.layers.size(); ++channel) {
                const auto along = [&](std::int64_t line) {
                    const std::uint8_t* pixels =
                        &image.weights[line * image.columns * image.channels + channel];
                    return mixed(pixels[across.cell * image.channels],
                                 pixels[across.ceiling() * image.channels],
                                 static_cast<float>(across.fraction));
                };
                edit.weights[out + channel] = static_cast<std::uint8_t>(rounded(
                    mixed(along(down.cell), along(down.ceiling()), static_cast<float>(down.fraction))));
            }
        }
    }
}

Status paint_all(World& world, std::span<const SplatFile> files, const std::optional<Rect>& rect,
                 const Host& host) {
    const WorldInfo& info = world.info();
    if (!rect && !info.bounds)
        return bad_input("the world is endless, so splat images need an area to lie on");
    const Result<Area> area = rect ? world.area_of(*rect) : Result<Area>{info.bounds.value_or(Area{})};
    ESKER_TRY(area);
    const Area samples = world.paint_area(info.bounds ? overlap(*area, *info.bounds) : *area);
    if (info.bounds && overlap(*area, *info.bounds).empty())
        return bad_input("the splat images' area lies outside the world");
    if (static_cast<double>(samples.columns) * static_cast<double>(samples.rows) > most_splat_samples) {
        return bad_input("the splat images would cover ", samples.columns, " x ", samples.rows,
                         " samples of paint, but may cover at most ", most_splat_samples,
                         "; give a smaller area");
    }

    std::vector<PlacedSplat> images;
    Splat blank;
    int next = 0;
    for (const SplatFile& file : files) {
        const Result<int> first = file.layer.empty() ? Result<int>{next} : layer_named(file.layer, info);
        ESKER_TRY(first);
        Result<SplatImage> image = read_splat_image(file.path, host, most_splat_samples);
        ESKER_TRY(image);
        const Result<std::vector<int>> layers = layers_from(*first, *image, info);
        if (!layers) return in_file(file.path, layers.error());
        next = *first + image->channels;
        blank.layers.insert(blank.layers.end(), layers->begin(), layers->end());
        // A bake's images have a pixel for each sample of paint, which may reach past the heights.
        const bool on_lattice = image->columns == samples.columns && image->rows == samples.rows;
        images.push_back({*std::move(image), *layers,
                          on_lattice ? extent_of(samples, info.paint_spacing)
                                     : rect.value_or(extent_of(*area, info.spacing))});
    }
    if (blank.layers.empty()) return {};
    blank.translucent = blank.layers.size() == 1 ||
                        std::find(blank.layers.begin(), blank.layers.end(), 0) == blank.layers.end();

    std::vector<Edit> edits;
    for (const Area& block : split(samples, block_side, block_side)) {
        Splat edit = blank;
        edit.rect = extent_of(block, info.paint_spacing);
        edit.columns = static_cast<int>(block.columns);
        edit.weights.resize(block.count() * edit.layers.size());
        std::size_t channel = 0;
        for (const PlacedSplat& placed : images) {
            resample_into(edit, block, placed, channel, info);
            channel += placed.layers.size();
        }
        edits.emplace_back(std::move(edit));
    }
    images.clear();
    ESKER_TRY(world.apply(edits));
    return {};
}

}  // namespace

Status paint_splat_images(World& world, std::span<const SplatFile> files, const std::optional<Rect>& area,
                          const Host& host) {
    const StandardFloatMode float_mode;
    return unless_out_of_memory([&] { return paint_all(world, files, area, host); });
}

}  // namespace esker
