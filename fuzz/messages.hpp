// An input is messages, each after its length in two bytes, whose top bit says that it is a server's.
#pragma once

#include "codec/page_codec.hpp"
#include "harness.hpp"
#include "sync/messages.hpp"

namespace esker::fuzz {

template <class Decode>
bool comes_back(ByteView bytes, const Decode& decode) {
    const auto message = decode(bytes);
    if (!accepted(message) || !*message) return false;
    const Bytes written = sync::encode(**message);
    const auto again = decode(written);
    require(again && *again && sync::encode(**again) == written, "a message does not come back");
    return true;
}

/// Whether all could be decoded. `take` gets the others too.
inline bool for_each_message(std::string_view text,
                             const std::function<void(ByteView, bool from_server)>& take) {
    bool all_read = true;
    for (ByteView rest = bytes_of(text); rest.size() >= 2;) {
        const bool from_server = rest[1] >= 0x80;
        const std::size_t length = rest[0] + 256U * (rest[1] & 0x7fU);
        const ByteView message = rest.subspan(2, std::min(length, rest.size() - 2));
        rest = rest.subspan(2 + message.size());
        all_read &= from_server ? comes_back(message, sync::decode_server_message)
                                : comes_back(message, sync::decode_client_message);
        take(message, from_server);
    }
    return all_read;
}

template <class Message>
std::string with_lengths(const std::vector<Message>& messages) {
    std::string text;
    for (const Message& message : messages) {
        const Bytes bytes = sync::encode(message);
        text += static_cast<char>(bytes.size() % 256);
        text +=
            static_cast<char>(bytes.size() / 256 + (std::is_same_v<Message, sync::ServerMessage> ? 0x80 : 0));
        text += text_of(bytes);
    }
    return text;
}

inline Seeds message_seeds() {
    using namespace sync;
    const std::vector<Edit> edits{Raise{{1, 2}, 3, 4, BrushBox{{3, 4}, 30}},
                                  Smooth{{1, 2}, 3, 0.5},
                                  Paint{{1, 2}, 3},
                                  Hole{{1, 2}, 3},
                                  Erode{{1, 2}, 3},
                                  Stamp{{1, 2}, {3, 4}, 5, 2, {0, 1, 256, 65535}},
                                  LayRoad{{{1, 2}, {3, 4}}, 2, 2},
                                  AddObject{"oak", {1, 2, 3}},
                                  RemoveObjects{{1, 2}, 3},
                                  Rebake{{1, 2, 3, 4}},
                                  Splat{{1, 2, 3, 4}, 2, {0}, {0, 1, 128, 255}}};
    Seeds seeds;
    for (const Edit& edit : edits) {
        seeds.push_back(with_lengths<ClientMessage>(
            {Request{1, {edit}}, Request{.number = 2, .undo = true}, Request{.number = 3, .redo = true}}));
    }
    seeds.push_back(
        with_lengths<ClientMessage>({Subscribe{1, {{-32, -32, 32, 32}}, 500, {{{0, -1, 0}, 5, 1}}},
                                     Request{1, {edits[0]}}, Repair{{{0, 0, 0}}}, FetchGrid{1, 2}}));
    Page page{{0, 0, 0}};
    page.heights = std::make_shared<Sparse<float>>(Sparse<float>{{5, 66}, {1, 1.5}});
    const Applied applied{0, {edits[0]}, {{-1, -1, 2, {0, 0, 0, 1}}}, 5, "ada"};
    seeds.push_back(with_lengths<ServerMessage>(
        {Update{
             .revision = 1, .pages = {{page.key, 1, page.hash(), encode_page(page), "ada", 1}}, .more = true},
         Update{.revision = 2, .applied = {applied}, .answers = {{1}}, .synced = 1, .audit = 7},
         Goodbye{Refusal::busy, "full"}}));
    const RecipeRow recipe{"height = [{ step = 'file', path = 'a' }]", 1, 2, {{"a", "", {2, 2}, 3}}};
    seeds.push_back(with_lengths<ServerMessage>(
        {Welcome{.recipe = recipe}, GridBlock{3, 0, encode_floats(std::vector<float>(4))}}));
    return seeds;
}

}  // namespace esker::fuzz
