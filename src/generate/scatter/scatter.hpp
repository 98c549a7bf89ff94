#pragma once

#include <mutex>

#include "generate/scatter/ground_cover.hpp"
#include "generate/scatter/pattern.hpp"

namespace esker {

/// Into the order of `World::objects`.
void sort_objects(std::vector<Object>& objects);

/// Places a recipe's objects. Each rule first proposes its own, knowing nothing of the others. A proposal is
/// then dropped if an earlier rule's is too close, whether or not that one stays: so no chain of yielding
/// reaches farther than one spacing.
class Scatter {
public:
    /// One rule's part in a request.
    struct Task {
        int rule = 0;
        Rect rect;
        std::vector<Object> proposals;
    };

    /// The objects of a rectangle, while they are being found.
    struct Request {
        Rect rect;
        std::vector<Task> tasks;
        const Amendments* edits = nullptr;  ///< Only a rebake reads edited ground.
        std::mutex mutex;                   ///< For the proposals.
    };

    /// The builder's ground must be finished. `voids` may be null.
    static Result<Scatter> create(const Recipe::Data& recipe, Builder& builder, const Stage* voids,
                                  const Painter& weights);

    const std::vector<std::string>& kinds() const { return kinds_; }
    std::vector<ScatterRule> rules() const;
    std::vector<std::string> warnings() const;
    const Terrain& terrain() const { return terrain_; }
    const std::vector<GroundCover>& covers() const { return covers_; }

    /// The most objects on a square metre, of all rules together.
    double density() const;
    /// The widest spacing between two rules, in metres.
    double reach() const;
    /// The part of a rectangle outside which no object stands.
    Rect possible_part(const Rect& rect) const;
    /// Refuses a rectangle whose objects may be too many to hold.
    Status check_count(const Rect& rect) const;

    /// Starts a request, and gives the visit that fills it. The request must outlive the visit.
    Planner::Visit start(const Rect& rect, Request& request) const;
    /// Once the visit is done: the objects, in the order of `World::objects`.
    std::vector<Object> settle(Request& request) const;
    /// For each rule that makes landmarks, the chance that an object stays at each sample of some ground, of
    /// any level. `weights` has each layer's there. Holes, and yielding to other rules, are left out.
    Result<Planes> landmark_chances(Ground& ground, const Planes& weights) const;
    /// The bytes that the objects or the detail of some cells take when nothing is cached.
    std::size_t cold_bytes(const Area& cells) const;

private:
    struct Rule {
        ScatterRule info;
        Pattern pattern;
        Habitat habitat;
        std::vector<double> spacings;  ///< From each earlier rule.
        double reach = 0;              ///< The widest spacing that a later rule keeps from this one.
    };

    Status add_rule(const Recipe::Data& recipe, Builder& builder);
    /// Where a rule must propose objects for those of a rectangle to be settled.
    Rect rect_for(const Rule& rule, const Rect& rect) const;
    std::vector<Task> tasks_for(const Rect& rect) const;
    Needs needs_of(const std::vector<Task>& tasks, const Rect& rect) const;
    std::size_t working_bytes(const std::vector<Task>& tasks, const Area& cells) const;
    Result<std::vector<Object>> propose(const Task& task, Plot& plot) const;

    Terrain terrain_;
    std::vector<std::string> kinds_;
    std::vector<Rule> rules_;
    std::vector<GroundCover> covers_;
};

}  // namespace esker
