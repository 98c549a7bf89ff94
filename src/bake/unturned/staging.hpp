// Many files that appear together, without a descriptor held open for each.
#pragma once

#include <deque>
#include <filesystem>
#include <string>
#include <vector>

#include "bake/output_folder.hpp"

namespace esker::unturned {

/// Files wait under hidden names beside their places. Without `commit` they go again, with the folders made
/// for them.
class Staging {
public:
    /// Nothing is written that reaches into `spared`, unless that is empty.
    Staging(std::filesystem::path folder, std::filesystem::path spared)
        : folder_(std::move(folder)), spared_(std::move(spared)) {}
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;
    ~Staging();

    /// With no bytes, a file of that name is to be removed.
    Status put(const std::string& name, std::string_view bytes);
    /// Gives the names of the files, in the order in which they were put.
    Result<std::vector<std::string>> commit();

private:
    struct Waiting {
        std::string name;
        std::filesystem::path hidden;  ///< Empty for a removal.
    };

    std::filesystem::path folder_;
    std::filesystem::path spared_;
    std::vector<Waiting> waiting_;
    std::deque<OutputFolder> folders_;
};

}  // namespace esker::unturned
