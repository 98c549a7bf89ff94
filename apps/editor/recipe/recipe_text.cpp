// Setting and removing keys. Lists are in recipe_text_lists.cpp.
#include "recipe_text.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "text_draft.hpp"
#include "toml_literal.hpp"

namespace esker::editor {
namespace {

KeyPath first_parts(const KeyPath& path, std::size_t count) {
    return {path.begin(), path.begin() + static_cast<std::ptrdiff_t>(count)};
}

/// Rewrites only the items that differ, so that a list keeps its lines and comments.
void rewrite_value(TextDraft& draft, const TomlNode& node, const Value& old, const Value& value) {
    if (same_value(old, value)) return;
    if (old.kind == Value::Kind::list && value.kind == old.kind && old.items.size() == value.items.size()) {
        for (std::size_t i = 0; i < old.items.size(); ++i)
            rewrite_value(draft, node.items[i], old.items[i], value.items[i]);
        return;
    }
    std::string literal = toml_literal(value);
    const bool whole = literal.find_first_not_of("-0123456789") == std::string::npos;
    if (whole && value.kind == Value::Kind::real && draft.slice(node.span).ends_with(".0")) literal += ".0";
    draft.replace_keeping_comments(node.span, literal);
}

/// Where the first header of a table or of those below it begins, or else the end of the text.
std::size_t first_header(const TomlLayout& layout, const TomlNode& table) {
    for (const TomlNode* piece : table.pieces()) {
        if (!piece->is_value()) return layout.with_comments_above(piece->span.begin);
    }
    return layout.plain.size();
}

/// Adds a key, which `item` names, to the table at `path`.
void add_key(TextDraft& draft, const KeyPath& path, const Value& item) {
    using Style = TomlNode::Style;
    const TomlLayout& layout = draft.layout();
    const TomlNode& table = *draft.find(path);
    if (path.empty() && item.kind == Value::Kind::table)
        return draft.insert_section(first_header(layout, table), draft.section_text({item.key}, false, item));
    if (table.style == Style::implied) {
        return draft.insert_section(first_header(layout, table),
                                    draft.section_text(path, false, Value{.items = {item}}));
    }
    // A dotted table's keys are written in the nearest table above it that is not dotted.
    std::string entry = concat(key_literal(item.key), " = ", toml_literal(item));
    KeyPath owner = path;
    for (; draft.find(owner)->style == Style::dotted; owner.pop_back())
        entry = concat(key_literal(std::get<std::string>(owner.back())), ".", entry);
    const std::vector<const TomlNode*> entries = table.entries();
    if (draft.find(owner)->style == Style::inline_table) {
        if (entries.empty()) return draft.replace(table.span, concat("{ ", entry, " }"));
        return draft.insert(entries.back()->span.end, ", " + entry);
    }
    if (entries.empty() && path.empty())
        return draft.insert_section(first_header(layout, table), entry + draft.newline());
    const TextSpan last = entries.empty() ? table.span : entries.back()->span;
    draft.insert(layout.line_end(last.end), concat(draft.indent_at(last.begin), entry, draft.newline()));
}

/// Removes one header, or one key with its value.
void remove_piece(TextDraft& draft, const TomlNode& piece) {
    const TomlLayout& layout = draft.layout();
    const std::size_t begin = piece.is_value() ? layout.key_begin(piece) : piece.span.begin;
    const std::size_t line = layout.line_begin(begin);
    if (layout.skip_spaces(line) != begin) return draft.remove_between_commas({begin, piece.span.end});
    const TextSpan lines{line, layout.line_end(piece.span.end)};
    const auto within = [lines](TextSpan one) { return one.begin >= lines.begin && one.begin < lines.end; };
    if (std::none_of(layout.comments.begin(), layout.comments.end(), within))
        return draft.remove_lines(lines);
    draft.replace_keeping_comments(lines, "");
}

}  // namespace

KeyPath operator/(KeyPath path, KeyPath::value_type part) {
    path.push_back(std::move(part));
    return path;
}

const Value* value_at(const Value& root, const KeyPath& path) {
    const Value* value = &root;
    for (const auto& part : path) {
        if (const auto* index = std::get_if<std::size_t>(&part)) {
            const bool there = value->kind == Value::Kind::list && *index < value->items.size();
            value = there ? &value->items[*index] : nullptr;
        } else {
            value = value->kind == Value::Kind::table ? value->find(std::get<std::string>(part)) : nullptr;
        }
        if (value == nullptr) break;
    }
    return value;
}

Result<std::string> set_value(std::string_view text, const KeyPath& path, const Value& value) {
    Result<TextDraft> draft = TextDraft::open(text, toml_literal(value));
    ESKER_TRY(draft);
    const Value root = *parse_toml(text);
    const Value* old = value_at(root, path);
    const TomlNode* node = draft->find(path);
    if ((old == nullptr) != (node == nullptr)) return bad_input("this key can only be edited as text");
    if (node != nullptr && node->is_value()) {
        rewrite_value(*draft, *node, *old, value);
        return draft->finish();
    }
    if (node != nullptr) {
        const Result<std::string> without = remove_key(text, path);
        ESKER_TRY(without);
        return set_value(*without, path, value);
    }
    Value item = value;
    for (std::size_t depth = path.size() - 1;; --depth) {
        const auto* key = std::get_if<std::string>(&path[depth]);
        if (key == nullptr) return bad_input("the list has no such item");
        item.key = *key;
        const KeyPath above = first_parts(path, depth);
        if (const Value* table = value_at(root, above)) {
            if (table->kind != Value::Kind::table || draft->find(above) == nullptr)
                return bad_input("line ", table->line, ": there is no table to hold ", in_quotes(*key));
            add_key(*draft, above, item);
            return draft->finish();
        }
        item = Value{.items = {item}};
    }
}

Result<std::string> remove_key(std::string_view text, const KeyPath& path) {
    if (path.empty() || !std::holds_alternative<std::string>(path.back()))
        return bad_input("only a key can be removed");
    // One piece at a time, since neighbours share commas and blank lines.
    for (std::string rest{text};;) {
        Result<TextDraft> draft = TextDraft::open(rest);
        ESKER_TRY(draft);
        const TomlNode* node = draft->find(path);
        // A table that only this key implied must stay, since being there may be a setting in itself.
        const KeyPath table = first_parts(path, path.size() - 1);
        if (rest != text && draft->find(table) == nullptr) return set_value(rest, table, Value{});
        if (node == nullptr) return rest;
        remove_piece(*draft, *node->pieces().back());
        Result<std::string> shorter = draft->finish();
        ESKER_TRY(shorter);
        rest = std::move(*shorter);
    }
}

}  // namespace esker::editor
