// Shader programs, from the files of the shaders folder.
#pragma once

#include <glm/fwd.hpp>
#include <string>
#include <string_view>

#include "esker/result.hpp"
#include "render/gl/api.hpp"

namespace esker::gl {

/// The uniform blocks, by their binding points.
enum Block : GLuint { frame_block, layers_block };

class Program {
public:
    /// One file holds all stages, under `#ifdef VERTEX` and `#ifdef FRAGMENT`; with `tessellated` also
    /// `CONTROL` and `EVALUATION`. It may `#include "other.glsl"`, each once. `defines` goes before it.
    static Result<Program> create(std::string_view file, const std::string& defines = "",
                                  bool tessellated = false);
    Program() = default;
    Program(Program&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Program& operator=(Program&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Program();

    explicit operator bool() const { return name_ != 0; }
    void use() const { glUseProgram(name_); }
    GLint location(const char* uniform) const { return glGetUniformLocation(name_, uniform); }

    // For the program in use.
    void set(const char* uniform, int value) const;
    void set(const char* uniform, float value) const;
    void set(const char* uniform, const glm::vec2& value) const;
    void set(const char* uniform, const glm::vec3& value) const;
    void set(const char* uniform, const glm::vec4& value) const;
    void set(const char* uniform, const glm::mat4& value) const;
    /// Binds a texture to a unit, and the sampler to that unit.
    void bind(const char* sampler, int unit, const Texture& texture, GLenum target = GL_TEXTURE_2D) const;

private:
    GLuint name_ = 0;
};

}  // namespace esker::gl
