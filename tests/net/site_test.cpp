#include "net/served.hpp"
#include "support/files.hpp"

namespace esker::test {
namespace {

using testing::EndsWith;

class ServedPages : public Served {
protected:
    ServedPages() {
        for (const char* name : {"site/lib", "site/.git"}) std::filesystem::create_directories(folder / name);
        folder.write("site/index.html", "<p>home");
        options.web = {folder / "site/", "a \"b\""};
    }

    std::string get(const std::string& path) const { return http(options.port, "GET " + path); }

    bool admits(const std::string& origin, const std::string& host) const {
        return PlainSocket{options.port}
            .upgrade("Origin: " + origin + "\r\n", host)
            .starts_with("HTTP/1.1 101");
    }

    TempFolder folder;
};

TEST_F(ServedPages, HaveTheirMediaTypesAndStayAsTheyWere) {
    const std::pair<std::string, std::string> files[] = {{"lib/a.wasm", "application/wasm"},
                                                         {"a.mjs", "text/javascript"},
                                                         {"a.JS", "text/javascript"},
                                                         {"a.css", "text/css"},
                                                         {"a.bin", "application/octet-stream"}};
    for (const auto& [name, type] : files) folder.write("site/" + name, name);
    folder.write("site/lib/index.html", "inner");
    folder.write("site/a b.txt", "");
    start();
    std::filesystem::remove_all(folder / "site");

    for (const auto& [name, type] : files)
        EXPECT_THAT(get("/" + name),
                    testing::AllOf(HasSubstr("Content-Type: " + type), HasSubstr("nosniff"), EndsWith(name)));
    EXPECT_THAT(get("/?seed=1"), testing::AllOf(HasSubstr("text/html"), EndsWith("\r\n\r\n<p>home")));
    EXPECT_THAT(get("/lib/"), EndsWith("inner"));
    EXPECT_THAT(get("/a%20b.txt"), StartsWith("HTTP/1.1 200"));
    EXPECT_THAT(http(options.port, "HEAD /"),
                testing::AllOf(HasSubstr("Length: 7\r\n"), EndsWith("\r\n\r\n")));
    EXPECT_THAT(get("/server.json"), EndsWith(R"({"world":"a \"b\"","open":false})"));
    EXPECT_THAT(get("/healthz"), EndsWith("ok\n"));
    EXPECT_EQ(join("ada").client().player().name, "ada");
}

TEST_F(ServedPages, ALargeFileArrivesWhole) {
    std::string large;
    for (int i = 0; large.size() < 6'000'000; ++i) large += std::to_string(i) + '\0';
    folder.write("site/large.wasm", large);
    start();
    const PlainSocket socket{options.port};
    socket.write("GET /large.wasm HTTP/1.1\r\n\r\n");
    EXPECT_TRUE(socket.read(2 * large.size()).ends_with("\r\n\r\n" + large));
}

TEST_F(ServedPages, GiveNothingHiddenOrOutside) {
    for (const char* name : {"secret", "site/.env", "site/.git/config"}) folder.write(name, "private");
    std::filesystem::create_symlink(folder / "secret", folder / "site/link");
    std::filesystem::create_directory_symlink(folder.path(), folder / "site/up");
    start();
    for (const char* path : {"/../secret", "/%2e%2e/secret", "/lib/../../secret", "/.env", "/%2eenv",
                             "/.git/config", "/link", "/up/secret", "/lib/", "/index.html%00"})
        EXPECT_THAT(get(path), StartsWith("HTTP/1.1 404")) << path;
    for (const char* path : {"/%", "/%2", "/%2x", "/%-1"})
        EXPECT_THAT(get(path), StartsWith("HTTP/1.1 400")) << path;
}

TEST_F(ServedPages, NeedAFolderWithAnIndexThatFitsInMemory) {
    std::filesystem::resize_file(folder.write("site/film", ""), 300 << 20);
    EXPECT_THAT(error_of(Server::start(world, options)), HasSubstr("over 256 MB"));
    options.web.folder = folder / "site/lib";
    EXPECT_THAT(error_of(Server::start(world, options)), HasSubstr("no file index.html"));
    options.web.folder = folder / "missing";
    EXPECT_THAT(error_of(Server::start(world, options)), HasSubstr("no folder"));
}

TEST_F(ServedPages, MayJoinAnOpenWorldWhereOtherSitesMayNot) {
    options.authority.admit = {};
    start();
    EXPECT_THAT(get("/server.json"), EndsWith(R"("open":true})"));
    // These addresses stand only in the headers.
    EXPECT_TRUE(admits("http://192.0.2.7:7447", "192.0.2.7:7447"));
    EXPECT_TRUE(admits("http://[2001:db8::7]:7447", "[2001:db8::7]:7447"));
    EXPECT_FALSE(admits("http://192.0.2.7:8000", "192.0.2.7:7447"));
    EXPECT_FALSE(admits("http://192.0.2.8:7447", "192.0.2.7:7447"));
    EXPECT_FALSE(admits("http://game.example:7447", "game.example:7447")) << "a name can be pointed here";
    EXPECT_FALSE(admits("http://", ""));

    server.reset();
    options.origins = {"https://game.example"};
    start();
    EXPECT_TRUE(admits("http://localhost:7447", "localhost:7447"));
    EXPECT_FALSE(admits("http://localhost:8000", "localhost:7447"));

    server.reset();
    options.origins = {};
    options.web = {};
    start();
    EXPECT_FALSE(admits("http://192.0.2.7:7447", "192.0.2.7:7447"));
    EXPECT_THAT(get("/server.json"), StartsWith("HTTP/1.1 404"));
}

}  // namespace
}  // namespace esker::test
