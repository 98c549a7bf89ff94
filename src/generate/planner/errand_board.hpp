#pragma once

#include <mutex>
#include <optional>
#include <thread>

#include "generate/planner/stage.hpp"

namespace esker {

/// Knows a planner's errands, so that none holds the budget against a request that cannot go on without it.
class ErrandBoard {
public:
    /// An errand, as others see it. Between its steps, any thread may revoke it.
    class Member {
    public:
        virtual ~Member() = default;
        /// Gives back its share of the budget, to start the piece in hand anew on its next step.
        virtual void revoke() = 0;
        virtual bool has_share() const = 0;

    private:
        friend class ErrandBoard;
        std::optional<std::thread::id> stepper_;
        Need making_;
        /// Fruitless steps that others take before they revoke it. It doubles each time, so that two errands
        /// cannot undo each other's work for ever.
        std::int64_t patience_ = 64;
    };

    /// Revokes every errand, those in the middle of a step as that ends, and lets none start while it lives.
    class Precedence {
    public:
        explicit Precedence(ErrandBoard& board);
        ~Precedence();
        Precedence(const Precedence&) = delete;
        Precedence& operator=(const Precedence&) = delete;

    private:
        ErrandBoard& board_;
    };

    /// A count of one errand's steps since any errand got further.
    struct Stall {
        std::uint64_t since = 0;
        std::int64_t steps = 0;
    };

    void join(Member& member);
    void leave(Member& member);

    /// False if a blocking request has precedence, in which case the step is over.
    bool begin_step(Member& member);
    void end_step(Member& member);
    /// For a step that got nowhere. In time, this revokes the errands that nobody steps.
    void end_blocked_step(Member& member, Stall& stall);
    /// For a step that failed.
    void abandon_step(Member& member);
    bool stepping_here() const;

    /// Notes the costly window that an errand works on. False if another is at work on a part of it.
    bool begin_window(Member& member, const Need& window);
    void end_window(Member& member);

private:
    static void revoke(Member& member);
    void rest(Member& member);

    mutable std::mutex mutex_;
    std::vector<Member*> members_;
    int precedences_ = 0;
    std::uint64_t fruitful_steps_ = 0;
};

}  // namespace esker
