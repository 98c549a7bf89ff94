// The sun's cascaded shadow maps.
#pragma once

#include "render/camera.hpp"
#include "render/gl/program.hpp"

namespace esker::render {

class ShadowMaps {
public:
    static constexpr int count = 4;

    struct Cascade {
        glm::dmat4 to_clip;
        double texel = 0;                 ///< Metres.
        std::array<double, 8> placing{};  ///< Equal for maps that lie in the same place in the world.
    };

    /// `ground` holds the distances from the eye to the nearest and the farthest ground, and `relief` the
    /// metres between its lowest and highest points. A `size` of 0 gives no cascades.
    void fit(const Frame& frame, const Lens& lens, const glm::dvec3& sun, const Range& ground, double relief,
             int size);
    std::span<const Cascade> cascades() const { return std::span{cascades_}.first(size_ > 0 ? count : 0); }

    /// Binds and clears one map, unless it lies where it did and shows the same `casters`, a hash of all that
    /// goes into it. Returns whether it has to be drawn.
    bool begin(int cascade, std::uint64_t casters);
    /// Sets the uniforms of shadows.glsl.
    void show_to(const gl::Program& program, int unit) const;

private:
    int size_ = -1;
    gl::Texture maps_;
    gl::Framebuffer framebuffer_;
    std::array<Cascade, count> cascades_{};
    std::array<std::pair<std::array<double, 8>, std::uint64_t>, count> drawn_{};
};

}  // namespace esker::render
