#include "lua/scripted.hpp"
#include "support/worlds.hpp"

namespace esker::test {
namespace {

class LuaScatter : public Scripted {
protected:
    /// `grown` scatters pines, and gives their objects.
    void run_grown(const std::string& source) {
        run("function grown(options) options.model = options.model or 'pine' "
            "local group, count = assert(terrain.scatter(options)) local own = {} "
            "for _, object in ipairs(terrain.objects({-200, -200}, {200, 200})) do "
            "if object.group == group then own[#own + 1] = object end end "
            "same(#own, count) return own, group end " +
            source);
    }
};

TEST_F(LuaScatter, HasItsDefaults) {
    run_grown(R"(
        assert(terrain.create{size = 200, resolution = 41, flat = true, pos = Vec(0, 3, 0)})
        local pines, group = grown{model = models.load('pine')}
        same(group, 1) same(#pines, 400) same(terrain.scattered(), 400)
        local least, most, cells = 9, 0, {}
        for _, pine in ipairs(pines) do
            least, most = math.min(least, pine.scale), math.max(most, pine.scale)
            same(pine.pos.y, 3) same(pine.solid, nil) same(pine.model, 'pine')
            local cell = pine.pos.x // 10 * 100 + pine.pos.z // 10
            assert(not cells[cell]) cells[cell] = true
        end
        near(least, 0.81, 0.0101) near(most, 1.19, 0.0101)
        assert(grown{}[1].pos ~= pines[1].pos)
        assert(terrain.unscatter(1)) same(terrain.scattered(), 400)
        same(grown{seed = 1}[1].pos, pines[1].pos)
        same(select(2, terrain.scatter{model = 'oak', density = 20}), 5000))");
}

TEST_F(LuaScatter, KeepsToItsGround) {
    // Its slope is 30 degrees at x = 28.9.
    options.world = world_on(grid_of([](double x, double) { return x * x / 100; }, 40));
    run_grown(R"(
        local function span(objects)
            local low, high = math.huge, -math.huge
            for _, o in ipairs(objects) do low, high = math.min(low, math.abs(o.pos.x)), math.max(high, math.abs(o.pos.x)) end
            return low, high
        end
        near(select(2, span(grown{density = 5})), 28.5, 0.6)
        local low, high = span(grown{density = 5, minHeight = 1, maxHeight = 4})
        near(low, 10.4, 0.5) near(high, 19.6, 0.5)
        local ring = grown{density = 40, pos = Vec(5, 0, 5), radius = 10, scale = 2, solid = 0.5, align = true,
                           clear = {{pos = Vec(5, 0, 5), radius = 4}, {Vec(15, 0, 5), 1}}}
        near(#ring, 0.4 * math.pi * 84, 12)
        for _, o in ipairs(ring) do
            near(Vec(o.pos.x, 0, o.pos.z):distance(Vec(5, 0, 5)), 7, 3) same(o.scale, 2) same(o.solid, 1)
            local q = o.rotation
            near(2 * (q.x * q.y - q.w * q.z), terrain.normal(o.pos).x, 0.02)
        end)");
}

TEST_F(LuaScatter, ThinsTowardALayersEdge) {
    run_grown(R"(
        small{flat = true}
        for x, strength in pairs{[-10] = 1, [0] = 0.625, [10] = 0.45} do
            assert(terrain.paint({x, 0}, {9, 40}, 'dirt', {strength = strength}))
        end
        assert(#grown{layer = 'dirt', density = 100} > 0)
        local function count(x) return #terrain.objects({x - 4, -16}, {x + 4, 16}) end
        same(count(-10), 256) near(count(0), 128, 25) same(count(10), 0)
        grown{layer = 3, density = 100, minWeight = 0.1} near(count(10), 256, 5))");
}

TEST_F(LuaScatter, ThinsEvenlyToItsMost) {
    run_grown(R"(
        small{flat = true}
        same(#grown{density = 400, max = 160}, 160)
        for x = -16, 8, 8 do for z = -16, 8, 8 do near(#terrain.objects({x, z}, {x + 8, z + 8}), 10, 3) end end)");
}

TEST_F(LuaScatter, GroupsStayWholeAndFollowUndo) {
    options.game.most_objects = 700;
    run_grown(R"(
        same(terrain.scattered(), 0)
        small{flat = true}
        same(#grown{density = 25, seed = 5}, 256) same(#grown{density = 25, seed = 5}, 256)
        same(terrain.scattered(), 512)
        refused('allows 700', terrain.scatter{model = 'oak', density = 25}) same(terrain.scattered(), 512)
        terrain.undo() same(terrain.scattered(), 256)
        assert(terrain.hole(origin, 8)) assert(terrain.unscatter(1)) same(terrain.scattered(), 0)
        terrain.undo() same(terrain.scattered(), 256)
        local none, group = grown{minHeight = 5}
        same(#none, 0) same(group, 3) assert(terrain.unscatter(3)) refused('no group', terrain.unscatter(3)))");
}

TEST_F(LuaScatter, AnEndlessWorldNeedsARadius) {
    folder.write("mod/endless.toml", "");
    folder.write("mod/art/fir.glb", "");
    run_grown(R"(
        assert(terrain.open('endless.toml')) same(terrain.info().size, nil)
        refused('needs a radius', terrain.scatter{model = 'pine'})
        refused('radius is', terrain.scatter{model = 'pine', pos = origin, radius = 1e9})
        local firs = grown{model = models.load('art/fir'), pos = Vec(100, 0, 100), radius = 30}
        near(#firs, 9 * math.pi, 5) same(firs[1].model, 'art/fir.glb'))");
}

}  // namespace
}  // namespace esker::test
