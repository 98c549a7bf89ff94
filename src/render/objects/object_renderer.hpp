// Draws objects: models near by, flat landmarks farther off, and stand-ins for the forests beyond.
#pragma once

#include <memory>

#include "render/pass.hpp"

namespace esker::render {

class ObjectRenderer {
public:
    ObjectRenderer();
    ~ObjectRenderer();

    /// Forgets all regions and tiles, and keeps the models that both worlds use. An error changes nothing.
    Status set_world(const World& world);
    /// It is given every change, of every kind.
    Status take(const Change& change);
    /// Once a frame, before any pass, with the camera's. It may draw into framebuffers of its own.
    Status prepare(const Pass& camera);
    void draw(const Pass& pass);

    /// Metres from the eye at which single trees give out, and the ground's own colour must show the forest.
    double reach() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace esker::render
