// A folder of web pages, held in memory. No request reaches the disk, so none can leave the folder.
#pragma once

#include <map>

#include "net/sockets.hpp"

namespace esker::net {

class Site {
public:
    /// Reads all but links and names that start with a dot, and adds /server.json.
    static Result<Site> read(const std::filesystem::path& folder, std::string_view world, bool open);

    /// For a path as it stands in a URL.
    HttpReply answer(std::string_view path) const;

private:
    std::map<std::string, std::string> files_;  ///< By their paths, such as "/index.html".
};

}  // namespace esker::net
