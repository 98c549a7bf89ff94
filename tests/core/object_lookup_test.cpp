#include <random>
#include <thread>

#include "support/objects.hpp"
#include "world/object_errand.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

std::string wooded(const std::string& world) {
    return "world = { " + world + R"( }
        height = [{ amplitude = 30, frequency = 0.01 }]
        scatter = [{ name = 'oak', density = 1, trunk = {}, spacing_from_others = 2 },
                   { name = 'bush', density = 8, slope = [0, 25] }])";
}

Objects brute_force_near(const Objects& all, const Point& centre, double radius) {
    return those(all, [&](const Object& one) {
        return std::hypot(one.position.x - centre.x, one.position.z - centre.z) <= radius;
    });
}

Objects brute_force_in(const Objects& all, const Box& box) {
    return those(all, [&](const Object& one) {
        const auto& [x, y, z] = one.position;
        return x == std::clamp(x, box.low.x, box.high.x) && y == std::clamp(y, box.low.y, box.high.y) &&
               z == std::clamp(z, box.low.z, box.high.z);
    });
}

void expect_lookups_agree(const World& world, const Point& middle, unsigned seed) {
    const Objects all = must(world.objects({middle.x - 200, middle.z - 200, middle.x + 200, middle.z + 200}));
    std::mt19937 random{seed};
    const auto up_to = [&](double most) { return most * static_cast<double>(random() % 1000) / 1000; };
    std::size_t circled = 0;
    std::size_t inside = 0;
    for (int round = 0; round < 20; ++round) {
        const Point at{middle.x + up_to(100) - 50, middle.z + up_to(100) - 50};
        const double size = up_to(round % 5 == 0 ? 150 : 20);
        const Objects circle = in_order(must(world.objects_near(at, size)));
        ASSERT_EQ(circle, brute_force_near(all, at, size));
        const double floor = up_to(30) - 25;
        const Box box{{at.x - size, floor, at.z - up_to(100)}, {at.x + size, floor + up_to(30), at.z + size}};
        const Objects boxed = in_order(must(world.objects_in(box)));
        ASSERT_EQ(boxed, brute_force_in(all, box));
        circled += circle.size();
        inside += boxed.size();
    }
    EXPECT_GT(circled, 500U);
    EXPECT_GT(inside, 100U);
}

TEST(ObjectLookup, AgreesWithBruteForce) {
    expect_lookups_agree(world_of(wooded("chunk_cells = 1, spacing = 0.7")), {}, 1);
    expect_lookups_agree(world_of(wooded("chunk_cells = 4096, spacing = 8")), {-3e8, 7e9}, 2);
    expect_lookups_agree(world_of(wooded("size = 150")), {}, 3);
    expect_lookups_agree(world_of(wooded("")), {1e9 - 200, -1e9 + 200}, 4);
}

TEST(ObjectLookup, EdgesAreIncluded) {
    const World world = world_of(wooded(""));
    const Objects some = must(world.objects({-20, -20, 20, 20}));
    ASSERT_GT(some.size(), 5U);
    for (const Object& one : some) {
        EXPECT_EQ(must(world.objects_near({one.position.x, one.position.z}, 0)), Objects{one});
        EXPECT_EQ(must(world.objects_in({one.position, one.position})), Objects{one});
    }
    EXPECT_EQ(in_order(must(world.objects_in({{-20, -endless, -20}, {20, endless, 20}}))), some);
}

TEST(ObjectLookup, ThreadsShareATightBudget) {
    const std::size_t budget = world_of(wooded("")).info().least_memory + 100'000;
    const World world = world_of(wooded(""), {.memory_bytes = budget});
    std::vector<std::thread> threads;
    for (unsigned seed = 0; seed < 3; ++seed)
        threads.emplace_back([&, seed] { expect_lookups_agree(world, {}, seed); });
    for (std::thread& thread : threads) thread.join();
    EXPECT_LE(world.memory_in_use(), budget);
}

TEST(ObjectLookup, KeepsItsDigestsInTheBudgetAndRefillsTheCallersList) {
    const World world = world_of(wooded(""));
    const std::size_t count = must(world.objects({-128, -128, 128, 128})).size();
    const std::size_t tiles = world.memory_in_use();
    Objects found;
    must(world.objects_near({}, 127, found));
    const std::size_t warm = world.memory_in_use();
    EXPECT_GE(warm, tiles + count * sizeof(Object));
    const Object* buffer = found.data();
    must(world.objects_near({5, 5}, 20, found));
    EXPECT_EQ(found.data(), buffer);
    EXPECT_EQ(found, must(world.objects_near({5, 5}, 20)));
    EXPECT_EQ(world.memory_in_use(), warm);
}

TEST(ObjectLookup, BadInputNamesItsCause) {
    const World world = world_of(wooded(""));
    for (const double radius : {-1.0, endless, not_a_number})
        EXPECT_THAT(error_of(world.objects_near({}, radius)), HasSubstr("the radius is"));
    EXPECT_THAT(error_of(world.objects_near({not_a_number, 0}, 1)), HasSubstr("edge at nan"));
    EXPECT_THAT(error_of(world.objects_near({1e300, 0}, 1)), HasSubstr("this world ends"));
    EXPECT_THAT(error_of(world.objects_near({}, 3e4)), HasSubstr("smaller area"));
    EXPECT_THAT(error_of(world.objects_in({{-1e8, 0, 0}, {1e8, 0, 0}})), HasSubstr("smaller area"));
    EXPECT_THAT(error_of(world.objects_in({{0, 1, 0}, {1, 0, 1}})), HasSubstr("the lower first"));
    EXPECT_THAT(error_of(world.objects_in({{1, 0, 0}, {0, 1, 1}})), HasSubstr("must come first"));
    EXPECT_EQ(must(world_of("").objects_near({}, 1e4)), Objects{});
    const World small = world_of(wooded("size = 50"));
    EXPECT_EQ(in_order(must(small.objects_near({}, 1e8))), must(small.objects({-25, -25, 25, 25})));
}

Result<Objects> by_errand(const World& world, const ChunkIndex& chunk) {
    ObjectErrand errand{world.state(), chunk};
    for (;;) {
        const Result<Errand::State> state = errand.step();
        ESKER_TRY(state);
        if (*state == Errand::State::done) return *errand.objects();
    }
}

TEST(ObjectErrand, GivesAChunksObjects) {
    for (const char* settings : {"chunk_cells = 1, spacing = 20", "spacing = 0.3", "spacing = 4",
                                 "chunk_cells = 300", "spacing = 4, size = 700"}) {
        const World world = world_of(wooded(settings));
        for (const ChunkIndex chunk : {ChunkIndex{0, 0}, ChunkIndex{-1, -1}}) {
            const Objects objects = must(by_errand(world, chunk));
            EXPECT_FALSE(objects.empty()) << settings;
            EXPECT_EQ(objects, must(world.chunk_objects(chunk))) << settings;
        }
    }
    EXPECT_EQ(must(by_errand(world_of(""), {})), Objects{});
    EXPECT_EQ(must(by_errand(world_of(wooded("size = 50")), {9, 9})), Objects{});
    EXPECT_THAT(error_of(by_errand(world_of(wooded("")), {INT64_MAX, 0})), HasSubstr("this world ends"));
}

}  // namespace
}  // namespace esker::test
