#include "render/objects/gpu_model.hpp"

#include <algorithm>
#include <cstddef>
#include <span>

namespace esker::render {
namespace {

/// Halvings beyond `most_level` are left out.
gl::Texture upload_images(std::span<const models::Image> images, GLenum format, GLenum wrap, int most_level) {
    gl::Texture texture = gl::make_texture({.format = format,
                                            .width = images[0].width,
                                            .height = images[0].height,
                                            .layers = static_cast<int>(images.size()),
                                            .mipmaps = true,
                                            .wrap = wrap});
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, most_level);
    int layer = 0;
    for (const models::Image& image : images) {
        int level = 0;
        for (const models::Image& half : models::mipmaps(image)) {
            glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level++, 0, 0, layer, half.width, half.height, 1, GL_RGBA,
                            GL_UNSIGNED_BYTE, half.texels.data());
        }
        ++layer;
    }
    return texture;
}

}  // namespace

GpuModel::GpuModel(const models::Model& model)
    : index_count(static_cast<int>(model.indices.size())), sway(model.sway), variety(model.variety) {
    using Corner = models::ModelVertex;
    glBindVertexArray(vertex_array.name());
    glBindBuffer(GL_ARRAY_BUFFER, vertices.name());
    glBufferData(GL_ARRAY_BUFFER, std::span{model.vertices}.size_bytes(), model.vertices.data(),
                 GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.name());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::span{model.indices}.size_bytes(), model.indices.data(),
                 GL_STATIC_DRAW);
    constexpr std::pair<int, std::size_t> attributes[] = {
        {3, offsetof(Corner, position)},
        {3, offsetof(Corner, normal)},
        {3, offsetof(Corner, uv)},            // And the occlusion.
        {4, offsetof(Corner, finish.color)},  // And the image.
        {3, offsetof(Corner, finish.leaf)}};  // And the rest.
    GLuint location = 0;
    for (const auto& [floats, offset] : attributes) {
        glEnableVertexAttribArray(++location);
        glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, sizeof(Corner), gl::offset(offset));
    }
    glBindVertexArray(0);
    images = upload_images(model.images, GL_SRGB8_ALPHA8, GL_REPEAT, 12);

    const models::Impostor impostor = models::bake_impostor(model);
    views = upload_images(impostor.images, GL_RGBA8, GL_CLAMP_TO_EDGE, 5);
    ball = {impostor.centre, impostor.radius};
    edges = impostor.edges;

    height = std::max(static_cast<float>(model.heights().high), impostor.radius);
    extent = std::max(height, 2 * model.radius());
    radius = 1.3F * (std::abs(impostor.centre.y) + impostor.radius);  // With room to stretch and to sway.
    // The steps between an impostor's views show more on a solid shape than on foliage.
    const bool solid = model.sway == 0 && model.indices.size() < 3 * std::size_t{2000};
    least_pixels = solid ? 28 : 96;
}

}  // namespace esker::render
