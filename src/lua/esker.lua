---@meta
-- Esker's Lua API, for the Lua language server. Lengths are metres and angles degrees.
-- A call that fails returns `nil, reason` and changes nothing.

---@class Vec
---@field x number East.
---@field y number Up.
---@field z number
---@operator add(Vec): Vec
---@operator sub(Vec): Vec
---@operator mul(Vec|number): Vec
---@operator div(Vec|number): Vec
---@operator unm: Vec
local vec = {}

---@return number
function vec:length() end

---@param other Vec
---@return number
function vec:distance(other) end

---@param other Vec
---@return number
function vec:dot(other) end

---@param other Vec
---@return Vec
function vec:cross(other) end

---Of length 1, unless it is zero.
---@return Vec
function vec:normalized() end

---@param x? number
---@param y? number
---@param z? number
---@return Vec
function Vec(x, y, z) end

---@alias esker.Place Vec|number[] A Vec, or {x, z}.
---@alias esker.Layer string|integer A name, or a number from 1.
---@alias esker.Color string|number[] "#rrggbb", or three numbers from 0 to 255, or all from 0 to 1.
---@alias esker.Reach number|{x: number, z: number, angle?: number} A radius, or a box with a hard edge.
---@alias esker.Label {name?: string, color?: esker.Color}
---@alias esker.Model {name: string, asset: string}
---@alias esker.Rotation {x: number, y: number, z: number, w: number}

---@class esker.Object
---@field id integer
---@field model string
---@field pos Vec
---@field yaw number
---@field rotation esker.Rotation
---@field scale number
---@field solid? number Its trunk's thickness.
---@field group? integer

---@class esker.Report
---@field changed boolean
---@field revision integer
---@field dug number Cubic metres.
---@field piled number
---@field volumes table<string, number> Dug less piled, by layer.
---@field added esker.Object[]
---@field removed esker.Object[]
---@field moved esker.Object[]

---@class esker.EditOptions
---@field dryRun? boolean Reports what would happen, and changes nothing.

---@class esker.BrushOptions: esker.EditOptions
---@field strength? number From 0 to 1, the default.

---@class esker.CreateOptions
---@field size? number 256.
---@field resolution? integer 257 samples a side.
---@field pos? Vec The middle. Its y is the lowest ground.
---@field height? number 20, from the lowest to the highest point.
---@field seed? integer 1.
---@field feature? number The width of the biggest hills: a quarter of the size.
---@field octaves? integer 5.
---@field roughness? number 0.5.
---@field ridged? boolean
---@field flat? boolean
---@field image? string A grey picture: black is lowest, and white `height` up.
---@field layers? (esker.Label|string)[] Grass, rock, dirt and snow.
---@field rock? boolean True: layer 2 shows on steep ground, over any paint.
---@field rockSlope? number 38.

---@class esker.Info
---@field size? number The longer side. An endless world has none, nor the next five.
---@field resolution? integer Samples on that side.
---@field columns? integer
---@field rows? integer
---@field corner? Vec The lowest x and z.
---@field centre? Vec
---@field spacing number
---@field owner string
---@field seed integer
---@field seaLevel? number
---@field bedrockDepth? number
---@field layers {name: string, color: string}[]
---@field biomes string[]

---@class esker.ErodeOptions: esker.BrushOptions
---@field kind? "hydraulic"|"thermal"
---@field talus? number 34.
---@field seed? integer By default the revision.

---@class esker.StampOptions: esker.EditOptions
---@field image string
---@field pos Vec
---@field size number|number[]
---@field height number What white stands for.
---@field angle? number
---@field edge? number The width over which it fades out.
---@field mode? "add"|"replace"|"max"|"min"
---@field base? number What black stands for, unless it adds. By default `pos.y`.

---@class esker.SplatOptions: esker.EditOptions
---@field image string
---@field from Vec
---@field to Vec
---@field layers? (string|integer)[] One for each channel. By default the world's, in order.
---@field translucent? boolean Whether a sum under 255 lets the ground show. By default only for one layer.

---@class esker.RoadOptions: esker.EditOptions
---@field points esker.Place[]
---@field width? number 5.
---@field shoulder? number 6.
---@field maxGrade? number 8.
---@field layer? esker.Layer
---@field clearObjects? boolean True.

---@class esker.ObjectOptions: esker.EditOptions
---@field model esker.Model|string A string is the game's own id.
---@field pos Vec
---@field yaw? number
---@field rotation? esker.Rotation In place of `yaw`.
---@field scale? number
---@field solid? number Its trunk's thickness.
---@field align? boolean|number How far it tilts with the ground.
---@field group? integer

---@class esker.ScatterOptions
---@field model esker.Model|string
---@field density? number 1 per 100 m².
---@field layer? esker.Layer
---@field minWeight? number 0.5.
---@field maxSlope? number 30.
---@field minHeight? number
---@field maxHeight? number
---@field scale? number|number[] {0.8, 1.2}.
---@field align? boolean|number How far they tilt with the ground.
---@field pos? esker.Place
---@field radius? number An endless world needs it.
---@field clear? {pos: esker.Place, radius: number}[]
---@field solid? number A trunk's thickness.
---@field seed? integer By default the group's number.
---@field max? integer 5000. More are thinned evenly.

---@class esker.Surface
---@field height number
---@field normal Vec
---@field slope number
---@field depth number
---@field layer string The one that weighs most.
---@field weights table<string, number>
---@field biome? string
---@field material {name: string, friction: number, bounce: number, tags: string[]}

---@class esker.Patch
---@field columns integer
---@field rows integer
---@field spacing number
---@field corner Vec
---@field heights? (number|false)[] Along x, then along z, as all these lists. False where there is no ground.
---@field normals? Vec[]
---@field slopes? number[]
---@field weights? table<string, number[]> From 0 to 1, by layer.
---@field flow? number[] From 0 on a ridge to 1 in a great river.
---@field sediment? number[] Metres that erosion laid down.
---@field wear? number[] Metres that it took away.
---@field biomes? string[] None in a world without biomes.

---@class esker.ReadOptions
---@field normals? boolean
---@field slopes? boolean
---@field weights? boolean
---@field erosion? boolean Flow, sediment and wear.
---@field biomes? boolean

---@class esker.Hit
---@field pos Vec
---@field normal Vec
---@field distance number

---@class esker.Change
---@field from Vec The lowest x and z.
---@field to Vec
---@field heights boolean
---@field paint boolean
---@field holes boolean
---@field objects boolean

---@class esker.NavOptions
---@field from? esker.Place A corner of the area. By default it is all of a finite terrain.
---@field to? esker.Place The opposite corner.
---@field radius? number The agent's: 0.5.
---@field height? number 2.
---@field step? number 0.4.
---@field maxSlope? number 45.
---@field wade? number 0.
---@field cell? number

terrain = {}
models = {}
nav = {}

---Makes a finite square terrain, replacing the caller's earlier one.
---@param options? esker.CreateOptions
---@return true?, string? reason
function terrain.create(options) end

---Opens a recipe or a save, or joins a server by its ws:// or wss:// address if the game allows that.
---@param path string
---@return true?, string? reason
function terrain.open(path) end

---Returns once the edits are durable. On a server it fails if one was refused, and a path gets a copy.
---@param path? string
---@return true?, string? reason
function terrain.save(path) end

---@return true?, string? reason
function terrain.remove() end

---@return esker.Info?, string? reason
function terrain.info() end

---Renames or recolours a layer. Without a label it gives the present one.
---@param layer esker.Layer
---@param label? esker.Label
---@return (true|esker.Label)?, string? reason
function terrain.layer(layer, label) end

---The full amount at the centre, falling smoothly to nothing at the radius.
---@param pos esker.Place
---@param radius esker.Reach
---@param metres number
---@param options? esker.EditOptions
---@return true?, esker.Report|string
function terrain.raise(pos, radius, metres, options) end

---@param pos esker.Place
---@param radius esker.Reach
---@param metres number
---@param options? esker.EditOptions
---@return true?, esker.Report|string
function terrain.lower(pos, radius, metres, options) end

---The inner 60% ends level at y, by default `pos.y`.
---@param pos esker.Place
---@param radius esker.Reach
---@param y? number
---@param options? esker.BrushOptions
---@return true?, esker.Report|string
function terrain.flatten(pos, radius, y, options) end

---@param pos esker.Place
---@param radius esker.Reach
---@param options? esker.BrushOptions
---@return true?, esker.Report|string
function terrain.smooth(pos, radius, options) end

---@param pos esker.Place
---@param radius esker.Reach
---@param layer esker.Layer
---@param options? esker.BrushOptions
---@return true?, esker.Report|string
function terrain.paint(pos, radius, layer, options) end

---Lets the rules show again.
---@param pos esker.Place
---@param radius esker.Reach
---@param layer? esker.Layer
---@param options? esker.BrushOptions
---@return true?, esker.Report|string
function terrain.erasePaint(pos, radius, layer, options) end

---@param pos esker.Place
---@param radius esker.Reach
---@param options? esker.EditOptions
---@return true?, esker.Report|string
function terrain.hole(pos, radius, options) end

---Closes holes.
---@param pos esker.Place
---@param radius esker.Reach
---@param options? esker.EditOptions
---@return true?, esker.Report|string
function terrain.fill(pos, radius, options) end

---@param pos esker.Place
---@param radius esker.Reach
---@param options? esker.ErodeOptions
---@return true?, esker.Report|string
function terrain.erode(pos, radius, options) end

---Presses a grey picture into the ground.
---@param options esker.StampOptions
---@return true?, esker.Report|string
function terrain.stamp(options) end

---@param options esker.SplatOptions
---@return true?, esker.Report|string
function terrain.splat(options) end

---@param options esker.RoadOptions
---@return true?, esker.Report|string
function terrain.road(options) end

---@param options esker.ObjectOptions
---@return true?, esker.Report|string
function terrain.addObject(options) end

---@param object {id: integer, pos: Vec}
---@param options? {stump?: esker.Model|string, dryRun?: boolean}
---@return true?, esker.Report|string
function terrain.removeObject(object, options) end

---@param pos esker.Place
---@param radius esker.Reach
---@param options? {group?: integer, stump?: esker.Model|string, dryRun?: boolean}
---@return true?, esker.Report|string
function terrain.removeObjects(pos, radius, options) end

---Runs the recipe's scatter again between two corners.
---@param from esker.Place
---@param to esker.Place
---@param options? esker.EditOptions
---@return true?, esker.Report|string
function terrain.rebake(from, to, options) end

---The edits that the function makes are undone together. It may not yield.
---@param body function
---@return true?, string? reason
function terrain.stroke(body) end

---@return true?, string? reason
function terrain.beginStroke() end

---@return true?, string? reason
function terrain.endStroke() end

---False if there is nothing to undo.
---@return boolean?, string? reason
function terrain.undo() end

---@return boolean?, string? reason
function terrain.redo() end

---Nil in a hole or outside.
---@param x number
---@param z number
---@return number?
function terrain.height(x, z) end

---@param x number
---@param z number
---@return Vec?
function terrain.normal(x, z) end

---@param x number
---@param z number
---@return number?
function terrain.slope(x, z) end

---Of the sea.
---@param x number
---@param z number
---@return number?
function terrain.depth(x, z) end

---@param x number
---@param z number
---@return table<string, number>?
function terrain.weights(x, z) end

---@param x number
---@param z number
---@return esker.Surface?
function terrain.surface(x, z) end

---The point, put on the surface.
---@param pos esker.Place
---@return Vec?
function terrain.ground(pos) end

---@param from Vec
---@param to Vec
---@return Vec? point, Vec? normal
function terrain.raycast(from, to) end

---One query at many points or along many rays, on the host's threads. False stands for no answer.
---@param query "height"|"normal"|"slope"|"depth"|"weights"|"surface"|"ground"|"raycast"
---@param list esker.Place[]|{from: Vec, to: Vec}[]
---@return (number|Vec|table<string, number>|esker.Surface|esker.Hit|false)[]?, string? reason
function terrain.batch(query, list) end

---Moves a position that has sunk below the ground, unless it is in a hole or an allowed box.
---@param pos Vec
---@param clearance? number
---@param allowed? {from: Vec, to: Vec}[]
---@return Vec?, string? reason
function terrain.lift(pos, clearance, allowed) end

---@param from esker.Place
---@param to esker.Place
---@return esker.Object[]?, string? reason
function terrain.objects(from, to) end

---@param pos esker.Place
---@param radius number
---@return esker.Object[]?, string? reason
function terrain.objectsNear(pos, radius) end

---@param from Vec
---@param to Vec
---@return esker.Object[]?, string? reason
function terrain.objectsIn(from, to) end

---The samples that enclose a rectangle, 2^level cells apart.
---@param from esker.Place
---@param to esker.Place
---@param level? integer
---@param options? esker.ReadOptions
---@return esker.Patch?, string? reason
function terrain.read(from, to, level, options) end

---The weights alone, at the paint's own spacing.
---@param from esker.Place
---@param to esker.Place
---@param level? integer
---@return esker.Patch?, string? reason
function terrain.readPaint(from, to, level) end

---Generates an area ahead, and keeps it in memory.
---@param from esker.Place
---@param to esker.Place
---@param level? integer
---@return integer? pin, string? reason
function terrain.pin(from, to, level) end

---@param pin integer
---@return true?, string? reason
function terrain.unpin(pin) end

---What has changed since this script last asked. The first call on a terrain gives all of it.
---@return esker.Change[]?, string? reason
function terrain.changes() end

---@param x number
---@param z number
---@return integer? chunkX, integer? chunkZ, integer? cellX, integer? cellZ
function terrain.chunkAt(x, z) end

---Of the heights, weights, holes and objects, by default of all of a finite terrain.
---@param from? esker.Place
---@param to? esker.Place
---@return string?, string? reason
function terrain.hash(from, to) end

---@return string?, string? reason
function terrain.editsHash() end

---@return integer?, string? reason
function terrain.revision() end

---@param options esker.ScatterOptions
---@return integer? group, integer|string count
function terrain.scatter(options) end

---@param group integer
---@return true?, string? reason
function terrain.unscatter(group) end

---How many objects all groups have.
---@return integer
function terrain.scattered() end

---A model beside the script, or a built-in one such as "pine".
---@param name string
---@return esker.Model?, string? reason
function models.load(name) end

---@param options? esker.NavOptions
---@return true?, string? reason
function nav.build(options) end

---@param from esker.Place
---@param to esker.Place
---@return Vec[]?, string? reason
function nav.path(from, to) end
