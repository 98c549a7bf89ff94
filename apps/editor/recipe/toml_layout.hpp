// Where each key, value, header and comment of a TOML text lies, in bytes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "esker/result.hpp"

namespace esker::editor {

/// The bytes from `begin` up to `end`.
struct TextSpan {
    std::size_t begin = 0;
    std::size_t end = 0;
};

struct TomlNode {
    enum class Style {
        scalar,
        list,          ///< `[1, 2]`
        inline_table,  ///< `{ a = 1 }`
        dotted,        ///< The `a` of `a.b = 1`.
        section,       ///< Under `[a]` or one `[[a]]`, or the top level.
        implied,       ///< The `a` of `[a.b]`, without a header of its own.
        sections,      ///< All the `[[a]]` of one name.
    };

    Style style = Style::section;
    std::string key;
    TextSpan span;  ///< Of a value, or of a section's header. Empty for the top level.
    std::vector<TomlNode> items;

    /// Whether it is written in one piece, after `=` or in a list.
    bool is_value() const { return style <= Style::inline_table; }
    const TomlNode* find(std::string_view name) const;
    /// The values and headers at or below this node, without those inside values, in the order of the text.
    std::vector<const TomlNode*> pieces() const;
    /// The values of a table's own keys, dotted ones included, in the order of the text.
    std::vector<const TomlNode*> entries() const;
};

struct TomlLayout {
    /// Takes UTF-8 or any other superset of ASCII, with any line ending.
    static Result<TomlLayout> of(std::string_view text);

    TomlNode root;
    std::vector<TextSpan> comments;
    /// The text at the same offsets, with a space for each byte outside ASCII and one LF for each line end.
    /// The LF of a CRLF stays, after a space.
    std::string plain;
    std::size_t start = 0;  ///< After any byte order mark.

    std::size_t line_begin(std::size_t at) const;
    /// Where the next line begins.
    std::size_t line_end(std::size_t at) const;
    /// The first byte from `at` on that is not a space or a tab.
    std::size_t skip_spaces(std::size_t at) const;
    /// The same, past line ends and comments too.
    std::size_t skip_blank(std::size_t at) const;
    /// Where the spaces and tabs before `at` begin.
    std::size_t before_spaces(std::size_t at) const;
    /// Where the key of a value begins, with any dotted parts.
    std::size_t key_begin(const TomlNode& value) const;
    bool is_comment_line(std::size_t begin) const;
    /// Where the comment lines directly above a line begin. Those that open the file belong to no line.
    std::size_t with_comments_above(std::size_t at) const;
    /// A header's lines and those of its keys, with the comments that touch them.
    TextSpan section_span(const TomlNode& section) const;
    /// The stretches of text that hold a table and its sub-tables: more than one if others come between.
    std::vector<TextSpan> runs(const TomlNode& table) const;
};

}  // namespace esker::editor
