#include "render/grass/ground_atlas.hpp"

#include <algorithm>
#include <cstring>

#include "base/maths.hpp"

namespace esker::render {
namespace {

std::uint32_t float_bits(float value) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}

/// Of the four patches around a sample. Bare ones count twice, so that growth ends softly before them.
std::uint32_t corner_cover(const Detail& detail, int x, int z) {
    std::uint32_t sum = 0;
    std::uint32_t growing = 0;
    for (const int row : {std::max(z - 1, 0), std::min(z, detail.side - 1)}) {
        for (const int column : {std::max(x - 1, 0), std::min(x, detail.side - 1)}) {
            const std::uint8_t cover = detail.cover[row * detail.side + column];
            sum += cover;
            growing += cover > 0 ? 1 : 0;
        }
    }
    return sum * growing / 16;
}

std::uint32_t ground_color(const Mesh& mesh, const CompactSample& sample, std::span<const Layer> layers) {
    std::array<std::uint32_t, 3> sum{};
    for (std::size_t i = 0; i < mesh.layers.size(); ++i) {
        if (mesh.layers[i] < 0 || mesh.layers[i] >= std::ssize(layers)) continue;
        const Color& color = layers[mesh.layers[i]].color;
        sum[0] += color.r * sample.paint[i];
        sum[1] += color.g * sample.paint[i];
        sum[2] += color.b * sample.paint[i];
    }
    return sum[0] / 255 | sum[1] / 255 << 8 | sum[2] / 255 << 16;
}

std::uint32_t signed_byte(float value) {
    return rounded(127.5F + 127.5F * value);
}

}  // namespace

void GroundAtlas::reserve(int places, int side) {
    if (places == places_ && side == side_) return;
    places_ = places;
    side_ = side;
    versions_.assign(static_cast<std::size_t>(places) * places, 0);
    texture_ = gl::make_texture({GL_RGBA32UI, places * side, places * side, 0, false, GL_NEAREST});
}

glm::ivec2 GroundAtlas::place(const Mesh& mesh, const Detail& detail, std::uint64_t version,
                              std::span<const Layer> layers) {
    const glm::ivec2 place{(detail.chunk.x % places_ + places_) % places_,
                           (detail.chunk.z % places_ + places_) % places_};
    if (std::exchange(versions_[place.y * places_ + place.x], version) == version) return place * side_;

    std::vector<std::array<std::uint32_t, 4>> texels;
    texels.reserve(mesh.samples.size());
    for (int z = 0; z < side_; ++z) {
        for (int x = 0; x < side_; ++x) {
            const CompactSample& sample = mesh.samples[z * side_ + x];
            const Direction normal = unpack_normal(sample.normal);
            const std::uint32_t own =
                x < detail.side && z < detail.side ? detail.cover[z * detail.side + x] : 0;
            texels.push_back({float_bits(sample.height),
                              float_bits(static_cast<float>(sample.morph) * mesh.morph_scale),
                              signed_byte(normal.x) | signed_byte(normal.z) << 8 |
                                  corner_cover(detail, x, z) << 16 | own << 24,
                              ground_color(mesh, sample, layers)});
        }
    }
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glTexSubImage2D(GL_TEXTURE_2D, 0, place.x * side_, place.y * side_, side_, side_, GL_RGBA_INTEGER,
                    GL_UNSIGNED_INT, texels.data());
    return place * side_;
}

}  // namespace esker::render
