// A game that carries out a streamer's changes, and holds it to its promises in every frame.
#pragma once

#include <map>
#include <set>

#include "esker/streamer.hpp"
#include "support/meshes.hpp"
#include "support/worlds.hpp"

namespace esker::test {

/// Chunks are 16 m wide, so that a whole quadtree takes little time.
inline const std::string small_chunks = R"(
    world = { chunk_cells = 16, height_range = [-60, 60] }
    height = [{ step = 'noise', frequency = 0.01, amplitude = 40, octaves = 6 }]
    scatter = [{ name = 'oak', density = 2, trunk = { radius = 0.3, height = 4 } }, { name = 'fern', density = 12, min_spacing = 1, size = 1 }]
    detail = [{ name = 'grass', distance = 12 }]
)";

inline Profile small_profile() {
    return {.view_distance = 900, .morph_frames = 4, .objects = {15, 40}, .budgets = {.slice_ms = 1000}};
}

class Game {
public:
    using Name = std::tuple<int, int, std::int64_t, std::int64_t>;  ///< Kind, level or variety, x and z.
    enum Kind { mesh, collider, objects, detail };
    struct Thing {
        Change change;
        bool shown = false;
        Mesh uploaded;  ///< A copy, so that a change that is not announced goes unseen, as in a real game.
        std::vector<std::vector<Instance>> batches;
    };

    Game(const World& world, const Profile& profile) : streamer(world, profile) {}

    void frame(std::span<const Viewer> viewers) {
        std::map<Change::Action, int> counts;
        const std::span<const Change> changes = streamer.update(viewers);
        for (const Change& change : changes) {
            ++counts[change.action];
            if (change.action == Change::drop) EXPECT_EQ(counts[Change::add], 0) << "despawns go first";
        }
        EXPECT_LE(counts[Change::add], streamer.profile().budgets.spawns);
        EXPECT_LE(counts[Change::drop], streamer.profile().budgets.despawns);
        EXPECT_LE(counts[Change::replace], streamer.profile().budgets.rebuilds);
        carry_out(changes);
    }

    void frame(double x, double z) { frame(std::array{Viewer{{x, 0, z}}}); }
    void settle(double x, double z) { carry_out(streamer.wait_for_all(std::array{Viewer{{x, 0, z}}})); }

    /// While edits are on their way, one tile may be ahead of its neighbour.
    void carry_out(std::span<const Change> changes, bool check_seams = true) {
        std::set<Name> touched;
        for (const Change& change : changes) {
            carry_out(change);
            if (change.mesh && change.action != Change::add && change.action != Change::drop)
                touched.insert(name_of(change));
        }
        const std::vector<const Mesh*> all = drawn();
        EXPECT_EQ(all.size(), streamer.shown().size());
        for (const Name& name : touched) {
            const auto found = things.find(name);
            if (check_seams && found != things.end() && found->second.shown)
                check_against(found->second.uploaded, all);
        }
    }

    void check_all_seams() const {
        const std::vector<const Mesh*> all = drawn();
        for (const Mesh* one : all) check_against(*one, all);
    }

    std::vector<const Mesh*> drawn() const {
        std::vector<const Mesh*> all;
        for (const auto& [name, thing] : things) {
            if (thing.change.mesh && thing.shown) all.push_back(&thing.uploaded);
        }
        return all;
    }

    const Mesh* drawn_at(double x, double z) const {
        for (const Mesh* one : drawn()) {
            const Rect rect = extent_of(*one);
            if (x >= rect.x0 && x < rect.x1 && z >= rect.z0 && z < rect.z1) return one;
        }
        return nullptr;
    }

    int count(Kind kind) const {
        return int(std::count_if(things.begin(), things.end(),
                                 [&](const auto& entry) { return std::get<0>(entry.first) == kind; }));
    }

    Streamer streamer;
    std::map<Name, Thing> things;
    std::map<Name, int> times_added;

private:
    static Name name_of(const Change& change) {
        if (change.mesh) return {mesh, change.mesh->tile.level, change.mesh->tile.x, change.mesh->tile.z};
        if (change.collider) return {collider, 0, change.collider->chunk.x, change.collider->chunk.z};
        if (change.objects) return {objects, 0, change.objects->chunk.x, change.objects->chunk.z};
        return {detail, change.detail->kind, change.detail->chunk.x, change.detail->chunk.z};
    }

    void carry_out(const Change& change) {
        const Name name = name_of(change);
        const std::pair slot{std::get<0>(name), change.slot};
        ASSERT_EQ(things.contains(name), change.action != Change::add);
        Thing& thing = things[name];
        if (change.action == Change::add) {
            ++times_added[name];
            thing.change = change;
            EXPECT_TRUE(slots_.insert(slot).second);
        }
        EXPECT_TRUE(change.slot == thing.change.slot && change.mesh == thing.change.mesh);
        if (change.action == Change::show || change.action == Change::hide) {
            EXPECT_NE(std::exchange(thing.shown, change.action == Change::show),
                      change.action == Change::show);
        } else if (change.action == Change::drop) {
            EXPECT_FALSE(thing.shown);
            slots_.erase(slot);
            things.erase(name);
        } else if (change.mesh) {
            ASSERT_TRUE(change.mesh->indices && !change.mesh->indices->empty());
            thing.uploaded = *change.mesh;
        } else if (change.objects) {
            thing.batches.resize(change.objects->batches.size());
            for (std::size_t i = 0; i < thing.batches.size(); ++i) {
                const Batch& batch = change.objects->batches[i];
                if (batch.changed || change.action == Change::add)
                    thing.batches[i].assign(batch.instances.begin(), batch.instances.end());
            }
        }
    }

    static void check_against(const Mesh& one, const std::vector<const Mesh*>& all) {
        const Rect a = extent_of(one);
        for (const Mesh* other : all) {
            const Rect b = extent_of(*other);
            ASSERT_TRUE(other == &one || a.x0 >= b.x1 || b.x0 >= a.x1 || a.z0 >= b.z1 || b.z0 >= a.z1)
                << "tiles overlap";
            if (!shared_edge(one, *other)) continue;
            ASSERT_LE(std::abs(one.tile.level - other->tile.level), 1);
            if (one.holes.empty() && other->holes.empty()) ASSERT_EQ(widest_gap(one, *other), 0);
        }
    }

    std::set<std::pair<int, int>> slots_;
};

}  // namespace esker::test
