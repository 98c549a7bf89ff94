// Values in PostgreSQL's binary form.
#pragma once

#include <string>

#include "codec/bytes.hpp"

struct pg_result;

namespace esker::postgres {

/// Whether a column of text can hold it: well-formed UTF-8 without zeros.
bool is_text(std::string_view bytes);

/// The numbers that PostgreSQL has for its types.
enum class TypeId : unsigned {
    bytes = 17,
    integer = 20,
    text = 25,
    real = 701,
    bytes_list = 1001,
    text_list = 1009,
    integer_list = 1016
};

/// A value for a `$1`.
struct Datum {
    template <class Integer, class = std::enable_if_t<std::is_integral_v<Integer>>>
    Datum(Integer value) : Datum(TypeId::integer, static_cast<std::uint64_t>(value)) {}
    Datum(double value);
    /// What is not text, or starts with `\x`, becomes `\x` and its bytes in hexadecimal.
    Datum(const std::string& text);
    Datum(ByteView contents) : type(TypeId::bytes), bytes(contents.begin(), contents.end()) {}
    Datum(TypeId id, std::uint64_t bits);

    /// An array of one member of each item. `type` is that of the array.
    template <class Items, class Member>
    static Datum list(TypeId type, const Items& items, Member member) {
        Datum all{type, items.size(), 1};
        for (const auto& item : items) all.append(member(item));
        return all;
    }

    TypeId type;
    std::string bytes;

private:
    Datum(TypeId list_type, std::size_t count, int first_index);
    void append(const Datum& element);
};

/// A row of a result. Each call takes the next column, and null gives 0 or nothing.
class Fields {
public:
    Fields(const pg_result* result, int row) : result_(result), row_(row) {}

    std::int64_t integer();
    std::uint64_t bits() { return static_cast<std::uint64_t>(integer()); }
    /// Of a column that is no wider.
    int small_integer() { return static_cast<int>(integer()); }
    double real();
    std::string text();
    Bytes bytes();

private:
    std::string_view next();

    const pg_result* result_;
    int row_;
    int column_ = 0;
};

}  // namespace esker::postgres
