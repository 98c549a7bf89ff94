// What the pointer does to the ground.
#pragma once

#include <array>
#include <filesystem>
#include <random>

#include "editor/document/document.hpp"
#include "editor/view/pilot.hpp"
#include "esker/render.hpp"

namespace esker::editor {

enum class Tool {
    raise,
    lower,
    flatten,
    smooth,
    erode,
    stamp,
    paint,
    erase,
    hole,
    fill,
    place,
    remove,
    rebake,
    road
};

struct ToolInfo {
    Tool tool;
    const char* name;
    char key;
    const char* hint;
};

/// In the order of `Tool`.
std::span<const ToolInfo> tool_list();
/// What Ctrl turns it into.
Tool opposite_of(Tool tool);

struct ToolSettings {
    Tool tool = Tool::raise;
    float radius = 16;      ///< Metres.
    float strength = 0.5F;  ///< From 0 to 1.
    int layer = 0;
    bool erase_all_layers = true;
    std::optional<float> level;  ///< To flatten to. By default the height at which a stroke begins.
    Erode erosion;               ///< Its kind and talus.
    Stamp stamp{.metres = 10};   ///< Its picture, height, angle and mode.
    std::string stamp_name;
    std::string asset;
    float scale = 1;
    float scale_variety = 0.2F;
    LayRoad road;  ///< With the points so far.
};

/// The radii that make sense in a world.
Range radius_limits(const WorldInfo& info);
/// Reads a grey picture into the stamp.
Status load_stamp(const std::filesystem::path& path, const Host& host, ToolSettings& settings);

/// One drag is one stroke to undo. Its effect goes by time and distance, whatever the frame rate.
class Tools {
public:
    ToolSettings settings;

    /// Keeps the settings within what the world has.
    void fit(const WorldInfo& info);
    void press(Document& document, Tool tool, const Position& at);
    /// Each frame while the button is held, with the seconds since the last. Nothing if it is off the ground.
    void drag(Document& document, const std::optional<Position>& at, double seconds);
    void release(Document& document);
    bool pressed() const { return held_.has_value(); }
    void lay_road(Document& document);

    /// The outline of the brush and of the road so far, on the ground.
    std::vector<OverlayLine> cursor(Tool tool, const std::optional<Position>& at, const Position& eye,
                                    const Ground& ground) const;

private:
    void flush(Document& document);
    std::optional<Edit> dab(const Point& centre, double seconds);
    AddObject object_at(const World& world, const Position& at);
    Point stamp_size() const;

    std::optional<Tool> held_;
    double level_ = 0;
    std::optional<Point> from_;  ///< Where the last dab was.
    Point to_;
    double seconds_ = 0;  ///< Held since then.
    std::minstd_rand random_;
};

}  // namespace esker::editor
