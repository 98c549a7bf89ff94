// What differs when the world is a server's.
#include <algorithm>
#include <cctype>

#include "base/errors.hpp"
#include "editor/document/document.hpp"
#include "formats/file.hpp"
#include "formats/world_source.hpp"

namespace esker::editor {

Result<std::unique_ptr<Document>> Document::join(const ServerAccess& server) {
    Result<std::unique_ptr<Guest>> guest = Guest::join(server);
    ESKER_TRY(guest);
    auto document = std::make_unique<Document>((*guest)->world(), server.host);
    document->guest_ = *std::move(guest);
    return document;
}

std::string Document::name() const {
    return guest_ ? guest_->server().address : path_text(path().filename());
}

std::filesystem::path Document::path_for_server() const {
    const std::string& address = guest_->server().address;
    std::string name = address.substr(address.find("//") + 2);
    std::replace_if(
        name.begin(), name.end(), [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
    return name + ".esker";
}

void Document::follow(const Point& eye, const std::optional<Point>& brush) {
    if (guest_) guest_->follow(eye, brush);
}

void Document::take_migrated_world() {
    if (editing() || in_stroke_) return;
    const World current = guest_->world();
    if (same_world(current, world_)) return;
    adopt(current);
    log(host_, LogLevel::note, "The server has moved to another recipe");
}

Status Document::check_answered() const {
    if (!modified()) return {};
    return io_error(name(), " has not acknowledged the last ", guest_->unanswered(), " of the edits");
}

std::function<Result<World>(const Progress&)> Document::complete_world(
    const std::optional<Rect>& area) const {
    if (!guest_) return [world = world_](const Progress&) { return Result<World>{world}; };
    return [server = guest_->server(), area](const Progress& progress) -> Result<World> {
        const Result<FetchedWorld> fetched = fetch_world(server, area, progress);
        ESKER_TRY(fetched);
        return fetched->world;
    };
}

Status Document::save_copy(const std::filesystem::path& path) {
    if (!is_save(path)) {
        ESKER_TRY(RecipeFile::create(path, text_));
        log(host_, LogLevel::note, "Saved the server's recipe as ", path_text(path));
        return {};
    }
    // Without the server, what is here is rescued. Its summaries are made anew, from the pages that it has.
    const bool whole = guest_->connected() && !modified();
    const Result<World> copy =
        whole ? complete_world({})({}) : regenerate(world_, world_.recipe(), host_, world_);
    ESKER_TRY(copy);
    ESKER_TRY(Save::create(path, *copy, {.replace = true, .backup = true}));
    log(host_, whole ? LogLevel::note : LogLevel::warning, "Saved a copy as ", path_text(path),
        whole ? "" : "; without the server, it has your edits and only those of others that were near you");
    return {};
}

}  // namespace esker::editor
