// The editor's place on a server.
#pragma once

#include "common/server_line.hpp"
#include "editor/document/task.hpp"

namespace esker::editor {

/// Follows the ground in use, and tells the host's log of refusals and of the line. It is for one thread.
class Guest {
public:
    static Result<std::unique_ptr<Guest>> join(const ServerAccess& server);
    Guest(ServerAccess server, std::shared_ptr<ServerLine> line);

    const ServerAccess& server() const { return server_; }
    /// Another after a migration.
    World world() const { return line_->world(); }
    Player player() const { return line_->client().player(); }
    bool connected() const { return line_->connected(); }
    std::size_t unanswered() const { return line_->client().unanswered(); }

    /// Edits come in full around the camera and the brush, and from farther off as summaries.
    void follow(const Point& eye, const std::optional<Point>& brush);
    /// Once a frame. Others' edits are replayed on another thread, as they may need ground generated.
    void update();
    /// Waits for the answers to all edits, unless the line is down.
    void finish();

private:
    void tell(const std::vector<ClientEvent>& events);
    void tell_of_line();

    ServerAccess server_;
    std::shared_ptr<ServerLine> line_;
    std::optional<Point> eye_;
    Point brush_;
    bool was_connected_ = true;
    bool sent_away_ = false;  ///< For good, so that there is no reconnection to wait for.
    Task<std::vector<ClientEvent>> receiving_;
};

}  // namespace esker::editor
