#include "world/edits/page.hpp"

#include "base/hash.hpp"

namespace esker {
namespace {

template <class T>
void add_list(Hasher& hasher, const std::vector<T>& list) {
    hasher.add_bytes({reinterpret_cast<const std::uint8_t*>(list.data()), list.size() * sizeof(T)});
}

template <class T>
void add_sparse(Hasher& hasher, int part, const Sparse<T>& sparse) {
    hasher.add_integer(part);
    add_list(hasher, sparse.places);
    add_list(hasher, sparse.values);
}

template <class T>
std::size_t bytes_of_sparse(const Sparse<T>& sparse) {
    return sizeof sparse + sparse.places.capacity() * sizeof(std::uint32_t) +
           sparse.values.capacity() * sizeof(T);
}

std::uint64_t hash_of_change(const ObjectChange& change) {
    Hasher hasher;
    hasher.add_integer(static_cast<int>(change.kind));
    hasher.add_integer(static_cast<std::int64_t>(change.id));
    hasher.add_real(change.position.x);
    hasher.add_real(change.position.z);
    if (change.kind == ObjectChange::Kind::felled || change.kind == ObjectChange::Kind::cleared)
        return hasher.value();
    hasher.add_real(change.position.y);
    hasher.add_text(change.asset);
    hasher.add_integer(std::int64_t{change.group} * 2 + (change.grounded ? 1 : 0));
    const auto& [x, y, z, w] = change.rotation;
    hasher.add_floats(std::array{x, y, z, w, change.yaw, change.scale, change.trunk.radius,
                                 change.trunk.height, change.lean, change.ground});
    return hasher.value();
}

/// The column or row of buckets that holds a coordinate.
std::size_t bucket_of(double metres, double spacing, int bucket_side) {
    const std::int64_t cell = locate(metres / spacing).cell;
    return static_cast<std::size_t>((cell - floor_div(cell, page_side) * page_side) / bucket_side);
}

bool has_lower_id(const ObjectChange& change, std::uint64_t id) {
    return change.id < id;
}

}  // namespace

Area paint_area_of(const PageKey& key, double ratio) {
    const auto first = [ratio](std::int64_t page) {
        return locate(static_cast<double>(page * page_side) * ratio).ceiling();
    };
    return area_between(first(key.x), first(key.z), first(key.x + 1) - 1, first(key.z + 1) - 1);
}

PageKey page_at(const Point& point, double spacing) {
    return {0, floor_div(locate(point.x / spacing).cell, page_side),
            floor_div(locate(point.z / spacing).cell, page_side)};
}

void PageObjects::put(const ObjectChange& change, double spacing) {
    replace(change, spacing, true);
}

void PageObjects::erase(const ObjectChange& change, double spacing) {
    replace(change, spacing, false);
}

void PageObjects::replace(const ObjectChange& change, double spacing, bool keep) {
    std::shared_ptr<const Row>& shared_row = rows_[bucket_of(change.position.z, spacing, bucket_side)];
    const auto row = shared_row ? std::make_shared<Row>(*shared_row) : std::make_shared<Row>();
    std::shared_ptr<const Bucket>& shared = (*row)[bucket_of(change.position.x, spacing, bucket_side)];
    const Bucket none;
    const Bucket& old = shared ? *shared : none;
    auto rest = std::lower_bound(old.begin(), old.end(), change.id, has_lower_id);
    Bucket bucket;
    bucket.reserve(old.size() + 1);
    bucket.insert(bucket.end(), old.begin(), rest);
    if (rest != old.end() && rest->id == change.id) hash_ -= hash_of_change(*rest++);
    if (keep) hash_ += hash_of_change(bucket.emplace_back(change));
    bucket.insert(bucket.end(), rest, old.end());
    count_ += bucket.size() - old.size();
    shared = bucket.empty() ? nullptr : std::make_shared<const Bucket>(std::move(bucket));
    shared_row = row;
}

const ObjectChange* PageObjects::find(std::uint64_t id, const Point& at, double spacing) const {
    const Row* row = rows_[bucket_of(at.z, spacing, bucket_side)].get();
    const Bucket* bucket = row != nullptr ? (*row)[bucket_of(at.x, spacing, bucket_side)].get() : nullptr;
    if (bucket == nullptr) return nullptr;
    const auto found = std::lower_bound(bucket->begin(), bucket->end(), id, has_lower_id);
    return found != bucket->end() && found->id == id ? &*found : nullptr;
}

std::uint64_t Page::hash() const {
    if (empty()) return 0;
    Hasher hasher;
    for (const std::int64_t number : {std::int64_t{key.level}, key.x, key.z}) hasher.add_integer(number);
    if (heights) add_sparse(hasher, -1, *heights);
    if (holes) add_sparse(hasher, -2, *holes);
    if (paint) {
        for (const HandPaint& one : *paint) add_sparse(hasher, one.layer, one.shares);
    }
    hasher.add_integer(static_cast<std::int64_t>(objects.hash()));
    return std::max<std::uint64_t>(hasher.value(), 1);
}

std::size_t Page::bytes() const {
    std::size_t all = sizeof(Page) + objects.count() * sizeof(ObjectChange);
    if (heights) all += bytes_of_sparse(*heights);
    if (holes) all += bytes_of_sparse(*holes);
    if (paint) {
        for (const HandPaint& one : *paint) all += bytes_of_sparse(one.shares);
    }
    return all;
}

}  // namespace esker
