#include "formats/tiles/tile_name.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"

namespace esker {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view separators = "_-/., ";
constexpr std::size_t most_digits = 8;
constexpr int deepest_zoom = 24;

enum class Axis { none, column, row };

struct NumberInName {
    std::size_t start = 0;  ///< Of its sign or digits.
    std::size_t end = 0;
    int value = 0;
    Axis axis = Axis::none;  ///< By the word before it.
    bool follows = false;    ///< Only separators and that word part it from the number before.
};

bool is_letter(char c) {
    return c >= 'a' && c <= 'z';
}

/// The letters that end a text.
std::string_view last_word(std::string_view text) {
    std::size_t start = text.size();
    while (start > 0 && is_letter(text[start - 1])) --start;
    return text.substr(start);
}

Axis axis_of(std::string_view word) {
    if (word == "x" || word == "c" || word == "col") return Axis::column;
    return word == "y" || word == "z" || word == "r" || word == "row" ? Axis::row : Axis::none;
}

std::string_view trimmed(std::string_view text) {
    return text.substr(0, text.find_last_not_of(separators) + 1);
}

std::vector<NumberInName> numbers_in_name(std::string_view stem) {
    std::vector<NumberInName> numbers;
    for (std::size_t last = 0, start = 0;
         (start = stem.find_first_of(decimal_digits, last)) != std::string_view::npos;) {
        const std::size_t end = std::min(stem.find_first_not_of(decimal_digits, start), stem.size());
        const std::string_view gap = stem.substr(last, start - last);
        const std::string_view word = last_word(trimmed(gap));
        NumberInName number{start, end, 0, axis_of(word)};
        const std::size_t label = number.axis == Axis::none ? 0 : word.size();
        number.follows = !numbers.empty() && numbers.back().end == last &&
                         trimmed(gap.substr(0, trimmed(gap).size() - label)).empty();
        last = end;
        if (end - start > most_digits) continue;
        number.value = std::stoi(std::string{stem.substr(start, end - start)});
        // In 4095-2724 and tile-0-1 a hyphen is no sign. In x-1 and tile_-1 it is.
        if (gap.ends_with('-') &&
            (start == 1 || (gap.size() > 1 && (label > 0 || !is_letter(gap[gap.size() - 2]))))) {
            number.value = -number.value;
            --number.start;
        }
        numbers.push_back(number);
    }
    return numbers;
}

}  // namespace

std::optional<TileName> parse_tile_name(const std::string& name) {
    const std::string stem = lower_case(name.substr(0, name.rfind('.')));
    const std::vector<NumberInName> numbers = numbers_in_name(stem);
    for (const bool labelled : {true, false}) {
        for (std::size_t i = numbers.size(); i-- > 1;) {
            const NumberInName& first = numbers[i - 1];
            const NumberInName& second = numbers[i];
            // A number that runs into a word, as in 16bit, is no index.
            const bool fits =
                labelled ? first.axis != Axis::none && second.axis != Axis::none && first.axis != second.axis
                         : !is_letter(stem[second.end]);
            if (!second.follows || !fits) continue;
            TileName parsed{
                concat(name.substr(0, first.start), "*", name.substr(first.end, second.start - first.end),
                       "*", name.substr(second.end)),
                {first.value, second.value},
                labelled};
            if (labelled && first.axis == Axis::row) std::swap(parsed.index[0], parsed.index[1]);
            if (const int zoom = first.follows ? numbers[i - 2].value : -1; zoom >= 0 && zoom <= deepest_zoom)
                parsed.zoom = zoom;
            return parsed;
        }
    }
    return std::nullopt;
}

}  // namespace esker
