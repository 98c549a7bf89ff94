#include "formats/import/sheet.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "formats/file.hpp"

namespace esker {
namespace {

class FileStore final : public GridStore {
public:
    explicit FileStore(File file) : file_(std::move(file)) {}

    Status allocate(std::uint64_t /*count*/) override { return {}; }  // The file grows as it is written.
    Status write(std::uint64_t first, std::span<const float> values) override {
        return explained(file_.write_at(first * sizeof(float), std::as_bytes(values)));
    }
    Status read(std::uint64_t first, std::span<float> values) const override {
        return explained(file_.read_at(first * sizeof(float), std::as_writable_bytes(values)));
    }

private:
    Status explained(const Status& status) const {
        if (status) return {};
        return io_error("a temporary file in ", path_text(file_.path().parent_path()),
                        " (TMPDIR names another folder): ", status.error().message);
    }

    File file_;
};

}  // namespace

Result<std::unique_ptr<GridStore>> store_on_disk_if_large(std::uint64_t floats, const Host& host) {
    if (floats * sizeof(float) <= host.memory_bytes / 2) return std::unique_ptr<GridStore>{};
    Result<File> file = File::temporary();
    ESKER_TRY(file);
    return std::unique_ptr<GridStore>{std::make_unique<FileStore>(*std::move(file))};
}

Result<std::shared_ptr<Sheet>> Sheet::create(int columns, int rows, const Host& host) {
    Result<std::unique_ptr<GridStore>> disk =
        store_on_disk_if_large(static_cast<std::uint64_t>(columns) * rows, host);
    ESKER_TRY(disk);
    return std::make_shared<Sheet>(columns, rows, *std::move(disk));
}

Sheet::Sheet(int columns, int rows, std::unique_ptr<GridStore> disk)
    : columns_(columns),
      rows_(rows),
      disk_(std::move(disk)),
      memory_(disk_ ? nullptr : new float[start_of(rows)]) {}

Status Sheet::write_part(int row, int column, std::span<const float> values) {
    if (disk_) return disk_->write(start_of(row) + column, values);
    std::copy(values.begin(), values.end(), &memory_[start_of(row) + column]);
    return {};
}

Status Sheet::read_part(int row, int column, std::span<float> values) const {
    if (disk_) return disk_->read(start_of(row) + column, values);
    std::copy_n(&memory_[start_of(row) + column], values.size(), values.begin());
    return {};
}

}  // namespace esker
