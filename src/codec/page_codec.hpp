#pragma once

#include "codec/bytes.hpp"
#include "esker/world.hpp"
#include "world/edits/page.hpp"

namespace esker {

/// What a page has to fit.
struct PageRules {
    static PageRules of(const WorldInfo& info) {
        return {info.spacing, info.paint_spacing, static_cast<int>(info.layers.size())};
    }

    double spacing = 1;
    double paint_spacing = 1;
    int layers = 0;
};

/// Whether a world can have such a page.
bool in_reach(const PageKey& key);

/// The key and the parts, without revision, author and time.
Bytes encode_page(const Page& page);
/// Checks all that the core relies on. It allocates no more than a full page takes, and a fixed multiple of
/// the bytes for objects.
Result<Page> decode_page(ByteView bytes, const PageRules& rules);

}  // namespace esker
