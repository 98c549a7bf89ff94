#include "toml_layout.hpp"

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "recipe/value.hpp"

// A namespace of its own keeps this copy apart from others, which may be built with other options.
#define toml esker_editor_toml  // NOLINT(readability-identifier-naming)
#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

namespace esker::editor {
namespace {

/// toml++ counts columns in characters. In this copy each is a byte, and the structure is the same: outside
/// strings and comments a recipe has nothing but ASCII, no-break spaces and a byte order mark.
std::string one_byte_columns(std::string_view text) {
    std::string plain{text};
    for (std::size_t i = 0; i < plain.size(); ++i) {
        if (plain[i] == '\r') plain[i] = text.substr(i).starts_with("\r\n") ? ' ' : '\n';
        if (static_cast<unsigned char>(plain[i]) >= 0x80 || plain[i] == '\x1A') plain[i] = ' ';
    }
    return plain;
}

class Locator {
public:
    explicit Locator(std::string& plain) : plain_(plain) {
        for (std::size_t i = 0; i < plain.size(); ++i) {
            if (plain[i] == '\n') lines_.push_back(i + 1);
        }
    }

    TomlNode locate(const toml::node& source) {
        using Style = TomlNode::Style;
        TomlNode node{Style::scalar, "", {offset(source.source().begin), offset(source.source().end)}};
        if (source.is_string()) strings_.push_back(node.span);
        if (const auto* list = source.as_array()) {
            for (const toml::node& item : *list) node.items.push_back(locate(item));
            const bool headed = !node.items.empty() && !node.items[0].is_value();
            node.style = headed ? Style::sections : Style::list;
        } else if (const auto* table = source.as_table()) {
            for (const auto& [key, item] : *table) node.items.emplace_back(locate(item)).key = key.str();
            const char first = plain_[node.span.begin];
            node.style = first == '{' ? Style::inline_table : first == '[' ? Style::section : Style::dotted;
            if (node.style == Style::section) settle_header(node);
        }
        return node;
    }

    /// Also blanks out the letters of quoted keys, so that none is taken for punctuation.
    std::vector<TextSpan> comments() {
        std::sort(strings_.begin(), strings_.end(), [](TextSpan a, TextSpan b) { return a.begin < b.begin; });
        std::vector<TextSpan> found;
        auto string = strings_.begin();
        for (std::size_t i = 0; i < plain_.size(); ++i) {
            if (string != strings_.end() && i >= string->begin) {
                i = (string++)->end - 1;
            } else if (const char quote = plain_[i]; quote == '"' || quote == '\'') {
                for (++i; i + 1 < plain_.size() && plain_[i] != quote; ++i) {
                    if (std::exchange(plain_[i], '_') == '\\' && quote == '"') plain_[++i] = '_';
                }
            } else if (plain_[i] == '#') {
                i = found.emplace_back(TextSpan{i, std::min(plain_.find('\n', i), plain_.size())}).end;
            }
        }
        return found;
    }

private:
    std::size_t offset(const toml::source_position& position) const {
        return std::min(lines_[std::clamp<std::size_t>(position.line, 1, lines_.size()) - 1] +
                            std::max<std::size_t>(position.column, 1) - 1,
                        plain_.size());
    }

    /// toml++ gives an implied table the place of the header that implies it.
    void settle_header(TomlNode& node) const {
        const auto same_header = [&](const TomlNode& item) { return item.span.begin == node.span.begin; };
        if (std::any_of(node.items.begin(), node.items.end(), same_header))
            node.style = TomlNode::Style::implied;
        node.span.end = plain_.find_first_not_of(']', plain_.find(']', node.span.begin));
    }

    std::string& plain_;
    std::vector<std::size_t> lines_{0};
    std::vector<TextSpan> strings_;
};

void gather_pieces(const TomlNode& node, bool headers, std::vector<const TomlNode*>& found) {
    for (const TomlNode& item : node.items) {
        if (item.is_value() || (headers && item.style == TomlNode::Style::section)) found.push_back(&item);
        if (!item.is_value() && (headers || item.style == TomlNode::Style::dotted))
            gather_pieces(item, headers, found);
    }
}

std::vector<const TomlNode*> in_text_order(std::vector<const TomlNode*> nodes) {
    std::sort(nodes.begin(), nodes.end(),
              [](const TomlNode* a, const TomlNode* b) { return a->span.begin < b->span.begin; });
    return nodes;
}

}  // namespace

const TomlNode* TomlNode::find(std::string_view name) const {
    const auto found =
        std::find_if(items.begin(), items.end(), [name](const TomlNode& item) { return item.key == name; });
    return found == items.end() ? nullptr : &*found;
}

std::vector<const TomlNode*> TomlNode::pieces() const {
    if (is_value()) return {this};
    std::vector<const TomlNode*> found;
    if (style == Style::section && span.end > span.begin) found.push_back(this);
    gather_pieces(*this, true, found);
    return in_text_order(std::move(found));
}

std::vector<const TomlNode*> TomlNode::entries() const {
    std::vector<const TomlNode*> found;
    gather_pieces(*this, false, found);
    return in_text_order(std::move(found));
}

Result<TomlLayout> TomlLayout::of(std::string_view text) {
    ESKER_TRY(parse_toml(text));  // For its messages, and its guard against deep nesting.
    TomlLayout layout;
    layout.plain = one_byte_columns(text);
    while (text.substr(layout.start).starts_with("\xEF\xBB\xBF")) layout.start += 3;
    const toml::parse_result parsed = toml::parse(layout.plain);
    if (!parsed) return bad_input("line ", parsed.error().source().begin.line, " can only be edited as text");
    Locator locator{layout.plain};
    for (const auto& [key, item] : parsed.table())
        layout.root.items.emplace_back(locator.locate(item)).key = key.str();
    layout.comments = locator.comments();
    for (TextSpan& comment : layout.comments) comment.end -= text[comment.end - 1] == '\r' ? 1 : 0;
    return layout;
}

std::size_t TomlLayout::line_begin(std::size_t at) const {
    while (at > start && plain[at - 1] != '\n') --at;
    return at;
}

std::size_t TomlLayout::line_end(std::size_t at) const {
    const std::size_t end = plain.find('\n', at);
    return end == std::string::npos ? plain.size() : end + 1;
}

std::size_t TomlLayout::skip_spaces(std::size_t at) const {
    return std::min(plain.find_first_not_of(" \t", at), plain.size());
}

std::size_t TomlLayout::skip_blank(std::size_t at) const {
    for (at = skip_spaces(at); plain[at] == '\n' || plain[at] == '#';) at = skip_spaces(line_end(at));
    return at;
}

std::size_t TomlLayout::before_spaces(std::size_t at) const {
    while (at > start && (plain[at - 1] == ' ' || plain[at - 1] == '\t')) --at;
    return at;
}

std::size_t TomlLayout::key_begin(const TomlNode& value) const {
    // Before the first key of the text this is npos, and one more is 0.
    return skip_spaces(plain.find_last_of("\n,{", value.span.begin - 1) + 1);
}

bool TomlLayout::is_comment_line(std::size_t begin) const {
    const std::size_t first = skip_spaces(begin);
    return std::any_of(comments.begin(), comments.end(),
                       [first](TextSpan one) { return one.begin == first; });
}

std::size_t TomlLayout::with_comments_above(std::size_t at) const {
    std::size_t begin = line_begin(at);
    while (begin > start && is_comment_line(line_begin(begin - 1))) begin = line_begin(begin - 1);
    return begin > start ? begin : line_begin(at);
}

TextSpan TomlLayout::section_span(const TomlNode& section) const {
    const std::vector<const TomlNode*> own = section.entries();
    const std::size_t last = line_end((own.empty() ? section : *own.back()).span.end);
    std::size_t end = last;
    while (is_comment_line(end)) end = line_end(end);
    const bool next_takes_them = plain[skip_spaces(end)] == '[';
    return {with_comments_above(section.span.begin), next_takes_them ? last : end};
}

std::vector<TextSpan> TomlLayout::runs(const TomlNode& table) const {
    std::vector<TextSpan> found;
    for (const TomlNode* piece : table.pieces()) {
        if (piece->is_value()) continue;
        const TextSpan span = section_span(*piece);
        if (!found.empty() && skip_blank(found.back().end) == piece->span.begin) {
            found.back().end = span.end;
        } else {
            found.push_back(span);
        }
    }
    return found;
}

}  // namespace esker::editor
