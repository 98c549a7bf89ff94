// The model of each kind of object in a world.
#pragma once

#include <map>
#include <memory>

#include "esker/world.hpp"
#include "render/objects/gpu_model.hpp"

namespace esker::render {

class ModelLibrary {
public:
    /// Makes those of the recipe's kinds, and shares what `earlier` has already.
    static Result<ModelLibrary> create(const World& world, const ModelLibrary* earlier);

    /// An added object's is made on first use. If its file cannot be read, the host hears why, and a
    /// built-in model takes its place.
    const GpuModel& of(int kind);
    const World& world() const { return world_; }

private:
    explicit ModelLibrary(World world) : world_(std::move(world)) {}
    Status make(int kind, const ScatterRule* rule, const std::string& path, const ModelLibrary* earlier);

    World world_;
    std::map<std::string, std::shared_ptr<const GpuModel>> made_;  ///< By all that they were made from.
    std::map<int, const GpuModel*> kinds_;
};

}  // namespace esker::render
