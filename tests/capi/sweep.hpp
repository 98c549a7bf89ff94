// Spoils the arguments of a good call, one at a time.
#pragma once

#include <set>

#include "capi/handles.hpp"

namespace esker::test {

template <class T>
std::vector<T> awkward_numbers() {
    using Limits = std::numeric_limits<T>;
    if constexpr (std::is_floating_point_v<T>) {
        return {Limits::quiet_NaN(),
                Limits::infinity(),
                -Limits::infinity(),
                Limits::max(),
                Limits::lowest(),
                Limits::denorm_min(),
                -1,
                0};
    } else {
        return {Limits::max(), Limits::max() / 2 + 1, Limits::lowest(), static_cast<T>(-1), 0};
    }
}

/// Any answer will do but an internal fault, or a failure without words.
inline void expect_survived(EskerStatus status) {
    EXPECT_THAT(status, testing::AnyOf(ESKER_OK, ESKER_NOTHING, ESKER_BAD_INPUT, ESKER_MEMORY))
        << esker_message();
    if (status < 0) EXPECT_STRNE(esker_message(), "");
}

/// Calls with each awkward number in each of the fields, in turn.
template <class Call, class... Fields>
void spoil_fields(const Call& call, Fields&... fields) {
    int index = 0;
    const auto spoil = [&]<class T>(T& field) {
        const T good = field;
        for (const T value : awkward_numbers<T>()) {
            SCOPED_TRACE(testing::Message{} << "field " << index << " is " << value);
            field = value;
            expect_survived(call());
        }
        field = good;
        ++index;
    };
    (spoil(fields), ...);
}

template <class T, class... Among>
constexpr bool is_one_of = (std::is_same_v<T, Among> || ...);

class Sweep {
public:
    /// Two handles of different kinds, one of which is wrong for any parameter.
    Sweep(EskerWorld* world, EskerMesh* mesh) : world_(world), mesh_(mesh) {}

    /// `optional` has the places of the pointers that may be NULL. `tidy` runs after each call.
    template <class... Parameters>
    void run(const char* name, const std::set<int>& optional, EskerStatus (*function)(Parameters...),
             std::type_identity_t<Parameters>... good) {
        SCOPED_TRACE(name);
        swept.insert(name);
        const std::function<EskerStatus()> call = [&] {
            const EskerStatus status = function(good...);
            tidy();
            return status;
        };
        ASSERT_GE(call(), 0) << esker_message();
        int place = 0;
        ((spoil(good, call, place, optional.contains(place)), ++place), ...);
    }

    std::function<void()> tidy;
    std::set<std::string> swept;

private:
    template <class Number>
    static void spoil(Number& number, const std::function<EskerStatus()>& call, int place, bool) {
        SCOPED_TRACE(place);
        spoil_fields(call, number);
    }

    template <class T>
    void spoil(T*& pointer, const std::function<EskerStatus()>& call, int place, bool optional) {
        SCOPED_TRACE(place);
        using Plain = std::remove_const_t<T>;
        T* const good = std::exchange(pointer, nullptr);
        if (optional) EXPECT_GE(call(), 0) << esker_message();
        if (!optional) EXPECT_THAT(refusal(call()), testing::EndsWith(" is NULL"));
        if constexpr (is_one_of<Plain, EskerWorld, EskerMesh, EskerCollider, EskerStreamer, EskerClient,
                                EskerAuthority>) {
            pointer = static_cast<T*>(std::is_same_v<Plain, EskerWorld> ? static_cast<void*>(mesh_) : world_);
            EXPECT_THAT(refusal(call()), testing::HasSubstr("a handle of another kind"));
        } else if constexpr (requires { good->size; } &&
                             !std::is_same_v<T, EskerEdit>) {  // That one is being made.
            Plain copy = *good;
            pointer = &copy;
            for (const std::uint32_t size : {0U, 4U, 8U, 13U, 1U << 20, ~0U}) {
                copy.size = size;
                EXPECT_THAT(refusal(call()), testing::HasSubstr("sizeof"));
            }
        }
        pointer = good;
    }

    EskerWorld* world_;
    EskerMesh* mesh_;
};

}  // namespace esker::test
