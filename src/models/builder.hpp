// The pieces that generated models are made of.
#pragma once

#include <functional>
#include <span>

#include "models/chance.hpp"
#include "models/model.hpp"

namespace esker::models {

inline constexpr glm::vec3 upward{0, 1, 0};

inline glm::vec3 outward(float azimuth) {
    return {std::cos(azimuth), 0, std::sin(azimuth)};
}

/// A cross-section of a tube.
struct Ring {
    glm::vec3 centre;
    float radius = 0;
    float occlusion = 1;
};

/// A cross-section of a spray of foliage.
struct Rib {
    glm::vec3 centre;
    glm::vec3 across;  ///< To one edge.
    glm::vec3 sag{0};  ///< Added to both edges.
};

/// Sets a vertex's normal and occlusion from its place in the crown. It comes with its card's own normal.
using CrownShade = std::function<void(ModelVertex& vertex)>;

class Builder {
public:
    /// Adds an image, and gives the finish with which its mean is `color`.
    Finish finish(Image image, const glm::vec3& color, Finish finish);

    /// With `fluting`, every other side is set in by that share, and the image repeats on each rib.
    void tube(std::span<const Ring> rings, int sides, const Finish& finish, float fluting = 0);
    /// The whole image, from the first rib to the last. It is folded along its middle if the ribs sag.
    void spray(std::span<const Rib> ribs, const Finish& finish, const CrownShade& shade);
    /// Joins the last `rows` x `columns` vertices.
    void join(int rows, int columns);

    Model model;
};

}  // namespace esker::models
