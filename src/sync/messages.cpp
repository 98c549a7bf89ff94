#include "sync/messages.hpp"

#include "codec/page_codec.hpp"
#include "sync/proto3.hpp"

// These are found through their arguments, so they cannot be in an unnamed namespace.
namespace esker {

// clang-format off
static auto proto_fields(PageKey& m) { return proto3::listed(proto3::varint(m.level), m.x, m.z); }
static auto proto_fields(GridRow& m) {
    return proto3::listed(m.path, m.settings, proto3::varint(m.shape.columns), proto3::varint(m.shape.rows),
                          m.shape.spacing, m.shape.has_voids, m.shape.centre, m.hash);
}
static auto proto_fields(SyncLimits& m) {
    return proto3::listed(m.brush_radius, m.edits_per_second, proto3::varint(m.message_bytes),
                          proto3::varint(m.areas), proto3::varint(m.pages));
}
static void proto_blank(GridRow& m) { m.shape.spacing = 0; }
static Role wire_last(Role /*any*/) { return Role::admin; }
static Role proto_unknown(Role /*any*/) { return Role::viewer; }
static Refusal wire_last(Refusal /*any*/) { return Refusal::stopping; }
static Refusal proto_unknown(Refusal /*any*/) { return Refusal::forbidden; }
// clang-format on

static Status proto_check(const PageKey& key) {
    if (!in_reach(key)) return bad_input("a page lies outside any world");
    return {};
}

}  // namespace esker

namespace esker::sync {

// clang-format off
static auto proto_fields(PageHash& m) { return proto3::listed(m.key, m.hash, proto3::varint(m.revision)); }
static auto proto_fields(Hello& m) { return std::tie(m.version, m.token, m.session); }
static auto proto_fields(FetchGrid& m) { return std::tie(m.hash, m.block); }
static auto proto_fields(Ready& m) { return std::tie(m.probe); }
static auto proto_fields(Subscribe& m) { return std::tie(m.number, m.areas, m.horizon, m.held); }
static auto proto_fields(Request& m) {
    return proto3::listed(proto3::varint(m.number), m.edits, m.undo, m.redo, m.joins_stroke);
}
static auto proto_fields(Repair& m) { return std::tie(m.pages, m.all, m.held); }
static auto proto_fields(Welcome& m) {
    return std::tie(m.version, m.user, m.role, m.recipe.text, m.recipe.seed, m.recipe.hash, m.recipe.grids,
                    m.probe, m.limits, m.protected_areas);
}
static auto proto_fields(GridBlock& m) { return std::tie(m.hash, m.block, m.contents); }
static auto proto_fields(Reads& m) { return proto3::listed(m.x, m.z, m.columns, proto3::varint(m.ages)); }
static auto proto_fields(Applied& m) {
    return proto3::listed(proto3::varint(m.age), m.edits, m.reads, proto3::Fixed32{m.check}, m.author);
}
static auto proto_fields(PageState& m) {
    return proto3::listed(m.key, proto3::varint(m.revision), m.hash, m.contents, m.author, m.time);
}
static auto proto_fields(Answer& m) { return proto3::listed(proto3::varint(m.request), m.refusal, m.reason); }
static auto proto_fields(Update& m) {
    return proto3::listed(proto3::varint(m.revision), m.applied, m.pages, m.answers, m.synced, m.more, m.audit);
}
static auto proto_fields(Goodbye& m) { return std::tie(m.refusal, m.reason); }
static void proto_blank(Hello& m) { m.version = 0; }
// clang-format on

static void proto_blank(Welcome& m) {
    m.version = 0;
    m.limits = {.brush_radius = 0, .edits_per_second = 0, .message_bytes = 0, .areas = 0, .pages = 0};
}

static Status proto_check(const Reads& reads) {
    if (reads.columns == 0 || reads.ages.empty() || reads.ages.size() % reads.columns != 0)
        return bad_input(reads.ages.size(), " pages that were read are no whole rows of ", reads.columns);
    ESKER_TRY(proto_check(PageKey{0, reads.x, reads.z}));
    const auto rows = static_cast<std::int64_t>(reads.ages.size() / reads.columns);
    return proto_check(PageKey{0, reads.x + reads.columns - 1, reads.z + rows - 1});
}

namespace {

template <class Message>
Result<std::optional<Message>> decode_one_of(ByteView bytes) {
    std::optional<Message> message;
    const Status status = wire::parse(bytes, [&](protozero::pbf_reader in) {
        return proto3::Reader{bytes.size()}.read_choice(in, message);
    });
    if (!status) return at_place("the message cannot be read", status.error());
    return message;
}

}  // namespace

Bytes encode(const ClientMessage& message) {
    return proto3::to_bytes(message);
}

Bytes encode(const ServerMessage& message) {
    return proto3::to_bytes(message);
}

Bytes encode(const Applied& applied) {
    return proto3::to_bytes(applied);
}

Result<std::optional<ClientMessage>> decode_client_message(ByteView bytes) {
    return decode_one_of<ClientMessage>(bytes);
}

Result<std::optional<ServerMessage>> decode_server_message(ByteView bytes) {
    return decode_one_of<ServerMessage>(bytes);
}

Result<Applied> decode_applied(ByteView bytes) {
    Applied applied;
    const Status status = wire::parse(bytes, [&](protozero::pbf_reader in) {
        return proto3::Reader{bytes.size()}.read_fields(in, applied);
    });
    if (!status) return at_place("the revision cannot be read", status.error());
    return applied;
}

}  // namespace esker::sync
