// Streams a world around a camera, and draws it into the current WebGL context.
#pragma once

#include "editor/view/pilot.hpp"
#include "esker/render.hpp"
#include "web/engine/land.hpp"

namespace esker::web {

/// Places in the picture are as for `Pilot::along`. Points and qualities are the objects of `engine.ts`.
class Stage {
public:
    /// Keeps the camera. Also starts afresh after `release`.
    std::string show(const Land& land, const val& quality);
    /// Lets go of all that lived in a lost context.
    void release();
    std::string set_quality(const val& quality);

    /// Generates for about so long. Gives `{pending, changed, error}`.
    val stream(double milliseconds);
    /// `ring` is null, or `{x, y, z, radius, held}`.
    std::string draw(int width, int height, double seconds, const val& ring);

    void frame(const Land& land, double aspect);
    val camera() const;
    void look(const val& camera);
    void turn(double right_degrees, double up_degrees) { pilot_.turn(right_degrees, up_degrees); }
    void orbit(const val& pivot, double right_degrees, double up_degrees);
    void approach(const val& point, double share);
    /// Also lifts the eye out of the ground and the sea.
    void fly(double forward, double right, double up, bool fast, double seconds);
    val along(double x, double y, double metres) const;
    /// Null where there is no ground.
    val pick(double x, double y) const;

private:
    editor::Ground ground() const;
    std::vector<OverlayLine> ring_lines(const Position& centre, double radius, Color color) const;

    editor::Pilot pilot_;
    RenderSettings settings_;
    std::optional<World> world_;
    std::optional<Streamer> streamer_;
    std::optional<Renderer> renderer_;
};

}  // namespace esker::web
