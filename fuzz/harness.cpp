#include "harness.hpp"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>

#include "base/text.hpp"
#include "formats/height_formats.hpp"

namespace esker::fuzz {
namespace {

using Targets = std::map<std::string_view, std::pair<Target::Parse, Seeds (*)()>>;

Targets& targets() {
    static Targets all;
    return all;
}

Target::Parse& chosen_parser() {
    static Target::Parse parse = nullptr;
    return parse;
}

struct ScratchFolder {
    ScratchFolder() {
        std::string name = std::filesystem::temp_directory_path() / "esker-fuzz-XXXXXX";
        require(mkdtemp(name.data()) != nullptr, "cannot make a temporary folder");
        path = name;
    }
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }

    std::filesystem::path path;
};

/// Picks the target that the arguments name, and gives the folder of its seeds.
std::string prepare(std::span<char*> words) {
    std::string names;
    for (const auto& [name, target] : targets()) {
        names += concat(" ", name);
        if (std::find(words.begin(), words.end(), concat("--target=", name)) == words.end()) continue;
        chosen_parser() = target.first;
        int number = 0;
        for (const std::string& seed : target.second()) {
            require(target.first(seed), concat("seed ", number, " is refused"));
            write_file(concat("seeds/", number++), seed);
        }
        return scratch() / "seeds";
    }
    std::fprintf(stderr,
                 "usage: esker_fuzz --target=NAME [-OPTION=VALUE ...] [CORPUS | FILE ...]\nnames:%s\n",
                 names.c_str());
    std::exit(2);
}

}  // namespace

Target::Target(std::string_view name, Parse parse, Seeds (*seeds)()) noexcept {
    targets()[name] = {parse, seeds};
}

void require(bool condition, std::string_view what) {
    if (condition) return;
    std::fputs(concat("error: ", what, "\n").c_str(), stderr);
    std::abort();
}

const std::filesystem::path& scratch() {
    static const ScratchFolder folder;
    return folder.path;
}

std::filesystem::path write_file(const std::string& name, std::string_view bytes) {
    std::filesystem::path path = scratch() / name;
    std::filesystem::create_directories(path.parent_path());
    std::filesystem::remove(path);  // Some file systems flush a file that is truncated and written again.
    std::ofstream{path, std::ios::binary} << bytes;
    return path;
}

std::string read_file(const std::filesystem::path& path) {
    std::ifstream file{path, std::ios::binary};
    return {std::istreambuf_iterator<char>{file}, {}};
}

std::span<const std::uint8_t> bytes_of(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

std::string text_of(std::span<const std::uint8_t> bytes) {
    return {bytes.begin(), bytes.end()};
}

bool imports(const std::string& name, std::string_view bytes, const ImportSettings& settings) {
    const std::filesystem::path path = write_file(name, bytes);
    const Result<File> file = File::open(path);
    const Host host;
    const Result<Raster> raster = open_raster({*file, settings, host});
    if (!accepted(raster)) return false;
    if (std::int64_t{raster->columns} * raster->rows > 1 << 12) return true;
    const Result<ImportedFile> imported = import_height_file(path, settings);
    if (!accepted(imported)) return false;
    const Range range = imported->grid.range();
    require(std::isfinite(range.low) && std::isfinite(range.high), "a height is not finite");
    return true;
}

std::string small_hgt() {
    std::string bytes;
    for (int i = 0; i < 7 * 7; ++i)
        bytes += i == 10 ? "\x80\0"s : std::string{1, static_cast<char>(i * i % 97)};
    return bytes;
}

std::string converted(const std::string& extension) {
    const std::filesystem::path output = scratch() / ("converted" + extension);
    require(convert_height_file(write_file("N44W072.hgt", small_hgt()), output).ok(), "cannot make a seed");
    return read_file(output);
}

}  // namespace esker::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
/// Adds the seeds as a last corpus, unless the arguments name files to run.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    static std::vector<char*> words(*arguments, *arguments + *count);
    static std::string seeds = esker::fuzz::prepare(words);
    const auto is_file = [](const char* word) { return std::filesystem::is_regular_file(word); };
    if (std::none_of(words.begin() + 1, words.end(), is_file)) words.push_back(seeds.data());
    *count = static_cast<int>(words.size());
    words.push_back(nullptr);
    *arguments = words.data();
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    esker::fuzz::chosen_parser()({reinterpret_cast<const char*>(data), size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
