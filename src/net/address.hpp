// The addresses that clients dial and that servers listen on.
#pragma once

#include <string_view>

#include "esker/result.hpp"

namespace esker::net {

struct Address {
    bool secure = false;
    std::string host;  ///< One of IPv6 has no brackets.
    int port = 0;
    std::string path = "/";  ///< With its query.

    /// HOST:PORT, as it stands in a URL.
    std::string host_and_port() const;
};

/// HOST[:PORT]. The host may be empty, and the port 0.
Result<Address> parse_host_and_port(std::string_view text, int default_port);
/// ws://HOST[:PORT][/PATH], or the same with wss://.
Result<Address> parse_address(std::string_view text);
/// Whether a host's name or number stands for this machine, whatever a name server says.
bool is_loopback(std::string_view host);

}  // namespace esker::net
