#pragma once

#include <map>
#include <mutex>
#include <set>

#include "bake/sweep.hpp"
#include "formats/output_file.hpp"

namespace esker {

/// The objects of a bake as CSV, from north to south. Strips may come from several threads and out of turn.
class ObjectTable {
public:
    static constexpr char name[] = "objects.csv";
    static constexpr char decoding[] =
        "a header, then a line for each object: its kind, its base in metres, its id in hexadecimal, its "
        "rotation as a quaternion, its scale, and its solid trunk in metres (0 if it has none)";

    /// `place`, if given, takes each object into an engine's frame, and the table then gives its yaw too.
    explicit ObjectTable(const World& world, std::function<void(Object&)> place = {})
        : world_(world), place_(std::move(place)) {}

    Status open(const std::filesystem::path& folder, const std::string& file_name = name);
    /// The next objects of a strip, in order. Those that `rect` does not hold are left out.
    Status add(const Strip& strip, const Rect& rect, std::span<const Object> objects);
    Status finish(const Strip& strip);
    Status commit() { return file_->commit(); }
    /// The kinds in the table that are not the recipe's.
    const std::set<std::string>& assets() const { return assets_; }

private:
    /// A strip that is not all in the file yet.
    struct Waiting {
        std::string text;
        int rows = 0;  ///< 0 until it is finished.
    };

    Status write_what_is_due();

    const World& world_;
    std::function<void(Object&)> place_;
    std::optional<OutputFile> file_;
    std::mutex mutex_;
    std::map<int, Waiting> waiting_;  ///< By first row.
    std::set<std::string> assets_;
    int next_row_ = 0;
};

}  // namespace esker
