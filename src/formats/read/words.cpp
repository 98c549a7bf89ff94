#include "formats/read/words.hpp"

#include "base/errors.hpp"
#include "formats/bytes.hpp"

namespace esker {
namespace {

constexpr std::size_t piece_bytes = std::size_t{64} << 10;
constexpr std::size_t longest_word = std::size_t{16} << 20;  ///< A row with commas only is one word at first.

}  // namespace

bool Words::parts_words(char letter) const {
    if (letter >= '-' && letter <= '9') return false;
    return letter <= ' ' || letter == ';' || letter == '"' || letter == ':' || letter == '=' ||
           letter == '#' || (letter == ',' && commas_split_);
}

std::string_view Words::next() {
    bool in_comment = false;
    for (char before = 0;; ++position_) {
        if (position_ == text_.size() && !refill()) return {};
        const char letter = text_[position_];
        if (letter == '\r' || letter == '\n') {
            if (letter == '\r' || before != '\r') ++line_;
            in_comment = false;
        } else if (letter == '#' && !in_comment) {
            if (comes_next("#N/A")) break;
            in_comment = true;
        } else if (!in_comment && !parts_words(letter)) {
            break;
        }
        before = letter;
    }
    std::size_t length = 1;
    for (; position_ + length < text_.size() || refill(); ++length) {
        const char* const letter = &text_[position_ + length];
        if (parts_words(*letter) && !(*letter == '#' && letter[-1] == '.')) break;
    }
    if (!status_) return {};
    position_ += length;
    return std::string_view{text_}.substr(position_ - length, length);
}

bool Words::comes_next(std::string_view text) {
    if (text_.size() - position_ < text.size()) refill();
    return std::string_view{text_}.substr(position_).starts_with(text);
}

bool Words::refill() {
    text_.erase(0, position_);
    position_ = 0;
    const std::size_t kept = text_.size();
    if (kept > longest_word) status_ = bad_input("line ", line_, " is not text");
    while (status_ && text_.size() == kept && offset_ < file_->size()) {
        const Result<std::string> bytes = file_->read_up_to(offset_, piece_bytes);
        if (!bytes) {
            status_ = bytes.error();
            break;
        }
        if (offset_ == 0 && bytes->size() >= 2) {
            if (bytes->starts_with("\xFF\xFE") || (*bytes)[1] == 0) encoding_ = Encoding::utf16_little;
            if (bytes->starts_with("\xFE\xFF") || (*bytes)[0] == 0) encoding_ = Encoding::utf16_big;
        }
        offset_ += bytes->size();
        if (encoding_ == Encoding::utf8) {
            append_utf8(*bytes);
        } else {
            append_utf16(*bytes);
        }
    }
    return text_.size() > kept;
}

void Words::append_utf8(std::string_view bytes) {
    unsigned char all_bits = 0;
    for (const char byte : bytes) all_bits |= static_cast<unsigned char>(byte);
    if (all_bits < 0x80 && bytes_due_ == 0) {
        text_ += bytes;
        return;
    }
    for (const char letter : bytes) {
        const auto byte = static_cast<unsigned char>(letter);
        if (bytes_due_ > 0 && (byte & 0xC0) == 0x80) {
            partial_ = partial_ << 6 | (byte & 0x3FU);
            if (--bytes_due_ == 0) append_character(partial_);
            continue;
        }
        if (bytes_due_ > 0) text_ += '?';
        bytes_due_ = std::max(std::countl_one(byte) - 1, 0);
        partial_ = byte & (0x3FU >> bytes_due_);
        if (bytes_due_ == 0) append_character(byte);
    }
}

void Words::append_utf16(std::string_view bytes) {
    const std::endian order = encoding_ == Encoding::utf16_big ? std::endian::big : std::endian::little;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) append_character(load<char16_t>(&bytes[i], order));
}

void Words::append_character(char32_t character) {
    constexpr char32_t byte_order_mark = 0xFEFF;
    constexpr char32_t no_break_space = 0xA0;
    constexpr char32_t minus_sign = 0x2212;
    if (character == byte_order_mark || character == no_break_space) character = ' ';
    if (character == minus_sign) character = '-';
    text_ += character < 0x80 ? static_cast<char>(character) : '?';
}

}  // namespace esker
