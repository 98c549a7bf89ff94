// Text for messages. Nothing here depends on the locale.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace esker {

/// The shortest decimal that reads back to the same value.
std::string to_text(double value);
std::string to_text(float value);
/// A number rounded to `digits` significant digits.
std::string rounded_text(double value, int digits = 6);
/// Sixteen hexadecimal digits.
std::string hex_text(std::uint64_t value);

/// A user's text in double quotes, with control characters escaped and a long one cut short.
std::string in_quotes(std::string_view text);
/// "a, b or c".
std::string alternatives(std::span<const std::string_view> words);
std::string lower_case(std::string_view text);
/// The candidate with the fewest edits from `word`, ignoring case; empty if there are none.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates);

/// Joins strings and numbers.
template <class... Parts>
std::string concat(const Parts&... parts) {
    std::string text;
    const auto append = [&text](const auto& part) {
        using Part = std::decay_t<decltype(part)>;
        if constexpr (std::is_floating_point_v<Part>) {
            text += to_text(part);
        } else if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>) {
            text += std::to_string(part);
        } else {
            text += part;
        }
    };
    (append(parts), ...);
    return text;
}

}  // namespace esker
