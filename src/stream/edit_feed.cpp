#include "stream/edit_feed.hpp"

#include "edit/history.hpp"
#include "mesh/assembly.hpp"

namespace esker {

EditFeed::EditFeed(const World& world)
    : info_(world.info()),
      subscription_(world.listen([this](const EditedArea& area, std::uint64_t /*revision*/) {
          const std::lock_guard lock{mutex_};
          add_area(heard_, area);
      })) {}

void EditFeed::pass_on(Inventory& inventory, int decimated_levels) {
    {
        const std::lock_guard lock{mutex_};
        heard_.swap(passing_);
    }
    for (const EditedArea& area : passing_) {
        const Area samples = snap_outward(area.rect, info_.spacing);
        const auto outdate = [&](Kind kind, int variety, const Area& vertices) {
            // The rim of the vertices has not changed, so a tile needs a cell of them.
            const Area tiles = tiles_under({vertices.x, vertices.z, vertices.columns - 1, vertices.rows - 1},
                                           info_.chunk_cells);
            for (std::int64_t i = 0; i < tiles.count(); ++i)
                inventory.outdate({kind, variety, tiles.x + i % tiles.columns, tiles.z + i / tiles.columns},
                                  {vertices, area.holes});
        };
        outdate(Kind::collider, 0, grown(samples, 1));
        if (area.heights || area.holes || area.objects) outdate(Kind::objects, 0, grown(samples, 1));
        if (!area.heights && !area.holes && !area.paint) continue;
        for (int kind = 0; kind < static_cast<int>(info_.detail.size()); ++kind)
            outdate(Kind::detail, kind, grown(samples, 1));
        for (int level = 0; level <= max_level; ++level) {
            const Area vertices = changed_vertices(info_, samples, level, decimated_levels);
            if (!vertices.empty()) outdate(Kind::mesh, level, vertices);
        }
    }
    passing_.clear();
}

}  // namespace esker
