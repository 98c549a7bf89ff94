// What the planner knows of the generator: stages that declare what they read, and never call upstream.
#pragma once

#include <vector>

#include "base/slices.hpp"
#include "esker/result.hpp"

namespace esker {

class SlicedStage;
class Stage;
class Tiles;

/// One plane of a stage's result.
struct Source {
    const Stage* stage = nullptr;
    int plane = 0;

    explicit operator bool() const { return stage != nullptr; }
};

/// All of a stage's planes, over an area of one level. Without a stage it only counts toward scratch.
struct Need {
    const Stage* stage = nullptr;
    int level = 0;
    Area area;
};

using Needs = std::vector<Need>;
using Planes = std::vector<Plane>;

/// A pure function of level and position, whose results are cached. It may read earlier stages at any level,
/// and itself at coarser ones.
class Stage {
public:
    /// `working_planes` bounds the scratch of `compute`, counted in planes as large as its largest need.
    Stage(int planes, int working_planes) : planes_(planes), working_planes_(working_planes) {}
    virtual ~Stage() = default;

    /// Adds everything that `compute` will read for this area.
    virtual void needs(int level, const Area& area, Needs& needs) const = 0;
    /// The planes may cover more than the area.
    virtual Result<Planes> compute(int level, const Area& area, const Tiles& tiles) const = 0;
    /// The most samples along a side that are worth computing at once. A long reach wants wide windows.
    virtual int window_side(int /*level*/) const { return 128; }
    /// The same for an errand, whose steps must be short.
    virtual int errand_side() const { return 64; }
    /// Null unless it is one.
    virtual const SlicedStage* sliced() const { return nullptr; }

    int planes() const { return planes_; }
    int working_planes() const { return working_planes_; }
    /// Its place in the order of stages.
    int id() const { return id_; }

private:
    friend class Planner;
    int planes_;
    int working_planes_;
    int id_ = 0;
};

/// A stage that reads so far around that even its smallest window takes long. It can pause within a window,
/// and the cache holds on to its tiles.
class SlicedStage : public Stage {
public:
    using Stage::Stage;

    /// Adds the slices that compute `planes`.
    virtual void add_slices(Slices& slices, int level, const Area& area, const Tiles& tiles,
                            Planes& planes) const = 0;
    /// The most that those slices hold at once. It takes the place of `working_planes` in the budget.
    virtual std::size_t working_bytes(int level, const Area& area) const = 0;

    Result<Planes> compute(int level, const Area& area, const Tiles& tiles) const final {
        Planes planes;
        Slices slices;
        add_slices(slices, level, area, tiles, planes);
        slices.finish();
        return planes;
    }

    int errand_side() const override { return 256; }
    const SlicedStage* sliced() const final { return this; }
};

}  // namespace esker
