#include <cfenv>
#include <thread>

#include "base/hash.hpp"
#include "support/dice.hpp"
#include "support/worlds.hpp"
#include "world/rays/page_finder.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

const std::string crags = "height = [{ amplitude = 20, frequency = 0.03, octaves = 5 }]\n";

Position minus(const Position& a, const Position& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
double dot(const Position& a, const Position& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
Position cross(const Position& a, const Position& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The distance to each triangle that a ray meets, and its upward normal, by Cramer's rule.
std::vector<Hit> brute_force(const Patch& patch, const Ray& ray) {
    std::vector<Hit> hits;
    const Position way = minus(ray.to, ray.from);
    const auto meet = [&](const Position& a, const Position& b, const Position& c) {
        const Position normal = cross(minus(b, a), minus(c, a));
        const Position turned = cross(minus(a, ray.from), way);
        const double scale = dot(normal, way);
        const double share = dot(normal, minus(a, ray.from)) / scale;
        const double u = dot(turned, minus(c, a)) / scale;
        const double v = -dot(turned, minus(b, a)) / scale;
        if (!(share >= 0 && share <= 1 && u >= -1e-8 && v >= -1e-8 && u + v <= 1 + 1e-8)) return;
        const double size = std::sqrt(dot(normal, normal));
        hits.push_back({{},
                        {float(normal.x / size), float(normal.y / size), float(normal.z / size)},
                        share * std::sqrt(dot(way, way))});
    };
    const double step = patch.spacing;
    const double margin = 2 * step * std::hypot(way.x, way.z);
    for (std::int64_t z = patch.area.z; z < patch.area.z + patch.area.rows - 1; ++z) {
        for (std::int64_t x = patch.area.x; x < patch.area.x + patch.area.columns - 1; ++x) {
            const double aside = (x * step - ray.from.x) * way.z - (z * step - ray.from.z) * way.x;
            if (aside > margin || aside < -margin) continue;
            bool hole = false;
            const auto corner = [&](int right, int down) {
                const std::size_t i = patch.index(x + right, z + down);
                hole |= !patch.voids.empty() && patch.voids[i] != 0;
                return Position{(x + right) * step, patch.heights[i], (z + down) * step};
            };
            const Position corners[] = {corner(0, 0), corner(0, 1), corner(1, 1), corner(1, 0)};
            if (hole) continue;
            meet(corners[0], corners[1], corners[2]);
            meet(corners[0], corners[2], corners[3]);
        }
    }
    std::sort(hits.begin(), hits.end(), [](const Hit& a, const Hit& b) { return a.distance < b.distance; });
    return hits;
}

/// Rays from above and below. Half run along grid lines or diagonals, and half of those on a page's edge.
std::vector<Ray> rays_over(const Area& area, double spacing, int count) {
    Dice dice;
    const auto place = [&](std::int64_t first, std::int64_t size, int kind) {
        const double anywhere = dice.between(first, first + size - 1);
        if (kind == 3) return clamped<double>(std::round(anywhere / 64) * 64, first, first + size - 1);
        return kind == 2 ? std::round(anywhere) : anywhere;
    };
    std::vector<Ray> rays;
    for (int i = 0; i < count; ++i) {
        const Point a{place(area.x, area.columns, i % 4), place(area.z, area.rows, i % 4)};
        Point b{place(area.x, area.columns, 0), place(area.z, area.rows, 0)};
        while (i % 4 >= 2) {
            const int length = dice.whole(1, 120);
            b = {a.x + length * dice.whole(-1, 1), a.z + length * dice.whole(-1, 1)};
            if (a != b && area.contains(std::int64_t(b.x), std::int64_t(b.z))) break;
        }
        rays.push_back({{a.x * spacing, dice.between(-20, 30), a.z * spacing},
                        {b.x * spacing, dice.between(-20, 30), b.z * spacing}});
    }
    return rays;
}

void expect_brute_force(const World& world, const Area& area) {
    const Patch patch = must(world.read(area));
    int hits = 0;
    int misses = 0;
    for (const Ray& ray : rays_over(area, patch.spacing, 600)) {
        const std::vector<Hit> expected = brute_force(patch, ray);
        const std::optional<Hit> hit = world.raycast(ray.from, ray.to);
        ASSERT_EQ(hit.has_value(), !expected.empty()) << "ray " << hits + misses;
        ++(hit ? hits : misses);
        if (!hit) continue;
        ASSERT_NEAR(hit->distance, expected[0].distance, 1e-5) << "ray " << hits + misses - 1;
        const Position way = minus(ray.to, ray.from);
        const double share = hit->distance / std::sqrt(dot(way, way));
        const Position off =
            minus(minus(hit->position, ray.from), {way.x * share, way.y * share, way.z * share});
        EXPECT_LT(dot(off, off), 1e-12);
        // On an edge, the normal may be that of either triangle.
        EXPECT_TRUE(std::any_of(expected.begin(), expected.end(), [&](const Hit& other) {
            return other.distance < hit->distance + 1e-5 && std::abs(other.normal.x - hit->normal.x) < 1e-6 &&
                   std::abs(other.normal.y - hit->normal.y) < 1e-6 &&
                   std::abs(other.normal.z - hit->normal.z) < 1e-6;
        }));
    }
    EXPECT_GT(hits, 100);
    EXPECT_GT(misses, 100);
}

World pitted_world(double spacing) {
    Dice dice;
    return world_on(must(Grid::from_rows(
        {141, 129, spacing, true}, [&](int row, std::span<float> heights, std::span<float> voids) {
            for (int x = 0; x < 141; ++x) {
                heights[x] = 9 * std::sin(x * 0.1) * std::cos(row * 0.13) + dice.between(0, 3);
                voids[x] = dice.whole(0, 20) == 0 || (x / 20 + row / 20) % 5 == 0;
            }
            return Status{};
        })));
}

std::vector<double> numbers_of(std::span<const std::optional<Hit>> hits) {
    std::vector<double> numbers;
    for (const std::optional<Hit>& answer : hits) {
        const auto [at, normal, distance] = answer.value_or(Hit{.distance = -1});
        numbers.insert(numbers.end(), {at.x, at.y, at.z, normal.x, normal.y, normal.z, distance});
    }
    return numbers;
}

std::vector<double> cast_singly(const World& world, const std::vector<Ray>& rays) {
    std::vector<std::optional<Hit>> hits;
    hits.reserve(rays.size());
    for (const Ray& ray : rays) hits.push_back(world.raycast(ray.from, ray.to));
    return numbers_of(hits);
}

TEST(Rays, AgreeWithBruteForce) {
    expect_brute_force(world_of(crags), {-130, -70, 150, 140});
    expect_brute_force(world_of(crags + "world.spacing = 0.7"), {-10, -135, 140, 150});
}

TEST(Rays, AgreeWithBruteForceAtHolesAndTheWorldsEdge) {
    for (const double spacing : {0.3, 2.0}) expect_brute_force(pitted_world(spacing), {-80, -75, 161, 151});
}

TEST(Rays, AgreeWithBruteForceTenThousandKilometresOut) {
    expect_brute_force(world_of(crags), {10'000'000 - 70, -10'000'000 - 70, 140, 140});
}

TEST(Rays, SplitACellAsQueriesDo) {
    const World world = world_on(grid_of([](double x, double z) { return x == z ? 0 : 2; }, 1));
    EXPECT_EQ(world.height(0.5, 0.5), 0);
    const Hit hit = world.raycast({0.5, 10, 0.5}, {0.5, -10, 0.5}).value();
    EXPECT_EQ(hit.position, (Position{0.5, 0, 0.5}));
    EXPECT_EQ(hit.distance, 10);
}

TEST(Rays, DoNotLeakAtVerticesOrEdges) {
    Dice dice;
    for (const double far : {0.0, -33'333'312.0}) {
        const World world = world_of(crags + "world.spacing = 0.3");
        for (int i = 0; i < 5000; ++i) {
            const int grain = i % 2 == 0 ? 64 : 1;
            const double x = (far + dice.whole(-2, 2) * grain + dice.whole(0, 1) * 0.5) * 0.3;
            const double z = (far + dice.whole(-2, 2) * grain + dice.whole(0, 1) * 0.5) * 0.3;
            const Position way{dice.whole(-2, 2) * 0.3, 50, dice.whole(-2, 2) * 0.3};
            const Position aim = world.ground({x, 0, z}).value();
            Ray ray{minus(aim, way), {x + way.x, aim.y + way.y, z + way.z}};
            if (i % 3 == 0) std::swap(ray.from, ray.to);
            const Position off = minus(world.raycast(ray.from, ray.to).value().position, aim);
            ASSERT_LT(dot(off, off), 1e-10);
        }
    }
}

TEST(Rays, MeetTheGroundWhereHeightPutsIt) {
    // High, so that floats are coarse; and with edges that a division by the spacing misses.
    const World world = world_of(
        "height = [{ step = 'constant', value = 3000 }, { amplitude = 9, frequency = 0.1 }]\n"
        "world = { spacing = 0.1, size = [12.6, 12.8] }");
    Dice dice;
    for (int i = 0; i < 5000; ++i) {
        const double x = i % 2 == 0 ? dice.between(-7, 7) : dice.whole(-66, 66) / 10.0;
        const double z = i % 3 == 0 ? dice.between(-7, 7) : dice.whole(-66, 66) / 10.0;
        const std::optional<Position> ground = world.ground({x, 0, z});
        const std::optional<Hit> hit = world.raycast({x, 1e9, z}, {x, -1e9, z});
        ASSERT_EQ(hit.has_value(), ground.has_value()) << x << ", " << z;
        if (!hit) continue;
        EXPECT_EQ(hit->position, (Position{x, hit->position.y, z}));
        EXPECT_NEAR(hit->position.y, ground->y, 3e-4);
        const Position above{x + 3, ground->y + 200, z - 4};
        EXPECT_NEAR(world.raycast(above, *ground).value().distance, std::hypot(5, 200), 1e-3);
        EXPECT_EQ(world.raycast(*ground, above).value().distance, 0);
        EXPECT_EQ(world.raycast(*ground, *ground).value().distance, 0);
        const Position just_above{x, ground->y + 0.002, z};
        EXPECT_FALSE(world.raycast(above, just_above));
        EXPECT_FALSE(world.raycast(just_above, just_above));
    }
}

TEST(Rays, InThePlaneOfTheGroundHitWhereItBegins) {
    const Hit hit = world_on(ramp()).raycast({7, 7, -100}, {7, 7, 100}).value();
    EXPECT_NEAR(hit.distance, 36, 1e-5);
    EXPECT_FLOAT_EQ(hit.normal.x, -std::sqrt(0.5F));
}

TEST(Rays, GenerateGroundOnlyUpToTheirHit) {
    const World near = world_of(crags);
    const World far = world_of(crags);
    const Hit hit = near.raycast({5, 30, 5}, {505, -20, 105}).value();
    EXPECT_NEAR(far.raycast({5, 30, 5}, {5 + 5e11, 30 - 5e10, 5 + 1e11}).value().distance, hit.distance,
                1e-6);
    EXPECT_EQ(far.memory_in_use(), near.memory_in_use());
}

TEST(Rays, AreClippedToWhereGroundCanBe) {
    std::string said;
    const Host host{.log = [&](LogLevel, std::string_view message) { said += message; }};
    EXPECT_FALSE(world_of(crags, host).raycast({0, 50, 0}, {1000, 1e9, 0}));
    EXPECT_FALSE(world_of(crags, host).raycast({-1e9, 2e6, 0}, {1e9, 2e6, 0}));
    EXPECT_FALSE(world_of(crags + "world.size = 300", host).raycast({-1e12, 50, 9}, {1e12, 50, 9}));
    EXPECT_TRUE(world_of(crags, host).raycast({1e9, 50, -1e9}, {1e9, -50, -1e9}));
    EXPECT_FALSE(world_of(crags, host).raycast({1e9 + 0.5, 50, 0}, {1e14, -50, 0}));
    EXPECT_EQ(said, "");
    EXPECT_NEAR(world_on(ramp()).raycast({-1e9, 5, 3}, {1e9, 5, 3}).value().position.x, 5, 1e-9);
}

TEST(Rays, SayWhyTheyFail) {
    std::string said;
    const World world = world_of("height = [{ step = 'constant' }]",
                                 {.log = [&](LogLevel, std::string_view message) { said = message; }});
    EXPECT_FALSE(world.raycast({9, 1, 9}, {1e9, 1, 9}));
    EXPECT_THAT(said, HasSubstr("no ground in 65536 cells"));
    for (const double bad : {double{NAN}, double{INFINITY}, -1e300}) {
        said.clear();
        EXPECT_FALSE(world.raycast({0, 1, 0}, {0, bad, 0}));
        EXPECT_THAT(said, HasSubstr("must be a number within"));
        const std::vector<Ray> rays{{{0, 1, 0}, {0, -1, 0}}, {{bad, 1, bad}, {}}, {{}, {0, 0, bad}}};
        std::vector<std::optional<Hit>> hits(3, Hit{});
        EXPECT_THAT(error_of(world.raycast(rays, hits)), HasSubstr("ray 1: the ray has an end at"));
        EXPECT_EQ(hits[0].value().distance, 1);
        EXPECT_FALSE(hits[1] || hits[2]);
        EXPECT_THAT(error_of(world.raycast(rays, {})), HasSubstr("3 rays, but room for 0"));
    }
}

TEST(Rays, KeepTheirBitsWhateverTheHost) {
    const std::vector<Ray> rays = rays_over({-400, -400, 800, 800}, 1, 300);
    const World plain = world_of(crags);
    const std::vector<double> expected = cast_singly(plain, rays);
    const std::size_t least = plain.info().least_memory;
    const World tight =
        world_of(crags + "world.chunk_cells = 32", {.memory_bytes = least, .simd = Simd::scalar});
    std::fesetround(FE_UPWARD);
    const std::vector<double> found = cast_singly(tight, rays);
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(found, expected);
    EXPECT_LE(tight.memory_in_use(), least);

    for (const std::size_t budget : {least, Host{}.memory_bytes}) {
        const World shared = world_of(crags, {.jobs = thread_pool(3), .memory_bytes = budget});
        std::thread other{[&] {
            for (int i = 0; i < 200; ++i) forget_for_rays(shared.state(), {-100, -100, 200, 200});
            EXPECT_EQ(cast_singly(shared, rays), expected);
        }};
        std::vector<std::optional<Hit>> hits(rays.size());
        EXPECT_TRUE(shared.raycast(rays, hits));
        other.join();
        EXPECT_EQ(numbers_of(hits), expected);
    }
}

TEST(Rays, ForgetThePagesThatShareAChangedSample) {
    const World world = world_of("height = [{ step = 'constant' }]");
    // Stands for ground as it was before an edit.
    const Area area = RayPage::area(0, 0);
    const Patch raised{.area = area, .heights = std::vector<float>(area.count(), 7)};
    for (int x = -2; x <= 1; ++x) {
        world.state().generator->planner.cache().keep(
            {DigestKey::rays, x, 0}, std::make_shared<RayPage>(area, raised), sizeof(RayPage));
    }
    const auto heights = [&] {
        std::vector<double> all;
        for (const double x : {-96, -32, 32, 96})
            all.push_back(world.raycast({x, 9, 9}, {x, -9, 9})->position.y);
        return all;
    };
    EXPECT_THAT(heights(), testing::ElementsAre(7, 7, 7, 7));
    forget_for_rays(world.state(), {0, 9, 1, 1});
    EXPECT_THAT(heights(), testing::ElementsAre(7, 0, 0, 7));
}

}  // namespace
}  // namespace esker::test
