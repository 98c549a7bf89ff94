-- The shared hash from Lua. The test puts the text of edits.txt before this, as `edits`.
local brushes = {
    paint = function(at, radius, layer) return terrain.paint(at, radius, layer + 1) end,
    erode = function(at, radius) return terrain.erode(at, radius, { seed = 0 }) end, -- Else the revision.
    clear = terrain.removeObjects,
}
for line in edits:gmatch("[^\n]+") do
    local numbers = {}
    for word in line:gmatch(" (%S+)") do numbers[#numbers + 1] = tonumber(word) end
    local kind = line:match("%a+")
    assert((brushes[kind] or terrain[kind])(Vec(numbers[1], 0, numbers[2]), table.unpack(numbers, 3)))
end
print(terrain.hash())
