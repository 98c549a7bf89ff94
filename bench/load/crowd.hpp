// Many players on one thread. They send dabs and read the answers, but keep no world.
#pragma once

#include <chrono>
#include <deque>
#include <memory>
#include <random>

#include "esker/geometry.hpp"
#include "socket.hpp"

namespace esker::load {

inline double now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

struct Tally {
    double seconds = 0;
    std::vector<double> delays;  ///< Seconds from when each dab was due until its answer.
    /// Of the messages that held nothing but the answer to a dab and that dab, with their frames.
    std::vector<double> dab_bytes;
};

class Crowd {
public:
    /// Each player follows a square of 96 m, and dabs in its middle third. `together` of them share a square.
    /// Returns once each has made a dab.
    Crowd(int port, int players, int together, double radius);
    Crowd(const Crowd&) = delete;
    Crowd& operator=(const Crowd&) = delete;
    ~Crowd();

    /// Each player dabs again as soon as it has its answer. The last answers count, and so does their time.
    void flat_out(double seconds, Tally& tally);
    /// Each player dabs once a second, whether or not it has its answer.
    void paced(double seconds, Tally& tally);

private:
    struct Dabber {
        std::unique_ptr<Socket> socket;
        Point home;
        std::uint64_t requests = 0;
        std::deque<double> due;  ///< Of those without an answer.
    };

    void dab(Dabber& player, double due);
    void hear(Dabber& player, ByteView message, std::size_t framed, Tally& tally);
    /// A player that has its answer before `dab_until` dabs again.
    void listen(Tally& tally, double dab_until = 0);

    double radius_;
    int poller_;
    std::vector<Dabber> players_;
    std::size_t unanswered_ = 0;
    double last_answer_ = now();
    std::mt19937 random_{std::random_device{}()};
};

}  // namespace esker::load
