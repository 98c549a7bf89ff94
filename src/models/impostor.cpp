#include "models/impostor.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "models/chance.hpp"

namespace esker::models {
namespace {

constexpr int view_side = Impostor::view_side;

/// From the model's axes to right, up and toward the viewer. impostor.glsl has the same.
glm::mat3 view_axes(int column, int row) {
    const float azimuth = full_turn * static_cast<float>(column) / Impostor::columns;
    const float elevation = full_turn / 4 * static_cast<float>(row) / (Impostor::rows - 1);
    const glm::vec3 right{std::cos(azimuth), 0, -std::sin(azimuth)};
    const glm::vec3 toward{std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                           std::cos(azimuth) * std::cos(elevation)};
    return glm::transpose(glm::mat3{right, glm::cross(toward, right), toward});
}

float doubled_area(glm::vec2 a, glm::vec2 b, glm::vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

class Baker {
public:
    explicit Baker(const Model& model) : model_(model) {
        for (const Image& image : model.images) mipmaps_.push_back(mipmaps(image));
        const Range heights = model.heights();
        // A card is drawn in front of the ground, so what is buried must be left off it.
        floor_ =
            static_cast<float>(heights.high > 0 ? std::max(heights.low, -0.03 * heights.high) : heights.low);
        baked_.centre.y = (floor_ + static_cast<float>(heights.high)) / 2;
        for (const ModelVertex& vertex : model.vertices)
            baked_.radius = std::max(baked_.radius, glm::length(above_floor(vertex)));
        baked_.radius = std::max(baked_.radius, 1e-4F);
        baked_.images.fill(
            Image::filled(view_side * Impostor::columns, view_side * Impostor::rows, glm::u8vec4{0}));
    }

    Impostor bake() && {
        for (int row = 0; row < Impostor::rows; ++row) {
            baked_.edges[row] = edges_of(row);
            for (int column = 0; column < Impostor::columns; ++column) draw_view(column, row);
        }
        return std::move(baked_);
    }

private:
    /// The nearest thing at one texel of a view.
    struct Fragment {
        float depth = -std::numeric_limits<float>::infinity();
        const std::uint32_t* corners = nullptr;
        glm::vec3 shares{0};
        glm::u8vec4 texel{0};
    };

    glm::vec3 above_floor(const ModelVertex& vertex) const {
        return glm::vec3{vertex.position.x, std::max(vertex.position.y, floor_), vertex.position.z} -
               baked_.centre;
    }

    glm::vec4 edges_of(int row) const {
        glm::vec2 low{0}, high{0};
        for (int column = 0; column < Impostor::columns; ++column) {
            const glm::mat3 axes = view_axes(column, row);
            for (const ModelVertex& vertex : model_.vertices) {
                const glm::vec2 place = axes * above_floor(vertex);
                low = glm::min(low, place);
                high = glm::max(high, place);
            }
        }
        const glm::vec2 margin = (high - low) * 0.02F + baked_.radius * 1e-3F;
        return {low - margin, high + margin};
    }

    template <class Value>
    Value blend(const std::uint32_t* corners, const glm::vec3& shares, Value ModelVertex::*member) const {
        return model_.vertices[corners[0]].*member * shares.x +
               model_.vertices[corners[1]].*member * shares.y +
               model_.vertices[corners[2]].*member * shares.z;
    }

    void draw_triangle(const std::uint32_t* corners) {
        const glm::vec3 a = projected_[corners[0]], b = projected_[corners[1]], c = projected_[corners[2]];
        const float area = doubled_area(a, b, c);
        if (!(std::abs(area) > 1e-6F)) return;
        const auto vertex = [&](int corner) -> const ModelVertex& {
            return model_.vertices[corners[corner]];
        };
        const std::vector<Image>& levels = mipmaps_[static_cast<std::size_t>(vertex(0).finish.image)];
        const float uv_area = std::abs(doubled_area(vertex(0).uv, vertex(1).uv, vertex(2).uv) / area);
        std::size_t level = 0;
        while (level + 1 < levels.size() && uv_area * static_cast<float>(levels[level].texels.size()) > 12)
            ++level;
        const Image& image = levels[level];

        const glm::ivec2 low =
            glm::clamp(glm::ceil(glm::min(a, glm::min(b, c)) - 0.5F), 0.0F, 1.0F * view_side);
        const glm::ivec2 end = glm::clamp(glm::max(a, glm::max(b, c)) + 0.5F, 0.0F, 1.0F * view_side);
        // Each corner's share is linear along a row, and the triangle is where none is negative.
        const glm::vec3 per_column = glm::vec3{b.y - c.y, c.y - a.y, a.y - b.y} / area;
        const glm::vec3 depths{a.z, b.z, c.z};
        glm::mat3 to_uv_height;
        for (int corner = 0; corner < 3; ++corner)
            to_uv_height[corner] = {vertex(corner).uv, vertex(corner).position.y};
        for (int y = low.y; y < end.y; ++y) {
            const glm::vec2 place = glm::vec2{low.x, y} + 0.5F;
            const float first = doubled_area(place, b, c) / area, second = doubled_area(a, place, c) / area;
            glm::vec3 shares{first, second, 1 - first - second};
            for (int x = low.x; x < end.x; ++x, shares += per_column) {
                if (std::min(shares.x, std::min(shares.y, shares.z)) < -1e-4F) continue;
                const float depth = glm::dot(shares, depths);
                Fragment& fragment = fragments_[y * view_side + x];
                if (depth <= fragment.depth) continue;
                const glm::vec3 uv_height = to_uv_height * shares;
                if (uv_height.z < floor_ - 1e-4F) continue;
                const glm::vec2 texels = glm::vec2{uv_height} * static_cast<float>(image.width);
                const auto wrapped = [&](float at) {
                    return static_cast<int>(static_cast<std::int64_t>(at) & (image.width - 1));
                };
                const glm::u8vec4 texel = image.at(wrapped(texels.x), wrapped(texels.y));
                if (texel.a >= solid_alpha) fragment = {depth, corners, shares, texel};
            }
        }
    }

    void store(const Fragment& fragment, const glm::vec3& toward, int x, int y) {
        const auto vertex = [&](int corner) -> const ModelVertex& {
            return model_.vertices[fragment.corners[corner]];
        };
        glm::vec3 color{0};
        for (int corner = 0; corner < 3; ++corner)
            color += vertex(corner).finish.color * fragment.shares[corner];
        glm::vec3 normal = blend(fragment.corners, fragment.shares, &ModelVertex::normal);
        normal /= std::max(glm::length(normal), 1e-6F);
        const glm::vec3 face =
            glm::cross(vertex(1).position - vertex(0).position, vertex(2).position - vertex(0).position);
        const float leaf = vertex(0).finish.leaf;
        if (leaf == 0 && glm::dot(face, toward) * glm::dot(face, normal) < 0) normal = -normal;
        const std::array<glm::vec3, 3> values{
            glm::sqrt(glm::max(color * decoded(fragment.texel), 0.0F)), normal * 0.5F + 0.5F,
            glm::vec3{blend(fragment.corners, fragment.shares, &ModelVertex::occlusion), leaf,
                      fragment.depth / baked_.radius * 0.5F + 0.5F}};
        for (int index = 0; index < 3; ++index)
            baked_.images[index].at(x, y) =
                glm::vec4{glm::clamp(values[index], 0.0F, 1.0F) * 255.0F + 0.5F, 255};
    }

    void draw_view(int column, int row) {
        const glm::mat3 axes = view_axes(column, row);
        const glm::vec4 edges = baked_.edges[row];
        const glm::vec3 corner{edges.x, edges.y, 0};
        const glm::vec3 scale{view_side / (edges.z - edges.x), view_side / (edges.w - edges.y), 1};
        projected_.clear();
        for (const ModelVertex& vertex : model_.vertices)
            projected_.push_back((axes * (vertex.position - baked_.centre) - corner) * scale);
        fragments_.assign(std::size_t{view_side} * view_side, {});
        // Nearest first, so that most texels of the rest fail on their depth alone.
        std::vector<std::pair<float, std::size_t>> order;
        for (std::size_t first = 0; first < model_.indices.size(); first += 3)
            order.emplace_back(-projected_[model_.indices[first]].z, first);
        std::sort(order.begin(), order.end());
        for (const auto& [depth, first] : order) draw_triangle(&model_.indices[first]);
        const glm::vec3 toward = glm::transpose(axes)[2];
        for (int y = 0; y < view_side; ++y) {
            for (int x = 0; x < view_side; ++x) {
                const Fragment& fragment = fragments_[y * view_side + x];
                if (fragment.corners) store(fragment, toward, column * view_side + x, row * view_side + y);
            }
        }
    }

    const Model& model_;
    std::vector<std::vector<Image>> mipmaps_;
    float floor_ = 0;
    Impostor baked_;
    std::vector<glm::vec3> projected_;  ///< Texels across and up, and metres toward the viewer.
    std::vector<Fragment> fragments_;
};

}  // namespace

Impostor bake_impostor(const Model& model) {
    return Baker{model}.bake();
}

}  // namespace esker::models
