#pragma once

#include <memory>

#include "esker/host.hpp"
#include "formats/raster.hpp"

namespace esker {

/// A store in a temporary file if `floats` would take more than half of the host's memory budget; else null.
Result<std::unique_ptr<GridStore>> store_on_disk_if_large(std::uint64_t floats, const Host& host);

/// A grid under way, whose rows are written and read in any order. A large one is in a temporary file.
class Sheet {
public:
    static Result<std::shared_ptr<Sheet>> create(int columns, int rows, const Host& host);

    Sheet(int columns, int rows, std::unique_ptr<GridStore> disk);

    int columns() const { return columns_; }
    int rows() const { return rows_; }
    Status write(int row, std::span<const float> values) { return write_part(row, 0, values); }
    Status read(int row, std::span<float> values) const { return read_part(row, 0, values); }
    Status write_part(int row, int column, std::span<const float> values);
    Status read_part(int row, int column, std::span<float> values) const;

private:
    std::uint64_t start_of(int row) const { return static_cast<std::uint64_t>(row) * columns_; }

    int columns_;
    int rows_;
    std::unique_ptr<GridStore> disk_;
    std::unique_ptr<float[]> memory_;
};

inline Rows rows_of(std::shared_ptr<const Sheet> sheet) {
    return std::bind_front(&Sheet::read, std::move(sheet));
}

}  // namespace esker
