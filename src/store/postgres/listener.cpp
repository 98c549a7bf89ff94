#include "store/postgres/listener.hpp"

#include <sstream>

#include "base/errors.hpp"

namespace esker::postgres {
namespace {

constexpr Milliseconds longest_nap{50};  // So long its end may take.

}  // namespace

CommitListener::~CommitListener() {
    ending_ = true;
    thread_.join();
}

void CommitListener::listen() {
    for (bool first = true; !ending_; first = false) {
        if (connection_.start({{"LISTEN esker"}})) {
            if (!first) hint_(std::nullopt);  // The database may have come back from a backup.
            if (follow()) return;
        }
        for (int naps = 0; naps < 4 && !ending_; ++naps) std::this_thread::sleep_for(longest_nap);
    }
}

Status CommitListener::follow() {
    using Clock = std::chrono::steady_clock;
    for (Clock::time_point next_look; !ending_;) {
        if (Clock::now() >= next_look) {
            std::optional<StateRow> state;
            ESKER_TRY(connection_.run({state_query(world_, state)}));
            hint_(state ? std::optional{state->revision} : std::nullopt);
            next_look = Clock::now() + std::chrono::seconds{1};
        }
        ESKER_TRY(connection_.take_notices(longest_nap, [this](const char* payload) { hear(payload); }));
    }
    return {};
}

void CommitListener::hear(const char* payload) const {
    std::istringstream words{payload};
    WorldId world;
    std::uint64_t revision = 0;
    if (!(words >> world.id >> world.generation >> revision) || world.id != world_.id) return;
    hint_(world.generation == world_.generation ? std::optional{revision} : std::nullopt);
}

}  // namespace esker::postgres
