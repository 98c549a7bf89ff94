// Embree finds the triangles under each sample's rays. Its floats only narrow the search, and decide no
// height.
#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <limits>
#include <memory>
#include <numeric>

#include "base/errors.hpp"
#include "base/parallel.hpp"
#include "formats/meshes/ray_bundle.hpp"

namespace esker {
namespace {

constexpr int cast_band_samples = 1 << 16;
constexpr int cast_task_samples = 1 << 10;

class MeshRows {
public:
    MeshRows(MeshSurface surface, const RayGrid& grid, int supersample, Jobs jobs)
        : surface_(std::move(surface)),
          grid_(grid),
          supersample_(supersample),
          jobs_(std::move(jobs)),
          band_rows_(std::max(cast_band_samples / grid.columns, 1)) {}

    Status build_index() {
        device_.reset(rtcNewDevice("threads=1"));  // Threads are the host's to give.
        if (!device_) return io_error("Embree does not start on this processor");
        scene_.reset(rtcNewScene(device_.get()));
        if (!scene_) return index_failure();
        rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);
        rtcSetSceneBuildQuality(scene_.get(), RTC_BUILD_QUALITY_LOW);
        const std::unique_ptr<RTCGeometryTy, decltype(&rtcReleaseGeometry)> geometry{
            rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE), rtcReleaseGeometry};
        if (!geometry) return index_failure();
        const std::size_t count = surface_.triangles.size();
        auto* corners = static_cast<std::array<float, 3>*>(rtcSetNewGeometryBuffer(
            geometry.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 3 * sizeof(float), 3 * count));
        auto* indices = static_cast<unsigned*>(rtcSetNewGeometryBuffer(
            geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(unsigned), count));
        if (corners == nullptr || indices == nullptr) return index_failure();
        std::iota(indices, indices + 3 * count, 0U);
        for (const Triangle& triangle : surface_.triangles) {
            for (const Position& corner : triangle) *corners++ = flattened({corner.x, corner.z});
        }
        rtcCommitGeometry(geometry.get());
        rtcAttachGeometry(scene_.get(), geometry.get());
        rtcCommitScene(scene_.get());
        if (rtcGetDeviceError(device_.get()) != RTC_ERROR_NONE) return index_failure();
        return {};
    }

    Status read(int row, std::span<float> values) {
        const int first_row = row - row % band_rows_;
        if (first_row != band_start_) {
            band_start_ = first_row;
            band_.resize(std::min(band_rows_, grid_.rows - first_row) * values.size());
            ESKER_TRY(parallel_for(jobs_, (band_.size() + cast_task_samples - 1) / cast_task_samples,
                                   [this](std::size_t task) {
                                       cast_samples(task * cast_task_samples,
                                                    std::min((task + 1) * cast_task_samples, band_.size()));
                                       return Status{};
                                   }));
        }
        std::copy_n(&band_[(row - first_row) * values.size()], values.size(), values.begin());
        return {};
    }

private:
    struct Search {
        const std::vector<Triangle>& triangles;
        RayBundle rays;
    };

    static Error index_failure() {
        return {Error::Kind::memory, "there is not enough memory to index its triangles"};
    }

    /// Seen from above, a downward ray is a point.
    std::array<float, 3> flattened(const Point& point) const {
        return {static_cast<float>(point.x - grid_.corner.x), 0,
                static_cast<float>(point.z - grid_.corner.z)};
    }

    void cast_samples(std::size_t first, std::size_t end) {
        const RTCPointQueryFunction meet = [](RTCPointQueryFunctionArguments* found) {
            Search& under_way = *static_cast<Search*>(found->userPtr);
            under_way.rays.meet(under_way.triangles[found->primID]);
            return false;  // The radius stays.
        };
        Search search{surface_.triangles, {supersample_, grid_.spacing}};
        const double rounding =
            4.0 * std::numeric_limits<float>::epsilon() * grid_.spacing * (grid_.columns + grid_.rows);
        const auto radius = static_cast<float>(1.415 * search.rays.reach() + rounding);
        for (std::size_t i = first; i < end; ++i) {
            const Point middle = grid_.at(static_cast<int>(i % grid_.columns),
                                          band_start_ + static_cast<int>(i / grid_.columns));
            const auto [x, y, z] = flattened(middle);
            RTCPointQuery query{x, y, z, 0, radius};
            RTCPointQueryContext context;
            rtcInitPointQueryContext(&context);
            search.rays.aim(middle);
            rtcPointQuery(scene_.get(), &query, &context, meet, &search);
            band_[i] = search.rays.height();
        }
    }

    MeshSurface surface_;
    RayGrid grid_;
    int supersample_;
    Jobs jobs_;
    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device_{nullptr, rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene_{nullptr, rtcReleaseScene};
    int band_rows_;
    int band_start_ = -1;
    std::vector<float> band_;
};

}  // namespace

Result<Rows> cast_rows(MeshSurface surface, const RayGrid& grid, int supersample, const Jobs& jobs) {
    const auto rows = std::make_shared<MeshRows>(std::move(surface), grid, supersample, jobs);
    ESKER_TRY(rows->build_index());
    return Rows{std::bind_front(&MeshRows::read, rows)};
}

}  // namespace esker
