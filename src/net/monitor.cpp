#include "net/monitor.hpp"

#include "base/text.hpp"

namespace esker::net {

Result<std::unique_ptr<Round>> WatchedKeeper::begin(bool write) {
    Result<std::unique_ptr<Round>> round = keeper_->begin(write);
    reachable_ = round.ok();
    next_probe_ = std::chrono::steady_clock::now() + std::chrono::seconds{1};
    return round;
}

bool WatchedKeeper::has_news() {
    const bool probes = shared() || !reachable_;
    return keeper_->has_news() || (probes && std::chrono::steady_clock::now() >= next_probe_.load());
}

std::string metrics_text(const AuthorityStats& stats, const World& world, bool healthy) {
    std::string text;
    const auto add = [&text](std::string_view name, const std::string& value, std::string_view help) {
        text += concat("# HELP esker_", name, " ", help, "\n# TYPE esker_", name,
                       name.ends_with("_total") ? " counter" : " gauge", "\nesker_", name, " ", value, "\n");
    };
    add("healthy", healthy ? "1" : "0", "Whether /healthz answers 200.");
    add("connections", concat(stats.connections), "Open connections.");
    add("requests_waiting", concat(stats.waiting), "Requests without an answer yet.");
    add("revision", concat(world.revision()), "The world's revision.");
    add("world_memory_bytes", concat(world.memory_in_use()), "What the world takes from its memory budget.");
    add("requests_applied_total", concat(stats.applied), "Requests that were carried out.");
    add("requests_refused_total", concat(stats.refused), "Requests that were refused.");
    add("connections_dropped_total", concat(stats.dropped), "Connections that the server ended.");
    add("commits_total", concat(stats.commits), "Durable commits.");
    add("commit_seconds_total", concat(stats.commit_seconds), "Time spent in commits.");
    add("pages_sent_total", concat(stats.pages_sent), "Pages sent to clients.");
    add("sent_bytes_total", concat(stats.bytes_sent), "Bytes of messages sent.");
    add("received_bytes_total", concat(stats.bytes_received), "Bytes of messages received.");
    return text;
}

}  // namespace esker::net
