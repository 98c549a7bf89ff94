// What holds for any rule: spacing, density, ids, and the same objects however they are asked for.
#include <set>

#include "sampling/sites.hpp"
#include "support/objects.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

const std::string samplers[] = {"poisson", "grid"};

std::string rule_with(const std::string& sampler, const std::string& keys) {
    return "[[scatter]]\nname = 'pine'\nsampler = '" + sampler + "'\n" + keys + "\n";
}

constexpr char mixed_wood[] = R"(
world = { spacing = 0.7, paint_spacing = 0.4, chunk_cells = 48, sea_level = -18 }
height = [{ frequency = 0.01, amplitude = 30 }]
scatter = [
  { name = 'rock', density = 0.4, spacing_from_others = 4, lean = 1, trunk = {} },
  { name = 'pine', density = 4, min_spacing = 3, slope = [0, 35], layer = ['grass', 'dirt'] },
  { name = 'young', kind = 'pine', density = 5, sampler = 'grid', min_spacing = 2, noise.frequency = 0.03 },
]
)";

TEST(Scatter, ChunksInAnyOrderGiveOneSetThatIsSpacedAcrossBorders) {
    for (const std::string& sampler : samplers) {
        const std::string recipe =
            "world.chunk_cells = 64\n" + rule_with(sampler, "density = 2.4\nmin_spacing = 5");
        const Objects whole = must(world_of(recipe).objects({-64, -64, 64, 64}));
        EXPECT_GT(whole.size(), 350U);
        EXPECT_GE(least_gap(whole, whole), 5);
        int order[] = {0, 1, 2, 3};
        do {
            const World world = world_of(recipe);
            Objects all;
            for (const int chunk : order) {
                const Objects some = must(world.chunk_objects({chunk % 2 - 1, chunk / 2 - 1}));
                all.insert(all.end(), some.begin(), some.end());
            }
            ASSERT_TRUE(in_order(all) == whole);
        } while (std::next_permutation(order, order + 4));
    }
}

TEST(Scatter, BordersAreAsDenseAsTheRest) {
    for (const std::string& sampler : samplers) {
        const World world = world_of(rule_with(sampler, "density = 2.4\nmin_spacing = 5"));
        double along_borders = 0;
        for (int i = 0; i < 144; ++i) {
            for (const Object& object : must(world.chunk_objects({i % 12 - 6, i / 12 - 6}))) {
                for (const double at : {object.position.x, object.position.z})
                    along_borders += std::abs(std::remainder(at, 128)) < 2.5 ? 1 : 0;
            }
        }
        EXPECT_NEAR(along_borders / (144 * 2 * 5 * 128 * 0.024), 1, 0.06) << sampler;
    }
}

TEST(Scatter, AWindowEqualsItsChunksWithATinyCacheAnywhere) {
    const World roomy = world_of(mixed_wood, {.jobs = thread_pool(3)});
    const std::size_t budget = roomy.info().least_memory;
    const ChunkIndex corners[] = {{-1, -1}, {-7001, 313}, {20'833'329, -20'833'332}};
    int turn = 0;
    for (const auto& [x, z] : corners) {
        const World tight = world_of(mixed_wood, {.memory_bytes = budget, .simd = static_cast<Simd>(turn++)});
        Objects all;
        for (int i = 8; i >= 0; --i) {
            const Objects some = must(tight.chunk_objects({x + i % 3, z + i / 3}));
            all.insert(all.end(), some.begin(), some.end());
            ASSERT_LE(tight.memory_in_use(), budget);
        }
        const Objects whole = must(roomy.objects(esker::extent_of({x * 48, z * 48, 145, 145}, 0.7)));
        EXPECT_GT(whole.size(), 50U);
        EXPECT_TRUE(in_order(all) == whole) << x;
        const Objects pines = those(whole, [](const Object& object) { return object.kind == 1; });
        EXPECT_GE(least_gap(of_rule(whole, 0), pines), 4);
        EXPECT_GE(least_gap(of_rule(whole, 1), pines), 3);
    }
}

TEST(Scatter, RectanglesAreHalfOpen) {
    const World world = world_of(rule_with("poisson", "density = 20"));
    const Objects whole = must(world.objects({-20.3, -20.3, 20.3, 20.3}));
    const Object& cut = whole.at(whole.size() / 2);
    const Objects before = must(world.objects({-20.3, -20.3, 20.3, cut.position.z}));
    const Objects after = must(world.objects({-20.3, cut.position.z, 20.3, 20.3}));
    EXPECT_EQ(before.size() + after.size(), whole.size());
    EXPECT_GE(before.size(), whole.size() / 2 - 1);
    EXPECT_EQ(std::count(after.begin(), after.end(), cut), 1);
    EXPECT_TRUE(must(world.objects({cut.position.x, -20, cut.position.x, 20})).empty());
}

TEST(Scatter, PoissonPointsKeepTheirRadiusAndTheirStatedPacking) {
    for (const double x : {-256.0, 1e9 - 512}) {
        const std::vector<Site> sites = PoissonDisk{2, 7}.sites({x, -x, x + 512, 512 - x}, Simd::scalar);
        EXPECT_NEAR(sites.size() * 4.0 / (512 * 512), PoissonDisk::packing, 0.003);
        Objects objects;
        for (const Site& site : sites) objects.push_back({objects.size(), {site.point.x, 0, site.point.z}});
        objects = in_order(objects);
        EXPECT_GE(least_gap(objects, objects), 2);
    }
}

TEST(Scatter, TheDensityIsTheOneAskedFor) {
    for (const std::string& sampler : samplers) {
        for (const auto& [density, spacing] : {std::pair{0.02, 0.0}, {1, 1}, {3, 4}, {6.7, 3}, {900, 0.1}}) {
            const World world = world_of(
                "world.spacing = 8\n" + rule_with(sampler, "density = " + std::to_string(density) +
                                                               "\nmin_spacing = " + std::to_string(spacing)));
            const double side = std::sqrt(3000 * 100 / density);
            EXPECT_NEAR(density_in(world, {-side, 0, 0, side}) / density, 1, 0.04) << sampler << density;
        }
    }
}

TEST(Scatter, AnImpossibleDensityWarnsOfTheHighestAndGetsIt) {
    for (const auto& [sampler, highest] : {std::pair{"poisson", "2.45"}, {"grid", "3.99"}}) {
        std::vector<std::string> warnings;
        const Host host{.log = [&](LogLevel level, std::string_view text) {
            if (level == LogLevel::warning) warnings.emplace_back(text);
        }};
        const std::string recipe = "height = [{}]\n" + rule_with(sampler, "min_spacing = 5");
        world_of(recipe + "density = " + highest, host);
        EXPECT_TRUE(warnings.empty());
        const World world = world_of(recipe + "density = 50", host);
        ASSERT_EQ(warnings.size(), 1U);
        EXPECT_THAT(warnings[0], HasSubstr("\"pine\""));
        EXPECT_THAT(warnings[0], HasSubstr(std::string{"the highest possible is "} + highest));
        EXPECT_NEAR(density_in(world, {0, 0, 400, 400}) / std::stod(highest), 1, 0.02);
        const Objects objects = must(world.objects({0, 0, 400, 400}));
        EXPECT_GE(least_gap(objects, objects), 5);
    }
}

TEST(Scatter, IdsAreUniqueAndOutliveChangesToOtherRules) {
    const std::string pine = rule_with("poisson", "density = 3");
    const std::string oak = "[[scatter]]\nname = 'oak'\ndensity = 3\n";
    const auto marks = [](const std::string& recipe, int rule) {
        std::set<std::tuple<std::uint64_t, double, double, float>> all;
        for (const Object& object : of_rule(must(world_of(recipe).objects({-99, -99, 99, 99})), rule))
            all.emplace(object.id, object.position.x, object.position.z, object.yaw);
        return all;
    };
    EXPECT_EQ(marks(pine, 0), marks(oak + pine, 1));
    EXPECT_EQ(marks(pine, 0), marks(pine + oak, 0));
    EXPECT_NE(marks(pine, 0), marks(pine + "seed_offset = 1", 0));
    EXPECT_NE(marks(pine, 0), marks("world.seed = 2\n" + pine, 0));
    const Objects both = must(world_of(pine + oak).objects({-200, -200, 200, 200}));
    std::set<std::uint64_t> ids;
    for (const Object& object : both) ids.insert(object.id);
    EXPECT_EQ(ids.size(), both.size());
}

TEST(Scatter, TheHashCoversObjects) {
    const auto hash = [](const std::string& recipe) {
        return must(world_of(recipe).hash({-30, -30, 90, 70}));
    };
    EXPECT_EQ(hash(""), hash(rule_with("grid", "height = [5, 6]")));
    EXPECT_EQ(hash(rule_with("grid", "")), hash(rule_with("grid", "color = '#f00'")));
    std::set<std::uint64_t> hashes{hash("")};
    for (const char* keys : {"", "kind = 'fir'", "scale = [1, 1]", "yaw = [0, 0]", "trunk = {}"})
        EXPECT_TRUE(hashes.insert(hash(rule_with("grid", keys))).second) << keys;
}

TEST(Scatter, MistakesAreNamed) {
    const auto error = [](const std::string& recipe) { return error_of(World::create(recipe)); };
    EXPECT_THAT(error("scatter = [{ layer = 'gras' }]"), HasSubstr("the nearest is \"grass\""));
    EXPECT_THAT(error("scatter = [{ name = 'oak' }, { others = 'oka' }]"), HasSubstr("no kind \"oka\""));
    EXPECT_THAT(error("scatter = [{ name = 'a' }, { name = 'a' }]"), HasSubstr("both named \"a\""));
    EXPECT_THAT(error("scatter = [{ clearing = [{}] }]"), HasSubstr("a clearing needs"));
    EXPECT_THAT(error("scatter = [{}, { spacing_from_others = 5000 }]"), HasSubstr("at most 1024 samples"));
    EXPECT_THAT(error("world.spacing = 5000\nscatter = [{}]"), HasSubstr("too high"));
    const World world = world_of("scatter = [{}, { density = 0 }, { density = 1e-12 }]");
    EXPECT_THAT(error_of(world.objects({0, 0, 6e4, 6e4})), HasSubstr("ask for a smaller area"));
    EXPECT_FALSE(world.objects({0, 0, std::nan(""), 1}));
    EXPECT_FALSE(world.objects({5, 0, 1, 1}));
    EXPECT_FALSE(world.chunk_objects({INT64_MAX, 0}));
    EXPECT_EQ(error_of(world.objects({0, 0, 99, 99}, [](double) { return false; })), "cancelled");
    EXPECT_TRUE(of_rule(must(world.objects({0, 0, 99, 99})), 1).empty());
}

}  // namespace
}  // namespace esker::test
