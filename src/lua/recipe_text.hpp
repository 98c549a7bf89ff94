// A script's values as they are written in a recipe.
#pragma once

#include "base/text.hpp"
#include "esker/layer.hpp"

namespace esker::scripting {

inline std::string toml_real(double value) {
    std::string text = to_text(value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

inline std::string toml_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        const bool plain = code >= 0x20 && code != 0x7F && letter != '"' && letter != '\\';
        quoted += plain ? std::string{letter} : "\\u" + hex_text(code).substr(12);
    }
    return quoted + '"';
}

inline std::string color_text(const Color& color) {
    return "#" + hex_text(static_cast<std::uint64_t>(color.r << 16 | color.g << 8 | color.b)).substr(10);
}

}  // namespace esker::scripting
