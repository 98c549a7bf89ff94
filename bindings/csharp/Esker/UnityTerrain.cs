using System;

namespace Esker
{
    /// <summary>
    /// An area of a world in the arrays that Unity's <c>TerrainData</c> takes, southern row first. It needs no
    /// part of Unity, and is for one thread at a time. Each read fills a whole array, which may be a patch
    /// that starts at (x, z), as for <c>SetHeights(x, z, heights)</c>.
    /// </summary>
    public sealed class UnityTerrain
    {
        /// <summary>Unity's most is 4097.</summary>
        const int LongestSide = 65537;

        readonly World world;
        readonly Area area;
        readonly double spacing;
        readonly int layers;
        /// <summary>North is +z in Unity.</summary>
        readonly bool mirrored;
        // Room for one row.
        readonly AreaArrays ground;
        readonly AreaArrays paint;
        Point[] points = new Point[0];
        Surface[] surfaces = new Surface[0];

        /// <summary>
        /// Heights 0 and 1 stand for <c>lowest</c> and <c>highest</c> metres: by default those of the area as
        /// it is now, which leaves no room to dig or pile.
        /// </summary>
        public UnityTerrain(World world, Area area, double? lowest = null, double? highest = null)
        {
            WorldInfo info = Checks.Given(world, nameof(world)).Info;
            if (Math.Min(area.Columns, area.Rows) < 2 || Math.Max(area.Columns, area.Rows) > LongestSide)
                throw new ArgumentException($"A side takes from 2 to {LongestSide} samples.", nameof(area));
            if (!(Math.Abs(lowest ?? 0) + Math.Abs(highest ?? 0) < float.MaxValue) || lowest >= highest)
                throw new ArgumentException("The range must be finite, and rise from lowest to highest.");
            this.world = world;
            this.area = area;
            spacing = info.Spacing;
            layers = info.Layers;
            mirrored = !info.NorthIsPositiveZ;
            ground = new AreaArrays { Heights = new float[area.Columns], Voids = new byte[area.Columns] };
            paint = new AreaArrays { Weights = new byte[area.Columns * layers] };

            double low = 0, high = 0;
            if (lowest == null || highest == null) FindRange(out low, out high);
            // Flat ground needs a size too.
            low = lowest ?? Math.Min(low, highest - 1 ?? low);
            high = highest ?? Math.Max(high, low + 1);
            Corner = Convert(new Position(area.X * spacing, low, WorldRow(0) * spacing));
            Size = new Position((area.Columns - 1) * spacing, high - low, (area.Rows - 1) * spacing);
        }

        /// <summary>For <c>transform.position</c>: the south-western corner, at height 0.</summary>
        public Position Corner { get; }
        /// <summary>For <c>TerrainData.size</c>.</summary>
        public Position Size { get; }

        /// <summary>From the world's axes to Unity's, or back: z changes sign unless north is +z.</summary>
        public Position Convert(Position at) => new Position(at.X, at.Y, mirrored ? -at.Z : at.Z);

        /// <summary>
        /// For <c>SetHeights</c>: [z, x], one for each sample, from 0 to 1. Returns how many samples with ground
        /// lay outside that range, and were cut to it.
        /// </summary>
        public int ReadHeights(float[,] into, int x = 0, int z = 0)
        {
            CheckPatch(into, x, z, area.Columns, area.Rows);
            int columns = into.GetLength(1), cut = 0;
            for (int row = 0; row < into.GetLength(0) && columns > 0; ++row)
            {
                world.Read(new Area(area.X + x, (long)WorldRow(z + row), columns, 1), ground);
                for (int i = 0; i < columns; ++i)
                {
                    double share = (ground.Heights[i] - Corner.Y) / Size.Y;
                    if ((share < 0 || share > 1) && ground.Voids[i] == 0) ++cut;
                    into[row, i] = (float)Math.Min(Math.Max(share, 0), 1);
                }
            }
            return cut;
        }

        /// <summary>For <c>SetHoles</c>: [z, x], one for each cell, false in a hole or outside.</summary>
        public void ReadSolid(bool[,] into, int x = 0, int z = 0)
        {
            CheckPatch(into, x, z, area.Columns - 1, area.Rows - 1);
            int columns = into.GetLength(1);
            byte[] voids = ground.Voids;
            for (int row = 0; row < into.GetLength(0) && columns > 0; ++row)
            {
                for (int edge = 0; edge < 2; ++edge)
                {
                    world.Read(new Area(area.X + x, (long)WorldRow(z + row + edge), columns + 1, 1), ground);
                    for (int i = 0; i < columns; ++i)
                        into[row, i] = (edge == 0 || into[row, i]) && (voids[i] | voids[i + 1]) == 0;
                }
            }
        }

        /// <summary>
        /// For <c>SetAlphamaps</c>: [z, x, layer], of a map with <c>resolution</c> weights a side, the outer ones
        /// on the terrain's edges.
        /// </summary>
        public void ReadWeights(float[,,] into, int resolution, int x = 0, int z = 0)
        {
            if (resolution < 2)
                throw new ArgumentOutOfRangeException(nameof(resolution), resolution, "It is below 2.");
            CheckPatch(into, x, z, resolution, resolution);
            if (into.GetLength(2) != layers)
                throw new ArgumentException($"It has {into.GetLength(2)} layers, not {layers}.", nameof(into));
            int columns = into.GetLength(1);
            if (points.Length < columns)
            {
                surfaces = new Surface[columns];
                points = new Point[columns];
            }
            for (int row = 0; row < into.GetLength(0); ++row)
            {
                // From queries, since the paint may be finer than the heights.
                double worldRow = WorldRow((double)(z + row) * (area.Rows - 1) / (resolution - 1));
                for (int i = 0; i < columns; ++i)
                    points[i] = new Point((area.X + Column(x + i, resolution)) * spacing, worldRow * spacing);
                world.Surfaces(points, surfaces, columns);
                bool paintIsRead = false;
                for (int i = 0; i < columns; ++i)
                {
                    if (!float.IsNaN(surfaces[i].Height))
                    {
                        for (int layer = 0; layer < layers; ++layer)
                            into[row, i, layer] = surfaces[i].Weight(layer);
                        continue;
                    }
                    // A query has no weights in a hole, but Unity blends those into the ground beside it.
                    if (!paintIsRead)
                        world.Read(new Area(area.X, (long)Math.Round(worldRow), area.Columns, 1), paint);
                    paintIsRead = true;
                    var nearest = (long)Math.Round(Column(x + i, resolution));
                    for (int layer = 0; layer < layers; ++layer)
                        into[row, i, layer] = paint.Weights[layer * area.Columns + nearest] / 255f;
                }
            }
        }

        /// <summary>The world's row of samples that lies so many north of the southern edge.</summary>
        double WorldRow(double row) => area.Z + (mirrored ? area.Rows - 1 - row : row);

        double Column(int weight, int resolution) => (double)weight * (area.Columns - 1) / (resolution - 1);

        void FindRange(out double low, out double high)
        {
            low = double.PositiveInfinity;
            high = double.NegativeInfinity;
            for (int row = 0; row < area.Rows; ++row)
            {
                world.Read(new Area(area.X, area.Z + row, area.Columns, 1), ground);
                for (int i = 0; i < area.Columns; ++i)
                {
                    if (ground.Voids[i] != 0) continue;
                    low = Math.Min(low, ground.Heights[i]);
                    high = Math.Max(high, ground.Heights[i]);
                }
            }
            if (low > high) low = high = 0;
        }

        static void CheckPatch(Array into, int x, int z, long columns, long rows)
        {
            int tall = Checks.Given(into, nameof(into)).GetLength(0), wide = into.GetLength(1);
            if (x >= 0 && z >= 0 && wide <= columns - x && tall <= rows - z) return;
            throw new ArgumentException(
                $"[{tall}, {wide}] from x = {x}, z = {z} leaves the terrain's [{rows}, {columns}].", nameof(into));
        }
    }
}
