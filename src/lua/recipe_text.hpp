// A script's values as they are written in a recipe.
#pragma once

#include "base/toml_string.hpp"
#include "esker/layer.hpp"

namespace esker::scripting {

inline std::string toml_real(double value) {
    std::string text = to_text(value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

inline std::string color_text(const Color& color) {
    return "#" + hex_text(static_cast<std::uint64_t>(color.r << 16 | color.g << 8 | color.b)).substr(10);
}

}  // namespace esker::scripting
