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

/// In bytes. toml++ counts lines and characters, from 1.
std::size_t offset_of(std::string_view text, const toml::source_position& position) {
    auto offset =
        static_cast<std::size_t>(line_of(text, static_cast<int>(position.line)).data() - text.data());
    for (toml::source_index column = 1; column < position.column && offset < text.size(); ++column) {
        ++offset;
        while (offset < text.size() && (text[offset] & 0xC0) == 0x80) ++offset;
    }
    return offset;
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

std::string text_with_seed(std::string_view bytes, std::int64_t seed, std::int64_t unstated) {
    std::string text = *plain_text(bytes);
    std::string screened = text;  // Its bytes lie where those of `text` do.
    if (!screen(screened)) return text;
    const toml::parse_result parsed = toml::parse(screened);
    const toml::table* world = parsed.table()["world"].as_table();
    if (const toml::node* stated = world != nullptr ? world->get("seed") : nullptr) {
        if (stated->is_number() && stated->value<std::int64_t>() == seed) return text;
        const std::size_t start = offset_of(screened, stated->source().begin);
        return text.replace(start, screened.find_first_of(" \t\n,}#", start) - start, concat(seed));
    }
    if (seed == unstated) return text;
    const std::string entry = concat("seed = ", seed);
    if (world == nullptr) return concat(text, "\n[world]\n", entry, "\n");
    const std::size_t start = offset_of(screened, world->source().begin);
    if (world->is_inline()) return text.insert(start + 1, concat(" ", entry, world->empty() ? " " : ","));
    // A table that only dotted names imply has no header of its own.
    const std::string_view header =
        std::string_view{screened}.substr(start, screened.find(']', start) - start);
    if (!header.starts_with('[') || header.find('.') != std::string_view::npos)
        return concat("world.", entry, "\n", text);
    return text.insert(std::min(text.find('\n', start), text.size()), "\n" + entry);
}

}  // namespace esker
