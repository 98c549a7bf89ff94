#include "editor/ui/dialogs.hpp"

#include <GLFW/glfw3.h>

#include "bake/engines/engines.hpp"
#include "bake/folder_files.hpp"
#include "base/area.hpp"
#include "base/errors.hpp"
#include "editor/ui/widgets.hpp"
#include "esker/formats.hpp"
#include "esker/picture.hpp"
#include "formats/file.hpp"
#include "formats/world_source.hpp"

namespace esker::editor {
namespace {

bool is_recipe_or_save(const std::filesystem::path& path) {
    const std::string extension = lower_case(path_text(path.extension()));
    return extension == ".toml" || extension == ".esker";
}

/// A button that a key presses too. The one for Enter stands out.
bool answer(const char* label, int key) {
    const bool first = key == GLFW_KEY_ENTER;
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetColorU32(first ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    const bool clicked =
        ImGui::Button(label, {std::max(ems(6.5F), ImGui::CalcTextSize(label).x + ems(1.5F)), 0});
    ImGui::PopStyleColor();
    ImGui::SameLine();
    return clicked || (key != 0 && ImGui::IsKeyPressed(key, false));
}

void question(const std::string& text) {
    paragraph(text);
    ImGui::Dummy({0, ems(0.4F)});
}

/// Each ends in a zero, as a combo box takes them.
std::string engine_titles() {
    std::string titles = concat("Any program", '\0');
    for (int engine = 1; const auto exporter = exporter_for(static_cast<Engine>(engine)); ++engine)
        titles += concat(exporter->title, '\0');
    return titles;
}

}  // namespace

Result<Opened> with_camera(Result<std::unique_ptr<Document>> document, double aspect) {
    ESKER_TRY(document);
    const Camera camera =
        frame_land((*document)->world(), aspect, RenderSettings{}.sun_azimuth, Pilot{}.field_of_view);
    return Opened{*std::move(document), camera};
}

void Dialogs::close() {
    page_ = Page::none;
    next_ = {};
}

bool Dialogs::check(const Status& status, Page back) {
    if (status) return true;
    message_ = status.error().message;
    back_ = back;
    show(Page::message);
    return false;
}

void Dialogs::unless_unsaved(std::function<void()> action) {
    document_->finish();
    next_ = std::move(action);
    go_on();
}

void Dialogs::go_on() {
    if (next_ && document_->modified()) return show(Page::unsaved);
    const std::function<void()> action = next_;
    close();
    if (action) action();
}

void Dialogs::new_from(const Preset& preset) {
    unless_unsaved([this, preset] {
        opening_.start([preset, folder = document_->path().parent_path(), host = host_,
                        shape = aspect](const Progress&) {
            return with_camera(Document::from_preset(preset, folder, host), shape);
        });
        show(Page::opening);
    });
}

void Dialogs::open() {
    unless_unsaved([this] {
        chooser_.begin(document_->path().remove_filename(), [](const std::filesystem::path& path) {
            return is_recipe_or_save(path) || is_height_file(path) || path.filename() == "Level.dat";
        });
        show(Page::open);
    });
}

void Dialogs::connect() {
    unless_unsaved([this] {
        if (const Guest* guest = document_->guest()) address_ = guest->server().address;
        focus_address_ = true;
        show(Page::connect);
    });
}

void Dialogs::save() {
    document_->finish();
    if (document_->needs_name()) return save_as();
    const Status saved = document_->save();
    if (!saved && document_->has_conflict()) return close();  // That question comes next.
    if (check(saved)) go_on();
}

void Dialogs::save_as() {
    document_->finish();
    const bool edited = document_->world().edits_hash() != 0 || document_->path().extension() == ".esker";
    chooser_.begin(document_->path().replace_extension(edited ? ".esker" : ".toml"), is_recipe_or_save);
    show(Page::save_as);
}

void Dialogs::write(const std::filesystem::path& path) {
    if (check(document_->save_as(path), Page::save_as)) go_on();
}

void Dialogs::export_around(const Point& centre) {
    document_->finish();
    const WorldInfo& info = document_->world().info();
    export_centre_ = centre;
    export_side_ = 1024 * info.spacing;
    export_all_ = info.bounds.has_value();
    chooser_.begin(document_->path().replace_extension() += "-export",
                   [](const std::filesystem::path&) { return false; });
    show(Page::bake);
}

void Dialogs::start_export() {
    if (!check(check_outside_map(chooser_.chosen(), document_->world()), Page::bake)) return;
    BakeOptions options{.engine = export_for_};
    const Point& centre = export_centre_;
    if (!export_all_) options.area = with_margin({centre.x, centre.z, centre.x, centre.z}, export_side_ / 2);
    target_ = chooser_.chosen();
    const World& shown = document_->world();
    if (!check(check_inputs_survive(shown, height_files_of(shown), target_, export_for_), Page::bake)) return;
    // An engine's export widens the area to a size of its own.
    const auto complete = document_->complete_world(export_for_ == Engine::any ? options.area : std::nullopt);
    exporting_.start([complete, folder = target_, options](const Progress& progress) -> Result<BakeReport> {
        const Result<World> world = complete(progress_part(progress, 0, 0));
        ESKER_TRY(world);
        return bake(*world, folder, options, progress);
    });
    show(Page::baking);
}

void Dialogs::choose_stamp() {
    chooser_.begin(document_->path().remove_filename(), is_height_file);
    show(Page::stamp);
}

void Dialogs::quit() {
    if (working()) return exporting_.cancel();
    unless_unsaved([this] { quit_ = true; });
}

bool Dialogs::choose(const char* verb, bool folder) {
    bool confirmed = chooser_.draw();
    ImGui::Spacing();
    confirmed |= answer(verb, GLFW_KEY_ENTER);
    if (answer("Cancel", GLFW_KEY_ESCAPE)) close();
    return confirmed && (folder || (chooser_.has_name() && !chooser_.enter_folder()));
}

void Dialogs::draw_unsaved() {
    question(document_->name() + (document_->guest() != nullptr ? " has not acknowledged all edits."
                                                                : " has changes that are not saved."));
    if (answer("Save", GLFW_KEY_ENTER)) return save();
    if (answer("Discard (D)", GLFW_KEY_D)) {
        const std::function<void()> action = next_;
        close();
        return action();
    }
    if (answer("Cancel", GLFW_KEY_ESCAPE)) close();
}

void Dialogs::draw_recover() {
    question(concat("An earlier session left unsaved work in ", path_text(document_->autosave_path()), "."));
    if (answer("Recover", GLFW_KEY_ENTER) && check(document_->recover())) close();
    if (answer("Delete it", 0)) {
        document_->discard_recovery();
        close();
    }
}

void Dialogs::draw_conflict() {
    question(
        "Another program changed the recipe's file, and the recipe here has changes that are not saved. "
        "Edits to the ground are kept either way.");
    if (answer("Load the file", 0)) document_->resolve_conflict(true);
    if (answer("Keep mine", GLFW_KEY_ESCAPE)) document_->resolve_conflict(false);
    if (!document_->has_conflict()) close();
}

void Dialogs::draw_open() {
    if (!choose("Open")) return;
    document_->unlock(chooser_.chosen());
    opening_.start([source = Source{chooser_.chosen()}, host = host_, shape = aspect](const Progress&) {
        return with_camera(Document::open(source, host), shape);
    });
    show(Page::opening);
}

void Dialogs::draw_connect() {
    if (std::exchange(focus_address_, false)) ImGui::SetKeyboardFocusHere();
    text_field("Address", address_, ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_CharsNoBlank);
    text_field("Token", token_, ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_Password);
    aside("The token comes from the server's owner, and is sent to this address. An open server needs none.");
    ImGui::Spacing();
    const bool confirmed = answer("Connect", GLFW_KEY_ENTER);
    if (answer("Cancel", GLFW_KEY_ESCAPE)) return close();
    if (!confirmed) return;
    if (address_.find("://") == std::string::npos) address_.insert(0, "ws://");
    opening_.start([server = ServerAccess{address_, token_, host_}, shape = aspect](const Progress&) {
        return with_camera(Document::join(server), shape);
    });
    connecting_ = true;
    show(Page::opening);
}

void Dialogs::draw_opening() {
    paragraph(connecting_ ? "Connecting and generating..." : "Reading and generating...");
    std::optional<Result<Opened>> done = opening_.take();
    if (!done) return;
    close();
    focus_address_ = std::exchange(connecting_, false);
    if (!*done) {
        check(done->error(), focus_address_ ? Page::connect : Page::none);
        return;
    }
    opened_ = **std::move(done);
}

void Dialogs::draw_save_as() {
    if (document_->guest() != nullptr) aside("This writes a copy, and the editor stays on the server.");
    aside("A .esker file holds the recipe and all edits. A .toml file holds the recipe alone.");
    if (!choose("Save")) return;
    target_ = chooser_.chosen();
    if (!is_recipe_or_save(target_)) target_ += ".esker";
    if (std::error_code unknown; std::filesystem::exists(target_, unknown)) return show(Page::replace);
    write(target_);
}

void Dialogs::draw_replace() {
    question(path_text(target_) + " is there already. Replacing it loses what it holds.");
    if (answer("Replace", 0)) return write(target_);
    if (answer("Cancel", GLFW_KEY_ESCAPE)) show(Page::save_as);
}

void Dialogs::draw_bake() {
    choice("For", export_for_, engine_titles().c_str());
    aside(export_for_ == Engine::any
              ? "Writes heights, normals, layer weights, objects and a preview into a folder, as esker bake "
                "does."
              : "Writes what that program imports into a folder, as esker bake --for does.");
    const WorldInfo& info = document_->world().info();
    if (info.bounds) ImGui::Checkbox("The whole world", &export_all_);
    if (!export_all_) {
        slider("Square in view", export_side_, 64 * info.spacing, 16384 * info.spacing, "%.0f m",
               ImGuiSliderFlags_Logarithmic);
    }
    if (choose("Export", true)) start_export();
}

void Dialogs::draw_baking() {
    ImGui::ProgressBar(static_cast<float>(exporting_.fraction()));
    ImGui::Spacing();
    if (answer("Cancel", GLFW_KEY_ESCAPE)) exporting_.cancel();
    const std::optional<Result<BakeReport>> done = exporting_.take();
    if (!done) return;
    close();
    if (*done) {
        log(host_, LogLevel::note, "Exported ", (*done)->files.size(), " files to ", path_text(target_));
        message_ = (*done)->advice;
        if (!message_.empty()) show(Page::advice);
    } else if (done->error().kind != Error::Kind::cancelled) {
        check(done->error(), Page::bake);
    }
}

void Dialogs::draw_advice() {
    aside(concat("The files are in ", path_text(target_), "."));
    ImGui::BeginChild("##advice", {0, std::min(ems(22), ImGui::GetIO().DisplaySize.y / 2)});
    paragraph(message_);
    ImGui::EndChild();
    if (answer("OK", GLFW_KEY_ENTER) || ImGui::IsKeyPressed(GLFW_KEY_ESCAPE, false)) close();
    if (answer("Copy", 0)) ImGui::SetClipboardText(message_.c_str());
}

void Dialogs::draw_page() {
    switch (page_) {
        case Page::none: break;
        case Page::unsaved: return draw_unsaved();
        case Page::recover: return draw_recover();
        case Page::conflict: return draw_conflict();
        case Page::open: return draw_open();
        case Page::connect: return draw_connect();
        case Page::opening: return draw_opening();
        case Page::save_as: return draw_save_as();
        case Page::replace: return draw_replace();
        case Page::bake: return draw_bake();
        case Page::baking: return draw_baking();
        case Page::advice: return draw_advice();
        case Page::stamp:
            if (choose("Use") && check(load_stamp(chooser_.chosen(), host_, tools_), Page::stamp)) close();
            break;
        case Page::message:
            question(message_);
            if (answer("OK", GLFW_KEY_ENTER) || ImGui::IsKeyPressed(GLFW_KEY_ESCAPE, false))
                back_ == Page::none ? close() : show(back_);
    }
}

void Dialogs::draw() {
    constexpr const char* titles[] = {"",
                                      "Unsaved changes",
                                      "Recover",
                                      "The recipe has changed",
                                      "Open",
                                      "Connect to a server",
                                      "Opening",
                                      "Save as",
                                      "Replace",
                                      "Stamp",
                                      "Export",
                                      "Exporting",
                                      "How to import it",
                                      "That did not work"};
    if (page_ == Page::none && !quit_ && !opened_) {
        if (document_->has_conflict()) show(Page::conflict);
        if (document_->can_recover()) show(Page::recover);
    }
    if (showing() && !ImGui::IsPopupOpen("###dialog")) ImGui::OpenPopup("###dialog");
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(ems(page_ == Page::advice ? 48 : 36), screen.x - ems(2)), 0});
    const std::string title = concat(titles[static_cast<int>(page_)], "###dialog");
    if (!ImGui::BeginPopupModal(title.c_str(), nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove))
        return;
    draw_page();
    if (!showing()) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace esker::editor
