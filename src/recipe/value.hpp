// A recipe's text as a tree, before any setting is known.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "esker/result.hpp"

namespace esker {

inline constexpr std::size_t max_recipe_bytes = 1 << 20;
inline constexpr int max_nesting = 16;

struct Value {
    enum class Kind { flag, integer, real, text, list, table, date };

    Kind kind = Kind::table;
    int line = 1;
    std::string key;           ///< Its name in the table that holds it.
    std::int64_t integer = 0;  ///< Also a flag's 0 or 1.
    double real = 0;           ///< Also an integer's value.
    std::string text;
    std::vector<Value> items;  ///< Of a list, or of a table in the order of their lines.

    bool is_number() const { return kind == Kind::integer || kind == Kind::real; }
    const Value* find(std::string_view name) const;
};

/// Errors start with "line N".
Result<Value> parse_toml(std::string_view bytes);

/// A recipe that parses, as `plain_text`, with `world.seed` set. All else stays as it was written. `unstated`
/// is the seed of a recipe that has none.
std::string text_with_seed(std::string_view bytes, std::int64_t seed, std::int64_t unstated);

/// Text as editors save it (UTF-8, UTF-16 or Windows-1252, any line ending), as UTF-8 with LF.
Result<std::string> plain_text(std::string_view bytes);

}  // namespace esker
