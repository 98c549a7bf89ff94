#include "generate/voids.hpp"

#include "base/simd.hpp"

namespace esker {
namespace {

class Voids : public Stage {
public:
    explicit Voids(const Builder& builder)
        : Stage(1, 8),
          outline_(builder.world().outline),
          grids_(builder.holed_grids()),
          layout_(builder.layout()),
          simd_(builder.simd()) {}

    void needs(int /*level*/, const Area& /*area*/, Needs& /*needs*/) const override {}

    Result<Planes> compute(int level, const Area& area, const Tiles& /*tiles*/) const override {
        const Lattice lattice = layout_.lattice(level, area);
        Planes planes;
        float* out = planes.emplace_back(area, 0.0F).data();
        if (!outline_.empty()) {
            const Plane distances = distance_outside(outline_, lattice, layout_.spacing);
            const float* distance = distances.data();
            for_each_lane(simd_, area.count(),
                          [=](std::ptrdiff_t i) { out[i] = distance[i] > 0 ? 1.0F : 0.0F; });
        }
        for (const PlacedGrid& grid : grids_) {
            const Result<Plane> shares =
                grid.sample(Grid::Pyramid::Content::voids, lattice, Filter::linear, simd_);
            ESKER_TRY(shares);
            const Plane coverage = grid.coverage(lattice);
            const float* share = shares->data();
            const float* covered = coverage.data();
            for_each_lane(simd_, area.count(), [=](std::ptrdiff_t i) {
                out[i] = greater(out[i], share[i] * covered[i] >= 0.5F ? 1.0F : 0.0F);
            });
        }
        return planes;
    }

private:
    Shape outline_;
    std::vector<PlacedGrid> grids_;
    Layout layout_;
    Simd simd_;
};

}  // namespace

const Stage* add_voids(Builder& builder) {
    if (builder.world().outline.empty() && builder.holed_grids().empty()) return nullptr;
    return builder.add(std::make_unique<Voids>(builder));
}

}  // namespace esker
