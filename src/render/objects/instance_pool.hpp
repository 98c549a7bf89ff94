// All instances in one texture, so that a draw can take any of them, wherever the eye is, with no rebuild.
#pragma once

#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "esker/instances.hpp"
#include "render/gl/api.hpp"

namespace esker::render {

/// Two texels, as object.glsl reads them.
struct PooledInstance {
    glm::vec3 position{0};  ///< Metres from its group's origin.
    float scale = 0;        ///< 0 for an empty place, and negative for a stand-in.
    glm::vec3 rotation{0};  ///< Of a unit quaternion whose w is not negative.
    float luck = 0;         ///< From 0 to 1. Its tint comes from this, and a thinned forest keeps the lowest.
};

/// Instances that are culled and drawn together.
struct InstanceGroup {
    int first = 0;  ///< Its place in the pool.
    int count = 0;
    Position origin;
    Box bounds;  ///< In the world, with room for the models.
};

class InstancePool {
public:
    static constexpr int group_size = 32;

    /// Appends groups that hold the instances in their order. `radius` holds a model at scale 1, from its
    /// base. What the largest texture has no room for is left out.
    void add(std::span<const PooledInstance> instances, const Position& origin, double radius,
             std::vector<InstanceGroup>& groups);
    /// Empties the list.
    void release(std::vector<InstanceGroup>& groups);

    const PooledInstance& operator[](int place) const { return instances_[place]; }
    /// Sends what has changed.
    void upload();
    const gl::Texture& texture() const { return texture_; }

private:
    bool grow();

    std::vector<PooledInstance> instances_;
    std::vector<int> free_;
    std::vector<bool> stale_rows_;
    gl::Texture texture_;
    std::size_t texture_rows_ = 0;
    std::size_t most_rows_ = 0;
};

}  // namespace esker::render
