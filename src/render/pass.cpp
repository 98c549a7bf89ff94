#include "render/pass.hpp"

#include <glm/gtc/color_space.hpp>

namespace esker::render {

glm::vec3 linear(const Color& color) {
    return glm::convertSRGBToLinear(glm::vec3{color.r, color.g, color.b} / 255.F);
}

}  // namespace esker::render
