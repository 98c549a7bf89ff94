// A world, its streamer and a renderer on software GL.
#pragma once

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec3.hpp>

#include "esker/picture.hpp"
#include "support/worlds.hpp"

namespace esker::test {

/// The ground alone, in clear air.
inline RenderSettings bare_ground() {
    return {.haze = 0,
            .clouds = 0,
            .relief = 0,
            .shadow_size = 0,
            .ambient_occlusion = false,
            .anti_aliasing = false,
            .objects = false,
            .grass = false};
}

inline Camera from_above(const Point& point, double height) {
    return {.eye = {point.x, height, point.z}, .target = {point.x, 0, point.z}, .up = {0, 0, -1}};
}

/// One frame. Its rays are worked out here, and not by the renderer.
struct Shot : Picture {
    std::vector<float> distances;

    glm::dvec3 color(int column, int row) const {
        const std::uint8_t* rgb = &pixels.at(3 * (row * width + column));
        return {rgb[0], rgb[1], rgb[2]};
    }
    float distance(int column, int row) const { return distances.at(row * width + column); }

    /// The point so many metres from the eye, through the middle of a pixel.
    Position along(int column, int row, double metres) const {
        const auto [x, y, z] = camera.eye;
        const glm::dvec3 forward =
            glm::normalize(glm::dvec3{camera.target.x - x, camera.target.y - y, camera.target.z - z});
        const glm::dvec3 right = glm::normalize(glm::cross(forward, {camera.up.x, camera.up.y, camera.up.z}));
        const double pixel = 2 * std::tan(glm::radians(camera.field_of_view / 2)) / height;
        const glm::dvec3 way =
            metres * glm::normalize(forward + right * (pixel * (column + 0.5 - width / 2.0)) +
                                    glm::cross(right, forward) * (pixel * (height / 2.0 - row - 0.5)));
        return {x + way.x, y + way.y, z + way.z};
    }
    Position point(int column, int row) const { return along(column, row, distance(column, row)); }
};

/// The mean over all bytes, from 0 to 255.
inline double difference(const Picture& a, const Picture& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) sum += std::abs(a.pixels[i] - b.pixels.at(i));
    return sum / a.pixels.size();
}

class Stage {
public:
    explicit Stage(const World& shown, const OffscreenOptions& options = {160, 90},
                   const Profile& profile = {})
        : canvas(must(Offscreen::create({options.width, options.height, options.gles, true}))),
          world(shown),
          renderer(must(Renderer::create(world))),
          streamer(world, for_renderer(profile)) {}

    void change_world(const World& other) {
        must(renderer.set_world(other));
        world = other;
        streamer = Streamer{world, streamer.profile()};
    }

    void settle(const Position& eye) {
        const Viewer viewer{eye};
        must(renderer.take(streamer.wait_for_all(viewer)));
        must(streamer.status());
    }

    /// With whatever is streamed by now.
    Shot draw(const Camera& camera) {
        const Frame frame = canvas.frame(camera);
        const RenderStats stats = must(renderer.draw(streamer, frame, settings));
        Shot shot{{frame.width, frame.height, canvas.read_pixels(), camera, stats},
                  renderer.read_distances()};
        keep(shot);
        return shot;
    }

    Shot shoot(const Camera& camera) {
        settle(camera.eye);
        return draw(camera);
    }

    Offscreen canvas;
    World world;
    Renderer renderer;
    Streamer streamer;
    RenderSettings settings = bare_ground();

private:
    /// ESKER_TEST_PICTURES names a folder for every frame, to look at.
    static void keep(const Picture& picture) {
        static int count = 0;
        const char* folder = std::getenv("ESKER_TEST_PICTURES");
        if (folder == nullptr) return;
        const std::string test = testing::UnitTest::GetInstance()->current_test_info()->name();
        must(write_picture(picture,
                           std::filesystem::path{folder} / (test + std::to_string(count++) + ".png")));
    }
};

}  // namespace esker::test
