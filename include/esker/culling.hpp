// Which tiles and boxes a camera or a light has to draw.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>

#include "esker/mesh.hpp"

namespace esker {

/// The range of a matrix's depth, whichever end is the near one.
enum class ClipDepth {
    zero_to_one,       ///< Vulkan, Direct3D, Metal, WebGPU.
    minus_one_to_one,  ///< OpenGL, WebGL.
};

struct Camera {
    Position eye;
    Position target;
    Direction up;               ///< Not along the line of sight.
    double field_of_view = 60;  ///< Degrees from bottom to top, under 180.
    double aspect = 16.0 / 9;   ///< Width over height.
    double near_plane = 0.1;    ///< Metres, above 0.
    double far_plane = std::numeric_limits<double>::infinity();
};

/// A frustum in the world. Making one allocates nothing.
class View {
public:
    static Result<View> create(const Camera& camera);
    /// From a column-major matrix that takes metres from `origin` to clip space. It may be perspective or
    /// orthographic, and its far plane may be at infinity.
    static Result<View> create(std::span<const float, 16> view_projection, ClipDepth depth,
                               const Position& origin = {});

    /// False only if the box is surely outside the frustum.
    bool sees(const Box& box) const;

private:
    friend class Culler;
    View() = default;

    Position origin_;
    std::array<std::array<double, 4>, 6> planes_{};
};

/// One number for each mesh and each box, in their order. Bit `i` is set if view `i` may see it.
struct Visibility {
    std::span<const std::uint32_t> meshes;
    std::span<const std::uint32_t> boxes;
};

/// Culls by frustum and, in perspective views, by nearer ground. It keeps its memory between calls, and
/// serves one thread at a time.
class Culler {
public:
    Culler();
    Culler(Culler&&) noexcept;
    Culler& operator=(Culler&&) noexcept;
    ~Culler();

    /// At most 32 views. The meshes are tiles of one world that do not overlap, and are drawn opaque. The
    /// boxes hide nothing. The answer lasts until the next call.
    Result<Visibility> cull(std::span<const View> views, std::span<const Mesh* const> meshes,
                            std::span<const Box> boxes = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace esker
