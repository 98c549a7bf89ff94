#include "sync/client/line.hpp"

#include <utility>

namespace esker::sync {

void ClientLine::connect(Link link) {
    const std::lock_guard sending{sending_};
    link_ = std::make_shared<const Link>(std::move(link));
    std::uint64_t connection = 0;
    {
        const std::lock_guard lock{mutex_};
        connection = open_ = ++connections_;
        overflowed_ = false;
        arrivals_.push_back({Arrival::Kind::opened, connection});
    }
    send(connection, encode(ClientMessage{hello_}));
}

void ClientLine::disconnect() {
    const std::lock_guard sending{sending_};
    link_.reset();
    const std::lock_guard lock{mutex_};
    open_ = 0;
}

void ClientLine::set_token(std::string token) {
    const std::lock_guard sending{sending_};
    hello_.token = std::move(token);
}

void ClientLine::receive(ByteView message) {
    const std::lock_guard lock{mutex_};
    if (open_ == 0 || overflowed_) return;
    bytes_received_ += message.size();
    const std::size_t bytes = message.size() + sizeof(Arrival);
    if (bytes > most_bytes_ - waiting_bytes_) {
        overflowed_ = true;
        arrivals_.push_back({Arrival::Kind::overflow, open_});
        return;
    }
    waiting_bytes_ += bytes;
    arrivals_.push_back({Arrival::Kind::message, open_, {message.begin(), message.end()}});
}

std::deque<ClientLine::Arrival> ClientLine::take() {
    const std::lock_guard lock{mutex_};
    waiting_bytes_ = 0;
    return std::exchange(arrivals_, {});
}

void ClientLine::send(std::uint64_t connection, ByteView message) {
    const std::lock_guard sending{sending_};
    if (!is_open(connection)) return;
    {
        const std::lock_guard lock{mutex_};
        bytes_sent_ += message.size();
    }
    const std::shared_ptr<const Link> link = link_;  // It has to outlive the call.
    if (link->send) link->send(message);
}

void ClientLine::close(std::uint64_t connection) {
    const std::lock_guard sending{sending_};
    if (!is_open(connection)) return;
    const std::shared_ptr<const Link> link = link_;
    disconnect();
    if (link->close) link->close();
}

bool ClientLine::is_open(std::uint64_t connection) const {
    const std::lock_guard lock{mutex_};
    return open_ != 0 && open_ == connection;
}

void ClientLine::count_bytes(ClientStats& stats) const {
    const std::lock_guard lock{mutex_};
    stats.bytes_received = bytes_received_;
    stats.bytes_sent = bytes_sent_;
}

}  // namespace esker::sync
