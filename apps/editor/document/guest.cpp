#include "editor/document/guest.hpp"

#include <cmath>
#include <utility>

#include "base/area.hpp"
#include "base/errors.hpp"

namespace esker::editor {
namespace {

// In samples. Full detail is drawn out to 640, and the widest brush has a radius of 400.
constexpr double followed_reach = 1024;
constexpr double followed_slack = 256;

}  // namespace

Result<std::unique_ptr<Guest>> Guest::join(const ServerAccess& server) {
    // The camera is first placed by the ground around the origin, which the summaries give well enough.
    const Rect origin;
    Result<std::shared_ptr<ServerLine>> line = ServerLine::open(server, {&origin, 1});
    ESKER_TRY(line);
    return std::make_unique<Guest>(server, *std::move(line));
}

Guest::Guest(ServerAccess server, std::shared_ptr<ServerLine> line)
    : server_(std::move(server)), line_(std::move(line)) {}

void Guest::follow(const Point& eye, const std::optional<Point>& brush) {
    const double spacing = world().info().spacing;
    const auto near = [spacing](const Point& a, const Point& b) {
        return std::max(std::abs(a.x - b.x), std::abs(a.z - b.z)) <= followed_slack * spacing;
    };
    if (eye_ && near(*eye_, eye) && (!brush || near(brush_, *brush))) return;
    eye_ = eye;
    brush_ = brush.value_or(brush_);
    const auto around = [spacing](const Point& point) {
        return with_margin({point.x, point.z, point.x, point.z}, followed_reach * spacing);
    };
    line_->client().follow(std::array{around(eye), around(brush_)}, ServerLine::horizon);
}

void Guest::tell(const std::vector<ClientEvent>& events) {
    for (const ClientEvent& event : events) {
        if (event.kind == ClientEvent::Kind::refused)
            log(server_.host, LogLevel::error, "The server refused that: ", event.reason);
        if (event.kind == ClientEvent::Kind::joined) eye_.reset();  // The spacing may be another.
        if (event.kind != ClientEvent::Kind::closed) continue;
        if (event.refusal == Refusal::none || event.refusal >= Refusal::busy) continue;
        sent_away_ = true;
        log(server_.host, LogLevel::error, "The server has ended the connection: ", event.reason);
    }
}

void Guest::tell_of_line() {
    const bool is_connected = connected();
    if (std::exchange(was_connected_, is_connected) == is_connected || sent_away_) return;
    if (is_connected) {
        log(server_.host, LogLevel::note, "Connected again");
    } else {
        log(server_.host, LogLevel::warning, "The connection is lost; edits wait here until it is back");
    }
}

void Guest::update() {
    if (const std::optional<std::vector<ClientEvent>> events = receiving_.take()) tell(*events);
    tell_of_line();
    if (!receiving_.running()) receiving_.start([line = line_](const Progress&) { return line->update(); });
}

void Guest::finish() {
    receiving_.wait();
    if (const std::optional<std::vector<ClientEvent>> events = receiving_.take()) tell(*events);
    if (connected())
        (void)line_->wait({});  // A refusal is among the events, and silence shows as unanswered.
    tell(line_->update());
    tell_of_line();
}

}  // namespace esker::editor
