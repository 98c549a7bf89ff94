// Messages go to an authority from a rogue connection, and to a client as if its authority had sent them.
#include "messages.hpp"

namespace esker::fuzz {
namespace {

class SmallGame {
public:
    SmallGame() {
        join(honest_);
        join(misled_);
        for (const sync::ClientMessage& message :
             {sync::ClientMessage{sync::Hello{1, "rogue", 1}}, {sync::Ready{}}})
            authority_.receive(rogue_, sync::encode(message));
        settle();
    }

    void take(ByteView message, bool from_server) {
        from_server ? misled_.receive(message) : authority_.receive(rogue_, message);
        settle();
    }

    void check() {
        settle();
        require(honest_.synced() && honest_.world()->edits_hash() == authority_.world().edits_hash(),
                "a bystander is disturbed");
    }

private:
    static Authority new_authority() {
        const World world =
            *World::create("world = { size = 32, spacing = 2 }\nheight = [{ frequency = 0.1 }]");
        return *Authority::create(world, {.limits = {.brush_radius = 16}});
    }

    void join(Client& client) {
        const auto connection =
            authority_.connect({[&client](ByteView message) { client.receive(message); }});
        client.connect({[this, connection](ByteView message) { authority_.receive(connection, message); }});
        client.follow({&Client::everywhere, 1});
    }

    void settle() {
        for (int turn = 0; turn < 3; ++turn) {
            require(accepted(authority_.update()), "the authority fails");
            honest_.update();
            misled_.update();
        }
    }

    // The authority goes first, and says goodbye to them.
    Client honest_{{.token = "honest"}};
    Client misled_{{.token = "misled"}};
    Authority authority_ = new_authority();
    Authority::Connection rogue_ = authority_.connect({[](ByteView message) {
        require(comes_back(message, sync::decode_server_message), "the authority sends nonsense");
    }});
};

bool play_messages(std::string_view text) {
    SmallGame game;
    const bool all_read = for_each_message(text, std::bind_front(&SmallGame::take, &game));
    game.check();
    return all_read;
}

const Target protocol_target{"protocol", play_messages, message_seeds};

}  // namespace
}  // namespace esker::fuzz
