// The frame, and the program around it.
#include "editor/ui/app.hpp"

#include <GLFW/glfw3.h>

#include <csignal>

#include "base/errors.hpp"
#include "editor/editor.hpp"
#include "esker/formats.hpp"
#include "formats/file.hpp"

namespace esker::editor {
namespace {

constexpr double longest_step = 1;  // Seconds. After a longer stall the camera and the brush do not leap.

volatile std::sig_atomic_t interrupted = 0;

extern "C" void note_interrupt(int number) {
    interrupted = 1;
    std::signal(number, SIG_DFL);  // A second one ends the program at once.
}

Result<std::unique_ptr<Document>> first_document(const Source& source, const Host& host) {
    if (std::error_code unknown; !std::filesystem::exists(source.path, unknown)) {
        for (const Preset& preset : presets()) {
            if (preset.name == path_text(source.path))
                return Document::from_preset(preset, {}, host, source.seed);
        }
    }
    return Document::open(source, host);
}

}  // namespace

App::App(Window& window, Mailbox& mailbox, const Host& host, Opened first)
    : window_(window),
      mailbox_(mailbox),
      scene_(ViewSettings::defaults(features_.software), host),
      dialogs_(document_, tools_.settings, host) {
    take(std::move(first));
}

void App::take(Opened opened) {
    if (document_) {
        if (std::error_code absent; !equivalent(document_->autosave_path(), opened.document->path(), absent))
            document_->remove_autosave();
        opened.document->look_for_autosave();  // It may have found that very one.
    }
    document_ = std::move(opened.document);
    scene_.clear();
    pilot_.look(opened.camera);
    pilot_.walking = false;
    loading_ = true;

    const WorldInfo& info = document_->world().info();
    ToolSettings& settings = tools_.settings;
    const Position& eye = opened.camera.eye;
    const Position& target = opened.camera.target;
    const double distance = std::hypot(eye.x - target.x, eye.y - target.y, eye.z - target.z);
    settings.radius = static_cast<float>(std::clamp(distance / 16, 4 * info.spacing, 64 * info.spacing));
    settings.asset = info.object_kinds.empty() ? "pine" : info.object_kinds.front();
    settings.road = {};
    for (std::size_t index = 0; index < info.layers.size(); ++index) {
        if (info.layers[index].name == "path") settings.road.layer = static_cast<int>(index);
    }
}

std::string App::title() const {
    return concat(loading_ ? "Opening " : "", document_->name(), document_->modified() ? " *" : "",
                  " - Esker");
}

void App::frame(double seconds) {
    window_.begin_frame();
    const ImGuiIO& io = ImGui::GetIO();
    const double elapsed = std::min<double>(io.DeltaTime, longest_step);
    tools_.fit(document_->world().info());
    pilot_.north = document_->world().info().north;
    // The order matters. Dear ImGui 1.86 asserts if a window appears after a modal one in the same frame, and
    // the key that opens a dialog must not answer it too.
    const bool asking = dialogs_.showing();
    draw_layout();
    dialogs_.draw();
    if (!asking && !dialogs_.showing() && !io.WantTextInput) handle_keys();
    steer(elapsed);
    handle_pointer(elapsed);
    document_->follow(pilot_.eye(), touched_ ? std::optional<Point>{*touched_} : std::nullopt);

    const ImVec2 scale = io.DisplayFramebufferScale;
    const Viewport viewport{static_cast<int>(view_corner_.x * scale.x),
                            static_cast<int>((io.DisplaySize.y - view_corner_.y - view_size_.y) * scale.y),
                            static_cast<int>(view_size_.x * scale.x),
                            static_cast<int>(view_size_.y * scale.y)};
    dialogs_.aspect = view_size_.x / view_size_.y;
    if (scene_.settings.overlay != Overlay::none) scene_.focus_on(focus());
    // The first frames show the window, before the renderer takes its time to start.
    if (ImGui::GetFrameCount() > 2) scene_.update(document_->world(), pilot_.camera(), viewport, seconds);
    // Where a picture takes long, keys and clicks must not wait for one each.
    if (!window_.behind())
        scene_.draw(tools_.cursor(current_tool(), touched_, pilot_.eye(), scene_.ground()), seconds);
    window_.clear();
    scene_.present();
    window_.end_frame();

    const std::string error = scene_.error();
    if (!error.empty() || (scene_.has_ground() && scene_.stream_stats().pending == 0)) loading_ = false;
    if (!error.empty() && error != reported_error_) mailbox_.post(LogLevel::error, error);
    if (error.empty() && !reported_error_.empty())
        mailbox_.post(LogLevel::note, "The view is up to date again");
    reported_error_ = error;
}

bool App::step() {
    const bool waiting = scene_.busy() || document_->editing() || document_->regenerating() ||
                         document_->guest() != nullptr || dialogs_.working() || framing_.running() ||
                         ImGui::GetFrameCount() <= 2;
    const bool lively = lively_frames_ > 0 || tools_.pressed() || scene_.settings.animate;
    // Without a GPU there is no wait for the screen, and frames that nobody needs take the generator's cores.
    const double rest = window_.minimised() ? 0.5
                        : lively            ? 1.0 / 240
                        : waiting           ? (features_.software ? 0.1 : 1.0 / 60)
                                            : Document::poll_seconds;
    lively_frames_ = window_.wait(rest) ? 3 : std::max(lively_frames_ - 1, 0);

    const double seconds = glfwGetTime();
    document_->update(seconds);
    if (window_.take_close_request()) {
        tools_.release(*document_);
        dialogs_.quit();
    }
    if (!window_.minimised()) {
        frame(seconds);
        frame_seconds_ = std::lerp(frame_seconds_, glfwGetTime() - seconds, 0.3);
    }
    if (std::optional<Opened> opened = dialogs_.take_opened()) take(*std::move(opened));
    window_.set_title(title());
    return !dialogs_.has_quit();
}

Status run_editor(const EditorOptions& options) {
    Mailbox mailbox{options.host.log};
    Host host = options.host;
    host.log = [&mailbox](LogLevel level, std::string_view text) { mailbox.post(level, text); };
    host = with_disk_access(host);

    Result<std::unique_ptr<Document>> document = first_document(options.source, host);
    ESKER_TRY(document);
    const Result<std::unique_ptr<Window>> window = Window::open(options.width, options.height);
    ESKER_TRY(window);
    Result<Opened> first = with_camera(std::move(document), 1.2);
    ESKER_TRY(first);
    App app{**window, mailbox, host, *std::move(first)};

    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(number, note_interrupt) == SIG_IGN) std::signal(number, SIG_IGN);
    }
    while (interrupted == 0) {
        if (app.step()) continue;
        app.document().remove_autosave();
        return {};
    }
    // There is nobody to ask.
    ESKER_TRY(app.document().autosave());
    if (app.document().modified())
        log(host, LogLevel::warning, "unsaved work is kept in ", path_text(app.document().autosave_path()));
    return {};
}

}  // namespace esker::editor
