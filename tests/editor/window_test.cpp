// The real program, on an X server of its own.
#include "base/area.hpp"
#include "editor/desktop.hpp"
#include "esker/picture.hpp"
#include "esker/store.hpp"
#include "support/checks.hpp"

namespace esker::test {
namespace {

using ::testing::HasSubstr;

class EditorWindow : public ::testing::Test {
protected:
    void start(const Desktop& on, const std::string& name) {
        desktop = &on;
        editor = std::make_unique<Process>(
            on.with_display({"ASAN_OPTIONS=detect_leaks=0",  // The GL driver never frees its own.
                             ESKER_PROGRAM, "edit", folder / name, "--size", "640x400", "--threads", "2"}),
            folder / "log");
    }

    void await(const std::string& title) {
        const std::string wanted = title + " - Esker\n";
        std::string found;
        eventually([&] {
            found = desktop->title();
            return found == wanted || editor->ended();
        });
        if (found != wanted)
            throw std::runtime_error{"wanted " + wanted + "found " + found + editor->output()};
    }

    void press(const std::string& keys) { desktop->xdotool({"key", keys}); }

    /// Low in the view, where an endless plain has ground, with the tool on that key.
    void sculpt(const std::string& tool) {
        desktop->xdotool({"mousemove", "295", "330", "key", tool, "mousedown", "1", "mousemove", "305", "330",
                          "mouseup", "1"});
    }

    /// The lowest and the highest sample of the save, within 12 km of the camera.
    Range saved_heights() const {
        const Save save = must(Save::open(folder / "land.esker", {}, {.read_only = true}));
        const Position eye = frame_land(save.world(), 1).eye;
        const Patch all = must(
            save.world().read(must(save.world().area_of(with_margin({eye.x, eye.z, eye.x, eye.z}, 12'000)))));
        const auto [low, high] = std::minmax_element(all.heights.begin(), all.heights.end());
        return {*low, *high};
    }

    TempFolder folder;
    std::filesystem::path recipe =
        folder.write("land.toml",
                     "[world]\nspacing = 32\n[[height]]\nstep = 'constant'\nvalue = "
                     "10\n[[layer]]\nname = 'clay'\ncolor = '#a08060'");
    const Desktop* desktop = nullptr;
    std::unique_ptr<Process> editor;
};

TEST_F(EditorWindow, SculptUndoRedoSaveAndReopen) {
    const Desktop screen;
    start(screen, "land.toml");
    await("land.toml");
    sculpt("1");
    await("land.toml *");
    press("ctrl+z");
    await("land.toml");
    press("ctrl+y");
    await("land.toml *");
    press("ctrl+s");
    await("land.esker");
    press("ctrl+q");
    ASSERT_EQ(editor->finish(), 0) << editor->output();
    const Range raised = saved_heights();
    EXPECT_EQ(raised.low, 10);
    EXPECT_GT(raised.high, 10.1);

    // Interrupted, it leaves an autosave and the save as it was.
    start(screen, "land.esker");
    await("land.esker");
    desktop->xdotool({"mousemove", "400", "360", "key", "2", "click", "1"});
    await("land.esker *");
    editor->interrupt();
    ASSERT_EQ(editor->finish(), 0) << editor->output();
    EXPECT_EQ(saved_heights(), raised);

    // Enter takes the offer to recover that, and then answers the warning on quitting with Save.
    start(screen, "land.esker");
    await("land.esker");
    press("Return");
    await("land.esker *");
    press("ctrl+q");
    press("Return");
    ASSERT_EQ(editor->finish(), 0) << editor->output();
    EXPECT_LT(saved_heights().low, 9.9);
    EXPECT_GT(saved_heights().high, 10.1);
    EXPECT_FALSE(std::filesystem::exists(folder / "land.autosave.esker"));
}

TEST_F(EditorWindow, NoDisplayAndNoDriverAreNamed) {
    Process blind{{"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", ESKER_PROGRAM, "edit", recipe},
                  folder / "log"};
    EXPECT_EQ(blind.finish(), 1);
    EXPECT_THAT(blind.output(), HasSubstr("needs a display"));

    const Desktop without_gl{{"-extension", "GLX"}};
    start(without_gl, "land.toml");
    EXPECT_EQ(editor->finish(), 1);
    EXPECT_THAT(editor->output(), HasSubstr("needs a driver for OpenGL 4.1"));
}

}  // namespace
}  // namespace esker::test
