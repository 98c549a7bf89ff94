// Structs as proto3 messages, which any Protocol Buffers library may have written. A struct's fields are
// numbered from 1 in the order of its `proto_fields`, or else of its `wire_fields`.
#pragma once

#include <cmath>
#include <limits>
#include <utility>
#include <variant>

#include "base/utf8.hpp"
#include "codec/edit_fields.hpp"

namespace esker::proto3 {

// As in saves, a signed integer is a sint64, a std::uint64_t a fixed64, and a std::uint32_t a uint32. These
// two mark the fields that differ.
template <class T>
struct Varint {
    T& value;  ///< One integer, or a vector of them. What is too large for it is read as its largest.
};
template <class T>
Varint<T> varint(T& value) {
    return {value};
}
struct Fixed32 {
    std::uint32_t& value;
};

/// Like std::tie, but it also takes those marks.
template <class... Fields>
std::tuple<Fields...> listed(Fields&&... fields) {
    return {std::forward<Fields>(fields)...};
}

template <class T>
auto fields_of(const T& message) {
    T& fields = const_cast<T&>(message);  // A writer only reads them.
    if constexpr (requires { proto_fields(fields); }) {
        return proto_fields(fields);
    } else {
        return wire_fields(fields);
    }
}

/// What a message of no bytes stands for: the C++ default, after any `proto_blank`.
template <class T>
T blank() {
    T message{};
    if constexpr (requires { proto_blank(message); }) proto_blank(message);
    return message;
}

template <class T>
concept OneOf = requires(T& choice) {
    choice.valueless_by_exception();
};

// ---- Writing

template <class T>
void write_fields(protozero::pbf_writer& out, const T& message, const T& absent);

template <class T>
void write_always(protozero::pbf_writer& out, std::uint32_t number, const T& value) {
    if constexpr (std::is_same_v<T, std::string>) {
        out.add_string(number, is_utf8(value) ? value : as_utf8(value));
    } else if constexpr (std::is_scalar_v<T> || wire::Blob<T>) {
        wire::write(out, number, value);
    } else {
        // A nested writer of protozero's would leave out an empty message.
        std::string bytes;
        protozero::pbf_writer inner{bytes};
        write_fields(inner, value, blank<T>());
        out.add_message(number, bytes);
    }
}

/// Nothing if it is what a reader takes an absent field for.
template <class T>
void write(protozero::pbf_writer& out, std::uint32_t number, const T& value, const T& absent) {
    if constexpr (std::is_floating_point_v<T>) {
        if (value != absent || std::signbit(value) != std::signbit(absent)) write_always(out, number, value);
    } else if constexpr (std::is_scalar_v<T> || wire::Blob<T>) {
        if (value != absent) write_always(out, number, value);
    } else if constexpr (wire::Optional<T>) {
        if (value) write_always(out, number, *value);
    } else if constexpr (wire::Repeated<T>) {
        for (const auto& item : value) write_always(out, number, item);
    } else {
        protozero::pbf_writer inner{out, number};
        write_fields(inner, value, absent);
    }
}

template <class T>
void write(protozero::pbf_writer& out, std::uint32_t number, const Varint<T>& field,
           const Varint<T>& /*absent*/) {
    if constexpr (std::is_integral_v<T>) {
        if (field.value != 0) out.add_uint64(number, static_cast<std::uint64_t>(field.value));
    } else {
        out.add_packed_uint64(number, field.value.begin(), field.value.end());
    }
}

inline void write(protozero::pbf_writer& out, std::uint32_t number, const Fixed32& field,
                  const Fixed32& /*absent*/) {
    if (field.value != 0) out.add_fixed32(number, field.value);
}

template <class T>
void write_fields(protozero::pbf_writer& out, const T& message, const T& absent) {
    if constexpr (OneOf<T>) {
        const auto number = static_cast<std::uint32_t>(message.index() + 1);
        std::visit([&](const auto& kind) { write_always(out, number, kind); }, message);
    } else {
        const auto fields = fields_of(message);
        const auto defaults = fields_of(absent);
        [&]<std::size_t... place>(std::index_sequence<place...>) {
            (write(out, place + 1, std::get<place>(fields), std::get<place>(defaults)), ...);
        }
        (std::make_index_sequence<std::tuple_size_v<decltype(fields)>>{});
    }
}

template <class T>
Bytes to_bytes(const T& message) {
    std::string bytes;
    protozero::pbf_writer out{bytes};
    write_fields(out, message, blank<T>());
    return {bytes.begin(), bytes.end()};
}

// ---- Reading

class Reader {
public:
    /// Two bytes can stand for a whole struct, so a message's lists get only so much memory for its `bytes`.
    explicit Reader(std::size_t bytes) : allowance_(std::uint64_t{bytes} * 24 + (1 << 20)) {}

    /// Adds to what `message` has, as a field that comes twice does. Any `proto_check` has the last word.
    template <class T>
    Status read_fields(protozero::pbf_reader in, T& message) {
        auto fields = fields_of(message);
        while (in.next()) {
            std::uint32_t number = 0;
            Status status;
            const auto take = [&](auto& field) {
                if (++number != in.tag()) return false;
                status = read(in, field);
                return true;
            };
            if (!std::apply([&](auto&... field) { return (take(field) || ...); }, fields)) status = skip(in);
            ESKER_TRY(status);
        }
        if constexpr (requires { message.unknown; }) {
            if (!unknown_.empty()) message.unknown = std::exchange(unknown_, {});
            if (!message.unknown.empty()) message.edits.clear();
        }
        if constexpr (requires { proto_check(message); }) return proto_check(message);
        return {};
    }

    /// The last kind counts. With none that is known, `choice` stays empty.
    template <OneOf T>
    Status read_choice(protozero::pbf_reader in, std::optional<T>& choice) {
        while (in.next()) ESKER_TRY(read_kind(in, choice));
        return {};
    }

private:
    static Status expect(const protozero::pbf_reader& in, wire::Type type) {
        if (in.wire_type() != type) return bad_input("field ", in.tag(), " has the wrong type");
        return {};
    }

    Status skip(protozero::pbf_reader& in) {
        if (in_edit_ && unknown_.empty()) unknown_ = concat("the kind or field ", in.tag());
        in.skip();
        return {};
    }

    template <std::size_t place = 0, class T>
    Status read_kind(protozero::pbf_reader& in, std::optional<T>& choice) {
        if constexpr (place == std::variant_size_v<T>) {
            return skip(in);
        } else {
            if (in.tag() != place + 1) return read_kind<place + 1>(in, choice);
            if (!choice || choice->index() != place)
                choice = T{blank<std::variant_alternative_t<place, T>>()};
            return read(in, std::get<place>(*choice));
        }
    }

    Status read(protozero::pbf_reader& in, Edit& edit) {
        ESKER_TRY(expect(in, wire::Type::length_delimited));
        std::optional<Edit> choice;
        in_edit_ = true;
        ESKER_TRY(read_choice(in.get_message(), choice));
        in_edit_ = false;
        if (!choice && unknown_.empty()) return bad_input("an edit is of no kind");
        if (choice) edit = *std::move(choice);
        return {};
    }

    static Status read(protozero::pbf_reader& in, Fixed32 field) {
        ESKER_TRY(expect(in, wire::Type::fixed32));
        field.value = in.get_fixed32();
        return {};
    }

    template <class T>
    Status read(protozero::pbf_reader& in, Varint<T> field) {
        if constexpr (!std::is_integral_v<T>) {
            if (in.wire_type() == wire::Type::length_delimited) {
                for (const std::uint64_t value : in.get_packed_uint64()) field.value.push_back(value);
                return {};
            }
        }
        ESKER_TRY(expect(in, wire::Type::varint));
        if constexpr (std::is_integral_v<T>) {
            field.value =
                static_cast<T>(std::min<std::uint64_t>(in.get_uint64(), std::numeric_limits<T>::max()));
        } else {
            field.value.push_back(in.get_uint64());
        }
        return {};
    }

    template <class T>
    Status read(protozero::pbf_reader& in, T& value) {
        if constexpr (wire::Optional<T>) {
            if (!value) value = blank<typename T::value_type>();
            return read(in, *value);
        } else if constexpr (wire::Repeated<T>) {
            using Item = typename T::value_type;
            if (allowance_ < sizeof(Item)) return bad_input("field ", in.tag(), " has too many entries");
            allowance_ -= sizeof(Item);
            return read(in, value.emplace_back(blank<Item>()));
        } else if constexpr (std::is_same_v<T, std::string>) {
            const std::uint32_t number = in.tag();
            ESKER_TRY(wire::read(in, value));
            if (!is_utf8(value)) return bad_input("the text in field ", number, " is not UTF-8");
            return {};
        } else if constexpr (std::is_enum_v<T>) {
            // Later versions may add to it. Only an edit's have no `proto_unknown`.
            ESKER_TRY(expect(in, wire::Type::varint));
            const std::uint64_t number = in.get_uint64();
            if (number <= static_cast<std::uint64_t>(wire_last(value))) {
                value = static_cast<T>(number);
            } else if constexpr (requires { proto_unknown(value); }) {
                value = proto_unknown(value);
            } else {
                unknown_ = concat("the choice ", number, " in field ", in.tag());
            }
            return {};
        } else if constexpr (std::is_scalar_v<T> || wire::Blob<T>) {
            return wire::read(in, value);
        } else {
            ESKER_TRY(expect(in, wire::Type::length_delimited));
            return read_fields(in.get_message(), value);
        }
    }

    std::uint64_t allowance_;
    bool in_edit_ = false;
    /// What was left out of an edit, which would do something else without it. The edits' message takes it.
    std::string unknown_;
};

}  // namespace esker::proto3
