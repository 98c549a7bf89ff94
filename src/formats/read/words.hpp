#pragma once

#include <string>
#include <string_view>

#include "formats/file.hpp"

namespace esker {

/// Splits a text file into words, a piece at a time. Reads UTF-8 and UTF-16, and any kind of line ending.
/// Spaces of all kinds, semicolons, quotes, colons and equals signs part the words; `#` starts a comment,
/// except in a spreadsheet's `#N/A` and after a decimal point, as in the `1.#QNAN` of old Windows programs.
class Words {
public:
    explicit Words(const File& file) : file_(&file) {}

    /// Valid until the next call. Empty at the end of the file, and after a failure.
    std::string_view next();
    /// The line of the last word, from 1.
    std::int64_t line() const { return line_; }
    /// Why the words ended early, if they did.
    const Status& status() const { return status_; }

    void split_at_commas() { commas_split_ = true; }

private:
    enum class Encoding { utf8, utf16_little, utf16_big };

    /// Drops the text before `position_` and reads on. False if there is no more.
    bool refill();
    bool comes_next(std::string_view text);
    void append_utf8(std::string_view bytes);
    void append_utf16(std::string_view bytes);
    void append_character(char32_t character);
    bool parts_words(char letter) const;

    const File* file_;
    std::uint64_t offset_ = 0;  ///< Of the first byte not yet read.
    Encoding encoding_ = Encoding::utf8;
    char32_t partial_ = 0;  ///< A UTF-8 character that the end of a piece has cut,
    int bytes_due_ = 0;     ///< and how many of its bytes are still to come.
    std::string text_;      ///< ASCII.
    std::size_t position_ = 0;
    std::int64_t line_ = 1;
    bool commas_split_ = false;
    Status status_;
};

}  // namespace esker
