// Trees beyond the streamer's objects, planted by the cover of the tiles that are shown.
#pragma once

#include <map>

#include "render/objects/instance_pool.hpp"
#include "render/pass.hpp"

namespace esker::render {

/// A scatter rule that makes landmarks.
struct Stand {
    int kind = 0;
    double density = 0;  ///< Per 100 m².
    Range scale;
    double radius = 0;  ///< As `GpuModel::radius`.
};

/// Metres from the eye. object.glsl thins by the same figures.
struct ForestRange {
    double start = 0;  ///< Along the map: where the streamer's objects end.
    double full = 0;   ///< Beyond it only a share of full / distance is drawn.
    double reach = 0;  ///< Where the last give out.

    /// The share that is drawn at a distance.
    double kept(double distance) const;
};

/// Those of one stand on a square of a tile, in order of their luck. Their places depend only on the world's
/// axes, so that they stay when the tile gives way to another level.
std::vector<PooledInstance> plant_stand_ins(const Mesh& mesh, const Rect& square, const Stand& stand,
                                            int index, double most_luck);

class StandIns {
public:
    StandIns() = default;
    /// In the order of `Mesh::cover`.
    explicit StandIns(std::vector<Stand> stands) : stands_(std::move(stands)) {}

    void take(const Change& change, InstancePool& pool);
    /// Plants what the camera may see, and clears what is out of reach.
    void update(const Pass& camera, const ForestRange& range, InstancePool& pool);
    /// Appends to each kind's list the groups that a pass draws.
    void collect(const Pass& pass, const InstancePool& pool,
                 std::vector<std::vector<glm::vec4>>& by_kind) const;

private:
    struct Plot {
        Rect square;
        Box bounds;
        double planted = 0;                              ///< The luck up to which it is.
        double kept = 0;                                 ///< Likewise, up to which it is drawn in this frame.
        std::vector<std::vector<InstanceGroup>> groups;  ///< For each stand.
    };
    struct Tile {
        const Mesh* mesh = nullptr;
        std::vector<Plot> plots;  ///< Empty while it is out of reach.
    };

    void lay_out(Tile& tile, double reach) const;
    void plant(const Mesh& mesh, Plot& plot, double luck, InstancePool& pool) const;
    static void clear(Plot& plot, InstancePool& pool);

    std::vector<Stand> stands_;
    std::map<int, Tile> tiles_;  ///< By slot.
};

/// Metres to the nearest point of a box.
double distance_to_box(const Position& from, const Box& box);

}  // namespace esker::render
