#include "sync/authority/inbox.hpp"

#include "base/text.hpp"

namespace esker::sync::serving {
namespace {

/// A stranger gets no more room than a long token takes.
constexpr std::size_t most_hello_bytes = std::size_t{64} << 10;
/// Besides two of the largest messages: a minute's dabs at the default rate.
constexpr std::size_t spare_queue_bytes = std::size_t{4} << 20;

}  // namespace

void Waker::operator()() {
    unless_stopped([this] {
        if (wake_) wake_();
    });
}

void Waker::unless_stopped(const std::function<void()>& work) {
    std::unique_lock lock{mutex_};
    if (stopped_) return;
    ++calls_;
    lock.unlock();
    try {
        work();
    } catch (...) {  // The next update does without it.
    }
    lock.lock();
    if (--calls_ == 0) idle_.notify_all();
}

void Waker::stop() {
    std::unique_lock lock{mutex_};
    stopped_ = true;
    idle_.wait(lock, [this] { return calls_ == 0; });
    wake_ = nullptr;
}

template <class Use>
bool Channel::use(const Use& use_link) {
    Link ended;  // It is destroyed outside the lock.
    const std::lock_guard lock{mutex_};
    if (!open_) return false;
    bool worked = true;
    in_use_ = true;
    try {
        use_link();
    } catch (...) {
        worked = false;
    }
    in_use_ = false;
    if (!open_) std::swap(ended, link_);
    return worked;
}

bool Channel::send(ByteView message) {
    return use([&] { link_.send(message); });
}

std::size_t Channel::backlog() {
    std::size_t bytes = 0;
    use([&] { bytes = link_.backlog ? link_.backlog() : 0; });
    return bytes;
}

void Channel::close() {
    use([this] {
        open_ = false;
        if (link_.close) link_.close();
    });
}

void Channel::cut() {
    Link ended;
    const std::lock_guard lock{mutex_};
    open_ = false;
    if (!in_use_) std::swap(ended, link_);
}

Connection Inbox::connect(Link link) {
    const auto channel = std::make_shared<Channel>(std::move(link));
    const std::lock_guard lock{mutex_};
    known_[++newest_] = {channel};
    arrivals_.push_back({Arrival::Kind::connected, newest_, channel});
    return newest_;
}

bool Inbox::receive(Connection connection, ByteView message) {
    const std::lock_guard lock{mutex_};
    const auto found = known_.find(connection);
    if (found == known_.end() || found->second.refused) return false;
    Known& known = found->second;
    const std::size_t most =
        std::exchange(known.greeted, true) ? message_bytes_ : std::min(message_bytes_, most_hello_bytes);
    const std::size_t queued = known.channel->queued;
    Arrival arrival{Arrival::Kind::message, connection};
    if (message.size() > most) {
        arrival.refusal = {Refusal::too_large,
                           concat("the message has ", message.size(), " bytes, but may have at most ", most)};
    } else if (queued > spare_queue_bytes && (queued - spare_queue_bytes) / 2 > message_bytes_) {
        arrival.refusal = {Refusal::too_fast,
                           "too many messages are waiting; wait for answers before sending more"};
    } else {
        arrival.message.assign(message.begin(), message.end());
        known.channel->queued += arrival.cost();
    }
    known.refused = arrival.refusal.refusal != Refusal::none;
    if (known.refused) arrival.kind = Arrival::Kind::refused;
    arrivals_.push_back(std::move(arrival));
    return true;
}

void Inbox::disconnect(Connection connection) {
    std::unique_lock lock{mutex_};
    const auto found = known_.find(connection);
    if (found == known_.end()) return;
    const std::shared_ptr<Channel> channel = found->second.channel;
    // It stays known until `forget`, so that a second caller waits for the link too.
    found->second.refused = true;
    lock.unlock();
    channel->cut();
    lock.lock();
    arrivals_.push_back({Arrival::Kind::disconnected, connection});
}

void Inbox::issue(Issued issued) {
    const std::lock_guard lock{mutex_};
    issued_.push_back(std::move(issued));
}

std::vector<Arrival> Inbox::take() {
    const std::lock_guard lock{mutex_};
    return std::exchange(arrivals_, {});
}

std::vector<Issued> Inbox::take_issued() {
    const std::lock_guard lock{mutex_};
    return std::exchange(issued_, {});
}

void Inbox::forget(Connection connection) {
    const std::lock_guard lock{mutex_};
    known_.erase(connection);
}

}  // namespace esker::sync::serving
