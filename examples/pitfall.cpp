// A game for two, without a window. Ada walks through a wood, a ball rolls down into a hollow, and her script
// digs a pit under it, which Ben sees too. Run it as: pitfall examples/pitfall.lua
#include <btBulletDynamicsCommon.h>

#include <cmath>
#include <cstdio>
#include <esker/bullet.hpp>
#include <esker/lua.hpp>
#include <esker/nav.hpp>
#include <esker/sync.hpp>
#include <lua.hpp>
#include <map>
#include <stdexcept>

namespace {

constexpr double frame = 1.0 / 60;  // Seconds.

constexpr char wood[] = R"(
[world]
size = [128, 128]
chunk_cells = 32

[[height]]
step = "noise"
frequency = 0.02
amplitude = 0.5

[[scatter]]
name = "pine"
density = 3
min_spacing = 4
trunk = { radius = 0.3, height = 6 }
clearing = [{ circle = { centre = [0, 0], radius = 24 } }]
)";

void expect(bool happened, const std::string& otherwise) {
    if (!happened) throw std::runtime_error{otherwise};
}

/// This game ends at the first error.
template <class Outcome>
auto must(Outcome outcome) {
    if (!outcome) throw std::runtime_error{outcome.error().message};
    if constexpr (!std::is_same_v<Outcome, esker::Status>) return *std::move(outcome);
}

double distance(const esker::Point& a, const esker::Point& b) {
    return std::hypot(b.x - a.x, b.z - a.z);
}

/// What the server knows of a player.
struct Character {
    esker::Point feet;
    bool has_shovel = false;
};

/// The game's rule, which the authority asks about every edit.
esker::Status judge(const Character& character, const esker::Edit& edit) {
    constexpr double reach = 12;  // Metres.
    const auto veto = [](const char* reason) { return esker::Error{esker::Error::Kind::bad_input, reason}; };
    const auto* dig = std::get_if<esker::Lower>(&edit);
    const auto* paint = std::get_if<esker::Paint>(&edit);
    if (!character.has_shovel) return veto("you have no shovel");
    if (dig == nullptr && paint == nullptr) return veto("a shovel cannot do that");
    if (distance(character.feet, dig != nullptr ? dig->centre : paint->centre) > reach)
        return veto("that is out of reach");
    return {};
}

/// A player's machine. A real game would put its own network between the two ends.
class Seat {
public:
    Seat(esker::Authority& server, const std::string& name) : server_(server), client_({.token = name}) {
        connection_ = server.connect({.send = [this](auto message) { client_.receive(message); }});
        client_.connect({.send = [this](auto message) { server_.receive(connection_, message); }});
        client_.follow({&esker::Client::everywhere, 1});
        catch_up();
    }
    ~Seat() { server_.disconnect(connection_); }

    esker::World world() const {
        const std::optional<esker::World> joined = client_.world();
        if (!joined) throw std::runtime_error{"the player has not joined"};
        return *joined;
    }

    /// Runs both ends until all is answered, and gives the reason for the last refusal, if there was one.
    std::string catch_up() {
        std::string refusal;
        do {
            must(server_.update());
            for (const esker::ClientEvent& event : client_.update()) {
                expect(event.kind != esker::ClientEvent::Kind::closed, event.reason);
                if (event.kind == esker::ClientEvent::Kind::refused) refusal = event.reason;
            }
        } while (!client_.synced() || client_.unanswered() > 0);
        return refusal;
    }

    /// The hole shows at once, and goes again if the server refuses it.
    std::string dig(const esker::Point& place) {
        must(world().apply(esker::Lower{.centre = place, .radius = 2, .metres = 1}));
        return catch_up();
    }

private:
    esker::Authority& server_;
    esker::Client client_;
    esker::Authority::Connection connection_ = 0;
};

/// The character heads for each point of a path in turn, at 1.5 m/s.
void walk(const esker::World& world, esker::NavMesh& nav, esker::Point& feet, const esker::Point& goal) {
    constexpr double stride = 1.5 * frame;
    double seconds = 0;
    for (const esker::Position& next : must(nav.path(feet, goal))) {
        for (; distance(feet, next) > stride; seconds += frame) {
            const double share = stride / distance(feet, next);
            feet = {std::lerp(feet.x, next.x, share), std::lerp(feet.z, next.z, share)};
            expect(must(world.objects_near(feet, 0.6)).empty(), "the character walked into a tree");
        }
    }
    expect(distance(feet, goal) < 0.1, "the character did not arrive");
    std::printf("Ada reaches the clearing after %.0f s.\n", seconds);
}

/// The game's own Bullet world.
struct Physics {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld dynamics{&dispatcher, &broadphase, &solver, &configuration};
};

/// A football of a metre across.
class Ball {
public:
    Ball(btDynamicsWorld& dynamics, const btVector3& start) : dynamics_(dynamics) {
        body_.translate(start);
        body_.setDamping(0.3F, 0.5F);
        body_.setSleepingThresholds(0.25F, 0.5F);
        dynamics_.addRigidBody(&body_);
    }
    ~Ball() { dynamics_.removeRigidBody(&body_); }

    esker::Position position() const {
        const btVector3& centre = body_.getCenterOfMassPosition();
        return {centre.x(), centre.y(), centre.z()};
    }

    /// Runs the game's frames for a second, and on until Bullet puts the ball to sleep.
    esker::Position come_to_rest(esker::PhysicsGround& ground) {
        for (int frames = 0; frames < 60 || body_.isActive(); ++frames) {
            expect(frames * frame < 120, "the ball does not come to rest");
            must(ground.update(position(), frame));
            dynamics_.stepSimulation(static_cast<btScalar>(frame), 0);
        }
        return position();
    }

private:
    btDynamicsWorld& dynamics_;
    btSphereShape shape_{0.5F};
    btRigidBody body_{1, nullptr, &shape_, {0.1F, 0.1F, 0.1F}};
};

void tell_script(lua_State* lua, const char* event, const esker::Position& place) {
    lua_getglobal(lua, event);
    for (const double coordinate : {place.x, place.y, place.z}) lua_pushnumber(lua, coordinate);
    if (lua_pcall(lua, 3, 0, 0) != LUA_OK) throw std::runtime_error{luaL_tolstring(lua, -1, nullptr)};
}

void play(const std::string& script) {
    esker::World world = must(esker::World::create(wood));
    must(world.apply(esker::Lower{.centre = {0, 0}, .radius = 20, .metres = 6}));  // The hollow.
    const auto lies_on_ground = [&world](const esker::Position& ball) {
        return std::abs(ball.y - 0.5 - world.height(ball.x, ball.z).value_or(NAN)) < 0.3;
    };

    std::map<std::string, Character> characters{{"Ada", {.feet = {-58, -55}, .has_shovel = true}},
                                                {"Ben", {.feet = {6, 6}}}};
    esker::Authority server =
        must(esker::Authority::create(world, {.judge = [&](const esker::Player& player, esker::Edit& edit) {
                                          return judge(characters[player.name], edit);
                                      }}));
    Seat ada{server, "Ada"};
    Seat ben{server, "Ben"};
    expect(ben.dig({4, 4}).ends_with("you have no shovel"), "Ben dug without a shovel");
    expect(ada.dig({4, 4}).ends_with("that is out of reach"), "Ada dug from afar");
    expect(ben.world().height(4, 4) == world.height(4, 4), "a refused hole is still there");
    std::printf("Ben has no shovel, and Ada is too far away to dig.\n");

    const std::unique_ptr<lua_State, void (*)(lua_State*)> lua{luaL_newstate(), lua_close};
    luaL_openlibs(lua.get());
    esker::Scripts scripts = must(esker::Scripts::add_to(lua.get()));
    scripts.set_world(ada.world(), script);
    must(scripts.load(script));

    esker::NavMesh nav = must(esker::NavMesh::build(world));
    walk(world, nav, characters["Ada"].feet, {-9, 0});

    Physics physics;
    esker::PhysicsGround ground = must(esker::bullet_ground(world, physics.dynamics));
    Ball ball{physics.dynamics, {-13, 1, 0}};
    must(ground.wait_for_ground(ball.position()));
    const esker::Position hollow = ball.come_to_rest(ground);
    expect(distance(hollow, {0, 0}) < 3 && lies_on_ground(hollow), "the ball did not roll into the hollow");
    std::printf("The ball rolls downhill, and rests at a height of %.1f m.\n", hollow.y);

    tell_script(lua.get(), "on_ball_rests", hollow);
    expect(ada.catch_up().empty(), "the server refused Ada's pit");
    const esker::Position pit = ball.come_to_rest(ground);
    expect(pit.y < hollow.y - 4 && lies_on_ground(pit), "the ball did not fall into a pit");
    std::printf("Ada's script digs a pit, and the ball falls %.1f m.\n", hollow.y - pit.y);

    ben.catch_up();
    for (const Seat* seat : {&ada, &ben}) {
        expect(seat->world().edits_hash() == world.edits_hash() &&
                   seat->world().height(pit.x, pit.z) == world.height(pit.x, pit.z),
               "the players do not see the same pit");
    }
    expect(!nav.path(characters["Ada"].feet, pit), "a path leads down the pit's walls");
    std::printf("Both see the same pit, and find no way down into it.\n");
}

}  // namespace

int main(int count, char** arguments) try {
    expect(count == 2, "usage: pitfall SCRIPT");
    play(arguments[1]);
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
