#include "net/address.hpp"

#include <algorithm>
#include <charconv>

#include "base/errors.hpp"
#include "base/server_name.hpp"

namespace esker::net {

std::string Address::host_and_port() const {
    return host.find(':') == std::string::npos ? concat(host, ":", port) : concat("[", host, "]:", port);
}

Result<Address> parse_host_and_port(std::string_view text, int default_port) {
    const bool bracketed = text.starts_with('[');
    const std::size_t end = text.find(bracketed ? ']' : ':');
    if (bracketed && end == text.npos) return bad_input(in_quotes(text), " lacks its closing bracket");
    if (!bracketed && end != text.rfind(':'))
        return bad_input(in_quotes(text), " is not HOST:PORT; an IPv6 address stands in brackets");

    Address address{.port = default_port};
    address.host = bracketed ? text.substr(1, end - 1) : text.substr(0, end);
    if (address.host.find_first_of("[]") != text.npos)
        return bad_input(in_quotes(text), " has a bracket within its host");
    if (end == text.npos || (bracketed && end + 1 == text.size())) return address;
    const std::string_view rest = text.substr(bracketed ? end + 1 : end);
    const auto [stop, code] = std::from_chars(rest.data() + 1, rest.data() + rest.size(), address.port);
    if (rest[0] != ':' || code != std::errc{} || stop != rest.data() + rest.size() || address.port < 0 ||
        address.port > 65535)
        return bad_input("the port in ", in_quotes(text), " is not a number up to 65535");
    return address;
}

Result<Address> parse_address(std::string_view text) {
    if (!names_a_server(text)) return bad_input(in_quotes(text), " does not start with ws:// or wss://");
    const bool secure = text[2] != ':';
    std::string_view rest = text.substr(0, text.find('#')).substr(secure ? 6 : 5);
    const std::string_view server = rest.substr(0, rest.find_first_of("/?"));
    rest.remove_prefix(server.size());
    if (server.find('@') != server.npos)
        return bad_input("a server's address takes no user or password; a token says who connects");
    if (std::ranges::any_of(text, [](unsigned char letter) { return letter <= ' ' || letter > '~'; }))
        return bad_input(in_quotes(text), " has a blank or a letter beyond ASCII, which a URL has to escape");

    Result<Address> address = parse_host_and_port(server, secure ? 443 : 80);
    ESKER_TRY(address);
    if (address->host.empty()) return bad_input(in_quotes(text), " names no host");
    address->secure = secure;
    address->path = concat(rest.starts_with('/') ? "" : "/", rest);
    return address;
}

bool is_loopback(std::string_view host) {
    const bool numeric = host.find_first_not_of("0123456789.") == host.npos;
    return lower_case(host) == "localhost" || host == "::1" || (numeric && host.starts_with("127."));
}

}  // namespace esker::net
