// What users stored with a release opens whole, and its clients and servers are still understood.
#include <gmock/gmock.h>

#include <set>

#include "esker/codec.hpp"
#include "esker/store.hpp"
#include "esker/sync.hpp"
#include "golden/scenes.hpp"
#include "released/fixtures.hpp"
#include "support/postgres.hpp"

namespace esker::test::released {
namespace {

/// Each statement of a .proto file without its comments, after the blocks that it lies in.
std::set<std::string> statements_in(const std::filesystem::path& file) {
    std::set<std::string> statements;
    std::vector<std::string> blocks{""};
    std::string words;
    std::istringstream text{read_file(file)};
    for (std::string line; std::getline(text, line);) {
        std::istringstream code{line.substr(0, line.find("//"))};
        for (std::string word; code >> word;) {
            words += word + " ";
            if (word == "{") blocks.push_back(blocks.back() + words);
            if (word == "}") blocks.pop_back();
            if (word.back() == ';') statements.insert(blocks.back() + words);
            if (word == "{" || word == "}" || word.back() == ';') words.clear();
        }
    }
    return statements;
}

class Released : public testing::TestWithParam<std::string> {
protected:
    Released() {
        std::istringstream{read_file(folder / "world.txt")} >> unedited >> edited;
        copy_file(folder / "world.esker", save);  // Opening may migrate it.
    }

    void expect_whole(World world) const {
        EXPECT_EQ(whole_hash(world), edited);
        EXPECT_EQ(world.height(-24, -30), std::nullopt);
        const auto is_hut = [&](const Object& object) { return world.kind_name(object.kind) == "hut"; };
        EXPECT_THAT(must(world.objects_near({3.3, -4.1}, 0.1)), testing::Contains(testing::Truly(is_hut)));
    }

    void expect_whole_and_writable(Save opened) const {
        expect_whole(opened.world());
        must(opened.world().apply(Raise{{0, 0}, 9, 1}));
        must(opened.save());
    }

    World unedited_world() const {
        return must(
            World::create(must(Save::open(save)).world().recipe(), {.load_grid = golden::made_up_grid}));
    }

    std::filesystem::path folder = std::filesystem::path{"tests/released"} / GetParam();
    TempFolder scratch;
    std::filesystem::path save = scratch / "world.esker";
    std::string unedited, edited;
};

constexpr const char* about_new_settings =
    "No save of this recipe opens any more. A new setting has to stay out of the hash while it has its "
    "default";

TEST_P(Released, RecipesGiveTheSameGroundAndKeepTheirHashes) {
    std::istringstream table{read_file(folder / "recipes.txt")};
    int count = 0;
    Area area;
    for (std::string name, ground, recipe;
         table >> name >> area.x >> area.z >> area.columns >> area.rows >> ground >> recipe; ++count) {
        const World world = must(World::create(read_file(folder / "recipes" / (name + ".toml")),
                                               {.load_grid = golden::made_up_grid}));
        EXPECT_EQ(hex_text(must(world.hash(area))), ground) << name;
        EXPECT_EQ(hex_text(world.info().recipe_hash), recipe) << name << ": " << about_new_settings;
    }
    EXPECT_EQ(count, std::distance(std::filesystem::directory_iterator{folder / "recipes"}, {}));
}

TEST_P(Released, ASaveWithEverySettingOpens) {
    copy_file(folder / "settings.esker", scratch / "settings.esker");
    const Result<Save> opened = Save::open(scratch / "settings.esker");
    ASSERT_TRUE(opened) << opened.error().message << "\n" << about_new_settings;
    EXPECT_EQ(whole_hash(opened->world()) + "\n", read_file(folder / "settings.txt"));
}

TEST_P(Released, EncodedEditsHaveTheSameEffect) {
    World world = unedited_world();
    for (const Message& bytes : messages_in(folder / "edits.hex"))
        must(world.apply(must(decode_edit(bytes))));
    expect_whole(world);
}

TEST_P(Released, TheProtocolOnlyGrows) {
    const std::set<std::string> now = statements_in("proto/esker.proto");
    const std::set<std::string> then = statements_in(folder / "esker.proto");
    EXPECT_GT(then.size(), 200U);
    for (const std::string& statement : then) EXPECT_TRUE(now.contains(statement)) << statement;
}

TEST_P(Released, ASaveOpensWhole) {
    expect_whole_and_writable(must(Save::open(save)));
    EXPECT_THAT(must(check_save(save)).problems, testing::IsEmpty());
}

TEST_P(Released, ADatabaseOpensWhole) {
    if (Postgres::programs().empty()) GTEST_SKIP() << "PostgreSQL is not installed";
    const Postgres database;
    const std::string restore = (Postgres::programs() / "psql").string() +
                                " -Xq -v ON_ERROR_STOP=1 -o /dev/null '" + database.url() + "' -f " +
                                (folder / "world.sql").string();
    ASSERT_EQ(std::system(restore.c_str()), 0);
    const DatabaseWorld place{database.url(), "frozen"};
    expect_whole_and_writable(must(Save::open(place)));
    EXPECT_THAT(must(check_save(place)).problems, testing::IsEmpty());
}

TEST_P(Released, AClientFollowsWhatItsServerSent) {
    Client client;
    client.follow({&Client::everywhere, 1});
    client.connect({.send = [](auto) {}});
    for (const Message& message : messages_in(folder / "server.hex")) {
        client.receive(message);
        for (const ClientEvent& event : client.update())
            EXPECT_EQ(event.refusal, Refusal::none) << event.reason;
    }
    ASSERT_TRUE(client.synced());
    EXPECT_GT(client.stats().edits_received, 10);
    EXPECT_EQ(client.stats().repairs, 0);
    expect_whole(client.world().value());
}

TEST_P(Released, AnAuthorityCarriesOutWhatItsClientSent) {
    const World world = unedited_world();
    ASSERT_EQ(whole_hash(world), unedited);

    Authority authority = must(Authority::create(world));
    const Authority::Connection connection = authority.connect({.send = [](auto) {}});
    for (const Message& message : messages_in(folder / "client.hex")) {
        authority.receive(connection, message);
        do {
            must(authority.update());
        } while (authority.stats().waiting > 0);
    }
    EXPECT_EQ(authority.stats().refused, 0);
    expect_whole(world);
}

INSTANTIATE_TEST_SUITE_P(, Released, testing::Values("1"), [](const auto& release) { return release.param; });

}  // namespace
}  // namespace esker::test::released
