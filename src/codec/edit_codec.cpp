#include "codec/message.hpp"
#include "esker/codec.hpp"

namespace esker {

// Found through their arguments, so they cannot be in an unnamed namespace.
// clang-format off
static auto wire_fields(BrushBox& e) { return std::tie(e.size, e.angle); }
static auto wire_fields(Raise& e) { return std::tie(e.centre, e.radius, e.metres, e.box); }
static auto wire_fields(Lower& e) { return std::tie(e.centre, e.radius, e.metres, e.box); }
static auto wire_fields(Flatten& e) { return std::tie(e.centre, e.radius, e.height, e.strength, e.box); }
static auto wire_fields(Smooth& e) { return std::tie(e.centre, e.radius, e.strength, e.box); }
static auto wire_fields(Paint& e) { return std::tie(e.centre, e.radius, e.layer, e.strength, e.box); }
static auto wire_fields(ErasePaint& e) { return std::tie(e.centre, e.radius, e.layer, e.strength, e.box); }
static auto wire_fields(Hole& e) { return std::tie(e.centre, e.radius, e.box); }
static auto wire_fields(Fill& e) { return std::tie(e.centre, e.radius, e.box); }
static auto wire_fields(Stamp& e) {
    return std::tie(e.centre, e.size, e.metres, e.columns, e.pixels, e.angle, e.edge, e.mode, e.base);
}
static auto wire_fields(Erode& e) {
    return std::tie(e.centre, e.radius, e.strength, e.kind, e.talus, e.seed, e.box);
}
static auto wire_fields(LayRoad& e) {
    return std::tie(e.points, e.width, e.shoulder, e.max_grade, e.layer, e.clear_objects);
}
static auto wire_fields(AddObject& e) {
    return std::tie(e.asset, e.position, e.rotation, e.scale, e.trunk, e.lean, e.group);
}
static auto wire_fields(RemoveObject& e) { return std::tie(e.id, e.at, e.stump); }
static auto wire_fields(RemoveObjects& e) { return std::tie(e.centre, e.radius, e.group, e.stump, e.box); }
static auto wire_fields(Rebake& e) { return std::tie(e.rect); }
static auto wire_fields(Splat& e) { return std::tie(e.rect, e.columns, e.layers, e.weights, e.translucent); }
static Stamp::Mode wire_last(Stamp::Mode /*any*/) { return Stamp::Mode::min; }
static Erode::Kind wire_last(Erode::Kind /*any*/) { return Erode::Kind::thermal; }
// clang-format on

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
