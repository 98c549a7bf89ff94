#include "generate/planner/errand_board.hpp"

namespace esker {

ErrandBoard::Precedence::Precedence(ErrandBoard& board) : board_(board) {
    const std::lock_guard lock{board.mutex_};
    ++board.precedences_;
    for (Member* member : board.members_) {
        if (!member->stepper_) revoke(*member);
    }
}

ErrandBoard::Precedence::~Precedence() {
    const std::lock_guard lock{board_.mutex_};
    --board_.precedences_;
}

void ErrandBoard::join(Member& member) {
    const std::lock_guard lock{mutex_};
    members_.push_back(&member);
}

void ErrandBoard::leave(Member& member) {
    const std::lock_guard lock{mutex_};
    members_.erase(std::find(members_.begin(), members_.end(), &member));
}

void ErrandBoard::revoke(Member& member) {
    member.making_ = {};
    member.revoke();
}

void ErrandBoard::rest(Member& member) {
    member.stepper_.reset();
    if (precedences_ > 0) revoke(member);
}

bool ErrandBoard::begin_step(Member& member) {
    const std::lock_guard lock{mutex_};
    if (precedences_ == 0) member.stepper_ = std::this_thread::get_id();
    return precedences_ == 0;
}

void ErrandBoard::end_step(Member& member) {
    const std::lock_guard lock{mutex_};
    ++fruitful_steps_;
    rest(member);
}

void ErrandBoard::end_blocked_step(Member& member, Stall& stall) {
    const std::lock_guard lock{mutex_};
    if (stall.since != fruitful_steps_) stall = {fruitful_steps_};
    ++stall.steps;
    for (Member* other : members_) {
        if (other->stepper_ || stall.steps < other->patience_ || !other->has_share()) continue;
        other->patience_ *= 2;
        revoke(*other);
    }
    rest(member);
}

void ErrandBoard::abandon_step(Member& member) {
    const std::lock_guard lock{mutex_};
    member.stepper_.reset();
    revoke(member);
}

bool ErrandBoard::stepping_here() const {
    const std::lock_guard lock{mutex_};
    return std::any_of(members_.begin(), members_.end(),
                       [](const Member* member) { return member->stepper_ == std::this_thread::get_id(); });
}

bool ErrandBoard::begin_window(Member& member, const Need& window) {
    const std::lock_guard lock{mutex_};
    for (const Member* other : members_) {
        const Need& made = other->making_;
        if (made.stage == window.stage && made.level == window.level &&
            !overlap(made.area, window.area).empty())
            return false;
    }
    member.making_ = window;
    return true;
}

void ErrandBoard::end_window(Member& member) {
    const std::lock_guard lock{mutex_};
    member.making_ = {};
}

}  // namespace esker
