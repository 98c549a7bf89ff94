// Each kind of edit checks its value, and then changes a draft.
#pragma once

#include "edit/draft.hpp"

namespace esker {

Status carry_out(const Raise& edit, Draft& draft);
Status carry_out(const Lower& edit, Draft& draft);
Status carry_out(const Flatten& edit, Draft& draft);
Status carry_out(const Smooth& edit, Draft& draft);
Status carry_out(const Paint& edit, Draft& draft);
Status carry_out(const ErasePaint& edit, Draft& draft);
Status carry_out(const Hole& edit, Draft& draft);
Status carry_out(const Fill& edit, Draft& draft);
Status carry_out(const Stamp& edit, Draft& draft);
Status carry_out(const Erode& edit, Draft& draft);
Status carry_out(const LayRoad& edit, Draft& draft);
Status carry_out(const AddObject& edit, Draft& draft);
Status carry_out(const RemoveObject& edit, Draft& draft);
Status carry_out(const RemoveObjects& edit, Draft& draft);
Status carry_out(const Rebake& edit, Draft& draft);
Status carry_out(const Splat& edit, Draft& draft);

/// Stops at the first that fails, and names it.
Status carry_out_all(std::span<const Edit> edits, Draft& draft);

}  // namespace esker
