// Applying and undoing edits, and hearing what changed.
#include "base/area.hpp"
#include "capi/edit_forms.hpp"
#include "capi/world.hpp"

using namespace esker;
using namespace esker::capi;

namespace {

std::vector<Edit> edits_from(const EskerEdit* edits, std::size_t count) {
    check_count(edits, count, sizeof *edits, "edits");
    std::vector<Edit> list;
    if (count == 0) return list;
    const std::uint32_t stride = read_sized(edits, "edits").size;
    for (std::size_t i = 0; i < count; ++i) {
        const auto* given =
            reinterpret_cast<const EskerEdit*>(reinterpret_cast<const char*>(edits) + i * stride);
        std::uint32_t size = 0;
        std::memcpy(&size, static_cast<const void*>(given), sizeof size);
        if (size != stride) refuse("the size of edit ", i, " is ", size, ", but the first one's is ", stride);
        const EskerEdit defaults = default_edit(read_sized(given, "edits").kind);
        list.push_back(edit_from(read_sized(given, "edits", defaults)));
    }
    return list;
}

std::uint32_t what_changed(const EditedArea& area) {
    return (area.heights ? ESKER_CHANGED_HEIGHTS : 0) | (area.paint ? ESKER_CHANGED_PAINT : 0) |
           (area.holes ? ESKER_CHANGED_HOLES : 0) | (area.objects ? ESKER_CHANGED_OBJECTS : 0);
}

EskerEditReport report_in_c(const EditReport& report) {
    EskerEditReport flat{.revision = report.revision,
                         .rect = report.areas.empty() ? EskerRect{} : to_c(report.areas[0].rect),
                         .dug = report.dug,
                         .piled = report.piled,
                         .added_id = report.added.empty() ? 0 : report.added.back().id,
                         .added = static_cast<std::uint32_t>(report.added.size()),
                         .removed = static_cast<std::uint32_t>(report.removed.size()),
                         .moved = static_cast<std::uint32_t>(report.moved.size())};
    for (const EditedArea& area : report.areas) {
        flat.changed |= static_cast<std::int32_t>(what_changed(area));
        flat.rect = to_c(enclosing(from_c(flat.rect), area.rect));
    }
    std::copy(report.volume_by_layer.begin(), report.volume_by_layer.end(), flat.volume_by_layer);
    return flat;
}

}  // namespace

EskerStatus esker_edit_init(EskerEdit* edit, size_t size, int32_t kind) {
    return shielded([&] {
        check_pointer(edit, "edit");
        check_size(size, alignof(EskerEdit), "edit");
        EskerEdit whole = default_edit(kind);
        whole.size = static_cast<uint32_t>(size);
        std::memset(static_cast<void*>(edit), 0, size);
        std::memcpy(static_cast<void*>(edit), &whole, std::min(size, sizeof whole));
    });
}

EskerStatus esker_apply(EskerWorld* world, const EskerEdit* edits, size_t count, uint32_t flags,
                        EskerEditReport* report) {
    return shielded([&] {
        World& edited = opened(world).world;
        check_flags(flags, ESKER_DRY_RUN, "flags");
        EskerEditReport unwanted{.size = sizeof unwanted};
        const SizedOutput output{report != nullptr ? report : &unwanted, "report"};
        const std::vector<Edit> list = edits_from(edits, count);
        output.write(report_in_c(granted(edited.apply(list, {.dry_run = (flags & ESKER_DRY_RUN) != 0}))));
    });
}

EskerStatus esker_begin_stroke(EskerWorld* world) {
    return shielded([&] { opened(world).world.begin_stroke(); });
}

EskerStatus esker_end_stroke(EskerWorld* world) {
    return shielded([&] { opened(world).world.end_stroke(); });
}

EskerStatus esker_undo(EskerWorld* world) {
    return shielded([&] { return ok_or_nothing(granted(opened(world).world.undo())); });
}

EskerStatus esker_redo(EskerWorld* world) {
    return shielded([&] { return ok_or_nothing(granted(opened(world).world.redo())); });
}

EskerStatus esker_take_changed(EskerWorld* world, EskerChanged* areas, size_t room, size_t* count) {
    return shielded([&] {
        size_t& taken = cleared(count, "count");
        check_count(areas, room, sizeof *areas, "areas");
        std::array<EditedArea, ChangedAreas::most> changed;
        taken = opened(world).changed.take({changed.data(), std::min(room, changed.size())});
        for (std::size_t i = 0; i < taken; ++i) areas[i] = {to_c(changed[i].rect), what_changed(changed[i])};
    });
}
