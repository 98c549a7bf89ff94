#include "render/objects/instance_pool.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace esker::render {
namespace {

constexpr int instances_per_row = 1024;
static_assert(sizeof(PooledInstance) == 2 * sizeof(glm::vec4));

}  // namespace

bool InstancePool::grow() {
    if (most_rows_ == 0) most_rows_ = std::min(gl::features().texture_size, 8192);
    const std::size_t rows = std::min(std::max<std::size_t>(2 * stale_rows_.size(), 16), most_rows_);
    const int end = static_cast<int>(rows) * instances_per_row;
    for (int first = end - group_size; first >= static_cast<int>(instances_.size()); first -= group_size)
        free_.push_back(first);
    instances_.resize(end);
    stale_rows_.resize(rows);
    return !free_.empty();
}

void InstancePool::add(std::span<const PooledInstance> instances, const Position& origin, double radius,
                       std::vector<InstanceGroup>& groups) {
    while (!instances.empty() && (!free_.empty() || grow())) {
        const auto some = instances.first(std::min<std::size_t>(instances.size(), group_size));
        instances = instances.subspan(some.size());
        const int first = free_.back();
        free_.pop_back();
        std::fill_n(&instances_[first], group_size, PooledInstance{});
        std::copy(some.begin(), some.end(), &instances_[first]);
        stale_rows_[first / instances_per_row] = true;

        glm::dvec3 low = some[0].position, high = low;
        for (const PooledInstance& instance : some) {
            low = glm::min(low, glm::dvec3{instance.position} - radius * std::abs(instance.scale));
            high = glm::max(high, glm::dvec3{instance.position} + radius * std::abs(instance.scale));
        }
        groups.push_back({first, static_cast<int>(some.size()), origin,
                          Box{{origin.x + low.x, origin.y + low.y, origin.z + low.z},
                              {origin.x + high.x, origin.y + high.y, origin.z + high.z}}});
    }
}

void InstancePool::release(std::vector<InstanceGroup>& groups) {
    for (const InstanceGroup& group : groups) free_.push_back(group.first);
    groups.clear();
}

void InstancePool::upload() {
    const int rows = static_cast<int>(stale_rows_.size());
    if (rows == 0) return;
    if (texture_rows_ != stale_rows_.size()) {
        texture_ = gl::make_texture(
            {.format = GL_RGBA32F, .width = 2 * instances_per_row, .height = rows, .filter = GL_NEAREST});
        texture_rows_ = stale_rows_.size();
        stale_rows_.assign(texture_rows_, true);
    }
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    for (int row = 0; row < rows; ++row) {
        const int first = row;
        while (row < rows && stale_rows_[row]) stale_rows_[row++] = false;
        if (row == first) continue;
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, first, 2 * instances_per_row, row - first, GL_RGBA, GL_FLOAT,
                        &instances_[first * instances_per_row]);
    }
}

}  // namespace esker::render
