// Undo, listeners, refusals and other threads.
#include <atomic>
#include <thread>

#include "edit/edited.hpp"

namespace esker::test {
namespace {

const std::string wooded = "[[scatter]]\nname = 'oak'\ndensity = 2\nlean = 0.5\ntrunk = {}\n";

std::pair<std::uint64_t, std::uint64_t> hashes_of(const World& world) {
    return {must(world.hash(middle)), world.edits_hash()};
}

TEST(History, GivesTheSameHashesInBothDirections) {
    World world = hills(wooded);
    const Object tree = must(world.objects({0, 0, 20, 20})).at(0);
    const Point at = tree.position;
    std::vector hashes{hashes_of(world)};
    for (const Edit& edit : std::vector<Edit>{Raise{at, 9, 3}, Paint{at, 9, 3}, Hole{{at.x - 5, at.z}, 2},
                                              RemoveObject{tree.id, at}}) {
        must(world.apply(edit));
        EXPECT_NE(hashes_of(world).first, hashes.back().first);
        hashes.push_back(hashes_of(world));
    }
    for (int step = 3; step >= -1; --step) {
        EXPECT_EQ(must(world.undo()), step >= 0);
        EXPECT_EQ(hashes_of(world), hashes[std::max(step, 0)]);
    }
    for (int step = 1; step <= 5; ++step) {
        EXPECT_EQ(must(world.redo()), step <= 4);
        EXPECT_EQ(hashes_of(world), hashes[std::min(step, 4)]);
    }
    EXPECT_EQ(world.revision(), 12U);
}

TEST(History, GoesByStrokeAndForgetsWhatANewEditOvertakes) {
    World world = plain();
    must(world.apply(Raise{{0, 0}, 4, 1}));
    world.begin_stroke();
    must(world.apply(Raise{{0, 0}, 4, 2}));
    world.begin_stroke();
    must(world.apply(Raise{{0, 0}, 4, 4}));
    world.end_stroke();
    must(world.apply(Raise{{0, 0}, 4, 8}));
    world.end_stroke();
    world.end_stroke();
    must(world.undo());
    EXPECT_EQ(world.height(0, 0), 11);
    must(world.apply(Raise{{0, 0}, 4, 1}, {.dry_run = true}));
    must(world.redo());
    EXPECT_EQ(world.height(0, 0), 25);
    must(world.undo());
    must(world.apply(Lower{{0, 0}, 4, 5}));
    EXPECT_FALSE(must(world.redo()));
    EXPECT_EQ(world.height(0, 0), 6);
}

TEST(History, KeepsTheLatestStrokesThatFitItsBudget) {
    for (const std::size_t bytes : {0, 100'000}) {
        World world = hills("", {.undo_bytes = bytes});
        std::vector hashes{world.edits_hash()};
        for (int i = 0; i < 30; ++i) {
            must(world.apply(Raise{{0, 0}, 16, 1}));
            hashes.push_back(world.edits_hash());
        }
        for (; must(world.undo()); hashes.pop_back()) EXPECT_EQ(world.edits_hash(), hashes.end()[-2]);
        EXPECT_GT(hashes.size(), 10U);
        EXPECT_EQ(hashes.size() < 30, bytes > 0);
    }
}

TEST(History, ALongStrokeCountsEachOfItsPagesOnce) {
    World world = hills("", {.undo_bytes = 100'000});
    const auto stroke = [&](double step) {
        world.begin_stroke();
        for (int i = 0; i < 90; ++i) must(world.apply(Raise{{i % 30 * step, 0}, 16, 1}));
        world.end_stroke();
    };
    const auto undo_all = [&] {
        int strokes = 0;
        while (must(world.undo())) ++strokes;
        return strokes;
    };
    for (int i = 0; i < 3; ++i) stroke(0);
    EXPECT_EQ(undo_all(), 3);
    EXPECT_EQ(world.edits_hash(), 0U);

    stroke(100);
    const std::uint64_t first = world.edits_hash();
    stroke(100);
    EXPECT_EQ(undo_all(), 1) << "thirty places take the whole budget";
    EXPECT_EQ(world.edits_hash(), first);
}

TEST(Listeners, HearOfEachChangeOnceItShows) {
    World world = plain();
    std::vector<std::tuple<EditedArea, std::uint64_t, double>> heard;
    Subscription subscription = world.listen([&](const EditedArea& area, std::uint64_t revision) {
        heard.emplace_back(area, revision, height_at(world, 70, -3));
    });
    must(world.apply(Raise{{70, -3}, 4, 1}, {.dry_run = true}));
    must(world.apply(Raise{{70, -3}, 4, 0}));
    EXPECT_TRUE(heard.empty());
    EXPECT_EQ(must(world.apply(Raise{{70, -3}, 4, 1})).revision, 1U);
    must(world.undo());
    must(world.apply(Paint{{70, -3}, 4, 2}));
    must(world.apply(Hole{{73, -3}, 0.1}));
    must(world.apply(AddObject{"hut", {70, 10, -3}}));
    subscription.reset();
    must(world.undo());
    ASSERT_EQ(heard.size(), 5U);
    for (std::size_t i = 0; i < heard.size(); ++i) {
        const auto& [area, revision, height] = heard[i];
        EXPECT_EQ(revision, i + 1);
        EXPECT_EQ(height, i == 0 ? 11 : 10);
        EXPECT_EQ(std::tuple(area.heights, area.paint, area.holes, area.objects),
                  std::tuple(i < 2, i == 2, i == 3, i == 4));
        EXPECT_TRUE(area.rect.x0 > 60 && area.rect.x1 < 80 && area.rect.z0 > -13 && area.rect.z1 < 7);
    }
}

TEST(Listeners, AllHearRevisionsInOrderWhenOneOfThemEdits) {
    World world = plain();
    std::array<std::vector<std::uint64_t>, 3> heard;
    std::vector<Subscription> subscriptions;
    subscriptions.reserve(heard.size());
    for (std::vector<std::uint64_t>& own : heard) {
        subscriptions.push_back(world.listen([&](const EditedArea&, std::uint64_t revision) {
            own.push_back(revision);
            if (&own != &heard[1]) return;
            if (revision == 1) must(world.apply(Raise{{9, 9}, 4, 1}));
            if (revision == 2) must(world.undo());
            if (revision == 4) throw std::runtime_error{"a listener fails"};
        }));
    }
    EXPECT_EQ(must(world.apply(Raise{{9, 9}, 4, 1})).revision, 1U);
    EXPECT_THAT(heard, testing::Each(testing::ElementsAre(1, 2, 3)));
    EXPECT_THROW(must(world.apply(Raise{{9, 9}, 4, 1})), std::runtime_error);
    must(world.apply(Raise{{9, 9}, 4, 1}));
    EXPECT_THAT(heard, testing::Each(testing::ElementsAre(1, 2, 3, 4, 5)));
}

TEST(Listeners, AreToldOfEverySampleThatLooksDifferent) {
    for (const char* settings : {"", "paint_spacing = 4", "paint_spacing = 0.3"}) {
        World world = hills(settings);
        for (const Edit& edit :
             std::vector<Edit>{Raise{{3, 1}, 0, 9, square(7)}, Paint{{-9, 0}, 0, 3, 1, square(9)}}) {
            const Area area{-24, -20, 48, 40};
            const ReadOptions all{.normals = true, .weights = true};
            const Patch before = must(world.read(area, all));
            const Rect rect = must(world.apply(edit)).areas.at(0).rect;
            const Patch after = must(world.read(area, all));
            for_each_sample(area, [&](double x, double z, std::size_t i) {
                if (x >= rect.x0 && x <= rect.x1 && z >= rect.z0 && z <= rect.z1) return;
                EXPECT_EQ(after.normals[i], before.normals[i]);
                for (std::size_t at = i; at < after.weights.size(); at += after.heights.size())
                    EXPECT_EQ(after.weights[at], before.weights[at]) << settings << " at " << x << ", " << z;
            });
        }
    }
}

TEST(BadEdits, NameTheirFaultAndChangeNothing) {
    constexpr double nan = not_a_number;
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const std::vector<Point> line{{0, 0}, {30, 0}};
    const std::pair<Edit, const char*> cases[] = {
        {Raise{{nan, 0}, 4, 1}, "centre"},
        {Raise{{0, 1e300}, 4, 1}, "centre"},
        {Raise{{0, 0}, -1, 1}, "radius"},
        {Raise{{0, 0}, 1e5, 1}, "samples"},
        {Lower{{0, 0}, 4, infinity}, "metres"},
        {Lower{{0, 0}, 0, 1, BrushBox{{3, -3}}}, "box"},
        {Lower{{0, 0}, 0, 1, BrushBox{{3, 3}, nan}}, "angle"},
        {Flatten{{0, 0}, 4, nan}, "height"},
        {Flatten{{0, 0}, 4, 0, 2}, "strength"},
        {Paint{{0, 0}, 4, 4}, "layer"},
        {ErasePaint{{0, 0}, 4, -1}, "layer"},
        {Hole{{0, 0}, infinity}, "radius"},
        {Fill{{0, 0}, nan}, "radius"},
        {Stamp{{0, 0}, {4, 4}, 1, 2, {1, 2, 3}}, "whole rows"},
        {Stamp{{0, 0}, {4, 4}, 1, 0, {}}, "whole rows"},
        {Stamp{{0, 0}, {4, 0}, 1, 1, {1}}, "size"},
        {Stamp{{0, 0}, {1e6, 1e6}, 1, 1, {1}}, "samples"},
        {Stamp{{0, 0}, {4, 4}, nan, 1, {1}}, "metres"},
        {Erode{{0, 0}, 4, nan}, "strength"},
        {Erode{{0, 0}, 4, 1, Erode::Kind::thermal, 90}, "talus"},
        {LayRoad{{{1, 1}, {1, 1}}}, "two different points"},
        {LayRoad{{{0, 0}, {nan, 0}}}, "point"},
        {LayRoad{{{0, 0}, {1e8, 0}}}, "km long"},
        {LayRoad{{{0, 0}, {1e5, 0}}}, "too much ground"},
        {LayRoad{line, 0}, "width"},
        {LayRoad{line, 5, 6, 8, 9}, "layer"},
        {AddObject{""}, "asset"},
        {AddObject{std::string(256, 'a')}, "asset"},
        {AddObject{"hut", {0, nan, 0}}, "object's y"},
        {AddObject{"hut", {}, {0, 0, 0, 0}}, "rotation"},
        {AddObject{"hut", {}, {}, -1}, "scale"},
        {RemoveObject{12345, {0, 0}}, "object"},
        {RemoveObjects{{0, 0}, nan}, "radius"},
        {Rebake{{0, 0, nan, 5}}, "edge at nan"},
    };
    World world = hills(wooded);
    const auto before = hashes_of(world);
    for (const auto& [edit, fault] : cases) {
        const Edit batch[] = {Raise{{0, 0}, 2, 1}, edit};
        EXPECT_THAT(error_of(world.apply(batch)), HasSubstr(fault)) << "kind " << edit.index();
    }
    EXPECT_EQ(hashes_of(world), before);
    EXPECT_EQ(world.revision(), 0U);
    EXPECT_FALSE(must(world.undo()));
}

TEST(Readers, SeeOnlyWholeEdits) {
    World world = plain(wooded);
    std::atomic<int> reads = 0;
    std::atomic<bool> done = false;
    std::thread reader{[&] {
        for (; !done; ++reads) {
            const std::vector<float> heights = heights_of(world, {-70, -2, 140, 4});
            EXPECT_EQ(std::count(heights.begin(), heights.end(), heights[0]), 560);
            const Objects trees = must(world.objects({-70, -4, 70, 4}));
            for (const Object& tree : trees) EXPECT_EQ(tree.position.y, trees[0].position.y);
            const Point ends[] = {{-69, 0}, {69, 0}};
            std::optional<float> answers[2];
            must(world.height(ends, answers));
            EXPECT_EQ(answers[0], answers[1]);
        }
    }};
    const BrushBox half{{80, 20}};
    const Edit both[] = {Raise{{-40.5, 0}, 0, 1, half}, Raise{{39.5, 0}, 0, 1, half}};
    for (int i = 0; i < 60 || reads < 60; ++i)
        EXPECT_TRUE(i % 3 == 2 ? bool(world.undo()) : bool(world.apply(both)));
    done = true;
    reader.join();
}

}  // namespace
}  // namespace esker::test
