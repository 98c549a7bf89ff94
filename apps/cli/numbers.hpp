#pragma once

#include <fast_float/fast_float.h>

#include <cmath>
#include <optional>
#include <string_view>
#include <vector>

namespace esker::cli {

/// Exactly `count` finite numbers, parted by a comma, a semicolon or blanks.
inline std::optional<std::vector<double>> parse_numbers(std::string_view text, std::size_t count) {
    const auto skip_blanks = [&] {
        text.remove_prefix(std::min(text.find_first_not_of(" \t\r"), text.size()));
    };
    std::vector<double> numbers(count);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t before = text.size();
        skip_blanks();
        if (i > 0 && (text.starts_with(',') || text.starts_with(';'))) text.remove_prefix(1);
        skip_blanks();
        if (i > 0 && text.size() == before) return std::nullopt;
        if (text.starts_with('+')) text.remove_prefix(1);
        const auto [end, code] = fast_float::from_chars(text.data(), text.data() + text.size(), numbers[i]);
        if (code != std::errc{} || !std::isfinite(numbers[i])) return std::nullopt;
        text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    }
    skip_blanks();
    if (!text.empty()) return std::nullopt;
    return numbers;
}

}  // namespace esker::cli
