// The protocol's bytes, against those that protoc makes from proto/esker.proto.
#include "sync/messages.hpp"

#include <cmath>

#include "base/text.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"

namespace esker::test::protocol {
namespace {

using namespace sync;
using namespace std::string_literals;
using testing::HasSubstr;

template <class Message>
struct Sample {
    Message message;
    std::string text;  ///< In protoc's text format.
};

/// One of each kind, in order, with no member at its default.
std::vector<Sample<Edit>> edit_samples() {
    const BrushBox box{{5, 6}, 30};
    const std::string at = "centre { x: 1 z: -2 } ", round = at + "radius: 3 ";
    const std::string boxed = " box { size { x: 5 z: 6 } angle: 30 } }";
    const std::string rect = "rect { x0: 1 z0: 2 x1: 3 z1: 4 } ";
    return {
        {Raise{{1, -2}, 3, 4, box}, "raise { " + round + "metres: 4" + boxed},
        {Lower{{1, -2}, 3, 4, box}, "lower { " + round + "metres: 4" + boxed},
        {Flatten{{1, -2}, 3, 4, 0.5, box}, "flatten { " + round + "height: 4 strength: 0.5" + boxed},
        {Smooth{{1, -2}, 3, 0, box}, "smooth { " + round + "strength: 0" + boxed},
        {Paint{{1, -2}, 3, 31, 0.5, box}, "paint { " + round + "layer: 31 strength: 0.5" + boxed},
        {ErasePaint{{1, -2}, 3, 0, 0.5, box}, "erase_paint { " + round + "layer: 0 strength: 0.5" + boxed},
        {Hole{{1, -2}, 3, box}, "hole { " + round + boxed},
        {Fill{{1, -2}, 3, box}, "fill { " + round + boxed},
        {Stamp{{1, -2}, {3, 4}, 5, 2, {1, 65280}, 6, 7, Stamp::Mode::min, 8},
         "stamp { " + at + R"(size { x: 3 z: 4 } metres: 5 columns: 2 pixels: "\001\000\000\377"
                              angle: 6 edge: 7 mode: MIN base: 8 })"},
        {Erode{{1, -2}, 3, 0.5, Erode::Kind::thermal, 40, UINT32_MAX, box},
         "erode { " + round + "strength: 0.5 kind: THERMAL talus: 40 seed: 4294967295" + boxed},
        {LayRoad{{{1, 2}, {0, 0}}, 7, 0, 9, -1, false},
         "lay_road { points { x: 1 z: 2 } points {} width: 7 shoulder: 0 max_grade: 9 layer: -1 "
         "clear_objects: false }"},
        {AddObject{"föhre", {1, 2, 3}, {0.5F, 0.25F, 1, 0}, 2, {5, 6}, 0.5F, 9},
         R"(add_object { asset: "föhre" position { x: 1 y: 2 z: 3 } rotation { x: 0.5 y: 0.25 z: 1 w: 0 }
                         scale: 2 trunk { radius: 5 height: 6 } lean: 0.5 group: 9 })"},
        {RemoveObject{UINT64_MAX, {1, 2}, "stump"},
         R"(remove_object { id: 0xffffffffffffffff at { x: 1 z: 2 } stump: "stump" })"},
        {RemoveObjects{{1, -2}, 3, 0, "stump", box},
         "remove_objects { " + round + "group: 0 stump: 'stump'" + boxed},
        {Rebake{{1, 2, 3, 4}}, "rebake { " + rect + "}"},
        {Splat{{1, 2, 3, 4}, 1, {31, 0}, {1, 255}, true},
         "splat { " + rect +
             R"(columns: 1 layers: "\037\0\0\0\0\0\0\0" weights: "\001\377" translucent: true })"}};
}

/// Every kind twice: full, and with nothing but defaults.
Sample<ClientMessage> request_sample() {
    Request request{.number = std::uint64_t{1} << 40, .joins_stroke = true};
    std::string text = "request { number: 1099511627776 joins_stroke: true ";
    for (const auto& [edit, words] : edit_samples()) {
        request.edits.push_back(edit);
        request.edits.push_back(std::visit([]<class Kind>(const Kind&) { return Edit{Kind{}}; }, edit));
        text += "edits { " + words + " } edits { " + words.substr(0, words.find(' ')) + " {} } ";
    }
    return {request, text + "}"};
}

std::vector<Sample<ClientMessage>> client_samples() {
    const std::string held = "held { key { level: 1 x: -2 z: 3 } hash: 4 revision: 500 }";
    return {{Hello{1, "a.b.c", 7}, "hello { version: 1 token: 'a.b.c' session: 7 }"},
            {Hello{0}, "hello {}"},
            {FetchGrid{8, 300}, "fetch_grid { hash: 8 block: 300 }"},
            {Ready{0}, "ready { probe: 0 }"},
            {Ready{}, "ready {}"},
            {Subscribe{1, {{1, 2, 3, 4}, {}}, 900, {{{1, -2, 3}, 4, 500}}},
             "subscribe { number: 1 areas { x0: 1 z0: 2 x1: 3 z1: 4 } areas {} horizon: 900 " + held + " }"},
            request_sample(),
            {Request{.number = 2, .undo = true}, "request { number: 2 undo: true }"},
            {Request{.number = 3, .redo = true}, "request { number: 3 redo: true }"},
            {Repair{{{}, {2, 1, -1}}, true, {{{1, -2, 3}, 4, 500}}},
             "repair { pages {} pages { level: 2 x: 1 z: -1 } all: true " + held + " }"}};
}

std::vector<Sample<ServerMessage>> server_samples() {
    const GridRow grid{"hills.png", "flip=1;", {300, 200, 1, true, Point{}}, 6};
    return {
        {Welcome{
             1, "ada", Role::admin, {"[world]", -4, 5, {grid}}, 7, {128, 60, 1000, 16, 99}, {{1, 2, 3, 4}}},
         R"(welcome { version: 1 user: "ada" role: ADMIN recipe: "[world]" seed: -4 recipe_hash: 5
                grids { path: "hills.png" settings: "flip=1;" columns: 300 rows: 200 spacing: 1 has_voids: true
                        centre {} hash: 6 }
                probe: 7 protected_areas { x0: 1 z0: 2 x1: 3 z1: 4 }
                limits { brush_radius: 128 edits_per_second: 60 message_bytes: 1000 areas: 16 pages: 99 } })"},
        {GridBlock{6, 2, {0, 255}}, R"(grid_block { hash: 6 block: 2 contents: "\0\377" })"},
        {Update{900,
                {{1, {Hole{{}, 3}}, {{-1, 2, 2, {0, 1, 300, 0}}}, 0xfffffffe, "ada"}},
                {{{1, -2, 3}, 800, 9, {1, 2}, "bob", 1700000000}},
                {{4}, {5, Refusal::cannot_undo, "why"}},
                6,
                true,
                0},
         R"(update { revision: 900 synced: 6 more: true audit: 0
                applied { age: 1 edits { hole { radius: 3 } } check: 0xfffffffe author: "ada"
                          reads { x: -1 z: 2 columns: 2 ages: [0, 1, 300, 0] } }
                pages { key { level: 1 x: -2 z: 3 } revision: 800 hash: 9 contents: "\1\2" author: "bob"
                        time: 1700000000 }
                answers { request: 4 } answers { request: 5 refusal: CANNOT_UNDO reason: "why" } })"},
        {Update{}, "update {}"},
        {Goodbye{Refusal::stopping, "now"}, "goodbye { refusal: STOPPING reason: 'now' }"}};
}

Bytes bytes_in(const std::string& text) {
    return {text.begin(), text.end()};
}

Bytes by_protoc(const std::string& type, const std::string& text) {
    const TempFolder folder;
    const std::string command = "protoc --encode=esker.v1." + type + " proto/esker.proto <'" +
                                folder.write("in", text).string() + "' >'" + (folder / "out").string() + "'";
    EXPECT_EQ(std::system(command.c_str()), 0) << text;
    return bytes_in(read_file(folder / "out"));
}

template <class Kind>
Kind from_client(const std::string& bytes) {
    return std::get<Kind>(must(decode_client_message(bytes_in(bytes))).value());
}

/// A field with contents of under 128 bytes.
std::string nested(int number, const std::string& contents) {
    return std::string{static_cast<char>(number << 3 | 2), static_cast<char>(contents.size())} + contents;
}

TEST(Protocol, BytesAreThoseOfProtoc) {
    if (std::system("command -v protoc >/dev/null") != 0) GTEST_SKIP() << "protoc is not installed";
    for (const auto& [message, text] : client_samples()) {
        const Bytes theirs = by_protoc("ClientMessage", text);
        EXPECT_EQ(encode(message), theirs) << text;
        EXPECT_EQ(encode(must(decode_client_message(theirs)).value()), theirs) << text;
    }
    for (const auto& [message, text] : server_samples()) {
        const Bytes theirs = by_protoc("ServerMessage", text);
        EXPECT_EQ(encode(message), theirs) << text;
        EXPECT_EQ(encode(must(decode_server_message(theirs)).value()), theirs) << text;
    }
    for (int number = 1; number <= static_cast<int>(Refusal::stopping); ++number) {
        std::string name{refusal_name(static_cast<Refusal>(number))};
        for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
        EXPECT_EQ(encode(Goodbye{static_cast<Refusal>(number)}),
                  by_protoc("ServerMessage", "goodbye { refusal: " + name + " }"));
    }
}

TEST(Protocol, EveryKindOfEditComesBack) {
    const auto samples = edit_samples();
    ASSERT_EQ(samples.size(), std::variant_size_v<Edit>);
    for (std::size_t i = 0; i < samples.size(); ++i) EXPECT_EQ(samples[i].message.index(), i);
    const auto edits = std::get<Request>(request_sample().message).edits;
    EXPECT_TRUE(must(decode_applied(encode(Applied{.edits = edits}))).edits == edits);
}

TEST(Protocol, NumbersKeepTheirBits) {
    const Applied sent{.edits = {Raise{{-0.0, 5e-324}, NAN, -INFINITY}}};
    const auto raise = std::get<Raise>(must(decode_applied(encode(sent))).edits.at(0));
    EXPECT_TRUE(std::signbit(raise.centre.x));
    EXPECT_EQ(raise.centre.z, 5e-324);
    EXPECT_TRUE(std::isnan(raise.radius));
    EXPECT_EQ(raise.metres, -INFINITY);
}

TEST(Protocol, TakesWhatOtherWritersMaySend) {
    // Backwards, with an unknown field, an explicit zero, and a field twice.
    const auto hello =
        from_client<Hello>(nested(1, nested(9, "later") + nested(2, "old") + nested(2, "new") + "\x08\x00"s));
    EXPECT_EQ(hello.token, "new");
    EXPECT_EQ(hello.version, 0);
    EXPECT_EQ(from_client<Hello>(nested(1, "")).version, 0);
    EXPECT_FALSE(must(decode_client_message(bytes_in(nested(15, "a later kind")))));

    const std::string unpacked = nested(3, "\x20\x07\x18\x03"s + nested(4, "\x08\x09"));
    EXPECT_THAT(must(decode_applied(bytes_in(unpacked))).reads.at(0).ages, testing::ElementsAre(7, 8, 9));
    // A refusal that a later version adds is still one.
    const auto goodbye = must(decode_server_message(bytes_in(nested(4, "\x08\x63"))));
    EXPECT_EQ(std::get<Goodbye>(goodbye.value()).refusal, Refusal::forbidden);
}

TEST(Protocol, ALaterEditTakesAllEditsOfItsMessageAway) {
    const std::string known = nested(2, nested(7, ""));
    for (const auto& [edit, words] : {std::pair{nested(1, "\x48\x01"), "field 9"},
                                      {nested(1, nested(1, "\x18\x01")), "field 3"},
                                      {"\xfa\x01\x00"s, "field 31"},
                                      {nested(9, "\x40\x04"), "choice 4 in field 8"}}) {
        const std::string fields = concat(known, nested(2, edit), known, "\x08\x05");
        // A message that comes in two parts is still one.
        const auto request = from_client<Request>(nested(5, fields) + nested(5, known));
        EXPECT_EQ(request.number, 5);
        EXPECT_THAT(request.unknown, HasSubstr(words));
        EXPECT_TRUE(request.edits.empty());

        const auto message = decode_server_message(bytes_in(nested(3, nested(2, fields) + nested(2, known))));
        const std::vector<Applied> applied = std::get<Update>(must(message).value()).applied;
        EXPECT_THAT(applied.at(0).unknown, HasSubstr(words));
        EXPECT_TRUE(applied.at(0).edits.empty());
        EXPECT_EQ(applied.at(1).unknown, "");
        EXPECT_EQ(applied.at(1).edits.size(), 1);
    }
}

TEST(Protocol, RefusesWhatWouldMislead) {
    const auto fault_in = [](const std::string& bytes) {
        return error_of(decode_client_message(bytes_in(bytes)));
    };
    const auto request = [](const std::string& edit) { return nested(5, nested(2, edit)); };
    EXPECT_THAT(fault_in(request("")), HasSubstr("of no kind"));
    EXPECT_THAT(fault_in(request(nested(9, nested(5, "odd")))), HasSubstr("odd length"));
    EXPECT_THAT(fault_in(nested(1, nested(1, ""))), HasSubstr("field 1 has the wrong type"));
    for (const PageKey& key : {PageKey{99}, PageKey{0, INT64_MAX}, PageKey{0, 0, INT64_MIN}})
        EXPECT_THAT(error_of(decode_client_message(encode(Repair{{key}}))), HasSubstr("outside any world"));
    for (const Reads& reads : {Reads{0, 0, 0, {1}}, Reads{0, 0, 2, {1, 2, 3}}, Reads{INT64_MAX, 0, 1, {1}}})
        EXPECT_FALSE(decode_applied(encode(Applied{.reads = {reads}})));

    const Request hollow{.edits = std::vector<Edit>(200'000, Hole{})};
    EXPECT_THAT(error_of(decode_client_message(encode(hollow))), HasSubstr("too many entries"));
}

TEST(Protocol, TextIsUtf8) {
    for (const std::string text :
         {"\xff", "\xc0\x80", "\xe0\x80\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82"})
        EXPECT_THAT(error_of(decode_client_message(bytes_in(nested(1, nested(2, text))))),
                    HasSubstr("not UTF-8"));
    EXPECT_EQ(from_client<Hello>(nested(1, nested(2, "aé€𝄞"))).token, "aé€𝄞");
    EXPECT_EQ(must(decode_applied(encode(Applied{.author = "é\xe2!"}))).author, "é\uFFFD!");
}

TEST(Protocol, EveryTruncationIsRefused) {
    const auto cut_everywhere = [](const auto& samples, const auto& decode) {
        for (const auto& [message, text] : samples) {
            const Bytes whole = encode(message);
            for (std::size_t size = 1; size < whole.size(); ++size)
                ASSERT_FALSE(decode(Bytes(whole.begin(), whole.begin() + size))) << size << " of " << text;
        }
    };
    cut_everywhere(client_samples(), decode_client_message);
    cut_everywhere(server_samples(), decode_server_message);
}

TEST(Protocol, ADabTakesUnderAHundredBytes) {
    // Far out, on four old pages, in a busy world.
    const Raise dab{{100000.1, -200000.2}, 8.5, 0.1};
    const Update update{
        .revision = 50'000'000,
        .applied =
            {{0, {dab}, {{1562, -3126, 2, {1, 2'000'000, 2'000'000, 900}}}, 0xdeadbeef, "player 1000"}},
        .answers = {{100'000}}};
    EXPECT_LT(encode(update).size(), 100);
    EXPECT_LT(encode(Request{.number = 100'000, .edits = {dab}, .joins_stroke = true}).size(), 60);
}

}  // namespace
}  // namespace esker::test::protocol
