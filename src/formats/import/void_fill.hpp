#pragma once

#include "formats/import/sheet.hpp"

namespace esker {

/// The sheet's rows with every NaN replaced by a smooth membrane, which meets the ground around it and stays
/// within that ground's range. The sheet must hold at least one number.
Result<Rows> with_voids_filled(const std::shared_ptr<const Sheet>& sheet, const Host& host,
                               const Progress& progress);

}  // namespace esker
