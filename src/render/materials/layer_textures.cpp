#include "render/materials/layer_textures.hpp"

#include <filesystem>
#include <map>
#include <optional>

#include "base/errors.hpp"
#include "models/model.hpp"
#include "render/materials/layer_maps.hpp"

namespace esker::render {
namespace {

constexpr GLenum texture_anisotropy = 0x84FE;  // TEXTURE_MAX_ANISOTROPY_EXT

/// Keeps the arrays under about 400 MB. Every GL ES 3.0 device takes 2048.
int largest_slice(std::size_t layers) {
    return layers <= 8 ? 2048 : 1024;
}

/// Differs whenever a layer's maps do, also after one of its files has been saved again.
std::string maps_key(const Layer& layer, int largest_side) {
    std::string key;
    if (!models::has_files || layer.textures.albedo.empty())
        key = concat(+layer.color.r, " ", +layer.color.g, " ", +layer.color.b, " ");
    if (!models::has_files || !has_texture_files(layer)) return concat(key, built_in_material(layer).words);
    for (const std::string& path : {layer.textures.albedo, layer.textures.normal, layer.textures.mask}) {
        const std::filesystem::path file = std::u8string(path.begin(), path.end());
        std::error_code unread;  // Reading it says why.
        const auto written = std::filesystem::last_write_time(file, unread).time_since_epoch().count();
        key += concat(path, "\n", static_cast<std::int64_t>(written), " ",
                      std::filesystem::file_size(file, unread), "\n");
    }
    return concat(key, largest_side);
}

/// `slice` gives the bytes of each layer in turn.
template <class Slice>
gl::Texture make_array(GLenum format, int side, int layers, const Slice& slice) {
    gl::Texture texture =
        gl::make_texture({format, side, side, std::max(layers, 1), true, GL_LINEAR, GL_REPEAT});
    for (int layer = 0; layer < layers; ++layer) {
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, side, side, 1,
                        format == GL_R8 ? GL_RED : GL_RGBA, GL_UNSIGNED_BYTE, slice(layer));
    }
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    if (const gl::Features device = gl::features(); device.anisotropy > 1 && !device.software)
        glTexParameterf(GL_TEXTURE_2D_ARRAY, texture_anisotropy, std::min(device.anisotropy, 8.0F));
    return texture;
}

}  // namespace

struct LayerTextures::State {
    using Maps = std::shared_ptr<const LayerMaps>;

    std::map<const BuiltInMaterial*, UncolouredMaps> generated;
    std::map<std::string, Maps> by_key;
    std::vector<Maps> layers;
    gl::Texture albedo_height;
    gl::Texture normal_finish;
    std::optional<gl::Texture> metallic;

    Result<LayerMaps> make(const Layer& layer, int largest_side) {
        if (models::has_files && has_texture_files(layer)) return read_maps(layer, largest_side);
        const BuiltInMaterial& material = built_in_material(layer);
        if (!generated.contains(&material)) generated.emplace(&material, generate_maps(material));
        return coloured_maps(generated.at(&material), layer.color);
    }

    void upload() {
        int side = 4;
        for (const Maps& maps : layers) side = std::max(side, maps->side());
        std::vector<Maps> sized = layers;
        for (Maps& maps : sized) {
            if (maps->side() != side) maps = std::make_shared<LayerMaps>(resized_maps(*maps, side));
        }
        const auto count = static_cast<int>(sized.size());
        albedo_height = make_array(GL_SRGB8_ALPHA8, side, count,
                                   [&](int layer) { return sized[layer]->albedo_height.texels.data(); });
        normal_finish = make_array(GL_RGBA8, side, count,
                                   [&](int layer) { return sized[layer]->normal_finish.texels.data(); });
        metallic.reset();
        if (std::all_of(sized.begin(), sized.end(), [](const Maps& maps) { return maps->metallic.empty(); }))
            return;
        const std::vector<std::uint8_t> none(static_cast<std::size_t>(side) * side);
        metallic = make_array(GL_R8, side, count, [&](int layer) {
            return sized[layer]->metallic.empty() ? none.data() : sized[layer]->metallic.data();
        });
    }
};

LayerTextures::LayerTextures() : state_(std::make_unique<State>()) {}
LayerTextures::~LayerTextures() = default;

Status LayerTextures::load(std::span<const Layer> layers) {
    const int largest_side = largest_slice(layers.size());
    std::map<std::string, State::Maps> by_key;
    std::vector<State::Maps> loaded;
    for (const Layer& layer : layers) {
        const std::string key = maps_key(layer, largest_side);
        State::Maps& maps = by_key[key];
        if (const auto kept = state_->by_key.find(key); kept != state_->by_key.end()) maps = kept->second;
        if (!maps) {
            Result<LayerMaps> made = state_->make(layer, largest_side);
            ESKER_TRY(made);
            maps = std::make_shared<LayerMaps>(std::move(*made));
        }
        loaded.push_back(maps);
    }
    if (loaded == state_->layers) return {};
    state_->by_key = std::move(by_key);
    state_->layers = std::move(loaded);
    state_->upload();
    return {};
}

const gl::Texture& LayerTextures::albedo_height() const {
    return state_->albedo_height;
}

const gl::Texture& LayerTextures::normal_finish() const {
    return state_->normal_finish;
}

const gl::Texture* LayerTextures::metallic() const {
    return state_->metallic ? &*state_->metallic : nullptr;
}

glm::vec3 LayerTextures::mean_albedo(int layer) const {
    return state_->layers[layer]->mean_albedo;
}

}  // namespace esker::render
