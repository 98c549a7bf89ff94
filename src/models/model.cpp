#include "models/model.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace esker::models {

Range Model::heights() const {
    const auto [low, high] = std::minmax_element(
        vertices.begin(), vertices.end(),
        [](const ModelVertex& a, const ModelVertex& b) { return a.position.y < b.position.y; });
    return {low->position.y, high->position.y};
}

float Model::radius() const {
    float most = 0;
    for (const ModelVertex& vertex : vertices)
        most = std::max(most, std::hypot(vertex.position.x, vertex.position.z));
    return most;
}

void Model::unify_images() {
    constexpr std::size_t most_texels = std::size_t{16} << 20;
    if (images.empty()) images.emplace_back();
    int side = 1;
    for (const Image& image : images) side = std::max({side, image.width, image.height});
    side = std::min(static_cast<int>(std::bit_ceil(static_cast<unsigned>(side))), 2048);
    while (images.size() * side * side > most_texels) side /= 2;
    for (Image& image : images) image = resized(image, side);
}

}  // namespace esker::models
