#include "formats/output_file.hpp"

#include "base/errors.hpp"
#include "formats/file.hpp"

namespace esker {

struct OutputFile::State {
    State(File hidden, std::filesystem::path target) : file(std::move(hidden)), place(std::move(target)) {}
    ~State() {
        std::error_code ignored;
        if (!committed) std::filesystem::remove(file.path(), ignored);
    }

    Status named(const Status& status) const {
        if (!status) return at_place(path_text(place), status.error());
        return {};
    }

    File file;
    std::filesystem::path place;
    std::uint64_t appended = 0;
    bool committed = false;
};

Result<OutputFile> OutputFile::create(const std::filesystem::path& path) {
    std::error_code ignored;
    const std::filesystem::file_status present = std::filesystem::status(path, ignored);
    if (is_directory(present) || !path.has_filename()) {
        return io_error(path_text(path), ": is a folder, not a file");
    }
    if (is_other(present)) return io_error(path_text(path), ": is a pipe or a device, not a file");
    Result<File> file = File::create_unique(path.parent_path() / ".esker-part-");
    if (!file) return at_place(path_text(path), file.error());
    return OutputFile{std::make_unique<State>(*std::move(file), path)};
}

Result<OutputFile> OutputFile::create(const std::filesystem::path& path, std::string_view bytes) {
    Result<OutputFile> file = create(path);
    ESKER_TRY(file);
    ESKER_TRY(file->append(std::as_bytes(std::span{bytes})));
    return file;
}

OutputFile::OutputFile(std::unique_ptr<State> state) : state_(std::move(state)) {}
OutputFile::OutputFile(OutputFile&&) noexcept = default;
OutputFile& OutputFile::operator=(OutputFile&&) noexcept = default;
OutputFile::~OutputFile() = default;

Status OutputFile::append(std::span<const std::byte> bytes) {
    ESKER_TRY(write_at(state_->appended, bytes));
    state_->appended += bytes.size();
    return {};
}

Status OutputFile::write_at(std::uint64_t offset, std::span<const std::byte> bytes) {
    return state_->named(state_->file.write_at(offset, bytes));
}

Status OutputFile::read_at(std::uint64_t offset, std::span<std::byte> bytes) const {
    return state_->named(state_->file.read_at(offset, bytes));
}

Status OutputFile::commit() {
    ESKER_TRY(state_->named(state_->file.close()));
    std::error_code failure;
    std::filesystem::rename(state_->file.path(), state_->place, failure);
    if (failure) return state_->named(io_error("cannot write: ", failure.message()));
    state_->committed = true;
    return {};
}

Status write_whole_file(const std::filesystem::path& path, std::string_view bytes) {
    Result<OutputFile> file = OutputFile::create(path, bytes);
    ESKER_TRY(file);
    return file->commit();
}

}  // namespace esker
