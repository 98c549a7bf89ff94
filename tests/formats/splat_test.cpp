// The Splat edit, and images that become it.
#include "esker/splat.hpp"

#include "height_files.hpp"
#include "support/dice.hpp"

namespace esker::test {
namespace {

class Splats : public testing::Test {
protected:
    /// Level, with six layers, of which the first shows.
    static World six_layers(const std::string& settings = "size = 8") {
        return must(
            World::create("layer = [{name='a'}, {name='b'}, {name='c'}, {name='d'}, {name='e'}, {name='f'}]\n"
                          "height = [{step = 'constant', value = 1}]\n[world]\n" +
                          settings));
    }

    static std::vector<int> bytes_at(const World& world, std::int64_t x, std::int64_t z) {
        const Patch patch = must(world.read_paint({x, z, 1, 1}));
        return {patch.weights.begin(), patch.weights.end()};
    }

    Status paint(const PngSpec& spec, const Values& samples, const std::string& layer = "") {
        const SplatFile file{folder.write("s.png", png_bytes(spec, samples)), layer};
        return paint_splat_images(world, {&file, 1});
    }

    TempFolder folder;
    World world = six_layers();
};

TEST_F(Splats, SumsAreScaledAndZeroChangesNothing) {
    must(world.apply(Paint{.layer = 5, .box = BrushBox{{8, 8}}}));
    const std::uint64_t before = world.edits_hash();
    Splat edit{{0, 0, 2, 0}, 3, {2, 1}, {10, 40, 0, 0, 255, 170}};
    must(world.apply(edit));
    EXPECT_THAT(bytes_at(world, 0, 0), ElementsAre(0, 204, 51, 0, 0, 0));
    EXPECT_THAT(bytes_at(world, 1, 0), ElementsAre(0, 0, 0, 0, 0, 255));
    EXPECT_THAT(bytes_at(world, 2, 0), ElementsAre(0, 102, 153, 0, 0, 0));
    EXPECT_TRUE(must(world.apply(edit)).areas.empty());
    must(world.undo());
    EXPECT_EQ(world.edits_hash(), before);
    edit.translucent = true;
    must(world.apply(edit));
    EXPECT_THAT(bytes_at(world, 0, 0), ElementsAre(0, 40, 10, 0, 0, 205));
}

TEST_F(Splats, AnEditThatMakesNoSenseIsRefused) {
    const std::pair<Splat, const char*> edits[] = {
        {{{0, 0, 1, 1}, 1, {6}, {1}}, "no layer 6"},       {{{0, 0, 1, 1}, 1, {}, {1}}, "no layer"},
        {{{0, 0, 1, 1}, 2, {0, 1}, {1, 2}}, "whole rows"}, {{{0, 0, 1, 1}, 0, {0}, {1}}, "whole rows"},
        {{{1, 0, 0, 1}, 1, {0}, {1}}, "lower x and z"},    {{{0, 0, 1e300, 1}, 1, {0}, {1}}, "corner"}};
    for (const auto& [edit, why] : edits) EXPECT_THAT(error_of(world.apply(edit)), HasSubstr(why));
}

TEST_F(Splats, PixelsOnThePaintLatticeComeBackExactly) {
    for (const char* settings : {"size = [600, 6]", "size = 20\npaint_spacing = 0.7\nnorth = '+z'",
                                 "size = 20\npaint_spacing = 3"}) {
        world = six_layers(settings);
        const Area area = world.paint_area(world.info().bounds.value_or(Area{}));
        Dice dice;
        Values images[2];
        std::vector<std::uint8_t> expected(6 * area.count());
        for (std::int64_t i = 0; i < area.count(); ++i) {
            const std::int64_t row =
                world.info().north == North::negative_z ? i / area.columns : area.rows - 1 - i / area.columns;
            for (int layer = 0, left = 255; layer < 8; ++layer) {
                const int weight = layer < 5 ? dice.whole(0, left) : left;
                left -= weight;
                images[layer / 4].push_back(float(weight));
                if (layer < 6)
                    expected[layer * area.count() + row * area.columns + i % area.columns] = weight;
            }
        }
        const SplatFile files[] = {{folder.write("0.png", png_bytes({int(area.columns), 8, 6}, images[0]))},
                                   {folder.write("1.png", png_bytes({int(area.columns), 8, 6}, images[1]))}};
        must(paint_splat_images(world, files));
        EXPECT_TRUE(must(world.read_paint(area)).weights == expected) << settings;
        must(world.undo());
        EXPECT_EQ(world.edits_hash(), six_layers(settings).edits_hash());
    }
}

TEST_F(Splats, AGreyImageIsAMaskForOneLayerNorthUp) {
    must(paint({2, 16}, {65535, 0, 0, 0}, "c"));
    EXPECT_THAT(bytes_at(world, -4, -4), ElementsAre(0, 0, 255, 0, 0, 0));
    EXPECT_THAT(bytes_at(world, 0, 0), ElementsAre(191, 0, 64, 0, 0, 0));
    EXPECT_THAT(bytes_at(world, -4, 4), ElementsAre(255, 0, 0, 0, 0, 0));
    const SplatFile other{folder.write("m.r32", raw_bytes<float>({0, 0, 1, 0})), "d"};
    must(paint_splat_images(world, {&other, 1}));
    EXPECT_THAT(bytes_at(world, -4, 4), ElementsAre(0, 0, 0, 255, 0, 0));
}

TEST_F(Splats, WhatPaintProgramsAddIsNoWeight) {
    must(paint({1, 8, 6}, {51, 51, 51, 255}, "b"));
    EXPECT_THAT(bytes_at(world, 0, 0), ElementsAre(204, 51, 0, 0, 0, 0));
    must(paint({1, 8, 6}, {0, 55, 200, 255}));
    EXPECT_THAT(bytes_at(world, 0, 0), ElementsAre(0, 55, 200, 0, 0, 0));
    must(paint({1, 8, 6}, {0, 0, 0, 255}));
    EXPECT_THAT(bytes_at(world, 0, 0), ElementsAre(0, 0, 0, 255, 0, 0));
}

TEST_F(Splats, ABadImageChangesNothing) {
    EXPECT_THAT(error_of(paint({1, 8, 6}, {1, 2, 3, 4}, "e")), HasSubstr("s.png: its channel 3"));
    EXPECT_THAT(error_of(paint({1}, {1}, "g")), HasSubstr("no layer \"g\""));
    const SplatFile cut{folder.write("cut.png", png_bytes({1}, {1}).substr(0, 60))};
    EXPECT_THAT(error_of(paint_splat_images(world, {&cut, 1})), HasSubstr("cut.png: "));
    EXPECT_EQ(world.revision(), 0U);
}

}  // namespace
}  // namespace esker::test
