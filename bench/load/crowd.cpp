#include "crowd.hpp"

#include <sys/epoll.h>
#include <unistd.h>

#include <protozero/pbf_reader.hpp>
#include <stdexcept>

#include "sync/messages.hpp"

namespace esker::load {

Crowd::Crowd(int port, int players, int together, double radius)
    : radius_(radius), poller_(epoll_create1(EPOLL_CLOEXEC)), players_(static_cast<std::size_t>(players)) {
    const std::uint64_t session = random_() + std::uint64_t{1};
    int number = 0;
    for (Dabber& player : players_) {
        // 200 m apart, so that they fall anywhere on their pages.
        const auto [row, column] = std::div(number / together, 32);
        player.home = {200.0 * column - 3100, 200.0 * row - 3100};
        const auto [x, z] = player.home;
        player.socket = std::make_unique<Socket>(port);
        player.socket->send(
            sync::encode(sync::Hello{.token = "player " + std::to_string(++number), .session = session}));
        player.socket->send(sync::encode(sync::Ready{}));
        player.socket->send(sync::encode(sync::Subscribe{1, {{x - 48, z - 48, x + 48, z + 48}}}));
        epoll_event event{.events = EPOLLIN, .data = {.ptr = &player}};
        epoll_ctl(poller_, EPOLL_CTL_ADD, player.socket->descriptor(), &event);
    }
    Tally warming;
    flat_out(0, warming);
}

Crowd::~Crowd() {
    close(poller_);
}

void Crowd::dab(Dabber& player, double due) {
    const auto between = [&](double low, double high) {
        return std::uniform_real_distribution{low, high}(random_);
    };
    const Point at{player.home.x + between(-16, 16), player.home.z + between(-16, 16)};
    const Raise raise{at, radius_, between(0.05, 0.2)};
    player.socket->send(sync::encode(sync::Request{++player.requests, {raise}}));
    player.due.push_back(due);
    if (unanswered_++ == 0) last_answer_ = now();
}

// It skips over others' edits: decoding them for every player would take more time than the server does.
void Crowd::hear(Dabber& player, ByteView message, std::size_t framed, Tally& tally) {
    protozero::pbf_reader whole{reinterpret_cast<const char*>(message.data()), message.size()};
    if (!whole.next()) return;
    if (whole.tag() == 4) {
        const auto goodbye = std::get<sync::Goodbye>(sync::decode_server_message(message)->value());
        throw std::runtime_error{"a player is sent away: " + goodbye.reason};
    }
    if (whole.tag() != 3) return;
    int applied = 0, pages = 0, answers = 0;
    for (protozero::pbf_reader update = whole.get_message(); update.next();) {
        applied += update.tag() == 2 ? 1 : 0;
        pages += update.tag() == 3 ? 1 : 0;
        if (update.tag() != 4) {
            update.skip();
            continue;
        }
        protozero::pbf_reader answer = update.get_message();
        if (answer.next(3)) throw std::runtime_error{"a dab is refused: " + answer.get_string()};
        last_answer_ = now();
        tally.delays.push_back(last_answer_ - player.due.at(0));
        player.due.pop_front();
        --unanswered_;
        ++answers;
    }
    if (applied == 1 && answers == 1 && pages == 0) tally.dab_bytes.push_back(static_cast<double>(framed));
}

void Crowd::listen(Tally& tally, double dab_until) {
    std::array<epoll_event, 256> events;
    const int count = epoll_wait(poller_, events.data(), static_cast<int>(events.size()), 1);
    for (const epoll_event& event : std::span{events}.first(static_cast<std::size_t>(std::max(count, 0)))) {
        Dabber& player = *static_cast<Dabber*>(event.data.ptr);
        player.socket->receive(
            [&](ByteView message, std::size_t framed) { hear(player, message, framed, tally); });
        if (player.due.empty() && now() < dab_until) dab(player, now());
    }
    if (unanswered_ > 0 && now() > last_answer_ + 60) throw std::runtime_error{"the server does not answer"};
}

void Crowd::flat_out(double seconds, Tally& tally) {
    const double start = now();
    for (Dabber& player : players_) dab(player, now());
    while (unanswered_ > 0) listen(tally, start + seconds);
    tally.seconds += now() - start;
}

void Crowd::paced(double seconds, Tally& tally) {
    const double start = now();
    const double gap = 1 / static_cast<double>(players_.size());
    for (std::size_t next = 0; static_cast<double>(next) * gap < seconds; ++next) {
        const double due = start + static_cast<double>(next) * gap;
        while (now() < due) listen(tally);
        dab(players_[next % players_.size()], due);
    }
    while (unanswered_ > 0) listen(tally);
    tally.seconds += now() - start;
}

}  // namespace esker::load
