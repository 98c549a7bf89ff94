// A stay on a server. The script carries the messages.
#pragma once

#include "esker/sync.hpp"
#include "web/engine/land.hpp"

namespace esker::web {

class Visit {
public:
    Visit() : client_({.host = page_host(), .most_bytes = std::size_t{512} << 20}) {}

    /// `send` is given a view of the module's memory, which lasts for the call.
    void connect(const std::string& token, const val& send, const val& close);
    void receive(const std::string& bytes);
    void disconnect() { client_.disconnect(); }

    /// A list of `{kind, reason, again}`; `again` says whether to connect again.
    val update();
    /// Null before it has joined.
    val land() const;
    /// `{name, role, synced, unanswered}`.
    val standing() const;
    /// Takes in the edits around the eye and the brush, and coarsely those out to the horizon.
    void follow(double eye_x, double eye_z, double brush_x, double brush_z);

private:
    Client client_;
};

}  // namespace esker::web
