// Keeping the objects of different rules apart.
#pragma once

#include <vector>

#include "esker/object.hpp"
#include "recipe/scatter_settings.hpp"

namespace esker {

/// Metres that the objects of two rules keep between them.
double spacing_between(const ScatterSettings& a, const ScatterSettings& b);

/// One rule's objects, sorted for finding those near a point.
class Crowd {
public:
    /// Looking is quickest within about `depth` metres, which is above 0.
    Crowd(const std::vector<Object>& objects, double depth);

    bool has_one_within(double distance, const Position& position) const;

private:
    struct Member {
        double row;
        Point point;
    };

    static bool before(const Member& a, const Member& b) {
        return a.row != b.row ? a.row < b.row : a.point.x < b.point.x;
    }

    double depth_;
    std::vector<Member> members_;
};

}  // namespace esker
