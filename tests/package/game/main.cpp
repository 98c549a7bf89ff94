// The least game: it fails unless the ground is where its recipe puts it.
#include <cstdio>
#include <esker/world.hpp>

int main() {  // NOLINT(bugprone-exception-escape): that fails the test too.
    const auto world = esker::World::create("[[height]]\nstep = 'constant'\nvalue = 12.5");
    const float height = world ? world->height(120.5, -40).value_or(0) : 0;
    std::printf("%.1f m\n", height);
    return height == 12.5F ? 0 : 1;
}
