#include "world/edits/snapshot.hpp"

#include "base/errors.hpp"
#include "generate/planner/tile_cache.hpp"

namespace esker {

/// A square of pages, cut into 4 x 4. The children of the lowest nodes are slots.
struct Snapshot::Node {
    std::array<std::shared_ptr<const void>, 16> children;
    std::uint64_t newest = 0;  ///< The highest revision under it.
};

namespace {

using Node = Snapshot::Node;

/// A root's children are 2^24 pages wide.
constexpr int root_shift = 24;
/// Makes page indices positive, and keeps the origin, where most edits are, off the borders of large nodes.
constexpr std::int64_t page_bias = 0x2555555;
constexpr Area all_pages{0, 0, std::int64_t{4} << root_shift, std::int64_t{4} << root_shift};

std::size_t child_of(const PageKey& key, int shift) {
    return static_cast<std::size_t>(((key.z + page_bias) >> shift & 3) * 4 +
                                    ((key.x + page_bias) >> shift & 3));
}

std::shared_ptr<const Node> with_slot(const Node* old, int shift, Snapshot::Slot slot) {
    const auto node = old != nullptr ? std::make_shared<Node>(*old) : std::make_shared<Node>();
    node->newest = std::max(node->newest, slot->summary.revision);
    std::shared_ptr<const void>& child = node->children[child_of(slot->summary.key, shift)];
    if (shift == 0) {
        child = std::move(slot);
    } else {
        child = with_slot(static_cast<const Node*>(child.get()), shift - 2, std::move(slot));
    }
    return node;
}

/// `pages` are biased, and lie within the node.
void walk_area(const Node& node, int shift, const Area& pages,
               const std::function<void(const PageSlot&)>& take) {
    for (std::int64_t z = pages.z >> shift; z <= (pages.end_z() - 1) >> shift; ++z) {
        for (std::int64_t x = pages.x >> shift; x <= (pages.end_x() - 1) >> shift; ++x) {
            const void* child = node.children[static_cast<std::size_t>((z & 3) * 4 + (x & 3))].get();
            if (child == nullptr) continue;
            const std::int64_t width = std::int64_t{1} << shift;
            if (shift > 0) {
                walk_area(*static_cast<const Node*>(child), shift - 2,
                          overlap(pages, {x * width, z * width, width, width}), take);
            } else if (const auto& slot = *static_cast<const PageSlot*>(child); slot.summary.hash != 0) {
                take(slot);
            }
        }
    }
}

void walk_newer(const Node& node, int shift, std::uint64_t revision,
                const std::function<void(const Snapshot::Slot&)>& take) {
    if (node.newest <= revision) return;
    for (const std::shared_ptr<const void>& child : node.children) {
        if (!child) continue;
        if (shift > 0) {
            walk_newer(*static_cast<const Node*>(child.get()), shift - 2, revision, take);
        } else if (const auto slot = std::static_pointer_cast<const PageSlot>(child);
                   slot->summary.revision > revision) {
            take(slot);
        }
    }
}

DigestKey cache_key_of(const PageKey& key) {
    return {DigestKey::pages + key.level, key.x, key.z};
}

/// The cache gets a pointer of its own, which it may let go while the history still holds the page.
void keep_in(TileCache& cache, const PagePointer& page) {
    cache.keep(cache_key_of(page->key), std::make_shared<const PagePointer>(page), page->bytes() + 256);
}

}  // namespace

PageSlot::PageSlot(PagePointer page)
    : summary{page->key, page->hash(), page->revision}, held_(std::move(page)) {}

Result<PagePointer> PageSlot::page(TileCache& cache) const {
    const std::lock_guard lock{mutex_};
    if (held_) return held_;
    if (PagePointer page = cached_.lock()) {
        // Now and then the cache has to see a use, or it would take a busy page for an old one.
        if (++uses_ % 16 == 0) cache.find(cache_key_of(summary.key));
        return page;
    }
    Result<PagePointer> page = source_->load(summary.key);
    ESKER_TRY(page);
    if (!*page || (*page)->hash() != summary.hash) {
        return io_error("the saved page (", summary.key.x, ", ", summary.key.z, ") of level ",
                        summary.key.level, " is not the one that the world was opened with");
    }
    cached_ = *page;
    keep_in(cache, *page);
    return page;
}

void PageSlot::hold(PagePointer page) const {
    const std::lock_guard lock{mutex_};
    held_ = std::move(page);
}

void PageSlot::release(std::shared_ptr<PageSource> source, TileCache& cache) const {
    const std::lock_guard lock{mutex_};
    if (summary.hash == 0) return;  // A source has no empty pages.
    source_ = std::move(source);
    if (!held_) return;
    cached_ = held_;
    keep_in(cache, std::exchange(held_, nullptr));
}

Snapshot::Slot Snapshot::find(const PageKey& key) const {
    if (!roots_ || !all_pages.contains(key.x + page_bias, key.z + page_bias)) return nullptr;
    const Node* node = (*roots_)[key.level].get();
    for (int shift = root_shift; node != nullptr && shift > 0; shift -= 2)
        node = static_cast<const Node*>(node->children[child_of(key, shift)].get());
    return node != nullptr ? std::static_pointer_cast<const PageSlot>(node->children[child_of(key, 0)])
                           : nullptr;
}

void Snapshot::for_each_in(int level, const Area& pages,
                           const std::function<void(const PageSlot&)>& take) const {
    const Area biased =
        overlap({pages.x + page_bias, pages.z + page_bias, pages.columns, pages.rows}, all_pages);
    if (roots_ && (*roots_)[level] && !biased.empty()) walk_area(*(*roots_)[level], root_shift, biased, take);
}

void Snapshot::for_each_since(std::uint64_t old_revision,
                              const std::function<void(const Slot&)>& take) const {
    if (!roots_) return;
    for (const std::shared_ptr<const Node>& root : *roots_) {
        if (root) walk_newer(*root, root_shift, old_revision, take);
    }
}

void Snapshot::set(Slot slot) {
    const PageKey key = slot->summary.key;
    assert(all_pages.contains(key.x + page_bias, key.z + page_bias));
    if (key.level == 0) {
        const Slot old = find(key);
        hash_ += slot->summary.hash - (old ? old->summary.hash : 0);
    }
    using Roots = std::remove_const_t<decltype(roots_)::element_type>;
    const auto roots = roots_ ? std::make_shared<Roots>(*roots_) : std::make_shared<Roots>();
    (*roots)[key.level] = with_slot((*roots)[key.level].get(), root_shift, std::move(slot));
    roots_ = roots;
}

}  // namespace esker
