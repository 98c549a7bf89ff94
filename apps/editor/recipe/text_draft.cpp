#include "text_draft.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "toml_literal.hpp"

namespace esker::editor {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

std::string newline_of(std::string_view text) {
    const std::size_t first = text.find_first_of("\r\n");
    if (first == std::string_view::npos || text[first] == '\n') return "\n";
    const std::size_t next = text.find_first_not_of('\0', first + 1);  // UTF-16 has a zero between them.
    return next != std::string_view::npos && text[next] == '\n' ? "\r\n" : "\r";
}

std::ptrdiff_t bytes_outside_ascii(std::string_view text) {
    while (text.starts_with(utf8_mark)) text.remove_prefix(utf8_mark.size());
    return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0x80) != 0; });
}

}  // namespace

std::string in_style_of(std::string_view original, std::string_view plain) {
    const std::string newline = newline_of(original);
    std::string text{original.starts_with(utf8_mark) ? utf8_mark : ""};
    for (const char& letter : plain) text += letter == '\n' ? newline : std::string_view{&letter, 1};
    return text;
}

Result<TextDraft> TextDraft::open(std::string_view text, std::string_view incoming) {
    const Result<std::string> plain = plain_text(text);
    ESKER_TRY(plain);
    const bool utf16 = text.find('\0') != std::string_view::npos;
    const bool utf8 = bytes_outside_ascii(*plain) == bytes_outside_ascii(text);
    TextDraft draft;
    draft.newline_ = newline_of(text);
    draft.text_ = utf16 || (!utf8 && bytes_outside_ascii(incoming) > 0) ? in_style_of(text, *plain) : text;
    if (draft.text_.ends_with('\x1A')) {
        draft.end_mark_ = "\x1A";
        draft.text_.pop_back();
    }
    draft.unended_ = !plain->empty() && !plain->ends_with('\n');
    if (draft.unended_) draft.text_ += draft.newline_;
    Result<TomlLayout> layout = TomlLayout::of(draft.text_);
    ESKER_TRY(layout);
    draft.layout_ = std::move(*layout);
    return draft;
}

std::string TextDraft::indent_at(std::size_t at) const {
    const std::size_t begin = layout_.line_begin(at);
    return slice({begin, layout_.skip_spaces(begin)});
}

const TomlNode* TextDraft::find(const KeyPath& path) const {
    const TomlNode* node = &layout_.root;
    for (const auto& part : path) {
        const bool list = node->style == TomlNode::Style::list || node->style == TomlNode::Style::sections;
        if (const auto* index = std::get_if<std::size_t>(&part)) {
            node = list && *index < node->items.size() ? &node->items[*index] : nullptr;
        } else {
            node = list ? nullptr : node->find(std::get<std::string>(part));
        }
        if (node == nullptr) break;
    }
    return node;
}

void TextDraft::replace_keeping_comments(TextSpan span, std::string with) {
    std::size_t line = span.begin;
    for (const TomlNode* piece : layout_.root.pieces()) {
        if (piece->span.begin <= span.begin && span.begin < piece->span.end) line = piece->span.begin;
    }
    line = layout_.line_begin(line);
    for (const TextSpan comment : layout_.comments) {
        if (comment.begin >= span.begin && comment.begin < span.end)
            insert(line, concat(indent_at(line), slice(comment), newline_));
    }
    replace(span, std::move(with));
}

void TextDraft::remove_between_commas(TextSpan item) {
    const std::string& plain = layout_.plain;
    const std::size_t after = layout_.skip_blank(item.end);
    const std::size_t before = layout_.before_spaces(item.begin);
    if (plain[after] == ',') {
        const std::size_t next = layout_.skip_spaces(after + 1);
        const bool ends_line = plain[next] == '\n' || plain[next] == '#';
        item = ends_line ? TextSpan{before, after + 1} : TextSpan{item.begin, next};
    } else if (plain[before - 1] == ',') {
        item.begin = before - 1;
    } else if (plain[before - 1] == '{') {
        item = {before, after};
    }
    replace_keeping_comments(item, "");
}

void TextDraft::remove_lines(TextSpan lines) {
    const auto blank = [this](std::size_t line) {
        const std::size_t first = layout_.skip_spaces(line);
        return first == text_.size() || layout_.plain[first] == '\n';
    };
    if (lines.begin == layout_.start) {
        if (blank(lines.end)) lines.end = layout_.line_end(lines.end);
    } else if (blank(lines.end) && blank(layout_.line_begin(lines.begin - 1))) {
        lines.begin = layout_.line_begin(lines.begin - 1);
    }
    replace(lines, "");
}

std::string TextDraft::section_text(const KeyPath& path, bool repeated, const Value& table) const {
    std::string name;
    for (const auto& part : path) {
        if (const auto* key = std::get_if<std::string>(&part))
            name += concat(name.empty() ? "" : ".", key_literal(*key));
    }
    std::string text = concat(repeated ? "[[" : "[", name, repeated ? "]]" : "]", newline_);
    for (const Value& item : table.items)
        text += concat(key_literal(item.key), " = ", toml_literal(item), newline_);
    return text;
}

void TextDraft::insert_section(std::size_t at, const std::string& section) {
    const bool spaced =
        at == layout_.start || layout_.plain[layout_.skip_spaces(layout_.line_begin(at - 1))] == '\n';
    const bool followed = at < text_.size() && layout_.plain[layout_.skip_spaces(at)] != '\n';
    insert(at, concat(spaced ? "" : newline_, section, followed ? newline_ : ""));
}

Result<std::string> TextDraft::finish() {
    std::stable_sort(changes_.begin(), changes_.end(), [](const Change& a, const Change& b) {
        return std::pair{a.span.begin, a.span.end} < std::pair{b.span.begin, b.span.end};
    });
    std::string text;
    std::size_t done = 0;
    for (const Change& change : changes_) {
        text += slice({done, std::max(done, change.span.begin)}) + change.with;
        done = std::max(done, change.span.end);
    }
    text += slice({done, text_.size()});
    if (unended_ && text.ends_with(newline_)) text.resize(text.size() - newline_.size());
    text += end_mark_;
    if (const Result<Value> parsed = parse_toml(text); !parsed)
        return at_place("this change can only be made as text", parsed.error());
    return text;
}

}  // namespace esker::editor
