// Pages as rows, and the checksums of rows.
#pragma once

#include "codec/page_codec.hpp"
#include "store/store.hpp"

namespace esker {

/// Such as "the page (3, -1) of level 0".
std::string page_name(const PageKey& key);

PageRow row_of(const Page& page, const PageSummary& summary, std::uint64_t recipe_hash);
/// Verifies the row and all that it holds.
Result<PagePointer> page_of(const PageRow& row, const PageRules& rules, std::uint64_t recipe_hash);

/// Counts a page in the sums, or takes it out again.
void add_page(StateRow& state, const PageKey& key, std::uint64_t hash);
void remove_page(StateRow& state, const PageKey& key, std::uint64_t hash);
std::uint64_t checksum_of(const StateRow& state);

/// Fails unless the listing has just the pages that were saved.
Status check_keys(const Listing& listing);
/// Fails unless they have the hashes that they were saved with.
Status check_hashes(const Listing& listing);

}  // namespace esker
