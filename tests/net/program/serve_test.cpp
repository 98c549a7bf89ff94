#include <sys/wait.h>

#include <csignal>
#include <list>
#include <nlohmann/json.hpp>

#include "net/served.hpp"
#include "support/files.hpp"

namespace esker::test {
namespace {

class Serve : public testing::Test {
protected:
    ~Serve() override {
        if (process > 0) stop(SIGKILL);
    }

    /// Starts the program, after the shell has run `before`.
    pid_t spawn(const std::string& arguments, const std::string& before, const std::string& log) {
        const std::string line =
            concat("cd '", folder.path().string(), "' && export ESKER_SECRET=", test_secret, " && ", before,
                   " && exec '", program, "' ", arguments, " >", log, ".out 2>", log, ".err");
        const pid_t child = fork();
        if (child == 0) _exit(execl("/bin/sh", "sh", "-c", line.c_str(), nullptr));
        return child;
    }

    static int exit_code(pid_t child) {
        int status = 0;
        if (eventually([&] { return waitpid(child, &status, WNOHANG) != 0; }))
            return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
        kill(child, SIGKILL);
        waitpid(child, &status, 0);
        return -2;
    }

    /// The exit code, and then all that it printed.
    std::string run(const std::string& arguments, const std::string& before = ":") {
        const int code = exit_code(spawn(arguments, before, "run"));
        return concat(code, " ", read_file(folder / "run.out"), read_file(folder / "run.err"));
    }

    void start(const std::string& arguments, const std::string& before = ":") {
        folder.write("serve.out", "");
        process = spawn("serve --listen 127.0.0.1:0 --threads 2 " + arguments, before, "serve");
        if (!eventually([&] { return (address = read_file(folder / "serve.out")).ends_with('\n'); }))
            throw std::runtime_error{read_file(folder / "serve.err")};
        address.pop_back();
        port = std::stoi(address.substr(address.rfind(':') + 1));
    }

    int stop(int signal) {
        kill(process, signal);
        return exit_code(std::exchange(process, 0));
    }

    std::string token(const std::string& arguments) {
        const std::string printed = run("token " + arguments);
        return printed.substr(2, printed.size() - 3);
    }

    std::string program = ESKER_PROGRAM;
    TempFolder folder;
    std::filesystem::path recipe = folder.write("isle.toml", small_recipe);
    pid_t process = 0;
    std::string address;
    int port = 0;
};

TEST_F(Serve, HostsAFolderOrTheViewerBesideTheProgram) {
    std::filesystem::create_directories(folder / "pages");
    folder.write("pages/index.html", "mine");
    start("isle.toml --web pages");
    EXPECT_THAT(http(port, "GET /"), testing::EndsWith("mine"));
    EXPECT_THAT(http(port, "GET /server.json"), testing::EndsWith(R"({"world":"isle","open":false})"));
    EXPECT_THAT(read_file(folder / "serve.err"), HasSubstr(concat("http://127.0.0.1:", port, "/")));
    EXPECT_EQ(stop(SIGTERM), 0);

    std::filesystem::create_directories(folder / "bin");
    std::filesystem::copy_file(program, folder / "bin/esker");
    program = "bin/esker";
    EXPECT_THAT(run("serve isle.toml --listen 127.0.0.1:0 --web"), HasSubstr("scripts/web builds it"));
    for (const std::string place : {"wasm/web", "share/esker/web"}) {
        std::filesystem::create_directories(folder / place);
        folder.write(place + "/index.html", place);
        start("--web --open isle.toml");
        EXPECT_THAT(http(port, "GET /"), testing::EndsWith(place));
        EXPECT_EQ(stop(SIGTERM), 0);
    }
}

TEST_F(Serve, KeepsEditsAcrossACleanStopAndLogsInJson) {
    const std::string name = R"(a"},{"b\)";
    const std::string ada = token("--role builder --world isle.toml --user '" + name + "'");
    start("isle.toml --protect -60,-60,-30,-30 --max-brush 10");
    Remote remote = must(Remote::connect(address, as(ada)));
    must(remote.world().apply(mound));
    must(remote.wait());
    const std::uint64_t hash = remote.world().edits_hash();
    {
        const PlainSocket other{port};
        other.join(ada);
        EXPECT_EQ(other.refusal_of(Raise{{-40, -40}, 3, 1}, 1), Refusal::forbidden);
        EXPECT_EQ(other.refusal_of(Raise{{20, 20}, 11, 1}, 2), Refusal::too_large);
    }
    for (const std::string other : {"moor", "isle.v2", "/"}) {
        EXPECT_THAT(error_of(Remote::connect(address, as(token("--user bo --role admin --world " + other)))),
                    HasSubstr("another world"));
    }
    EXPECT_EQ(stop(SIGTERM), 0);

    std::vector<std::string> events;
    std::istringstream lines{read_file(folder / "serve.err")};
    EXPECT_THAT(lines.str(), Not(HasSubstr(R"("refusal":"stopping")"))) << "a clean stop is no warning";
    EXPECT_THAT(lines.str(), Not(testing::AnyOf(HasSubstr("eyJ"), HasSubstr(test_secret))));
    for (std::string line; std::getline(lines, line);) {
        const auto entry = nlohmann::json::parse(line);
        events.push_back(entry.at("event"));
        if (events.back() == "joined") EXPECT_EQ(entry.at("user"), name);
    }
    EXPECT_THAT(events,
                testing::IsSupersetOf({"created", "listening", "joined", "refused", "stopping", "stopped"}));

    for (const char* world : {"isle.esker", "isle.toml"}) {
        start(world);
        EXPECT_EQ(must(Remote::connect(address, as(ada))).world().edits_hash(), hash);
        EXPECT_EQ(stop(SIGINT), 0);
    }
    const std::string saved = read_file(folder / "isle.esker");
    folder.write("isle.toml", "height = [{ frequency = 0.03 }]");
    EXPECT_THAT(run("serve isle.toml --listen 0"), HasSubstr("holds another recipe"));
    EXPECT_EQ(read_file(folder / "isle.esker"), saved);
}

TEST_F(Serve, StartsWithoutASecretOnlyIfToldToBeOpen) {
    EXPECT_THAT(run("serve isle.toml --listen 0", "unset ESKER_SECRET"),
                StartsWith("1 error: ESKER_SECRET is not set"));
    EXPECT_THAT(run("serve isle.toml --listen 0", "ESKER_SECRET=abc"),
                StartsWith("1 error: ESKER_SECRET: the secret has 3 bytes"));
    EXPECT_FALSE(std::filesystem::exists(folder / "isle.esker"));
    start("isle.toml --open", "unset ESKER_SECRET");
    EXPECT_EQ(must(Remote::connect(address, as("ada"))).client().player().name, "ada");
}

TEST_F(Serve, RefusesBadOptions) {
    for (const char* options : {"--listen 127.0.0.1:70000", "--protect 5,0,1,1", "--hot 0,0,nan,1",
                                "--max-rate 0", "--database ''"})
        EXPECT_THAT(run(concat("serve isle.toml --listen 0 ", options)), StartsWith("2 error: --"))
            << options;
    EXPECT_THAT(run("serve isle.toml --listen 0 --hot 5000,0,6000,10"), HasSubstr("outside the world"));
    EXPECT_THAT(run("serve isle.toml --listen ws://127.0.0.1:0"), HasSubstr("without ws://"));
    EXPECT_THAT(run("serve absent.esker --listen 0"),
                testing::AllOf(StartsWith("1 "), HasSubstr("absent.esker")));
    for (const char* options :
         {"", "--role root", "--role admin --expires soon", "--role admin --expires 0h"})
        EXPECT_THAT(run(concat("token --user ada ", options)), StartsWith("2 error: --")) << options;
}

TEST_F(Serve, ATokenLastsAsLongAsAsked) {
    for (const auto& [option, seconds] :
         {std::pair{"", 12 * 3600}, {"--expires 1.5m", 90}, {"--expires 7d", 7 * 86400}}) {
        const std::int64_t before = std::time(nullptr);
        const Player player =
            must(check_token(token(concat("--user ada --role viewer ", option)), test_secret));
        EXPECT_GE(*player.expires, before + seconds);
        EXPECT_LE(*player.expires, std::time(nullptr) + seconds + 2);
    }
}

TEST_F(Serve, IsUnhealthyUntilItsFileTakesACommitAgain) {
    start("isle.toml");
    const auto healthy = [&] { return http(port, "GET /healthz").starts_with("HTTP/1.1 200"); };
    std::filesystem::rename(folder / "isle.esker", folder / "moved.esker");
    {
        Remote ada = must(Remote::connect(address, as(token_for("ada"))));
        must(ada.world().apply(mound));
        EXPECT_TRUE(eventually([&] { return !healthy(); }));
    }
    ASSERT_TRUE(eventually(
        [&] { return http(port, "GET /metrics").find("\nesker_connections 0\n") != std::string::npos; }));
    Remote bo = must(Remote::connect(address, as(token_for("bo"))));
    EXPECT_FALSE(healthy()) << "nobody is waiting, but the file is still away";

    std::filesystem::rename(folder / "moved.esker", folder / "isle.esker");
    must(bo.world().apply(mound));
    must(bo.wait());
    EXPECT_TRUE(eventually(healthy));
}

TEST_F(Serve, GoesOnWhenItRunsOutOfDescriptors) {
    start("isle.toml", "ulimit -n 64");
    Remote ada = must(Remote::connect(address, as(token_for("ada"))));
    must(ada.world().apply(mound));
    must(ada.wait());
    std::list<PlainSocket> crowd;
    for (int i = 0; i < 80; ++i) crowd.emplace_back(port);
    EXPECT_TRUE(eventually(
        [&] { return read_file(folder / "serve.err").find("cannot accept") != std::string::npos; }));
    must(ada.world().apply(mound));
    must(ada.wait());
    crowd.clear();
    EXPECT_TRUE(eventually(
        [&] { return http(port, "GET /metrics").find("\nesker_revision 2\n") != std::string::npos; }));
    EXPECT_THAT(read_file(folder / "serve.err"), Not(HasSubstr("not saved")))
        << "the save needs descriptors too";
}

}  // namespace
}  // namespace esker::test
