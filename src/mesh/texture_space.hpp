#pragma once

#include <cmath>

#include "esker/mesh.hpp"

namespace esker {

/// The u and v of a mesh's vertices.
class TextureSpace {
public:
    TextureSpace(const Mesh& mesh, double uv_metres)
        : first_{wrapped(mesh.origin.x / uv_metres), wrapped(mesh.origin.z / uv_metres)},
          step_(mesh.spacing / uv_metres) {}

    float u(int column) const { return static_cast<float>(first_.x + column * step_); }
    float v(int row) const { return static_cast<float>(first_.z + row * step_); }

private:
    static double wrapped(double units) {
        constexpr double period = 4096;
        return units - std::floor(units / period) * period;
    }

    Point first_;
    double step_;
};

}  // namespace esker
