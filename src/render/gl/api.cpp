#include "render/gl/api.hpp"

#include <algorithm>
#include <string_view>

#include "base/errors.hpp"

namespace esker::gl {
namespace {

constexpr GLenum most_anisotropy = 0x84FF;    // MAX_TEXTURE_MAX_ANISOTROPY_EXT
constexpr GLenum unmasked_renderer = 0x9246;  // UNMASKED_RENDERER_WEBGL

std::string_view text_of(const GLubyte* text) {
    return text ? reinterpret_cast<const char*>(text) : "";
}

int integer_of(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

}  // namespace

Texture make_texture(const TextureShape& shape) {
    Texture texture;
    const GLenum target = shape.layers > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    int levels = 1;
    while (shape.mipmaps && (std::max(shape.width, shape.height) >> levels) > 0) ++levels;
    glBindTexture(target, texture.name());
    // Immutable storage is core in ES 3.0, and an extension that every GL 4.1 driver has.
    if (shape.layers > 0)
        glTexStorage3D(target, levels, shape.format, shape.width, shape.height, shape.layers);
    else
        glTexStorage2D(target, levels, shape.format, shape.width, shape.height);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, shape.filter);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, shape.mipmaps ? GL_LINEAR_MIPMAP_LINEAR : shape.filter);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, shape.wrap);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, shape.wrap);
    return texture;
}

Status check_context() {
    const std::string_view version = text_of(glGetString(GL_VERSION));
    if (version.empty()) return bad_input("the renderer needs a current OpenGL context, and there is none");
    const int number = 10 * integer_of(GL_MAJOR_VERSION) + integer_of(GL_MINOR_VERSION);
    if (number >= (version.starts_with("OpenGL ES") ? 30 : 41)) return {};
    return io_error("the renderer needs OpenGL 4.1 or OpenGL ES 3.0, but the driver offers ", version);
}

Features features() {
    Features found;
    std::string_view device = text_of(glGetString(GL_RENDERER));
    found.embedded = text_of(glGetString(GL_VERSION)).starts_with("OpenGL ES");
    found.tessellation = !found.embedded;
    found.texture_size = integer_of(GL_MAX_TEXTURE_SIZE);
    for (int index = 0, count = integer_of(GL_NUM_EXTENSIONS); index < count; ++index) {
        const std::string_view extension = text_of(glGetStringi(GL_EXTENSIONS, index));
        if (extension.ends_with("texture_filter_anisotropic"))
            glGetFloatv(most_anisotropy, &found.anisotropy);
        // A browser gives the device's name only in this way.
        if (extension == "WEBGL_debug_renderer_info") device = text_of(glGetString(unmasked_renderer));
    }
    found.software = device.find("pipe") != device.npos || device.find("SwiftShader") != device.npos;
    return found;
}

}  // namespace esker::gl
