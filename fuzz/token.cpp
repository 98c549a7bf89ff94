#include <openssl/evp.h>
#include <openssl/hmac.h>

#include "esker/net.hpp"
#include "harness.hpp"

namespace esker::fuzz {
namespace {

constexpr std::string_view token_secret = "0123456789abcdef";

std::string base64url_of(std::span<const std::uint8_t> bytes) {
    std::vector<std::uint8_t> digits(bytes.size() / 3 * 4 + 5);
    digits.resize(EVP_EncodeBlock(digits.data(), bytes.data(), static_cast<int>(bytes.size())));
    std::erase(digits, '=');
    for (std::uint8_t& digit : digits) digit = digit == '+' ? '-' : digit == '/' ? '_' : digit;
    return text_of(digits);
}

/// Signs the first line as the header and the rest as the claims, or no change would get past the signature.
bool parse_token(std::string_view text) {
    require(!accepted(check_token(text, token_secret, "w")), "a token passes without being signed");
    const std::string_view header = text.substr(0, text.find('\n'));
    const std::string body =
        base64url_of(bytes_of(header)) + '.' + base64url_of(bytes_of(text.substr(header.size())));
    std::uint8_t signature[32];
    HMAC(EVP_sha256(), token_secret.data(), token_secret.size(), bytes_of(body).data(), body.size(),
         signature, nullptr);
    return accepted(check_token(body + '.' + base64url_of(signature), token_secret, "w"));
}

Seeds token_seeds() {
    const std::string header = "{\"alg\":\"HS256\",\"typ\":\"JWT\"}\n";
    return {header + R"({"sub":"ada","role":"admin","exp":99000000000,"nbf":1.5,"world":"w"})",
            header + R"({"sub":17,"role":"viewer","exp":9e10,"world":null})"};
}

const Target token_target{"token", parse_token, token_seeds};

}  // namespace
}  // namespace esker::fuzz
