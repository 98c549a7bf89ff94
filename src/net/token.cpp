// JSON Web Tokens (RFC 7519), signed with HMAC SHA-256 and nothing else.
#include <openssl/crypto.h>
#include <openssl/hmac.h>

#include <chrono>
#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "esker/net.hpp"

namespace esker {
namespace {

using Json = nlohmann::json;

constexpr std::size_t shortest_secret = 16;
constexpr std::size_t longest_token = 8192;
constexpr std::size_t longest_user = 128;
/// Seconds by which the issuer's clock may be ahead.
constexpr double clock_leeway = 30;
/// The year 5138 in seconds, and 1973 in milliseconds.
constexpr double latest_expiry = 1e11;
constexpr std::string_view role_words[] = {"viewer", "builder", "admin"};
constexpr std::string_view base64url_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

std::string to_base64url(std::string_view bytes) {
    std::string text;
    std::uint32_t held = 0;
    int bits = 0;
    for (const unsigned char byte : bytes) {
        held = held << 8 | byte;
        for (bits += 8; bits >= 6; bits -= 6) text += base64url_digits[held >> (bits - 6) & 63];
    }
    if (bits > 0) text += base64url_digits[held << (6 - bits) & 63];
    return text;
}

/// Anything but an object if the part holds none.
Json json_in(std::string_view part) {
    std::string bytes;
    std::uint32_t held = 0;
    int bits = 0;
    for (const char letter : part) {
        const std::size_t digit = base64url_digits.find(letter);
        if (digit == std::string_view::npos) return {};
        held = held << 6 | static_cast<std::uint32_t>(digit);
        for (bits += 6; bits >= 8; bits -= 8) bytes += static_cast<char>(held >> (bits - 8) & 255);
    }
    return Json::parse(bytes, nullptr, false);
}

Result<std::string> signature_of(std::string_view text, std::string_view secret) {
    unsigned char digest[EVP_MAX_MD_SIZE];
    unsigned size = 0;
    if (HMAC(EVP_sha256(), secret.data(), static_cast<int>(secret.size()),
             reinterpret_cast<const unsigned char*>(text.data()), text.size(), digest, &size) == nullptr)
        return io_error("OpenSSL offers no HMAC with SHA-256");
    return to_base64url({reinterpret_cast<const char*>(digest), size});
}

/// Empty if there is no such text.
std::string text_at(const Json& object, const char* key) {
    const auto found = object.find(key);
    return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

Status check_user(std::string_view user) {
    if (user.empty()) return bad_input("the token names no user (\"sub\")");
    if (user.size() > longest_user) return bad_input("the user's name is over ", longest_user, " bytes long");
    for (const unsigned char letter : user) {
        if (letter < ' ') return bad_input("the user's name holds a control character");
    }
    return {};
}

/// What the token says, if the secret signed it.
Result<Json> verified_claims(std::string_view token, std::string_view secret) {
    if (token.empty()) return bad_input("this server needs a token (the esker program reads ESKER_TOKEN)");
    if (token.size() > longest_token) return bad_input("the token is over ", longest_token, " bytes long");
    const std::size_t first = token.find('.');
    const std::size_t last = token.rfind('.');
    const Json header = first != last ? json_in(token.substr(0, first)) : Json{};
    if (!header.is_object()) return bad_input("the token is not a JSON Web Token");
    if (const std::string algorithm = text_at(header, "alg"); algorithm != "HS256")
        return bad_input("the token's algorithm is ", in_quotes(algorithm), ", and has to be HS256");
    if (header.contains("crit"))
        return bad_input("the token needs an extension (\"crit\"), and none is known");

    const Result<std::string> right = signature_of(token.substr(0, last), secret);
    ESKER_TRY(right);
    const std::string_view given = token.substr(last + 1);
    if (given.size() != right->size() || CRYPTO_memcmp(given.data(), right->data(), given.size()) != 0)
        return bad_input("the token's signature is not this server's");
    Json claims = json_in(token.substr(first + 1, last - first - 1));
    if (!claims.is_object()) return bad_input("the token's claims are not a JSON object");
    return claims;
}

/// Gives the time at which the token expires.
Result<std::int64_t> check_times(const Json& claims) {
    const double now =
        std::chrono::duration<double>{std::chrono::system_clock::now().time_since_epoch()}.count();
    const auto end = claims.find("exp");
    if (end == claims.end() || !end->is_number())
        return bad_input("the token has no time of expiry (\"exp\")");
    if (end->get<double>() <= now) return bad_input("the token has expired");
    if (end->get<double>() > latest_expiry)
        return bad_input("the token would never expire: \"exp\" has to be in seconds, not milliseconds");
    if (const auto start = claims.find("nbf"); start != claims.end()) {
        if (!start->is_number() || start->get<double>() > now + clock_leeway)
            return bad_input("the token is not valid yet");
    }
    return static_cast<std::int64_t>(end->get<double>());
}

}  // namespace

Status check_secret(std::string_view secret) {
    if (secret.size() >= shortest_secret) return {};
    return bad_input("the secret has ", secret.size(), " bytes, and needs at least ", shortest_secret);
}

Result<std::string> make_token(const Claims& claims, std::string_view secret) {
    ESKER_TRY(check_secret(secret));
    ESKER_TRY(check_user(claims.user));
    Json body = Json::object();
    body["sub"] = claims.user;
    body["role"] = role_words[static_cast<int>(claims.role)];
    body["exp"] = claims.expires;
    if (!claims.world.empty()) body["world"] = claims.world;
    std::string text;
    try {
        text = concat(to_base64url(R"({"alg":"HS256","typ":"JWT"})"), ".", to_base64url(body.dump()));
    } catch (const Json::type_error&) {
        return bad_input("the names of the user and the world have to be UTF-8");
    }
    const Result<std::string> signature = signature_of(text, secret);
    ESKER_TRY(signature);
    return concat(text, ".", *signature);
}

Result<Player> check_token(std::string_view token, std::string_view secret, std::string_view world) {
    ESKER_TRY(check_secret(secret));
    const Result<Json> claims = verified_claims(token, secret);
    ESKER_TRY(claims);
    const Result<std::int64_t> expires = check_times(*claims);
    ESKER_TRY(expires);

    // Login services often give a user's number.
    const auto subject = claims->find("sub");
    const bool numbered = subject != claims->end() && subject->is_number_integer();
    const std::string user = numbered ? subject->dump() : text_at(*claims, "sub");
    ESKER_TRY(check_user(user));
    const auto role = std::find(std::begin(role_words), std::end(role_words), text_at(*claims, "role"));
    if (role == std::end(role_words))
        return bad_input("the token's \"role\" is not ", alternatives(role_words));
    if (const auto only = claims->find("world"); only != claims->end() && !only->is_null()) {
        if (world.empty() || text_at(*claims, "world") != world)
            return bad_input("the token is for another world");
    }
    return Player{user, static_cast<Role>(role - std::begin(role_words)), *expires};
}

}  // namespace esker
