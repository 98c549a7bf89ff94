#include <openssl/evp.h>
#include <openssl/hmac.h>

#include "net/served.hpp"

namespace esker::test {
namespace {

// Made by PyJWT 2.6 with `test_secret`. They expire in the year 2100.
const std::string pyjwt_admin =
    "eyJhbGciOiJIUzI1NiIsImtpZCI6IjEiLCJ0eXAiOiJKV1QifQ."
    "eyJzdWIiOiJab1x1MDBlYiIsInJvbGUiOiJhZG1pbiIsImV4cCI6NDEwMjQ0NDgwMCwid29ybGQiOiJpc2xlIiwiaWF0IjoxNzAwMDAw"
    "MDAwLCJhdWQiOiJnYW1lIn0.uq3_rmCQ_zpG14p6jmFzea7Gf40ulIk6FAxMl6T0Ow4";
const std::string pyjwt_claims = ".eyJleHAiOjQxMDI0NDQ4MDAsInJvbGUiOiJidWlsZGVyIiwic3ViIjoiYWRhIn0.";
const std::string pyjwt_builder =
    "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9" + pyjwt_claims + "E4kYItomlXaO3CDVCgtdvabjglV6knNu22hkw5sOq0o";
const std::string pyjwt_hs512 =
    "eyJhbGciOiJIUzUxMiIsInR5cCI6IkpXVCJ9" + pyjwt_claims +
    "wJ3DtRR_VHqElDoDvFwzBQCDc8gvP8rv-0_ULE7Y-HkpOgFqsNYBGa8qT9D6t7-PftYuLMQUqDEETml0xaWlNw";
const std::string pyjwt_none = "eyJhbGciOiJub25lIiwidHlwIjoiSldUIn0" + pyjwt_claims;

const unsigned char* bytes_of(const std::string& text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

std::string base64url(const std::string& bytes) {
    std::vector<unsigned char> digits(2 * bytes.size() + 4);
    std::string text{digits.begin(),
                     digits.begin() + EVP_EncodeBlock(digits.data(), bytes_of(bytes), bytes.size())};
    std::ranges::replace(text, '+', '-');
    std::ranges::replace(text, '/', '_');
    return text.substr(0, text.find('='));
}

std::string signed_token(const std::string& claims, const std::string& header = R"({"alg":"HS256"})") {
    const std::string text = base64url(header) + "." + base64url(claims);
    unsigned char digest[32];
    HMAC(EVP_sha256(), test_secret.data(), test_secret.size(), bytes_of(text), text.size(), digest, nullptr);
    return text + "." + base64url({digest, digest + 32});
}

TEST(Tokens, AreThoseOfAnotherImplementation) {
    EXPECT_EQ(must(make_token({"ada", Role::builder, 4102444800}, test_secret)), pyjwt_builder);
    const Player player = must(check_token(pyjwt_admin, test_secret, "isle"));
    EXPECT_EQ(player.name, "Zoë");
    EXPECT_EQ(player.role, Role::admin);
    EXPECT_EQ(player.expires, 4102444800);
}

TEST(Tokens, TheExampleOfRfc7515IsRightlySignedAndLongExpired) {
    const std::string token =
        "eyJ0eXAiOiJKV1QiLA0KICJhbGciOiJIUzI1NiJ9."
        "eyJpc3MiOiJqb2UiLA0KICJleHAiOjEzMDA4MTkzODAsDQogImh0dHA6Ly9leGFtcGxlLmNvbS9pc19yb290Ijp0cnVlfQ."
        "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
    const std::string digits =
        "AyM1SysPpbyDfgZld3umj1qzKObwVMkoqQ+EstJQLr/T+1qS0gZH75aKtMN3Yj0iPS4hcgUuTwjAzZr1Z9CAow==";
    unsigned char key[66];
    EVP_DecodeBlock(key, bytes_of(digits), digits.size());
    EXPECT_EQ(error_of(check_token(token, std::string{key, key + 64})), "the token has expired");
    EXPECT_THAT(error_of(check_token(token, std::string{key, key + 63})), HasSubstr("signature"));
}

TEST(Tokens, NoChangedLetterAndNoShorterOnePasses) {
    for (std::size_t i = 0; i < pyjwt_builder.size(); ++i) {
        std::string changed = pyjwt_builder;
        changed[i] ^= 1;
        EXPECT_FALSE(check_token(changed, test_secret)) << changed;
        EXPECT_FALSE(check_token(pyjwt_builder.substr(0, i), test_secret)) << i;
    }
}

TEST(Tokens, TakeANumberedUserAndAFractionOfASecond) {
    const std::string token =
        signed_token(R"({"sub":76561198000000001,"role":"viewer","exp":4102444800.5,"nbf":1,"world":null})");
    EXPECT_EQ(must(check_token(token, test_secret)).name, "76561198000000001");
}

TEST(Tokens, NeedASoundSecretAndName) {
    EXPECT_THAT(error_of(make_token({"ada"}, "short")), HasSubstr("at least 16"));
    EXPECT_THAT(error_of(check_token(pyjwt_builder, "")), HasSubstr("at least 16"));
    EXPECT_THAT(error_of(make_token({""}, test_secret)), HasSubstr("no user"));
    EXPECT_THAT(error_of(make_token({"\xff"}, test_secret)), HasSubstr("UTF-8"));
    const std::string name = R"(x","role":"admin)";
    const Player player = must(check_token(token_for(name, Role::viewer), test_secret));
    EXPECT_EQ(player.name, name);
    EXPECT_EQ(player.role, Role::viewer);
}

TEST_F(Served, RefusesEachBadTokenAndDisturbsNobody) {
    start();
    Remote bystander = join("bo");
    const std::uint64_t heard = bystander.client().stats().bytes_received;
    const std::string sound = R"({"sub":"ada","role":"builder","exp":4102444800)";
    const std::pair<std::string, const char*> cases[] = {
        {"", "needs a token"},
        {"ada", "not a JSON Web Token"},
        {token_for("ada", Role::builder, -1), "expired"},
        {must(make_token({"ada", Role::admin, 4102444800}, "another secret, as long")), "signature"},
        {pyjwt_none, "\"none\""},
        {pyjwt_hs512, "\"HS512\""},
        {signed_token(sound + "}", R"({"alg":"none"})"), "\"none\""},
        {signed_token(sound + "}", R"({"alg":"RS256"})"), "\"RS256\""},
        {signed_token(sound + "}", R"({"alg":"HS256","crit":["b64"]})"), "crit"},
        {signed_token(sound + "}", std::string(2500, '[') + std::string(2500, ']')), "not a JSON Web Token"},
        {signed_token(sound + R"(,"nbf":4102444000})"), "not valid yet"},
        {signed_token(sound + R"(,"world":"moor"})"), "another world"},
        {signed_token(sound + R"(,"world":["isle"]})"), "another world"},
        {signed_token(R"({"sub":"ada","role":"builder"})"), "\"exp\""},
        {signed_token(R"({"sub":"ada","role":"builder","exp":"4102444800"})"), "\"exp\""},
        {signed_token(R"({"sub":"ada","role":"builder","exp":1700000000000})"), "milliseconds"},
        {signed_token(R"({"sub":"ada","role":"root","exp":4102444800})"), "\"role\""},
        {signed_token(R"({"role":"admin","exp":4102444800})"), "\"sub\""},
        {signed_token("[]"), "not a JSON object"}};
    for (const auto& [token, words] : cases) {
        EXPECT_THAT(error_of(Remote::connect(address(), as(token))), HasSubstr(words)) << token;

        // One that does not wait for its welcome.
        const PlainSocket hasty{options.port};
        hasty.upgrade();
        hasty.say(sync::Hello{.token = token, .session = 1});
        hasty.say(sync::Ready{});
        hasty.say(sync::Request{.number = 1, .edits = {mound}});
        EXPECT_EQ(hasty.hear<sync::Goodbye>().refusal, Refusal::unauthorised);
    }
    EXPECT_EQ(world.revision(), 0u);
    // Nothing but the odd audit.
    EXPECT_LT(bystander.client().stats().bytes_received, heard + 100);
    must(bystander.world().apply(mound));
    must(bystander.wait());
    EXPECT_EQ(world.revision(), 1u);
}

}  // namespace
}  // namespace esker::test
