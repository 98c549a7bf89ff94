#include "stream/objects/region_tracker.hpp"

#include <map>
#include <random>

#include "support/objects.hpp"

namespace esker::test {
namespace {

using Forms = std::map<std::uint64_t, ObjectForm>;
using Viewers = std::vector<Point>;

/// Chunk (1, -1) of a wood, whose middle is at (192, -64).
class RegionTracking : public testing::Test {
protected:
    RegionTracking() { tracker.reset(world.info(), chunk, objects); }

    /// Also checks that nothing is drawn twice.
    Forms drawn() const {
        Forms forms;
        for (const Batch& batch : tracker.region().batches) {
            for (const Instance& instance : batch.instances)
                EXPECT_TRUE(forms.emplace(instance.id, batch.form).second);
        }
        return forms;
    }

    std::vector<std::vector<std::uint64_t>> batch_ids() const {
        std::vector<std::vector<std::uint64_t>> all;
        for (const Batch& batch : tracker.region().batches) {
            all.emplace_back();
            for (const Instance& instance : batch.instances) all.back().push_back(instance.id);
        }
        return all;
    }

    /// The rule as the manual states it, one object at a time.
    Forms expected(const Forms& before, const Viewers& viewers, const ObjectQuality& quality) const {
        Forms forms;
        for (const Object& one : *objects) {
            double distance = 1e9;
            for (const Point& at : viewers)
                distance = std::min(distance, std::hypot(one.position.x - at.x, one.position.z - at.z));
            const auto within = [&](double limit, bool had) {
                return distance <= limit + (had ? std::max(limit / 20, 4.0) : 0);
            };
            const auto old = before.find(one.id);
            if (within(quality.model_distance, old != before.end() && old->second == ObjectForm::model)) {
                forms[one.id] = ObjectForm::model;
            } else if (one.rule != 2 && within(quality.landmark_distance, old != before.end())) {
                forms[one.id] = ObjectForm::landmark;
            }
        }
        return forms;
    }

    const World world = world_of(R"(
        height = [{ amplitude = 30, frequency = 0.01 }]
        scatter = [{ name = 'oak', density = 0.1, trunk = {} }, { name = 'palm', density = 0.1, lean = 1 },
                   { name = 'bush', density = 0.6 }])");
    const ChunkIndex chunk{1, -1};
    const std::shared_ptr<const Objects> objects =
        std::make_shared<Objects>(must(world.chunk_objects(chunk)));
    const Viewers middle{{192, -64}};
    RegionTracker tracker;
};

TEST_F(RegionTracking, FollowsWanderingViewersAndMissesNoChange) {
    std::mt19937 random{7};
    const auto around = [&](double most) { return most * (static_cast<double>(random() % 2001) / 1000 - 1); };
    const std::size_t bytes = tracker.bytes();
    Viewers viewers;
    ObjectQuality quality;
    Forms forms;
    int spared = 0;
    int changes = 0;
    for (int frame = 0; frame < 1200; ++frame) {
        if (frame % 40 == 0) {
            viewers.resize(std::array{1, 2, 0, 1, 30}[frame / 40 % 5]);
            for (Point& at : viewers) at = {192 + around(170), -64 + around(170)};
        }
        if (frame % 70 == 0) quality = {40 + around(30), 130 + around(50)};
        const double stride = frame % 20 < 5 ? 5 : 0.3;
        for (Point& at : viewers) at = {at.x + around(stride), at.z + around(stride)};
        std::reverse(viewers.begin(), viewers.end());
        const Forms wanted = expected(forms, viewers, quality);
        if (tracker.stale(viewers, quality)) {
            const auto before = batch_ids();
            ASSERT_EQ(tracker.update(viewers, quality), wanted != forms);
            const auto after = batch_ids();
            for (std::size_t i = 0; i < after.size(); ++i)
                ASSERT_EQ(tracker.region().batches[i].changed, before[i] != after[i]);
            ASSERT_FALSE(tracker.stale(viewers, quality));
        } else if (!forms.empty()) {
            ++spared;
        }
        changes += wanted != forms;
        forms = drawn();
        ASSERT_EQ(forms, wanted) << "frame " << frame;
    }
    EXPECT_GT(spared, 100);
    EXPECT_GT(changes, 100);
    EXPECT_EQ(tracker.bytes(), bytes);
}

TEST_F(RegionTracking, InstancesAreTheirObjectsWithinTheBounds) {
    EXPECT_EQ(drawn(), Forms{});
    tracker.update(middle, {.model_distance = 10});
    tracker.update(Viewers{{150, -20}}, {.model_distance = 60});
    tracker.update(middle, {});
    tracker.reserve(5000);
    const ObjectRegion& region = tracker.region();
    EXPECT_EQ(region.origin, (Position{128, 0, -128}));
    EXPECT_EQ(region.batches.size(), 5U);
    EXPECT_EQ(drawn().size(), objects->size());
    for (const Batch& batch : region.batches) {
        for (const Instance& instance : batch.instances) {
            const Object one =
                those(*objects, [&](const Object& any) { return any.id == instance.id; }).at(0);
            EXPECT_EQ(batch.kind, one.kind);
            EXPECT_NEAR(region.origin.x + instance.x, one.position.x, 1e-4);
            EXPECT_NEAR(region.origin.z + instance.z, one.position.z, 1e-4);
            EXPECT_EQ(instance.y, one.position.y);
            EXPECT_EQ(instance.rotation, one.rotation);
            EXPECT_EQ(instance.scale, one.scale);
            const double half = world.info().scatter[one.rule].size * one.scale / 2;
            EXPECT_LE(region.bounds.low.x, one.position.x - half);
            EXPECT_GE(region.bounds.high.z, one.position.z + half);
            EXPECT_GT(region.bounds.high.y, one.position.y + one.trunk.height);
        }
    }
}

TEST_F(RegionTracking, PacingFlipsNothingTwice) {
    const ObjectQuality quality{30, 60};
    tracker.update(middle, quality);
    EXPECT_TRUE(tracker.update(Viewers{{195.9, -64}}, quality));
    for (int step = 0; step < 10; ++step)
        EXPECT_FALSE(tracker.update(Viewers{{192 + step % 2 * 3.9, -64}}, quality));
}

TEST_F(RegionTracking, ThinningIsEvenAndNestedAndSparesSolids) {
    const Objects solids = of_rule(*objects, 0);
    const int count = static_cast<int>(solids.size());
    ASSERT_GT(count, 5);
    tracker.update(middle, {});
    Forms more = drawn();
    for (const int limit : {count + 50, count + 16, count, 1}) {
        tracker.update(middle, {.per_chunk = limit});
        const Forms forms = drawn();
        EXPECT_EQ(static_cast<int>(forms.size()), std::max(limit, count));
        EXPECT_TRUE(std::includes(more.begin(), more.end(), forms.begin(), forms.end()));
        for (const Object& solid : solids) EXPECT_TRUE(forms.contains(solid.id));
        more = forms;
    }
    tracker.update(Viewers{{130, -10}}, {.per_chunk = count + 16});
    const Forms forms = drawn();
    std::array<int, 16> in_sixteenth{};
    for (const Object& one : *objects) {
        if (one.rule != 0 && forms.contains(one.id))
            ++in_sixteenth[int(one.position.z + 128) / 32 * 4 + int(one.position.x - 128) / 32];
    }
    EXPECT_THAT(in_sixteenth, testing::Each(1));
}

TEST_F(RegionTracking, ResetLeavesNothingDrawnAndKeepsItsBuffers) {
    tracker.update(middle, {});
    const std::size_t bytes = tracker.bytes();
    tracker.reset(world.info(), {}, nullptr);
    EXPECT_EQ(tracker.bytes(), bytes - objects->capacity() * sizeof(Object));
    EXPECT_FALSE(tracker.stale(middle, {}));
    EXPECT_FALSE(tracker.update(middle, {}));
    tracker.reset(world.info(), chunk, objects);
    EXPECT_EQ(drawn(), Forms{});
    EXPECT_TRUE(tracker.stale(middle, {}));
    EXPECT_FALSE(tracker.update(Viewers{{std::nan(""), -64}, {HUGE_VAL, -64}}, {}));
    EXPECT_FALSE(tracker.update(middle, {0, 0}));
    EXPECT_TRUE(tracker.update(middle, {HUGE_VAL, 0}));
    EXPECT_EQ(drawn().size(), objects->size());
}

TEST(Landmarks, AreLargeOrSolidUnlessTheRuleSaysOtherwise) {
    const World world = world_of(
        "scatter = [{ name = 'oak' }, { name = 'rock' }, { name = 'cactus', trunk = {} }, "
        "{ name = 'pine', landmark = false }, { name = 'bush', landmark = true }]");
    std::vector<bool> landmarks;
    for (const ScatterRule& rule : world.info().scatter) landmarks.push_back(rule.landmark);
    EXPECT_THAT(landmarks, testing::ElementsAre(true, false, true, false, true));
}

}  // namespace
}  // namespace esker::test
