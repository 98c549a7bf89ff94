#include "editor/view/stream.hpp"

namespace esker::editor {
namespace {

// Seconds for which the old view may stay: while the new one lacks detail, and while it has gaps.
constexpr double wait_for_detail = 0.4;
constexpr double wait_for_cover = 5;

double area_under(std::span<const Mesh* const> meshes) {
    double area = 0;
    for (const Mesh* mesh : meshes)
        area += (mesh->bounds.high.x - mesh->bounds.low.x) * (mesh->bounds.high.z - mesh->bounds.low.z);
    return area;
}

}  // namespace

void Stream::update_unseen(const Viewer& viewer) {
    for (const Change& change : streamer.update(viewer)) {
        const std::pair key{change.mesh ? 0 : change.collider ? 1 : change.objects ? 2 : 3, change.slot};
        if (change.action == Change::add) things_[key] = {change};
        if (change.action == Change::show) things_[key].shown = true;
        if (change.action == Change::hide) things_[key].shown = false;
        if (change.action == Change::drop) things_.erase(key);
    }
}

bool Stream::can_replace(std::span<const Mesh* const> old, double seconds) const {
    if (old.empty() || streamer.stats().pending == 0 || !streamer.status()) return true;
    const double waited = seconds - began_;
    if (waited > wait_for_cover) return !streamer.shown().empty();
    return waited > wait_for_detail && area_under(streamer.shown()) >= 0.95 * area_under(old);
}

std::vector<Change> Stream::catch_up() const {
    std::vector<Change> changes;
    for (const auto& [key, thing] : things_) {
        changes.push_back(thing.change);
        if (thing.shown) changes.emplace_back(thing.change).action = Change::show;
    }
    return changes;
}

}  // namespace esker::editor
