// The one place that sees toml++.
#include <algorithm>

#include "base/errors.hpp"
#include "recipe/value.hpp"

// A namespace of its own keeps this copy apart from a host's, which may be built with other options.
#define toml esker_toml  // NOLINT(readability-identifier-naming)
#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
#define TOML_MAX_NESTED_VALUES 32
#include "recipe/toml_library.hpp"

namespace esker {
namespace {

Error nested_too_deeply(int line) {
    return bad_input("line ", line, ": tables, lists or dotted keys are nested more than ", max_nesting,
                     " deep");
}

/// Looks over the text outside strings and comments before toml++ does. It refuses long dotted keys, which
/// toml++ follows until the stack ends, and turns the no-break spaces that pasting leaves into plain ones.
Status screen(std::string& text) {
    int line = 1;
    int dots = 0;
    int depth = 0;
    std::string closing;  // What ends the string or comment that the scan is in.
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::string_view rest = std::string_view{text}.substr(i);
        const char letter = text[i];
        if (letter == '\n') ++line;
        if (!closing.empty()) {
            if (letter == '\\' && closing[0] == '"' && !rest.starts_with("\\\n")) {
                ++i;
            } else if (rest.starts_with(closing) || (letter == '\n' && closing.size() == 1)) {
                // A long string may end in quotes of its own.
                while (closing.size() == 3 && i + 1 < text.size() && text[i + 1] == letter) ++i;
                closing.clear();
            }
        } else if (letter == '#') {
            closing = "\n";
        } else if (letter == '"' || letter == '\'') {
            closing.assign(rest.starts_with(std::string(3, letter)) ? 3 : 1, letter);
            i += closing.size() - 1;
        } else if (rest.starts_with("\xC2\xA0")) {
            text[i] = text[i + 1] = ' ';
        } else {
            depth += (letter == '[' || letter == '{' ? 1 : 0) - (letter == ']' || letter == '}' ? 1 : 0);
            dots += letter == '.' ? 1 : 0;
            if (dots > max_nesting || depth > max_nesting) return nested_too_deeply(line);
        }
        if (closing.empty() && (letter == '\n' || letter == '=' || letter == ',')) dots = 0;
    }
    return {};
}

std::string_view line_of(std::string_view text, int line) {
    for (; line > 1 && text.find('\n') != std::string_view::npos; --line)
        text.remove_prefix(text.find('\n') + 1);
    return text.substr(0, text.find('\n'));
}

/// Advice for the slips that people make in a line that toml++ refused.
std::string_view advice_for(std::string_view line) {
    const auto has = [line](std::string_view part) { return line.find(part) != std::string_view::npos; };
    if (has("“") || has("”") || has("‘") || has("’"))
        return "; use straight quotes (\") in place of curly ones";
    if (has("−") || has("–")) return "; write a minus sign as a plain hyphen (-)";
    if (has("\\")) return "; write a path with / or in 'single quotes'";
    const std::size_t start = line.find_first_not_of(" \t", std::min(line.find('='), line.size()) + 1);
    if (start == std::string_view::npos) return {};
    const std::string value = lower_case(line.substr(start));
    if (value.starts_with("true") || value.starts_with("false"))
        return "; write true and false in lower case";
    if (value[0] >= 'a' && value[0] <= 'z') return "; put text in quotes";
    if (value[0] == '.') return "; write a 0 before the decimal point";
    if (has(",") && !has("[") && !has("{"))
        return "; write decimals with a point, and no thousands separator";
    return {};
}

Result<Value> convert(const toml::node& node, int depth) {
    Value value;
    value.line = std::max(static_cast<int>(node.source().begin.line), 1);
    if (depth > max_nesting) return nested_too_deeply(value.line);
    if (const auto* table = node.as_table()) {
        for (const auto& [key, child] : *table) {
            Result<Value> item = convert(child, depth + 1);
            ESKER_TRY(item);
            item->key = key.str();
            value.items.push_back(std::move(*item));
        }
        std::stable_sort(value.items.begin(), value.items.end(),
                         [](const Value& a, const Value& b) { return a.line < b.line; });
    } else if (const auto* list = node.as_array()) {
        value.kind = Value::Kind::list;
        for (const toml::node& child : *list) {
            Result<Value> item = convert(child, depth + 1);
            ESKER_TRY(item);
            value.items.push_back(std::move(*item));
        }
    } else if (const auto* integer = node.as_integer()) {
        value.kind = Value::Kind::integer;
        value.integer = integer->get();
        value.real = static_cast<double>(value.integer);
    } else if (const auto* real = node.as_floating_point()) {
        value.kind = Value::Kind::real;
        value.real = real->get();
    } else if (const auto* flag = node.as_boolean()) {
        value.kind = Value::Kind::flag;
        value.integer = flag->get() ? 1 : 0;
    } else if (const auto* text = node.as_string()) {
        value.kind = Value::Kind::text;
        value.text = text->get();
    } else {
        value.kind = Value::Kind::date;
    }
    return value;
}

}  // namespace

const Value* Value::find(std::string_view name) const {
    const auto found =
        std::find_if(items.begin(), items.end(), [name](const Value& item) { return item.key == name; });
    return found == items.end() ? nullptr : &*found;
}

Result<Value> parse_toml(std::string_view bytes) {
    Result<std::string> text = plain_text(bytes);
    ESKER_TRY(text);
    ESKER_TRY(screen(*text));
    const toml::parse_result parsed = toml::parse(*text);
    if (parsed) return convert(parsed.table(), 0);

    const int line = static_cast<int>(parsed.error().source().begin.line);
    const std::string_view source = line_of(*text, line);
    return bad_input("line ", line, ": not valid TOML at ", in_quotes(source), " (",
                     parsed.error().description(), ")", advice_for(source));
}

}  // namespace esker
