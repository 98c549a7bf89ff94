// OpenGL's functions, and handles that free their objects.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <epoxy/gl.h>
#endif

#include <utility>

#include "esker/result.hpp"

namespace esker::gl {

enum class Kind { buffer, texture, vertex_array, framebuffer };

/// Made on first use, so that holding one needs no context.
template <Kind kind>
class Handle {
public:
    Handle() = default;
    Handle(Handle&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Handle() {
        if (name_ == 0) return;
        if constexpr (kind == Kind::buffer) glDeleteBuffers(1, &name_);
        if constexpr (kind == Kind::texture) glDeleteTextures(1, &name_);
        if constexpr (kind == Kind::vertex_array) glDeleteVertexArrays(1, &name_);
        if constexpr (kind == Kind::framebuffer) glDeleteFramebuffers(1, &name_);
    }

    GLuint name() const {
        if (name_ != 0) return name_;
        if constexpr (kind == Kind::buffer) glGenBuffers(1, &name_);
        if constexpr (kind == Kind::texture) glGenTextures(1, &name_);
        if constexpr (kind == Kind::vertex_array) glGenVertexArrays(1, &name_);
        if constexpr (kind == Kind::framebuffer) glGenFramebuffers(1, &name_);
        return name_;
    }

private:
    mutable GLuint name_ = 0;
};

using Buffer = Handle<Kind::buffer>;
using Texture = Handle<Kind::texture>;
using VertexArray = Handle<Kind::vertex_array>;
using Framebuffer = Handle<Kind::framebuffer>;

struct TextureShape {
    GLenum format = GL_RGBA8;
    int width = 1;
    int height = 1;
    int layers = 0;  ///< 0 for a plain 2D texture, else an array.
    bool mipmaps = false;
    GLenum filter = GL_LINEAR;  ///< Or GL_NEAREST.
    GLenum wrap = GL_CLAMP_TO_EDGE;
};

/// Allocates it, and leaves it bound to the active unit.
Texture make_texture(const TextureShape& shape);

/// What the current context offers.
struct Features {
    bool embedded = false;  ///< OpenGL ES or WebGL.
    bool tessellation = false;
    bool software = false;  ///< Drawn by the processor, where every texel counts.
    float anisotropy = 1;
    int texture_size = 0;
};

/// Whether a context is current, and new enough.
Status check_context();
Features features();

/// An offset into the bound buffer, as GL's pointer arguments take it.
inline const void* offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace esker::gl
