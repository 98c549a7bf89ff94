// Making values, comparing them, and spelling them as TOML.
#pragma once

#include "recipe/value.hpp"

namespace esker::editor {

Value flag_value(bool flag);
Value integer_value(std::int64_t integer);
Value real_value(double real);
Value text_value(std::string text);
Value list_value(std::vector<Value> items);
Value pair_value(double first, double second);
/// The value as an item of a table.
Value keyed(std::string_view key, Value value);

/// Whatever the spelling of numbers and the order of keys.
bool same_value(const Value& a, const Value& b);

/// The shortest decimal that reads back the same, without an exponent unless it is huge or tiny.
std::string number_literal(double number);
std::string key_literal(std::string_view key);
/// On one line.
std::string toml_literal(const Value& value);

}  // namespace esker::editor
