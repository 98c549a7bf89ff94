#include "render/light/surface_buffers.hpp"

#include <array>
#include <cstring>
#include <limits>

#include "base/errors.hpp"

namespace esker::render {

Result<SurfaceBuffers> SurfaceBuffers::create(int width, int height) {
    const auto attach = [&](GLenum attachment, GLenum format, GLenum filter = GL_NEAREST) {
        gl::Texture texture =
            gl::make_texture({.format = format, .width = width, .height = height, .filter = filter});
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture.name(), 0);
        return texture;
    };
    SurfaceBuffers buffers{width, height};
    glBindFramebuffer(GL_FRAMEBUFFER, buffers.occlusions.framebuffer.name());
    buffers.occlusions.texture = attach(GL_COLOR_ATTACHMENT0, GL_R8);
    glBindFramebuffer(GL_FRAMEBUFFER, buffers.picture.framebuffer.name());
    buffers.picture.texture = attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, GL_LINEAR);

    constexpr std::array<GLenum, 4> colors{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2,
                                           GL_COLOR_ATTACHMENT3};
    glBindFramebuffer(GL_FRAMEBUFFER, buffers.framebuffer.name());
    buffers.albedos = attach(colors[0], GL_RGBA8);
    buffers.normals = attach(colors[1], GL_RGB10_A2);
    buffers.materials = attach(colors[2], GL_RGBA8);
    buffers.distances = attach(colors[3], GL_R32UI);
    buffers.depths = attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    glDrawBuffers(colors.size(), colors.data());
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return io_error("the GL driver has no room for a picture of ", width, " x ", height, " pixels");
    return buffers;
}

void SurfaceBuffers::begin() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    glViewport(0, 0, width, height);
    const std::array<GLuint, 4> sky{};
    glClearBufferuiv(GL_COLOR, 3, sky.data());
    const GLfloat farthest = 1;
    glClearBufferfv(GL_DEPTH, 0, &farthest);
}

std::vector<float> SurfaceBuffers::read_distances() const {
    std::vector<float> metres(static_cast<std::size_t>(width) * height,
                              std::numeric_limits<float>::infinity());
    if (metres.empty()) return metres;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    glReadBuffer(GL_COLOR_ATTACHMENT3);
    std::vector<std::array<GLuint, 4>> row(width);  // OpenGL ES reads integers only four at a time.
    for (int y = 0; y < height; ++y) {
        glReadPixels(0, height - 1 - y, width, 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT, row.data());
        for (int x = 0; x < width; ++x) {
            if (row[x][0] != 0)
                std::memcpy(&metres[static_cast<std::size_t>(y) * width + x], row[x].data(), sizeof(float));
        }
    }
    return metres;
}

}  // namespace esker::render
