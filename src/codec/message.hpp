// Structs as Protocol Buffers messages. `wire_fields` lists a struct's members, which are numbered from 1 in
// that order, and `wire_last` gives the highest value of an enumeration. The lists are part of the format.
#pragma once

#include <optional>
#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>
#include <tuple>

#include "base/errors.hpp"
#include "codec/bytes.hpp"
#include "esker/object.hpp"

namespace esker {

inline auto wire_fields(Point& p) {
    return std::tie(p.x, p.z);
}
inline auto wire_fields(Position& p) {
    return std::tie(p.x, p.y, p.z);
}
inline auto wire_fields(Rect& r) {
    return std::tie(r.x0, r.z0, r.x1, r.z1);
}
inline auto wire_fields(Rotation& r) {
    return std::tie(r.x, r.y, r.z, r.w);
}
inline auto wire_fields(Trunk& t) {
    return std::tie(t.radius, t.height);
}

namespace wire {

using Type = protozero::pbf_wire_type;

template <class T>
concept Message = requires(T& message) {
    wire_fields(message);
};
/// Text or small numbers, as they lie in memory.
template <class T>
concept Blob = std::is_integral_v<typename T::value_type> && requires(T& blob) {
    blob.data();
};
template <class T>
concept Optional = requires(T& field) {
    field.has_value();
};
template <class T>
concept Repeated = !Blob<T> && requires(T & field) {
    field.emplace_back();
};

template <class T, class... Members>
constexpr bool has_more_members(const std::tuple<Members&...>* /*listed*/) {
    return requires(Members & ... members) {
        T{members..., {}};
    };
}

template <Message T>
void write_fields(protozero::pbf_writer& out, const T& message);
template <Message T>
Status read_fields(protozero::pbf_reader in, T& message);

template <class T>
void write(protozero::pbf_writer& out, std::uint32_t number, const T& value) {
    if constexpr (std::is_same_v<T, double>) {
        out.add_double(number, value);
    } else if constexpr (std::is_same_v<T, float>) {
        out.add_float(number, value);
    } else if constexpr (std::is_same_v<T, std::uint64_t>) {
        out.add_fixed64(number, value);
    } else if constexpr (std::is_signed_v<T>) {
        out.add_sint64(number, value);
    } else if constexpr (std::is_scalar_v<T>) {
        out.add_uint32(number, static_cast<std::uint32_t>(value));
    } else if constexpr (Blob<T>) {
        out.add_bytes(number, reinterpret_cast<const char*>(value.data()), std::span{value}.size_bytes());
    } else if constexpr (Optional<T>) {
        if (value) write(out, number, *value);
    } else if constexpr (Repeated<T>) {
        for (const auto& item : value) write(out, number, item);
    } else {
        protozero::pbf_writer inner{out, number};
        write_fields(inner, value);
    }
}

template <class T>
Status read_varint(protozero::pbf_reader& in, T& value) {
    if constexpr (std::is_signed_v<T>) {
        const std::int64_t wide = in.get_sint64();
        value = static_cast<T>(wide);
        if (value == wide) return {};
    } else {
        const std::uint64_t wide = in.get_uint64();
        value = static_cast<T>(wide);
        if constexpr (std::is_enum_v<T>) {
            if (wide <= static_cast<std::uint64_t>(wire_last(value))) return {};
        } else {
            if (static_cast<std::uint64_t>(value) == wide) return {};
        }
    }
    return bad_input("field ", in.tag(), " is out of range");
}

template <class T>
constexpr Type type_of() {
    if (std::is_same_v<T, double> || std::is_same_v<T, std::uint64_t>) return Type::fixed64;
    if (std::is_same_v<T, float>) return Type::fixed32;
    return std::is_scalar_v<T> ? Type::varint : Type::length_delimited;
}

template <class T>
Status read(protozero::pbf_reader& in, T& value) {
    if constexpr (Optional<T>) {
        value = typename T::value_type{};
        return read(in, *value);
    } else if constexpr (Repeated<T>) {
        return read(in, value.emplace_back());
    } else {
        if (in.wire_type() != type_of<T>()) return bad_input("field ", in.tag(), " has the wrong type");
        if constexpr (std::is_same_v<T, double>) {
            value = in.get_double();
        } else if constexpr (std::is_same_v<T, float>) {
            value = in.get_float();
        } else if constexpr (std::is_same_v<T, std::uint64_t>) {
            value = in.get_fixed64();
        } else if constexpr (std::is_scalar_v<T>) {
            return read_varint(in, value);
        } else if constexpr (Blob<T>) {
            const protozero::data_view view = in.get_view();
            if (view.size() % sizeof value[0] != 0)
                return bad_input("field ", in.tag(), " has an odd length");
            value = T(view.size() / sizeof value[0], 0);
            std::copy_n(view.data(), view.size(), reinterpret_cast<char*>(value.data()));
        } else {
            return read_fields(in.get_message(), value);
        }
        return {};
    }
}

template <Message T>
void write_fields(protozero::pbf_writer& out, const T& message) {
    const auto fields = wire_fields(const_cast<T&>(message));  // They are only read.
    static_assert(!has_more_members<T>(static_cast<decltype(&fields)>(nullptr)),
                  "wire_fields leaves one out");
    std::uint32_t number = 0;
    std::apply([&](const auto&... field) { (write(out, ++number, field), ...); }, fields);
}

/// An unknown field is refused: skipping it would change what the message means.
template <Message T>
Status read_fields(protozero::pbf_reader in, T& message) {
    bool more = in.next();
    std::uint32_t number = 0;
    Status status;
    const auto take = [&]<class Field>(Field& field) {
        bool found = false;
        for (++number; status && more && in.tag() == number && (!found || Repeated<Field>); found = true) {
            status = read(in, field);
            more = status && in.next();
        }
        if (status && !found && !Optional<Field> && !Repeated<Field>)
            status = bad_input("field ", number, " is missing");
    };
    std::apply([&](auto&... field) { (take(field), ...); }, wire_fields(message));
    if (status && more) return bad_input("field ", in.tag(), " is unknown or out of order");
    return status;
}

inline ByteView view_of(const std::string& text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

template <Message T>
std::string to_bytes(const T& message) {
    std::string bytes;
    protozero::pbf_writer out{bytes};
    write_fields(out, message);
    return bytes;
}

/// Calls `take(reader)`, and turns what protozero throws into an error.
template <class Take>
Status parse(ByteView bytes, const Take& take) {
    try {
        return take(protozero::pbf_reader{reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    } catch (const protozero::exception& failure) {
        return bad_input("it is malformed: ", failure.what());
    }
}

template <Message T>
Status from_bytes(ByteView bytes, T& message) {
    return parse(bytes, [&](protozero::pbf_reader in) { return read_fields(in, message); });
}

}  // namespace wire
}  // namespace esker
