#pragma once

#include "arguments.hpp"
#include "base/errors.hpp"
#include "esker/formats.hpp"
#include "terminal.hpp"

namespace esker::cli {

/// What every command works with.
class Session {
public:
    explicit Session(Arguments given);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// The world that the arguments name: a recipe or a height file.
    Result<World> open_world();
    /// Writes results to standard output.
    void print(std::string_view text);

    const Arguments arguments;
    Terminal terminal;
    Host host;
    std::vector<std::string> files_read;  ///< The height files.
    std::optional<SourceInfo> source;     ///< Set once a height file has been opened as the world.

private:
    Result<ImportedFile> import(const std::string& path, const ImportSettings& settings);
};

}  // namespace esker::cli
