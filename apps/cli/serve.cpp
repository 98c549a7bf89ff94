// `esker serve` and `esker token`.
#include <sys/resource.h>

#include <atomic>
#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/area.hpp"
#include "commands.hpp"
#include "json_log.hpp"
#include "net/address.hpp"
#include "viewer_folder.hpp"

namespace esker::cli {
namespace {

/// Samples a side that are kept ready without --hot.
constexpr std::int64_t default_hot_side = 512;
constexpr std::size_t advised_secret_bytes = 32;

std::atomic<bool> asked_to_stop = false;

extern "C" void ask_to_stop(int number) {
    asked_to_stop = true;
    std::signal(number, SIG_DFL);  // A second one ends the program at once.
}

void prepare_to_serve() {
    std::signal(SIGINT, ask_to_stop);
    std::signal(SIGTERM, ask_to_stop);
    if (std::signal(SIGHUP, ask_to_stop) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
    std::signal(SIGPIPE, SIG_IGN);  // The players play on if the log's reader goes.
    if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

Result<std::string> secret_from_environment(std::string_view alternative) {
    const char* secret = std::getenv("ESKER_SECRET");
    if (secret == nullptr || *secret == 0) {
        return bad_input("ESKER_SECRET is not set; it signs the tokens, and `openssl rand -hex 32` makes one",
                         alternative);
    }
    if (const Status sound = check_secret(secret); !sound) return at_place("ESKER_SECRET", sound.error());
    return std::string{secret};
}

class Service {
public:
    explicit Service(Session& session)
        : session_(session),
          arguments_(session.arguments.serve),
          input_(session.arguments.input),
          place_(world_in(arguments_.database, session.arguments.input)),
          options_(arguments_.server) {
        // The world, and so the host's log, may outlive this.
        options_.log = session.host.log = [log = log_](LogLevel level, std::string_view message) {
            log->write(level, "message", {{"message", message}});
        };
        options_.authority.notice = [this](std::uint64_t connection, const Player& player, Refusal refusal,
                                           std::string_view reason) {
            note(connection, player, refusal, reason);
        };
    }

    Status run() {
        if (names_a_server(input_.string()))
            return bad_input("that is a server's address; --listen says where to serve");
        if (arguments_.web) ESKER_TRY(choose_pages());
        ESKER_TRY(choose_admission());
        ESKER_TRY(place_.url.empty() ? provide_file() : provide_database_world());
        prepare_to_serve();
        while (!asked_to_stop) {
            Status status = serve_until_outdated();
            if (status || status.error().kind == Error::Kind::cancelled) continue;
            // Players are waiting by now, so a database that is away for a moment does not end it.
            if (!announced_ || status.error().kind != Error::Kind::io) return status;
            options_.log(LogLevel::error, status.error().message);
            std::this_thread::sleep_for(std::chrono::seconds{1});
        }
        log_->write(LogLevel::note, "stopped", {{"world", place_.name}});
        return {};
    }

private:
    Status choose_pages() {
        options_.web.world = place_.name;
        if (!options_.web.folder.empty()) return {};
        const Result<std::filesystem::path> viewer = viewer_folder();
        ESKER_TRY(viewer);
        options_.web.folder = *viewer;
        return {};
    }

    Status choose_admission() {
        if (arguments_.open) {
            options_.log(LogLevel::warning, net::is_loopback(options_.address)
                                                ? "the server is open: anybody on this machine may edit"
                                                : "the server is open: anybody who reaches it may edit");
            return {};
        }
        const Result<std::string> secret = secret_from_environment(". --open lets anybody edit instead");
        ESKER_TRY(secret);
        if (secret->size() < advised_secret_bytes)
            options_.log(LogLevel::warning,
                         concat("ESKER_SECRET should have ", advised_secret_bytes, " bytes or more"));
        options_.authority.admit = [secret = *secret, world = place_.name](std::string_view token) {
            return check_token(token, secret, world);
        };
        return {};
    }

    bool has_recipe() const { return lower_case(input_.extension().string()) == ".toml"; }

    /// A recipe that has been served before stands for the save beside it, which holds the players' edits.
    Result<World> open_input() {
        Result<World> world = session_.open_world();
        ESKER_TRY(world);
        if (!has_recipe()) return world;
        std::filesystem::path beside = input_;
        beside.replace_extension(".esker");
        if (std::error_code unknown; !std::filesystem::exists(beside, unknown)) return world;
        Result<Save> save = Save::open(beside, session_.host, {.read_only = true});
        ESKER_TRY(save);
        if (save->world().info().recipe_hash != world->info().recipe_hash) {
            return bad_input(beside.string(), " holds another recipe than ", input_.string(),
                             "; serve the save, or first move it onto the recipe with `esker migrate`");
        }
        file_ = beside;
        session_.save = std::make_shared<Save>(*std::move(save));
        return session_.save->world();
    }

    Status provide_file() {
        if (is_save(input_)) return {};
        const Result<World> world = open_input();
        ESKER_TRY(world);
        if (std::exchange(session_.save, nullptr)) return {};
        if (!has_recipe())
            return bad_input(input_.string(),
                             " is no save or recipe; `esker convert WORLD -o NAME.esker` makes a save");
        file_.replace_extension(".esker");
        ESKER_TRY(Save::create(file_, *world));
        log_->write(LogLevel::note, "created", {{"world", place_.name}, {"file", file_.string()}});
        return {};
    }

    Result<bool> is_in_database() const {
        const Result<std::vector<std::string>> names = database_worlds(place_.url);
        ESKER_TRY(names);
        return std::ranges::count(*names, place_.name) != 0;
    }

    Status provide_database_world() {
        const Result<bool> there = is_in_database();
        ESKER_TRY(there);
        if (std::error_code unknown; *there && std::filesystem::is_regular_file(input_, unknown)) {
            options_.log(LogLevel::note,
                         concat("the database has ", in_quotes(place_.name), " already, so ", input_.string(),
                                " is not read; `esker migrate` changes its recipe"));
        }
        if (*there) return {};
        const Result<World> world = open_input();
        if (!world)
            return at_place(concat("the database has no world ", in_quotes(place_.name)), world.error());
        const Result<Save> made = Save::create(place_, *world, {.origin = session_.save.get()});
        session_.save.reset();
        if (made) log_->write(LogLevel::note, "created", {{"world", place_.name}, {"from", file_.string()}});
        if (made) return {};
        // Another server may have been quicker.
        const Result<bool> meanwhile = is_in_database();
        return meanwhile && *meanwhile ? Status{} : made.error();
    }

    Result<std::vector<Pin>> pin_hot_areas(const World& world) const {
        const Progress unless_stopped = [](double /*fraction*/) { return !asked_to_stop; };
        const std::optional<Area>& bounds = world.info().bounds;
        std::vector<Pin> pins;
        for (const Rect& rect : arguments_.hot) {
            const Result<Area> asked = world.area_of(rect);
            if (!asked) return at_place("--hot", asked.error());
            const Area area = bounds ? overlap(*asked, *bounds) : *asked;
            if (area.empty()) return bad_input("--hot: the area lies outside the world");
            const Result<Pin> pin = world.pin(area, 0, unless_stopped);
            if (!pin) return at_place("--hot", pin.error());
            pins.push_back(*pin);
        }
        if (!pins.empty()) return pins;

        Area middle{-default_hot_side / 2, -default_hot_side / 2, default_hot_side, default_hot_side};
        if (bounds && !bounds->contains(0, 0)) {
            middle.x += bounds->x + bounds->columns / 2;
            middle.z += bounds->z + bounds->rows / 2;
        }
        // Nobody asked for this area, so a budget without room for it is no error.
        const Result<Pin> pin = world.pin(bounds ? overlap(middle, *bounds) : middle, 0, unless_stopped);
        if (!pin && pin.error().kind != Error::Kind::memory) return pin.error();
        if (pin) pins.push_back(*pin);
        return pins;
    }

    Status serve_until_outdated() {
        Result<Save> save =
            place_.url.empty() ? Save::open(file_, session_.host) : Save::open(place_, session_.host);
        ESKER_TRY(save);
        const Result<std::vector<Pin>> pins = pin_hot_areas(save->world());
        ESKER_TRY(pins);
        ServerOptions options = options_;
        options.authority.keeper = save->keeper();
        Result<Server> server = Server::start(save->world(), std::move(options));
        ESKER_TRY(server);

        options_.port = server->port();
        const std::string host =
            net::Address{.host = options_.address, .port = options_.port}.host_and_port();
        const std::string address = "ws://" + host;
        if (arguments_.web) {
            log_->write(LogLevel::note, "hosting",
                        {{"address", "http://" + host + "/"}, {"folder", options_.web.folder.string()}});
        }
        log_->write(LogLevel::note, "listening",
                    {{"address", address},
                     {"world", place_.name},
                     {"store", place_.url.empty() ? "file" : "postgresql"},
                     {"revision", save->world().revision()}});
        if (!std::exchange(announced_, true)) session_.print(address + "\n");
        std::clearerr(stdout);

        while (!asked_to_stop && !server->authority().outdated())
            std::this_thread::sleep_for(std::chrono::milliseconds{20});
        log_->write(LogLevel::note, asked_to_stop ? "stopping" : "migrated", {{"world", place_.name}});
        return {};
    }

    void note(std::uint64_t connection, const Player& player, Refusal refusal, std::string_view reason) {
        // These go to everybody at once, and the server's own event tells of them.
        if (refusal == Refusal::migrated || (refusal == Refusal::stopping && asked_to_stop)) return;
        nlohmann::ordered_json fields = {{"connection", connection}, {"user", player.name}};
        if (refusal == Refusal::none) {
            fields["role"] = player.role == Role::viewer  ? "viewer"
                             : player.role == Role::admin ? "admin"
                                                          : "builder";
            return log_->write(LogLevel::note, "joined", fields);
        }
        fields["refusal"] = refusal_name(refusal);
        fields["reason"] = reason;
        log_->write_or_skip(LogLevel::warning, "refused", fields);
    }

    Session& session_;
    const ServeArguments& arguments_;
    const std::filesystem::path input_;
    const DatabaseWorld place_;  ///< Without a database, only its name counts.
    std::filesystem::path file_ = input_;
    ServerOptions options_;
    std::shared_ptr<JsonLog> log_ = std::make_shared<JsonLog>();
    bool announced_ = false;
};

}  // namespace

Status run_serve(Session& session) {
    return Service{session}.run();
}

Status run_token(Session& session) {
    const Result<std::string> secret = secret_from_environment("");
    ESKER_TRY(secret);
    Claims claims = session.arguments.token.claims;
    if (!claims.world.empty()) claims.world = world_name(claims.world);
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    claims.expires = std::chrono::ceil<std::chrono::seconds>(now).count() + session.arguments.token.seconds;
    const Result<std::string> token = make_token(claims, *secret);
    ESKER_TRY(token);
    session.print(*token + "\n");
    return {};
}

}  // namespace esker::cli
