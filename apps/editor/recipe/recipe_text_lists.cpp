// Adding, removing, copying and moving the items of lists.
#include <algorithm>
#include <optional>
#include <utility>

#include "base/errors.hpp"
#include "recipe_text.hpp"
#include "text_draft.hpp"
#include "toml_literal.hpp"

namespace esker::editor {
namespace {

/// An item of a list in brackets that has its lines to itself.
struct OwnLines {
    TextSpan above;   ///< Comment lines.
    TextSpan beside;  ///< A comment with the spaces before it, or nothing, after the value and its comma.
    bool comma = false;
    std::size_t end = 0;
};

std::optional<OwnLines> own_lines(const TomlLayout& layout, const TomlNode& item) {
    const std::size_t line = layout.line_begin(item.span.begin);
    const std::size_t next = layout.skip_blank(item.span.end);
    const bool comma = layout.plain[next] == ',';
    if (layout.skip_spaces(line) != item.span.begin || (comma && next != layout.skip_spaces(item.span.end)))
        return {};
    const std::size_t after = comma ? next + 1 : item.span.end;
    const std::size_t rest = layout.skip_spaces(after);
    if (layout.plain[rest] != '\n' && layout.plain[rest] != '#') return {};
    OwnLines own{{layout.with_comments_above(line), line}, {after, after}, comma, layout.line_end(after)};
    for (const TextSpan comment : layout.comments) {
        if (comment.begin == rest) own.beside.end = comment.end;
    }
    return own;
}

/// Puts a value after an item of a list in brackets, in the same manner.
void insert_after(TextDraft& draft, const TomlNode& item, const std::string& literal, bool copy_comments) {
    const std::optional<OwnLines> own = own_lines(draft.layout(), item);
    if (!own) return draft.insert(item.span.end, ", " + literal);
    if (!own->comma) draft.insert(item.span.end, ",");
    draft.insert(own->end, concat(copy_comments ? draft.slice(own->above) : "",
                                  draft.indent_at(item.span.begin), literal, own->comma ? "," : "",
                                  copy_comments ? draft.slice(own->beside) : "", draft.newline()));
}

std::string whole_section(const TextDraft& draft, const TomlNode& table) {
    std::string text;
    for (const TextSpan run : draft.layout().runs(table)) text += draft.slice(run);
    return text;
}

void swap_items(TextDraft& draft, const TomlNode& a, const TomlNode& b) {
    const auto swap_spans = [&draft](TextSpan first, TextSpan second) {
        draft.replace(first, draft.slice(second));
        draft.replace(second, draft.slice(first));
    };
    if (a.is_value()) {
        swap_spans(a.span, b.span);
        const std::optional<OwnLines> lines_a = own_lines(draft.layout(), a);
        const std::optional<OwnLines> lines_b = own_lines(draft.layout(), b);
        if (!lines_a || !lines_b) return;
        swap_spans(lines_a->above, lines_b->above);
        return swap_spans(lines_a->beside, lines_b->beside);
    }
    for (const auto& [place, comer] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
        std::string text = whole_section(draft, *comer);
        for (const TextSpan run : draft.layout().runs(*place)) draft.replace(run, std::exchange(text, ""));
    }
}

/// Opens a text, with a lone table at `path` respelt as a list of one.
Result<TextDraft> open_list(std::string_view text, const KeyPath& path, std::string_view incoming = {}) {
    using Style = TomlNode::Style;
    Result<TextDraft> draft = TextDraft::open(text, incoming);
    ESKER_TRY(draft);
    const TomlNode* node = draft->find(path);
    if (node == nullptr || node->style == Style::list || node->style == Style::sections) return draft;
    if (path.empty()) return bad_input("the top level is no list");
    draft->insert(node->span.begin, "[");
    draft->insert(node->span.end, "]");
    const Value root = *parse_toml(text);
    const Value* lone = value_at(root, path);
    const bool in_one_piece = node->is_value() || node->style == Style::section;
    const Result<std::string> listed =
        in_one_piece || lone == nullptr ? draft->finish() : set_value(text, path, list_value({*lone}));
    ESKER_TRY(listed);
    return TextDraft::open(*listed, incoming);
}

Result<TextDraft> open_item(std::string_view text, const KeyPath& list, std::size_t index) {
    Result<TextDraft> draft = open_list(text, list);
    if (draft && draft->find(list / index) == nullptr) return bad_input("the list has no item ", index + 1);
    return draft;
}

}  // namespace

Result<std::string> append_item(std::string_view text, const KeyPath& list, const Value& item) {
    Result<TextDraft> draft = open_list(text, list, toml_literal(item));
    ESKER_TRY(draft);
    const TomlLayout& layout = draft->layout();
    const TomlNode* node = draft->find(list);
    const bool table = item.kind == Value::Kind::table;
    if (node == nullptr) {
        const TomlNode* owner = draft->find({list.begin(), list.end() - 1});
        if (!table || owner == nullptr || owner->style != TomlNode::Style::section)
            return set_value(text, list, list_value({item}));
        draft->insert_section(list.size() == 1 ? layout.plain.size() : layout.runs(*owner).back().end,
                              draft->section_text(list, true, item));
    } else if (node->style == TomlNode::Style::sections) {
        if (!table) return bad_input("only a table can join a list of tables");
        draft->insert_section(layout.runs(*node).back().end, draft->section_text(list, true, item));
    } else if (node->items.empty()) {
        draft->insert(node->span.begin + 1, toml_literal(item));
    } else {
        insert_after(*draft, node->items.back(), toml_literal(item), false);
    }
    return draft->finish();
}

Result<std::string> remove_item(std::string_view text, const KeyPath& list, std::size_t index) {
    Result<TextDraft> draft = open_item(text, list, index);
    ESKER_TRY(draft);
    const TomlNode& item = *draft->find(list / index);
    if (!item.is_value()) {
        for (const TextSpan run : draft->layout().runs(item)) draft->remove_lines(run);
    } else if (const std::optional<OwnLines> own = own_lines(draft->layout(), item)) {
        draft->remove_lines({own->above.begin, own->end});
    } else {
        draft->remove_between_commas(item.span);
    }
    return draft->finish();
}

Result<std::string> duplicate_item(std::string_view text, const KeyPath& list, std::size_t index) {
    Result<TextDraft> draft = open_item(text, list, index);
    ESKER_TRY(draft);
    const TomlNode& item = *draft->find(list / index);
    if (item.is_value()) {
        insert_after(*draft, item, draft->slice(item.span), true);
    } else {
        draft->insert_section(draft->layout().runs(item).back().end, whole_section(*draft, item));
    }
    return draft->finish();
}

Result<std::string> move_item(std::string_view text, const KeyPath& list, std::size_t from, std::size_t to) {
    std::string moved{text};
    while (from != to) {
        const std::size_t next = from < to ? from + 1 : from - 1;
        Result<TextDraft> draft = open_item(moved, list, std::max(from, to));
        ESKER_TRY(draft);
        swap_items(*draft, *draft->find(list / from), *draft->find(list / next));
        Result<std::string> swapped = draft->finish();
        ESKER_TRY(swapped);
        moved = std::move(*swapped);
        from = next;
    }
    return moved;
}

}  // namespace esker::editor
