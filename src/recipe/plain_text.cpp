#include "base/errors.hpp"
#include "base/utf8.hpp"
#include "recipe/value.hpp"

namespace esker {
namespace {

void append_utf8(std::string& text, char32_t code) {
    const int tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr unsigned leads[] = {0, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(leads[tail] | code >> (6 * tail));
    for (int i = tail - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](std::size_t i) -> char32_t {
        return static_cast<unsigned char>(bytes[i + (big_endian ? 0 : 1)]) << 8 |
               static_cast<unsigned char>(bytes[i + (big_endian ? 1 : 0)]);
    };
    std::string text;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        char32_t code = unit(i);
        if (code >> 10 == 0x36 && i + 3 < bytes.size() && unit(i + 2) >> 10 == 0x37) {
            i += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (unit(i) & 0x3FF));
        }
        append_utf8(text, code);
    }
    return text;
}

std::string from_windows_1252(std::string_view bytes) {
    // The only 32 codes that differ from Unicode's first 256.
    constexpr std::u32string_view from_0x80 = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    static_assert(from_0x80.size() == 32);
    std::string text;
    for (const char letter : bytes) {
        const auto byte = static_cast<unsigned char>(letter);
        append_utf8(text, byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : char32_t{byte});
    }
    return text;
}

std::string to_utf8(std::string_view bytes) {
    if (bytes.size() >= 2) {
        if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0))
            return from_utf16(bytes, false);
        if (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0)) return from_utf16(bytes, true);
    }
    return is_utf8(bytes) ? std::string{bytes} : from_windows_1252(bytes);
}

}  // namespace

Result<std::string> plain_text(std::string_view bytes) {
    const std::string decoded = to_utf8(bytes);
    if (decoded.find('\0') != std::string::npos) return bad_input("this is a binary file, not a recipe");
    std::string_view rest = decoded;
    while (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
    if (rest.ends_with('\x1A')) rest.remove_suffix(1);  // The end-of-file mark of DOS tools.
    std::string text;
    for (std::size_t i = 0; i < rest.size(); ++i) {
        if (rest[i] != '\r') {
            text += rest[i];
        } else if (i + 1 == rest.size() || rest[i + 1] != '\n') {
            text += '\n';
        }
    }
    return text;
}

}  // namespace esker
