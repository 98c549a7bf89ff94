#include "toml_literal.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text.hpp"

namespace esker::editor {
namespace {

std::string string_literal(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < ' ' || byte == 0x7F) {
            quoted += concat("\\u", hex_text(byte).substr(12));
            continue;
        }
        if (letter == '"' || letter == '\\') quoted += '\\';
        quoted += letter;
    }
    return quoted + '"';
}

}  // namespace

Value flag_value(bool flag) {
    return {.kind = Value::Kind::flag, .integer = flag ? 1 : 0};
}

Value integer_value(std::int64_t integer) {
    return {.kind = Value::Kind::integer, .integer = integer, .real = static_cast<double>(integer)};
}

Value real_value(double real) {
    return {.kind = Value::Kind::real, .real = real};
}

Value text_value(std::string text) {
    return {.kind = Value::Kind::text, .text = std::move(text)};
}

Value list_value(std::vector<Value> items) {
    return {.kind = Value::Kind::list, .items = std::move(items)};
}

Value pair_value(double first, double second) {
    return list_value({real_value(first), real_value(second)});
}

Value keyed(std::string_view key, Value value) {
    value.key = key;
    return value;
}

bool same_value(const Value& a, const Value& b) {
    if (a.kind != b.kind) return a.is_number() && b.is_number() && a.real == b.real;
    if (a.integer != b.integer || a.real != b.real || a.text != b.text || a.items.size() != b.items.size())
        return false;
    if (a.kind == Value::Kind::list)
        return std::equal(a.items.begin(), a.items.end(), b.items.begin(), same_value);
    return std::all_of(a.items.begin(), a.items.end(), [&b](const Value& item) {
        const Value* other = b.find(item.key);
        return other != nullptr && same_value(item, *other);
    });
}

std::string number_literal(double number) {
    if (number == 0) return "0";
    const bool ordinary = std::abs(number) >= 1e-9 && std::abs(number) < 1e15;
    char digits[48];
    const auto format = ordinary ? std::chars_format::fixed : std::chars_format::scientific;
    return {digits, std::to_chars(digits, std::end(digits), number, format).ptr};
}

std::string key_literal(std::string_view key) {
    const bool bare = !key.empty() && lower_case(key).find_first_not_of(
                                          "abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
    return bare ? std::string{key} : string_literal(key);
}

std::string toml_literal(const Value& value) {
    using Kind = Value::Kind;
    if (value.kind == Kind::flag) return value.integer != 0 ? "true" : "false";
    if (value.kind == Kind::integer) return concat(value.integer);
    if (value.kind == Kind::real) return number_literal(value.real);
    if (value.kind == Kind::text || value.kind == Kind::date) return string_literal(value.text);
    std::string items;
    for (const Value& item : value.items) {
        if (!items.empty()) items += ", ";
        if (value.kind == Kind::table) items += key_literal(item.key) + " = ";
        items += toml_literal(item);
    }
    if (value.kind == Kind::list) return concat("[", items, "]");
    return items.empty() ? "{}" : concat("{ ", items, " }");
}

}  // namespace esker::editor
