// A TOML text on its way through an edit.
#pragma once

#include "recipe_text.hpp"
#include "toml_layout.hpp"

namespace esker::editor {

class TextDraft {
public:
    /// `incoming` is what the edit will write, which the text's encoding must be able to hold.
    static Result<TextDraft> open(std::string_view text, std::string_view incoming = {});

    const TomlLayout& layout() const { return layout_; }
    const std::string& newline() const { return newline_; }
    std::string slice(TextSpan span) const { return text_.substr(span.begin, span.end - span.begin); }
    /// The spaces and tabs that begin the line.
    std::string indent_at(std::size_t at) const;
    /// Null if there is none.
    const TomlNode* find(const KeyPath& path) const;

    // Changes wait for `finish`, so all are placed by the same layout. They must not overlap.
    void replace(TextSpan span, std::string with) { changes_.push_back({span, std::move(with)}); }
    void insert(std::size_t at, std::string text) { replace({at, at}, std::move(text)); }
    /// Replaces a span, and puts the comments in it on lines above the key that it is part of.
    void replace_keeping_comments(TextSpan span, std::string with);
    /// Removes an item of a list or an inline table, and one comma.
    void remove_between_commas(TextSpan item);
    /// Removes whole lines, and the blank line before them if another follows.
    void remove_lines(TextSpan lines);
    /// A header such as `[[a.b]]` for the path, and a line for each of the table's keys.
    std::string section_text(const KeyPath& path, bool repeated, const Value& table) const;
    /// Adds a section at the start of a line, with a blank line before it.
    void insert_section(std::size_t at, const std::string& section);

    /// The changed text. An edit that would leave it unreadable is refused.
    Result<std::string> finish();

private:
    struct Change {
        TextSpan span;
        std::string with;
    };

    std::string text_;  ///< Its last line is ended, unless it is empty.
    std::string newline_;
    std::string end_mark_;
    bool unended_ = false;
    TomlLayout layout_;
    std::vector<Change> changes_;
};

}  // namespace esker::editor
