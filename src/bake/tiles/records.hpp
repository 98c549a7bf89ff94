#pragma once

#include "bake/tiles/tiling.hpp"

namespace esker {

/// What a tiled bake has finished, kept in a hidden folder beside its files. Any number of processes may use
/// it at once, without locks: records appear by renaming, and two processes write the same bytes for one
/// name. A record is sealed with the bake's fingerprint, so one of another bake, or a damaged one, counts as
/// absent.
class TileRecords {
public:
    static constexpr char folder_name[] = ".esker-tiles";

    /// Whether files are checked by their sizes alone.
    enum class Check { sizes, contents };

    TileRecords(const std::filesystem::path& folder, std::uint64_t fingerprint);
    TileRecords(const TileRecords&) = delete;
    TileRecords& operator=(const TileRecords&) = delete;
    ~TileRecords();

    /// This process's own folder for files that are not finished, made if need be.
    Result<std::filesystem::path> workshop() const;
    /// Removes those of other processes too, which a kill may have left.
    void clear_workshops() const;

    std::optional<Range> heights(const std::string& name) const;
    Status keep_heights(const std::string& name, const Range& heights) const;

    /// Nothing unless all its files are in place.
    std::optional<TileOutput> output(const std::string& name, Check check) const;
    void forget(const std::string& name) const;
    /// Moves the files from the workshop into place, in order, and then records them.
    Status publish(const std::string& name, const TileOutput& output) const;

private:
    std::string seal(const std::string& name, std::string_view body) const;
    std::optional<std::string> read(const std::string& name) const;
    Status write(const std::string& name, const std::string& body) const;

    std::filesystem::path folder_;
    std::filesystem::path records_;
    std::filesystem::path workshop_;
    std::uint64_t fingerprint_;
};

}  // namespace esker
