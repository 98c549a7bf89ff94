#include "net/address.hpp"

#include "base/text.hpp"
#include "harness.hpp"

namespace esker::fuzz {
namespace {

bool parse_server_address(std::string_view text) {
    accepted(net::parse_host_and_port(text, 0));
    const Result<net::Address> address = net::parse_address(text);
    if (!accepted(address)) return false;
    net::is_loopback(address->host);
    const Result<net::Address> again =
        net::parse_address(concat("ws://", address->host_and_port(), address->path));
    require(
        again && again->host == address->host && again->port == address->port && again->path == address->path,
        "an address does not come back");
    return true;
}

const Target address_target{"address", parse_server_address, [] {
                                return Seeds{"ws://127.0.0.1:7447", "WSS://[::1]/a?b#c"};
                            }};

}  // namespace
}  // namespace esker::fuzz
