// The editor's document on a server.
#ifdef ESKER_WITH_NET
#include <mutex>

#include "editor/desktop.hpp"
#include "editor/document/document.hpp"
#include "support/loopback_server.hpp"

namespace esker::editor {
namespace {

using test::must;

class EditorGuest : public ::testing::Test {
protected:
    static std::string plain_at(int height) {
        return "[[height]]\nstep = 'constant'\nvalue = " + std::to_string(height);
    }

    /// Runs the editor's frames until something is true.
    bool comes_true(const std::function<bool()>& condition) {
        return test::eventually([&] {
            document->update(0);
            return condition();
        });
    }

    bool shows(double x, float height) {
        return comes_true([&] { return document->world().height(x, 0) == height; });
    }

    bool says(const std::string& words) {
        return comes_true([&] {
            const std::lock_guard lock{mutex};
            return messages.find(words) != std::string::npos;
        });
    }

    test::LoopbackServer served{plain_at(10)};
    test::TempFolder folder;
    std::mutex mutex;
    std::string messages;
    Host host{.log = [this](LogLevel, std::string_view text) {
        const std::lock_guard lock{mutex};
        messages += text;
    }};
    std::unique_ptr<Document> document = must(Document::join({served.address(), "ada", host}));
};

TEST_F(EditorGuest, EditsGoBothWaysAndFollowTheCamera) {
    document->apply({Lower{.radius = 8, .metres = 3}});
    must(document->save());
    EXPECT_FALSE(document->modified());
    EXPECT_EQ(served.world->height(0, 0), 7);
    document->undo();
    EXPECT_TRUE(says("Asked the server to undo")) << "it may yet be refused";
    EXPECT_TRUE(shows(0, 10));

    must(served.world->apply(Raise{.centre = {50'000, 0}, .radius = 8, .metres = 2}));
    must(document->save_as(folder / "copy.esker"));
    EXPECT_EQ(must(check_save(folder / "copy.esker")).edits_hash, served.world->edits_hash());
    EXPECT_EQ(document->world().height(50'000, 0), 10);
    document->follow({50'000, 0}, {});
    EXPECT_TRUE(shows(50'000, 12));

    document->apply({Lower{.centre = {13, 0}, .radius = 8, .metres = 3}});
    EXPECT_TRUE(says("sacred ground"));
    EXPECT_TRUE(shows(13, 10));
}

TEST_F(EditorGuest, EditsOutlastALostLineAndANewRecipeIsLoaded) {
    served.stop();
    EXPECT_TRUE(says("connection is lost"));
    document->apply({Lower{.radius = 8, .metres = 3}});
    EXPECT_THAT(test::error_of(document->save()), ::testing::HasSubstr("has not acknowledged"));
    EXPECT_TRUE(document->modified());
    must(document->save_as(folder / "rescued.esker"));
    EXPECT_EQ(must(Save::open(folder / "rescued.esker")).world().height(0, 0), 7);

    served.start(World{*served.world});
    EXPECT_TRUE(comes_true([&] { return !document->modified(); }));
    EXPECT_EQ(served.world->height(0, 0), 7);

    served.start(must(World::create(plain_at(50))));
    EXPECT_TRUE(shows(0, 50));
    EXPECT_EQ(document->recipe_text(), plain_at(50));
}

TEST_F(EditorGuest, FollowsAsManySamplesAfterARestartOnAnotherSpacing) {
    document->follow({0, 0}, {});
    World wide = must(World::create("world.spacing = 8\n" + plain_at(10)));
    must(wide.apply(Raise{.centre = {4000, 0}, .radius = 40, .metres = 2}));
    served.start(wide);
    EXPECT_TRUE(comes_true([&] {
        document->follow({0, 0}, {});
        return document->world().height(4000, 0) == 12;
    }));
}

}  // namespace
}  // namespace esker::editor
#endif
