#include "codec/edit_fields.hpp"
#include "esker/codec.hpp"

namespace esker {
namespace {

constexpr std::uint8_t edit_version = 1;

/// An edit's field is its place in `Edit`, from 1, so new kinds go at the end.
template <std::size_t place = 0>
Status read_kind(protozero::pbf_reader& in, Edit& edit) {
    if constexpr (place == std::variant_size_v<Edit>) {
        return bad_input("its kind, ", in.tag(), ", is unknown to this Esker");
    } else {
        if (in.tag() != place + 1) return read_kind<place + 1>(in, edit);
        std::variant_alternative_t<place, Edit> kind;
        ESKER_TRY(wire::read(in, kind));
        edit = std::move(kind);
        return {};
    }
}

Status read_edit(ByteView bytes, Edit& edit) {
    const Result<ByteView> body = unseal(edit_version, bytes);
    ESKER_TRY(body);
    return wire::parse(*body, [&](protozero::pbf_reader in) -> Status {
        if (!in.next()) return bad_input("it is empty");
        ESKER_TRY(read_kind(in, edit));
        if (in.next()) return bad_input("more follows it");
        return {};
    });
}

}  // namespace

std::vector<std::uint8_t> encode(const Edit& edit) {
    std::string body;
    protozero::pbf_writer out{body};
    const auto number = static_cast<std::uint32_t>(edit.index() + 1);
    std::visit([&](const auto& kind) { wire::write(out, number, kind); }, edit);
    return seal(edit_version, wire::view_of(body));
}

Result<Edit> decode_edit(std::span<const std::uint8_t> bytes) {
    Edit edit;
    const Status status = read_edit(bytes, edit);
    if (!status) return at_place("the edit cannot be read", status.error());
    return edit;
}

}  // namespace esker
