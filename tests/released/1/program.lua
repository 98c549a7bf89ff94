-- Makes, reshapes, plants and queries a terrain.
assert(terrain.create{size = 128, resolution = 129, flat = true, pos = Vec(0, 10, 0)})
assert(terrain.info().spacing == 1 and terrain.height(3, 4) == 10 and terrain.height(999, 0) == nil)
assert(terrain.ground(Vec(1, 99, 2)) == Vec(1, 10, 2))
assert(terrain.raycast(Vec(0, 30, 0), Vec(40, -10, 0)).x == 20)

local middle = Vec(0, 10, 0)
local done, report = terrain.lower(middle, 3, 1)
assert(done and report.dug > 5 and terrain.height(0, 0) == 9 and terrain.slope(1, 0) > 0)
assert(terrain.undo() and terrain.height(0, 0) == 10 and terrain.redo())
assert(terrain.flatten(middle, 10, 12) and terrain.height(2, 2) == 12)
assert(terrain.smooth(middle, 20) and terrain.paint(middle, 5, "dirt"))
assert(terrain.hole(Vec(30, 0, 30), 2) and terrain.height(30, 30) == nil)
local nothing, reason = terrain.paint(middle, 5, "lava")
assert(nothing == nil and reason:find("lava"))

local group, count = terrain.scatter{model = models.load("pine"), density = 1, clear = {{middle, 15}}}
assert(count > 100 and terrain.scattered() == count)
assert(terrain.unscatter(group) and terrain.scattered() == 0)
assert(terrain.remove())
