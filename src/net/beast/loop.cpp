#ifndef _WIN32
#include <sys/resource.h>
#endif

#include <boost/asio/executor_work_guard.hpp>
#include <future>
#include <thread>

#include "base/errors.hpp"
#include "net/beast/web_socket.hpp"

namespace esker::net {
namespace {

/// Descriptors are handed out lowest first. The highest are kept from sockets, since a commit has files to
/// open.
bool is_reserved([[maybe_unused]] TcpSocket::native_handle_type descriptor) {
#ifndef _WIN32
    if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0)
        return static_cast<rlim_t>(descriptor) >= files.rlim_cur - std::min<rlim_t>(64, files.rlim_cur / 4);
#endif
    return false;
}

class AsioLoop : public Loop {
public:
    ~AsioLoop() override {
        context_.stop();
        thread_.join();
    }

    void post(std::function<void()> job) override { asio::post(context_.get_executor(), std::move(job)); }

    void post_after(double seconds, std::function<void()> job) override {
        const auto timer = std::make_shared<Timer>(context_.get_executor(), duration_of(seconds));
        timer->async_wait(Outcome{[timer, job = std::move(job)](ErrorCode) { job(); }});
    }

    Result<std::shared_ptr<Socket>> dial(const DialOptions& options, SocketEvents events) override {
        try {
            return dial_socket(context_.get_executor(), options, std::move(events));
        } catch (const boost::system::system_error& error) {
            return io_error("cannot connect: ", error.code().message());
        }
    }

    Result<int> listen(ListenOptions options) override {
        try {
            const Tcp::endpoint endpoint = endpoint_of(options.address);
            acceptor_.open(endpoint.protocol());
            keep_from_children(acceptor_.native_handle());
            acceptor_.set_option(asio::socket_base::reuse_address{true});
            acceptor_.bind(endpoint);
            acceptor_.listen();
            listening_ = std::make_shared<ListenOptions>(std::move(options));
            accept();
            return int{acceptor_.local_endpoint().port()};
        } catch (const boost::system::system_error& error) {
            return io_error("cannot listen on ", options.address.host_and_port(), ": ",
                            error.code().message());
        }
    }

    void stop_listening() override {
        ErrorCode ignored;
        acceptor_.close(ignored);
    }

private:
    /// Of a name's addresses, one of IPv4 if there is one, since more clients can reach that.
    Tcp::endpoint endpoint_of(const Address& address) {
        asio::ip::basic_resolver<Tcp, Executor> resolver{context_.get_executor()};
        const auto results =
            resolver.resolve(address.host, concat(address.port), Tcp::resolver::numeric_service);
        for (const auto& result : results) {
            if (result.endpoint().address().is_v4()) return result.endpoint();
        }
        return results.begin()->endpoint();
    }

    void accept() {
        if (!acceptor_.is_open()) return;
        acceptor_.async_accept([this](ErrorCode error, TcpSocket socket) {
            if (!acceptor_.is_open()) return;
            if (error) {
                // Mostly for want of descriptors. The client waits in the system's queue meanwhile.
                stall(error.message());
                return post_after(0.1, [this] { accept(); });
            }
            // Each socket holds the options, and so does the loop.
            if (static_cast<std::size_t>(listening_.use_count()) > listening_->sockets) {
                stall(concat(listening_->sockets, " sockets are open"));
            } else if (is_reserved(socket.native_handle())) {
                stall("the limit on open files is nearly reached");
            } else {
                serve_socket(std::move(socket), listening_);
            }
            accept();
        });
    }

    void stall(const std::string& reason) {
        const auto now = SteadyClock::now();
        if (now >= std::exchange(stalled_until_, now + std::chrono::seconds{10})) listening_->stalled(reason);
    }

    asio::io_context context_{1};
    asio::executor_work_guard<Executor> work_{context_.get_executor()};
    asio::basic_socket_acceptor<Tcp, Executor> acceptor_{context_.get_executor()};
    std::shared_ptr<const ListenOptions> listening_;
    SteadyClock::time_point stalled_until_;
    std::thread thread_{[this] { context_.run(); }};
};

}  // namespace

Result<std::shared_ptr<Loop>> Loop::start() {
    try {
        return std::shared_ptr<Loop>{std::make_shared<AsioLoop>()};
    } catch (const std::runtime_error& error) {
        return io_error("cannot start the network's thread: ", error.what());
    }
}

void Loop::run(const std::function<void()>& job) {
    const auto done = std::make_shared<std::promise<void>>();
    const std::future<void> ran = done->get_future();
    post([&job, done] {
        job();
        done->set_value();
    });
    ran.wait();
}

}  // namespace esker::net
