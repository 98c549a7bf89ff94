#include "web/engine/visit.hpp"

#include <array>

#include "base/area.hpp"

namespace esker::web {

void Visit::connect(const std::string& token, const val& send, const val& close) {
    client_.set_token(token);
    client_.connect({.send =
                         [send](std::span<const std::uint8_t> message) {
                             send(val{emscripten::typed_memory_view(message.size(), message.data())});
                         },
                     .close = [close] { close(); }});
}

void Visit::receive(const std::string& bytes) {
    client_.receive({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
}

val Visit::update() {
    constexpr std::array kinds{"joined", "synced", "accepted", "refused", "closed"};
    val events = val::array();
    for (const ClientEvent& event : client_.update()) {
        val entry = val::object();
        entry.set("kind", std::string{kinds.at(static_cast<std::size_t>(event.kind))});
        entry.set("reason", event.reason);
        entry.set("again", event.refusal == Refusal::none || event.refusal >= Refusal::busy);
        events.call<void>("push", entry);
    }
    return events;
}

val Visit::land() const {
    const std::optional<World> world = client_.world();
    return world ? val{Land{*world, client_.widest_brush()}} : val::null();
}

val Visit::standing() const {
    constexpr std::array roles{"viewer", "builder", "admin"};
    const Player player = client_.player();
    val standing = val::object();
    standing.set("name", player.name);
    standing.set("role", std::string{roles.at(static_cast<std::size_t>(player.role))});
    standing.set("synced", client_.synced());
    standing.set("unanswered", client_.unanswered());
    return standing;
}

void Visit::follow(double eye_x, double eye_z, double brush_x, double brush_z) {
    constexpr double reach_samples = 1024;  // Past all that is drawn from the true ground.
    constexpr double horizon = 1e12;
    const std::optional<World> world = client_.world();
    if (!world) return;
    const double spacing = world->info().spacing;
    const auto around = [&](double x, double z) {
        return with_margin({x, z, x, z}, reach_samples * spacing);
    };
    client_.follow(std::array{around(eye_x, eye_z), around(brush_x, brush_z)}, horizon);
}

}  // namespace esker::web
