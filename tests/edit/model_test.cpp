// Random edits, against one array that knows nothing of pages, levels or caches.
#include "base/hash.hpp"
#include "edit/edited.hpp"

namespace esker::test {
namespace {

/// The whole world: it crosses the borders of pages at -128, -64 and 0.
constexpr Area modelled{-140, -40, 161, 61};
const std::string modelled_world = R"(
    size = [160, 60]
    origin = [-60, -10]
    bedrock_depth = 6
    [[layer]]
    [[layer]]
    [[layer]]
    [[scatter]]
    density = 1
)";

struct Sample {
    double generated = 0;
    double height = 0;
    bool hole = false;
    std::array<double, 3> paint{};
};

struct Model {
    std::vector<Sample> samples;
    std::vector<Point> objects;
    double gained = 0;  ///< Cubic metres.

    bool has_ground(const Point& at) const {
        const auto first =
            std::size_t((std::floor(at.z) - modelled.z) * modelled.columns + std::floor(at.x) - modelled.x);
        const std::size_t next = first + modelled.columns;
        return !samples[first].hole && !samples[first + 1].hole && !samples[next].hole &&
               !samples[next + 1].hole;
    }
};

class Dice {
public:
    explicit Dice(std::uint64_t seed) : count_(seed << 32) {}
    int below(int count) { return int(mix_bits(++count_) % count); }
    double between(double low, double high) { return low + (high - low) * below(1'000'003) / 1'000'003; }

private:
    std::uint64_t count_;
};

struct Dab {
    Point centre;
    double radius = 0;
    std::optional<BrushBox> box;

    double share(double x, double z, double core) const {
        x -= centre.x;
        z -= centre.z;
        if (box) {
            const double c = std::cos(box->angle * M_PI / 180);
            const double s = std::sin(box->angle * M_PI / 180);
            return std::abs(x * c + z * s) <= box->size.x / 2 && std::abs(z * c - x * s) <= box->size.z / 2;
        }
        const double t = std::clamp((1 - std::hypot(x, z) / radius) / (1 - core), 0.0, 1.0);
        return t * t * (3 - 2 * t);
    }
};

/// Makes up an edit, and does to the model what it should do to a world.
Edit roll_edit(Dice& dice, Model& model) {
    Dab dab{{dice.between(-139, 19), dice.between(-39, 19)}, dice.between(2, 30)};
    if (dice.below(3) == 0) dab.box = {{dice.between(2, 70), dice.between(2, 20)}, dice.between(-180, 180)};
    const auto [centre, radius, box] = dab;
    const double metres = dice.between(-9, 9);
    const double strength = dice.below(2) == 0 ? 1 : dice.between(0, 1);
    const int layer = dice.below(3);
    const auto each = [&](double core, const std::function<void(Sample&, double)>& change) {
        for_each_sample(modelled, [&](double x, double z, std::size_t i) {
            if (const double share = dab.share(x, z, core); share > 0) change(model.samples[i], share);
        });
    };
    const auto sculpt = [&](double core, const std::function<double(double, double)>& height) {
        each(core, [&](Sample& one, double share) {
            const double old =
                std::exchange(one.height, std::max(height(one.height, share), one.generated - 6));
            if (!one.hole) model.gained += one.height - old;
        });
    };
    switch (dice.below(9)) {
        case 0:
            sculpt(0, [&](double old, double share) { return old + std::abs(metres) * share; });
            return Raise{centre, radius, std::abs(metres), box};
        case 1:
            sculpt(0, [&](double old, double share) { return old - std::abs(metres) * share; });
            return Lower{centre, radius, std::abs(metres), box};
        case 2:
            sculpt(0.6, [&](double old, double share) { return std::lerp(old, metres, share * strength); });
            return Flatten{centre, radius, metres, strength, box};
        case 3:
            each(0.6, [&](Sample& one, double share) {
                for (int i = 0; i < 3; ++i)
                    one.paint[i] = std::lerp(one.paint[i], double(i == layer), share * strength);
            });
            return Paint{centre, radius, layer, strength, box};
        case 4:
            each(0.6, [&](Sample& one, double share) { one.paint[layer] *= 1 - share * strength; });
            return ErasePaint{centre, radius, layer, strength, box};
        case 5: each(0, [](Sample& one, double) { one.hole = true; }); return Hole{centre, radius, box};
        case 6: each(0, [](Sample& one, double) { one.hole = false; }); return Fill{centre, radius, box};
        case 7:
            if (model.has_ground(centre)) {
                model.objects.push_back(centre);
                return AddObject{"post", {centre.x, -100, centre.z}};
            }
            [[fallthrough]];
        default:
            std::erase_if(model.objects, [&](const Point& at) { return dab.share(at.x, at.z, 0) > 0; });
            return RemoveObjects{centre, radius, {}, "", box};
    }
}

void expect_like(const World& world, const Model& model) {
    const Patch patch = must(world.read(modelled, {.weights = true}));
    for (std::size_t i = 0; i < model.samples.size(); ++i) {
        const Sample& sample = model.samples[i];
        ASSERT_EQ(!patch.voids.empty() && patch.voids[i], sample.hole) << "sample " << i;
        ASSERT_NEAR(patch.heights[i], sample.height, 2e-4) << "sample " << i;
        for (std::size_t layer = 1; layer < 3 && !sample.hole; ++layer)
            ASSERT_NEAR(patch.weights[layer * model.samples.size() + i], 255 * sample.paint[layer], 1.1)
                << "sample " << i;
    }
    std::vector<Point> standing;
    for (const Object& object : must(world.objects({-140, -40, 20, 20}))) {
        standing.push_back(object.position);
        ASSERT_NEAR(object.position.y, height_at(world, object.position.x, object.position.z), 1e-4);
    }
    std::vector<Point> expected = model.objects;
    std::erase_if(expected, [&](const Point& at) { return !model.has_ground(at); });
    std::sort(expected.begin(), expected.end(), [](const Point& a, const Point& b) { return a.z < b.z; });
    ASSERT_EQ(standing, expected);
}

class RandomEdits : public testing::TestWithParam<int> {};

TEST_P(RandomEdits, AgreeWithOneArray) {
    Dice dice(GetParam());
    World roomy = hills("chunk_cells = 24" + modelled_world);
    World cramped = hills("chunk_cells = 128" + modelled_world, {.memory_bytes = roomy.info().least_memory});
    ASSERT_EQ(roomy.info().bounds, modelled);
    std::vector<Model> history(1);
    for (const float height : heights_of(roomy, modelled)) history[0].samples.push_back({height, height});
    for (const Object& object : must(roomy.objects({-140, -40, 20, 20})))
        history[0].objects.push_back(object.position);
    std::size_t now = 0;
    for (int step = 0; step < 60 && !HasFailure(); ++step) {
        SCOPED_TRACE(step);
        const int choice = dice.below(10);
        if (choice < 2) {
            for (World* world : {&roomy, &cramped}) ASSERT_EQ(must(world->undo()), now > 0);
            now -= now > 0;
        } else if (choice < 4) {
            for (World* world : {&roomy, &cramped}) ASSERT_EQ(must(world->redo()), now + 1 < history.size());
            now += now + 1 < history.size();
        } else {
            // One world takes them as a stroke, and the other as a batch.
            const bool dry_run = choice == 4;
            Model model = history[now];
            std::vector<Edit> edits;
            for (int count = 1 + dice.below(3); count > 0; --count) edits.push_back(roll_edit(dice, model));
            const EditReport report = must(cramped.apply(edits, {dry_run}));
            EXPECT_NEAR(report.piled - report.dug, model.gained - history[now].gained, 0.05);
            if (!dry_run) {
                roomy.begin_stroke();
                for (const Edit& edit : edits) must(roomy.apply(edit));
                roomy.end_stroke();
            }
            if (!dry_run && !report.areas.empty()) {
                history.resize(++now);
                history.push_back(std::move(model));
            }
        }
        expect_like(cramped, history[now]);
        EXPECT_EQ(cramped.edits_hash(), roomy.edits_hash());
        if (step % 10 != 9) continue;
        EXPECT_EQ(must(cramped.hash(modelled)), must(roomy.hash(modelled)));
        EXPECT_EQ(must(cramped.read({-35, -10, 41, 16}, {2})).heights,
                  must(roomy.read({-35, -10, 41, 16}, {2})).heights);
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomEdits, testing::Range(1, 5));

}  // namespace
}  // namespace esker::test
