#include "common/server_line.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/area.hpp"
#include "base/errors.hpp"
#include "world/state.hpp"
#ifdef ESKER_WITH_NET
#include "esker/net.hpp"
#endif

namespace esker {
namespace {

#ifdef ESKER_WITH_NET
class WebSocketLine final : public ServerLine {
public:
    explicit WebSocketLine(Remote remote) : remote_(std::move(remote)) {}

    Client& client() override { return remote_.client(); }
    World world() const override { return remote_.world(); }
    std::vector<ClientEvent> update() override { return remote_.update(); }
    Status wait(const Progress& progress) override { return remote_.wait(progress); }
    bool connected() const override { return remote_.connected(); }

private:
    Remote remote_;
};
#endif

/// Normals, layer rules and navmeshes look a few samples past an area, and a preview's shadows up to a tenth
/// of its side.
Rect with_surroundings(const Rect& area, const WorldInfo& info) {
    constexpr double margin_samples = 256;
    const auto bounded = [](double metres) {
        return std::clamp(metres, Client::everywhere.x0, Client::everywhere.x1);
    };
    const Rect ordered{bounded(std::min(area.x0, area.x1)), bounded(std::min(area.z0, area.z1)),
                       bounded(std::max(area.x0, area.x1)), bounded(std::max(area.z0, area.z1))};
    const double margin = margin_samples * std::max(info.spacing, info.paint_spacing) +
                          std::max(ordered.x1 - ordered.x0, ordered.z1 - ordered.z0) / 8;
    return common_part(with_margin(ordered, margin), Client::everywhere);
}

}  // namespace

std::string token_from_environment() {
    const char* given = std::getenv("ESKER_TOKEN");
    std::string token = given != nullptr ? given : "";
    constexpr char blanks[] = " \t\r\n";
    token.erase(token.find_last_not_of(blanks) + 1);
    return token.erase(0, token.find_first_not_of(blanks));
}

Result<std::shared_ptr<ServerLine>> ServerLine::open([[maybe_unused]] const ServerAccess& server,
                                                     [[maybe_unused]] std::span<const Rect> areas,
                                                     [[maybe_unused]] const Progress& progress) {
#ifdef ESKER_WITH_NET
    const ConnectOptions options{.client = {.token = server.token, .host = server.host},
                                 .areas = {areas.begin(), areas.end()},
                                 .horizon = horizon};
    Result<Remote> remote = Remote::connect(server.address, options, progress);
    ESKER_TRY(remote);
    return std::shared_ptr<ServerLine>{std::make_shared<WebSocketLine>(*std::move(remote))};
#else
    return bad_input(
        "this esker was built without networking, so it cannot reach a server; install libboost1.81-dev and "
        "libssl-dev, and build it again");
#endif
}

Result<FetchedWorld> fetch_world(const ServerAccess& server, const std::optional<Rect>& area,
                                 const Progress& progress) {
    Result<std::shared_ptr<ServerLine>> opened = ServerLine::open(server, {}, progress);
    ESKER_TRY(opened);
    std::shared_ptr<ServerLine> line = *std::move(opened);
    const Rect followed = area ? with_surroundings(*area, line->world().info()) : Client::everywhere;
    // Any horizon brings the coarse pages over the area itself.
    line->client().follow({&followed, 1}, 1);
    ESKER_TRY(line->wait(progress));
    FetchedWorld fetched{line->world(), line->client().stats().revision};
    line.reset();
    fetched.world.state().journal->set_route(nullptr);
    return fetched;
}

}  // namespace esker
