// An authority, with the game's hooks.
#ifdef ESKER_WITH_SYNC
#include "capi/edit_forms.hpp"
#include "capi/link.hpp"
#include "capi/world.hpp"
#ifdef ESKER_WITH_STORE
#include "esker/store.hpp"
#endif

using namespace esker;
using namespace esker::capi;

struct EskerAuthority : Tagged<HandleKind::authority> {
    Authority authority;
};

namespace {

Result<Player> admit_by_hook(const EskerAuthorityOptions& options, std::string_view token) {
    // The game would see only the part before it.
    if (token.find('\0') != std::string_view::npos) return bad_input("the token has a zero byte");
    char name[256] = {};
    std::int32_t role = ESKER_BUILDER;
    if (const char* reason =
            options.admit(options.user, std::string{token}.c_str(), name, sizeof name, &role))
        return bad_input(reason);
    if (role < ESKER_VIEWER || role > ESKER_ADMIN) return bad_input("the game gave the unknown role ", role);
    name[sizeof name - 1] = '\0';
    return Player{name, static_cast<Role>(role)};
}

Status judge_by_hook(const EskerAuthorityOptions& options, const Player& player, Edit& edit) {
    const EskerEdit asked = flat_edit(edit);
    EskerEdit amended;
    std::memcpy(&amended, &asked, sizeof amended);
    const auto role = static_cast<std::int32_t>(player.role);
    if (const char* reason = options.judge(options.user, player.name.c_str(), role, &amended))
        return bad_input(reason);
    // An edit that was left alone keeps its bits, which a rectangle's way through centre and extent may not.
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): one is a copy of the other's bytes.
    if (asked.kind == ESKER_SPLAT || std::memcmp(&amended, &asked, sizeof amended) == 0) return {};
    amended.kind = asked.kind;
    amended.count = asked.count;
    amended.points = asked.points;
    amended.pixels = asked.pixels;
    amended.asset = asked.asset;
    try {
        edit = edit_from(amended);
    } catch (const CallFailure& failure) {
        return bad_input("the game amended the edit wrongly: ", failure.message);
    }
    return {};
}

AuthorityOptions authority_options_from(const EskerAuthorityOptions& given) {
    AuthorityOptions options;
    if (given.connections != 0) options.limits.connections = given.connections;
    if (given.brush_radius != 0) options.limits.brush_radius = given.brush_radius;
    if (given.edits_per_second != 0) options.limits.edits_per_second = given.edits_per_second;
    if (given.admit != nullptr)
        options.admit = [given](std::string_view token) { return admit_by_hook(given, token); };
    if (given.judge != nullptr)
        options.judge = [given](const Player& player, Edit& edit) {
            return judge_by_hook(given, player, edit);
        };
    return options;
}

}  // namespace

EskerStatus esker_authority_create(EskerWorld* world, const EskerAuthorityOptions* options,
                                   EskerAuthority** authority) {
    return shielded([&] {
        EskerAuthority*& made = cleared(authority, "authority");
        EskerWorld& ruled = opened(world);
        AuthorityOptions wanted = authority_options_from(read_options(options));
        const std::lock_guard lock{ruled.saving};
#ifdef ESKER_WITH_STORE
        if (ruled.save) wanted.keeper = ruled.save->keeper();
#endif
        made = new EskerAuthority{{}, granted(Authority::create(ruled.world, wanted))};
        ruled.keeper = wanted.keeper;
    });
}

void esker_authority_destroy(EskerAuthority* authority) {
    destroy(authority);
}

EskerStatus esker_authority_connect(EskerAuthority* authority, const EskerLink* link, uint64_t* connection) {
    return shielded([&] {
        uint64_t& made = cleared(connection, "connection");
        made = opened(authority).authority.connect(link_from(link));
    });
}

EskerStatus esker_authority_receive(EskerAuthority* authority, uint64_t connection, const uint8_t* message,
                                    size_t bytes) {
    return shielded(
        [&] { opened(authority).authority.receive(connection, array_of(message, bytes, "message")); });
}

EskerStatus esker_authority_disconnect(EskerAuthority* authority, uint64_t connection) {
    return shielded([&] { opened(authority).authority.disconnect(connection); });
}

EskerStatus esker_authority_update(EskerAuthority* authority) {
    return shielded([&] { granted(opened(authority).authority.update()); });
}
#endif
