// Turning any number of layer weights into a vertex's four bytes.
#pragma once

#include "esker/mesh.hpp"

namespace esker {

struct VertexPaint {
    std::array<int, 4> layers{};  ///< As `Mesh::layers`.
    std::vector<std::array<std::uint8_t, 4>> bytes;
};

/// `weights` holds all of the first layer's, then the second's, and so on. Layers with a bit in `painted`
/// come right after the strongest, or a small stroke would never show. Those in `kept` keep their places.
VertexPaint paint_vertices(std::span<const std::uint8_t> weights, std::span<const Layer> layers,
                           MeshPaint kind, std::uint32_t painted,
                           const std::array<int, 4>& kept = {-1, -1, -1, -1});

}  // namespace esker
