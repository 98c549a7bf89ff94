// Draws ground detail. Blades, flowers and pebbles are made in the vertex stage from a chunk's cover.
#pragma once

#include <memory>

#include "render/pass.hpp"

namespace esker::render {

class GrassRenderer {
public:
    GrassRenderer();
    ~GrassRenderer();

    /// Forgets all chunks. An error changes nothing.
    Status set_world(const World& world);
    /// It is given every change, of every kind.
    void take(const Change& change);
    void draw(const Pass& pass);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace esker::render
