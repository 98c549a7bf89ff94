// Opening, saving, exporting and quitting, with the questions that they raise.
#pragma once

#include "editor/document/document.hpp"
#include "editor/ui/file_chooser.hpp"
#include "editor/view/tools.hpp"
#include "esker/bake.hpp"

namespace esker::editor {

struct Opened {
    std::unique_ptr<Document> document;
    Camera camera;
};

/// Frames the land too, which takes time.
Result<Opened> with_camera(Result<std::unique_ptr<Document>> document, double aspect);

/// One modal window at a time. Whatever would lose work asks first.
class Dialogs {
public:
    /// `document` is the editor's current one, whichever that is at the time.
    Dialogs(const std::unique_ptr<Document>& document, ToolSettings& tools, Host host)
        : document_(document), tools_(tools), host_(std::move(host)) {}

    void new_from(const Preset& preset);
    void open();
    void connect();
    void save();
    void save_as();
    void export_around(const Point& centre);
    void choose_stamp();
    void quit();

    void draw();
    bool showing() const { return page_ != Page::none; }
    bool working() const { return opening_.running() || exporting_.running(); }
    bool has_quit() const { return quit_; }
    /// A document that is to take the place of the current one.
    std::optional<Opened> take_opened() { return std::exchange(opened_, std::nullopt); }

    double aspect = 1.5;  ///< Of the view.

private:
    enum class Page {
        none,
        unsaved,
        recover,
        conflict,
        open,
        connect,
        opening,
        save_as,
        replace,
        stamp,
        bake,
        baking,
        advice,
        message
    };

    void show(Page page) { page_ = page; }
    void close();
    /// Shows an error, and tells whether there was none. After it the dialog goes to `back`.
    bool check(const Status& status, Page back = Page::none);
    void unless_unsaved(std::function<void()> action);
    void go_on();
    void write(const std::filesystem::path& path);
    void start_export();
    /// The file chooser and its buttons. True when a name is confirmed.
    bool choose(const char* verb, bool folder = false);

    void draw_page();
    void draw_unsaved();
    void draw_recover();
    void draw_conflict();
    void draw_open();
    void draw_connect();
    void draw_opening();
    void draw_save_as();
    void draw_replace();
    void draw_bake();
    void draw_baking();
    void draw_advice();

    const std::unique_ptr<Document>& document_;
    ToolSettings& tools_;
    Host host_;

    Page page_ = Page::none;
    std::function<void()> next_;  ///< What waits for the unsaved work to be dealt with.
    FileChooser chooser_;
    std::filesystem::path target_;
    std::string message_;
    Page back_ = Page::none;
    bool quit_ = false;

    std::string address_ = "ws://127.0.0.1:7447";
    std::string token_ = token_from_environment();
    bool focus_address_ = false;
    bool connecting_ = false;  ///< Whether what is being opened is a server.

    Point export_centre_;
    double export_side_ = 0;
    bool export_all_ = true;
    Engine export_for_ = Engine::any;

    std::optional<Opened> opened_;
    Task<Result<Opened>> opening_;
    Task<Result<BakeReport>> exporting_;
};

}  // namespace esker::editor
