#pragma once

#include "base/text.hpp"

namespace esker {

/// Any text as a TOML string, with its quotes.
inline std::string toml_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        const bool plain = code >= 0x20 && code != 0x7F && letter != '"' && letter != '\\';
        quoted += plain ? std::string{letter} : "\\u" + hex_text(code).substr(12);
    }
    return quoted + '"';
}

}  // namespace esker
