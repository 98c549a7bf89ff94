#include "store/postgres/values.hpp"

#include <libpq-fe.h>

#include <charconv>

namespace esker::postgres {
namespace {

constexpr std::string_view hex_mark = "\\x";

void append_big_endian(std::string& bytes, std::uint64_t value, int size) {
    for (int i = size - 1; i >= 0; --i) bytes += static_cast<char>(value >> (8 * i));
}

}  // namespace

bool is_text(std::string_view bytes) {
    for (std::size_t i = 0; i < bytes.size();) {
        const auto lead = static_cast<unsigned char>(bytes[i++]);
        if (lead == 0 || lead >> 6 == 2 || lead > 0xF4) return false;
        if (lead < 0x80) continue;
        const int tail = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
        unsigned code = lead & (0x3FU >> tail);
        for (int owed = tail; owed > 0; --owed, ++i) {
            if (i == bytes.size() || static_cast<unsigned char>(bytes[i]) >> 6 != 2) return false;
            code = code << 6 | (bytes[i] & 0x3F);
        }
        constexpr unsigned least[] = {0, 0x80, 0x800, 0x10000};
        if (code < least[tail] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return false;
    }
    return true;
}

Datum::Datum(TypeId id, std::uint64_t bits) : type(id) {
    append_big_endian(bytes, bits, 8);
}

Datum::Datum(double value) : type(TypeId::real) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    append_big_endian(bytes, bits, 8);
}

Datum::Datum(const std::string& text) : type(TypeId::text) {
    if (is_text(text) && !text.starts_with(hex_mark)) {
        bytes = text;
        return;
    }
    bytes = hex_mark;
    for (const char letter : text) {
        for (const int shift : {4, 0}) bytes += "0123456789abcdef"[letter >> shift & 15];
    }
}

Datum::Datum(TypeId list_type, std::size_t count, int first_index) : type(list_type) {
    const TypeId element = type == TypeId::bytes_list  ? TypeId::bytes
                           : type == TypeId::text_list ? TypeId::text
                                                       : TypeId::integer;
    append_big_endian(bytes, 1, 4);  // Dimensions.
    append_big_endian(bytes, 0, 4);  // Whether there are nulls.
    append_big_endian(bytes, static_cast<unsigned>(element), 4);
    append_big_endian(bytes, count, 4);
    append_big_endian(bytes, first_index, 4);
}

void Datum::append(const Datum& element) {
    append_big_endian(bytes, element.bytes.size(), 4);
    bytes += element.bytes;
}

std::string_view Fields::next() {
    const int column = column_++;
    return {PQgetvalue(result_, row_, column), static_cast<std::size_t>(PQgetlength(result_, row_, column))};
}

std::int64_t Fields::integer() {
    const std::string_view digits = next();
    std::uint64_t value = !digits.empty() && (digits[0] & 0x80) != 0 ? UINT64_MAX : 0;
    for (const char digit : digits) value = value << 8 | static_cast<unsigned char>(digit);
    return static_cast<std::int64_t>(value);
}

double Fields::real() {
    const std::uint64_t word = bits();
    double value = 0;
    std::memcpy(&value, &word, sizeof value);
    return value;
}

std::string Fields::text() {
    const std::string_view stored = next();
    if (!stored.starts_with(hex_mark)) return std::string{stored};
    std::string plain;
    for (std::size_t i = hex_mark.size(); i + 2 <= stored.size(); i += 2) {
        unsigned byte = 0;
        std::from_chars(stored.data() + i, stored.data() + i + 2, byte, 16);
        plain += static_cast<char>(byte);
    }
    return plain;
}

Bytes Fields::bytes() {
    const std::string_view stored = next();
    return {stored.begin(), stored.end()};
}

}  // namespace esker::postgres
