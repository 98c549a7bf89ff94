// A game without a window, and its server. Ada walks east and digs as she goes. The server stops under her
// and starts again from its save, and no pit is lost. Run it as: quarry NEW.esker
#include <chrono>
#include <cstdio>
#include <esker/net.hpp>
#include <esker/store.hpp>
#include <esker/streamer.hpp>
#include <stdexcept>
#include <thread>

namespace {

constexpr char hills[] = R"(
[world]
size = 512

[[height]]
step = "noise"
frequency = 0.005
amplitude = 20
)";

/// This game ends at the first error.
template <class Outcome>
auto must(Outcome outcome) {
    if (!outcome) throw std::runtime_error{outcome.error().message};
    if constexpr (!std::is_same_v<Outcome, esker::Status>) return *std::move(outcome);
}

/// What `esker serve --open` does. Its keeper holds the save open, and writes each edit before it is
/// accepted.
esker::Server serve(const std::filesystem::path& path, int port) {
    esker::Save save = must(esker::Save::open(path));
    esker::ServerOptions options{.address = "127.0.0.1", .port = port};
    options.authority.keeper = save.keeper();
    return must(esker::Server::start(save.world(), options));
}

class Game {
public:
    explicit Game(const std::string& address)
        : remote_(must(esker::Remote::connect(
              address, {.client = {.token = "ada", .host = {.jobs = esker::thread_pool()}}}))),
          streamer_(remote_.world()) {}

    /// Walks on for ten metres, and digs there. The pit shows at once, with or without a server.
    void walk_and_dig() {
        for (int step = 0; step < 20; ++step) {
            feet_.x += 0.5;
            frame();
        }
        const esker::Lower pit{.centre = {feet_.x, feet_.z}, .radius = 4, .metres = 2};
        std::printf("Ada digs %.0f cubic metres at x = %.0f\n", must(remote_.world().apply(pit)).dug,
                    feet_.x);
    }

    /// Plays on until the server has answered every edit. `Remote::wait` does that without frames.
    void play_until_answered() {
        for (int frames = 0; remote_.client().unanswered() != 0; ++frames) {
            if (frames == 3000) throw std::runtime_error{"the server does not answer"};
            frame();
        }
        std::printf("The server has every pit, and %d meshes were uploaded so far\n", uploads_);
    }

    esker::World world() const { return remote_.world(); }

private:
    void frame() {
        // Exact edits where the ground is drawn in full detail, and coarse ones as far as the eye sees.
        const esker::Rect nearby{feet_.x - 400, feet_.z - 400, feet_.x + 400, feet_.z + 400};
        remote_.client().follow({&nearby, 1}, streamer_.profile().view_distance);
        for (const esker::ClientEvent& event : remote_.update()) {
            using Kind = esker::ClientEvent::Kind;
            if (event.kind == Kind::joined) streamer_ = esker::Streamer{remote_.world()};  // A new world.
            if (event.kind == Kind::refused || event.kind == Kind::closed) std::puts(event.reason.c_str());
        }

        if (const auto ground = streamer_.height(feet_.x, feet_.z)) feet_.y = ground->height;
        for (const esker::Change& change : streamer_.update(feet_)) {
            const bool upload =
                change.action == esker::Change::add || change.action == esker::Change::replace;
            if (change.mesh != nullptr && upload) ++uploads_;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{10});  // In place of drawing.
    }

    esker::Remote remote_;
    esker::Streamer streamer_;
    esker::Position feet_;
    int uploads_ = 0;
};

void play(const std::filesystem::path& path) {
    must(esker::Save::create(path, must(esker::World::create(hills))));
    std::optional<esker::Server> server = serve(path, 0);
    const int port = server->port();

    Game game{"ws://127.0.0.1:" + std::to_string(port)};
    game.walk_and_dig();
    game.play_until_answered();

    server.reset();
    game.walk_and_dig();
    server = serve(path, port);
    game.play_until_answered();  // The game connects again by itself.

    const esker::Save saved = must(esker::Save::open(path, {}, {.read_only = true}));
    if (saved.world().revision() != 2 || saved.world().edits_hash() != game.world().edits_hash())
        throw std::runtime_error{"the save does not have the game's two pits"};
}

}  // namespace

int main(int count, char** words) {
    try {
        if (count != 2) throw std::runtime_error{"usage: quarry NEW.esker"};
        play(words[1]);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
