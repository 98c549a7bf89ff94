#include "models/builder.hpp"

#include <algorithm>

namespace esker::models {
namespace {

template <class Section>
glm::vec3 course_at(std::span<const Section> sections, std::size_t index) {
    return glm::normalize(sections[std::min(index + 1, sections.size() - 1)].centre -
                          sections[std::max<std::size_t>(index, 1) - 1].centre);
}

}  // namespace

Finish Builder::finish(Image image, const glm::vec3& color, Finish finish) {
    finish.color = color / mean_color(image);
    finish.image = static_cast<float>(model.images.size());
    model.images.push_back(std::move(image));
    return finish;
}

void Builder::tube(std::span<const Ring> rings, int sides, const Finish& finish, float fluting) {
    const float repeats = fluting > 0 ? static_cast<float>(sides) / 2 : sides > 6 ? 2 : 1;
    const float repeat_length = rings[rings.size() / 3].radius * (fluting > 0 ? 1.2F : full_turn / repeats);
    glm::vec3 first{0.6F, 0.1F, 0.8F};
    float length = 0;
    for (std::size_t index = 0; index < rings.size(); ++index) {
        const Ring& ring = rings[index];
        const Ring& before = rings[std::max<std::size_t>(index, 1) - 1];
        const glm::vec3 along = course_at(rings, index);
        first = glm::normalize(first - along * glm::dot(first, along));
        const glm::vec3 second = glm::cross(first, along);
        const float step = glm::distance(ring.centre, before.centre);
        const float narrowing = index == 0 ? 0 : (before.radius - ring.radius) / step;
        length += std::hypot(step, before.radius - ring.radius);
        for (int side = 0; side <= sides; ++side) {
            const float part = static_cast<float>(side) / static_cast<float>(sides);
            const glm::vec3 out = first * std::cos(part * full_turn) + second * std::sin(part * full_turn);
            const float inset = side % 2 == 1 ? fluting : 0;
            model.vertices.push_back({ring.centre + out * (ring.radius * (1 - inset)),
                                      glm::normalize(out + along * narrowing),
                                      {part * repeats, length / repeat_length},
                                      ring.occlusion * (1 - 2 * inset),
                                      finish});
        }
    }
    join(static_cast<int>(rings.size()), sides + 1);
}

void Builder::spray(std::span<const Rib> ribs, const Finish& finish, const CrownShade& shade) {
    const int columns = ribs.back().sag == glm::vec3{0} ? 2 : 3;
    for (std::size_t index = 0; index < ribs.size(); ++index) {
        const Rib& rib = ribs[index];
        const glm::vec3 normal = glm::normalize(glm::cross(course_at(ribs, index), rib.across));
        for (int column = 0; column < columns; ++column) {
            const float u = static_cast<float>(column) / static_cast<float>(columns - 1), side = 2 * u - 1;
            ModelVertex vertex{rib.centre + rib.across * side + rib.sag * std::abs(side),
                               normal,
                               {u, static_cast<float>(index) / static_cast<float>(ribs.size() - 1)},
                               1,
                               finish};
            shade(vertex);
            model.vertices.push_back(vertex);
        }
    }
    join(static_cast<int>(ribs.size()), columns);
}

void Builder::join(int rows, int columns) {
    const std::uint32_t across = columns;
    const auto first = static_cast<std::uint32_t>(model.vertices.size()) - rows * across;
    for (int row = 0; row + 1 < rows; ++row) {
        for (int column = 0; column + 1 < columns; ++column) {
            const std::uint32_t at = first + row * across + column;
            model.indices.insert(model.indices.end(),
                                 {at, at + across, at + 1, at + 1, at + across, at + across + 1});
        }
    }
}

}  // namespace esker::models
