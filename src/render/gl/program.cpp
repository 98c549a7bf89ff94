#include "render/gl/program.hpp"

#include <glm/mat4x4.hpp>
#include <set>
#include <vector>

#include "base/errors.hpp"

namespace esker::gl {
namespace {

struct ShaderFile {
    std::string_view name;
    std::string_view text;
};

constexpr ShaderFile shader_files[] = {
#include "shaders.inc"
};

constexpr std::string_view embedded_preamble = R"(#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp sampler2DArray;
precision highp sampler2DArrayShadow;
)";

/// Includes are resolved before the preprocessor runs, so they belong outside any `#ifdef`.
void append_file(std::string_view name, std::set<std::string_view>& included, std::string& source) {
    if (!included.insert(name).second) return;
    for (const ShaderFile& file : shader_files) {
        if (file.name != name) continue;
        constexpr std::string_view directive = "#include \"";
        std::string_view rest = file.text;
        for (std::size_t at = rest.find(directive); at != rest.npos; at = rest.find(directive)) {
            source += rest.substr(0, at);
            rest.remove_prefix(at + directive.size());
            const std::size_t end = rest.find('"');
            append_file(rest.substr(0, end), included, source);
            rest.remove_prefix(end + 1);
        }
        source += rest;
        return;
    }
    source += concat("#error there is no ", name, "\n");
}

template <class Read>
std::string info_log(const Read& read, GLuint name) {
    std::string text(4096, '\0');
    GLsizei length = 0;
    read(name, static_cast<GLsizei>(text.size()), &length, text.data());
    text.resize(length);
    return text;
}

}  // namespace

Result<Program> Program::create(std::string_view file, const std::string& defines,
                                [[maybe_unused]] bool tessellated) {
    std::string body = defines + "\n";
    std::set<std::string_view> included;
    append_file(file, included, body);
    const std::string_view preamble = features().embedded ? embedded_preamble : "#version 410 core\n";

    std::vector<std::pair<GLenum, const char*>> stages = {{GL_VERTEX_SHADER, "VERTEX"},
                                                          {GL_FRAGMENT_SHADER, "FRAGMENT"}};
#ifndef __EMSCRIPTEN__
    if (tessellated) {
        stages.emplace_back(GL_TESS_CONTROL_SHADER, "CONTROL");
        stages.emplace_back(GL_TESS_EVALUATION_SHADER, "EVALUATION");
    }
#endif
    Program program;
    program.name_ = glCreateProgram();
    GLint succeeded = 0;
    for (const auto& [type, stage] : stages) {
        const std::string source = concat(preamble, "#define ", stage, "\n", body);
        const char* text = source.c_str();
        const GLuint shader = glCreateShader(type);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(program.name_, shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &succeeded);
        const std::string complaint = succeeded ? "" : info_log(glGetShaderInfoLog, shader);
        glDeleteShader(shader);
        if (!succeeded) return io_error("the GL driver refused ", file, " (", stage, "): ", complaint);
    }
    glLinkProgram(program.name_);
    glGetProgramiv(program.name_, GL_LINK_STATUS, &succeeded);
    if (!succeeded)
        return io_error("the GL driver refused ", file, ": ", info_log(glGetProgramInfoLog, program.name_));
    for (const auto& [name, binding] : {std::pair{"Frame", frame_block}, std::pair{"Layers", layers_block}}) {
        const GLuint block = glGetUniformBlockIndex(program.name_, name);
        if (block != GL_INVALID_INDEX) glUniformBlockBinding(program.name_, block, binding);
    }
    return program;
}

Program::~Program() {
    if (name_ != 0) glDeleteProgram(name_);
}

void Program::set(const char* uniform, int value) const {
    glUniform1i(location(uniform), value);
}
void Program::set(const char* uniform, float value) const {
    glUniform1f(location(uniform), value);
}
void Program::set(const char* uniform, const glm::vec2& value) const {
    glUniform2fv(location(uniform), 1, &value.x);
}
void Program::set(const char* uniform, const glm::vec3& value) const {
    glUniform3fv(location(uniform), 1, &value.x);
}
void Program::set(const char* uniform, const glm::vec4& value) const {
    glUniform4fv(location(uniform), 1, &value.x);
}
void Program::set(const char* uniform, const glm::mat4& value) const {
    glUniformMatrix4fv(location(uniform), 1, GL_FALSE, &value[0].x);
}

void Program::bind(const char* sampler, int unit, const Texture& texture, GLenum target) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture.name());
    set(sampler, unit);
}

}  // namespace esker::gl
