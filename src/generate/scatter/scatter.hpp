#pragma once

#include "generate/scatter/habitat.hpp"
#include "generate/scatter/pattern.hpp"

namespace esker {

/// Places a recipe's objects. Each rule first proposes its own, knowing nothing of the others. A proposal is
/// then dropped if an earlier rule's is too close, whether or not that one stays: so no chain of yielding
/// reaches farther than one spacing.
class Scatter {
public:
    /// The builder's ground must be finished. `voids` may be null.
    static Result<Scatter> create(const Recipe::Data& recipe, Builder& builder, const Stage* voids,
                                  const Stage& weights);

    const std::vector<std::string>& kinds() const { return kinds_; }
    std::vector<ScatterRule> rules() const;
    std::vector<std::string> warnings() const;

    /// As `World::objects` gives them.
    Result<std::vector<Object>> objects(Planner& planner, const Rect& rect, const Progress& progress) const;
    /// The bytes that the objects of some cells take when nothing is cached.
    std::size_t cold_bytes(const Area& cells) const;

private:
    struct Rule {
        ScatterRule info;
        Pattern pattern;
        Habitat habitat;
        std::vector<double> spacings;  ///< From each earlier rule.
        double reach = 0;              ///< The widest spacing that a later rule keeps from this one.
    };

    /// One rule's part in a request.
    struct Task {
        int rule = 0;
        Rect rect;
        std::vector<Object> proposals;
    };

    Status add_rule(const Recipe::Data& recipe, Builder& builder);
    std::vector<Task> tasks_for(const Rect& rect) const;
    Needs needs_of(const std::vector<Task>& tasks, const Rect& rect) const;
    std::size_t working_bytes(const std::vector<Task>& tasks, const Area& cells) const;
    Result<std::vector<Object>> propose(const Task& task, Plot& plot) const;
    Status propose_all(Planner& planner, std::vector<Task>& tasks, const Progress& progress) const;
    std::vector<Object> settle(std::vector<Task>& tasks, const Rect& rect) const;

    Terrain terrain_;
    std::vector<std::string> kinds_;
    std::vector<Rule> rules_;
};

}  // namespace esker
