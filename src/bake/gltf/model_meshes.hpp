// The models of a world's objects, as glTF meshes.
#pragma once

#include <memory>

#include "bake/gltf/glb.hpp"

namespace esker::gltf {

/// Makes or reads each kind's model once, however many files it goes into.
class ModelMeshes {
public:
    /// Fails if a model that the recipe names cannot be read.
    static Result<ModelMeshes> of(const World& world);

    /// Adds a kind's mesh to a file, with its materials, and returns its index.
    Result<int> add(Glb& glb, int kind);
    /// It differs whenever a model from one of the recipe's files does.
    const std::string& identity() const { return identity_; }

private:
    struct Part;
    using Parts = std::shared_ptr<const std::vector<Part>>;

    explicit ModelMeshes(const World& world) : world_(world) {}
    Result<Parts> make(int kind, const std::string& path) const;
    Result<Parts> parts_of(int kind) const;

    World world_;
    std::map<int, Parts> made_;  ///< By kind.
    std::string identity_;
};

}  // namespace esker::gltf
