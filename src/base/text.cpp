#include "base/text.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#define FMT_HEADER_ONLY
#include <fmt/compile.h>  // Compiled formats leave out the code for all other types.

#include "esker/host.hpp"

namespace esker {
namespace {

constexpr std::size_t longest_quote = 80;

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string_view version() {
    return ESKER_VERSION;
}

std::string to_text(double value) {
    return fmt::format(FMT_COMPILE("{}"), value);
}

std::string to_text(float value) {
    return fmt::format(FMT_COMPILE("{}"), value);
}

std::string rounded_text(double value, int digits) {
    return fmt::format(FMT_COMPILE("{:.{}g}"), value, digits);
}

std::string hex_text(std::uint64_t value) {
    return fmt::format(FMT_COMPILE("{:016x}"), value);
}

std::string in_quotes(std::string_view text) {
    std::string result = "\"";
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        const bool inside_character = (byte & 0xC0) == 0x80 && i < longest_quote + 3;
        if (i >= longest_quote && !inside_character) return result + "...\"";
        if (byte < 0x20 || byte == 0x7F) {
            result += fmt::format(FMT_COMPILE("\\x{:02x}"), byte);
        } else {
            result += text[i];
        }
    }
    return result + '"';
}

std::string alternatives(std::span<const std::string_view> words) {
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) text += i + 1 == words.size() ? " or " : ", ";
        text += words[i];
    }
    return text;
}

std::string lower_case(std::string_view text) {
    std::string result{text};
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates) {
    const std::string wanted = lower_case(word.substr(0, longest_quote));
    std::string_view best;
    std::size_t best_cost = SIZE_MAX;
    for (const std::string_view candidate : candidates) {
        // An abbreviation ("freq") is nearer than its count of missing letters says.
        const bool abbreviates = wanted.size() >= 3 && candidate.substr(0, wanted.size()) == wanted;
        const std::size_t cost = std::min(2 * edit_distance(wanted, candidate), abbreviates ? 3 : SIZE_MAX);
        if (cost < best_cost) {
            best = candidate;
            best_cost = cost;
        }
    }
    return best;
}

}  // namespace esker
