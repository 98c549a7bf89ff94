#pragma once

#include <map>

#include "support/files.hpp"

namespace esker::test {

/// Every file and folder below, hidden ones too, with a hash of its bytes.
inline std::map<std::string, std::size_t> listing_of(const std::filesystem::path& folder) {
    std::map<std::string, std::size_t> all;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
        all[entry.path().lexically_relative(folder)] =
            entry.is_directory() ? 0 : std::hash<std::string>{}(read_file(entry));
    }
    return all;
}

}  // namespace esker::test
