// Kinds of option that CLI11 lacks, or reads too loosely.
#pragma once

#include <CLI/CLI.hpp>
#include <charconv>

#include "base/text.hpp"
#include "numbers.hpp"

namespace esker::cli {

using Numbers = std::vector<double>;

inline Numbers numbers_in(const std::string& option, const std::string& text, const std::string& shape) {
    const auto count = static_cast<std::size_t>(std::count(shape.begin(), shape.end(), ',')) + 1;
    if (const auto numbers = parse_numbers(text, count)) return *numbers;
    throw CLI::ValidationError{option, concat(in_quotes(text), " is not ", count == 1 ? "a number" : shape)};
}

/// `shape`, such as "MIN,MAX", names the numbers.
inline CLI::Option* add_numbers(CLI::App& app, const std::string& name, const std::string& shape,
                                const std::string& help, const std::function<void(const Numbers&)>& take) {
    const auto parse = [=](const std::string& text) { take(numbers_in(name, text, shape)); };
    return app.add_option_function<std::string>(name, parse, help)->type_name(shape);
}

/// Always decimal: CLI11's own reading takes 010 for eight.
inline CLI::Option* add_whole(CLI::App& app, const std::string& name, std::int64_t low, std::int64_t high,
                              const std::string& help, const std::function<void(std::int64_t)>& take) {
    const auto parse = [=](const std::string& text) {
        std::int64_t value = 0;
        const auto [end, code] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (code != std::errc{} || end != text.data() + text.size() || value < low || value > high) {
            throw CLI::ValidationError{
                name, concat(in_quotes(text), " is not a whole number from ", low, " to ", high)};
        }
        take(value);
    };
    return app.add_option_function<std::string>(name, parse, help)->type_name("N");
}

/// `names` follow the order of the enumeration.
template <class Enum>
CLI::Option* add_choice(CLI::App& app, const std::string& name, Enum& value,
                        const std::vector<std::string_view>& names, const std::string& help) {
    const auto parse = [=, &value](const std::string& text) {
        const auto found = std::find(names.begin(), names.end(), lower_case(text));
        if (found == names.end())
            throw CLI::ValidationError{name, concat(in_quotes(text), " is not ", alternatives(names))};
        value = static_cast<Enum>(found - names.begin());
    };
    return app.add_option_function<std::string>(name, parse, concat(help, ": ", alternatives(names)))
        ->type_name("WORD");
}

/// A check for a file's name.
inline std::function<std::string(const std::string&)> ending(const std::string& extension) {
    return [extension](const std::string& path) {
        return lower_case(path).ends_with(extension)
                   ? ""
                   : concat(in_quotes(path), " does not end in ", extension);
    };
}

}  // namespace esker::cli
