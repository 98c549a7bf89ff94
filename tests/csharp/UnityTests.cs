using System;
using System.Linq;
using Esker;

static class UnityTests
{
    // Neither square nor about the origin, so that no swap or mirror goes unseen.
    static readonly Area area = new Area(-9, 4, 33, 21);

    public static void TheFirstRowIsTheSouthernOne()
    {
        float[] northernRowFirst = { 10, 11, 12, 20, 21, 22 };
        using (World world = World.FromHeights(northernRowFirst, 3, 2, 5))
        {
            var terrain = new UnityTerrain(world, world.Info.Bounds, 0, 32);
            var heights = new float[2, 3];
            terrain.ReadHeights(heights);
            Expect.Same(heights.Cast<float>().Select(share => share * 32), new float[] { 20, 21, 22, 10, 11, 12 });
            Expect.Equal(terrain.Size, new Position(10, 32, 5));
        }
    }

    public static void EachEntryEqualsAQueryWhereUnityPutsIt()
    {
        foreach (int sign in new[] { -1, 1 })
        {
            using (World world = Edited(sign))
            {
                var terrain = new UnityTerrain(world, area);
                Position corner = terrain.Corner, size = terrain.Size;
                Func<double, double, Point> at = (u, v) =>
                    new Point(corner.X + u * size.X, sign * (corner.Z + v * size.Z));
                Expect.Equal(terrain.Convert(new Position(1, 2, 3)), new Position(1, 2, 3 * sign));
                CheckHeights(world, terrain, at);
                CheckSolid(world, terrain, at);
                foreach (int resolution in new[] { 16, 64 }) CheckWeights(world, terrain, at, resolution);
            }
        }
    }

    public static void APatchEqualsThatPartOfTheWhole()
    {
        using (World world = Edited(-1))
        {
            var terrain = new UnityTerrain(world, area);
            float[,] heights = new float[21, 33], someHeights = new float[13, 20];
            float[,,] weights = new float[32, 32, 3], someWeights = new float[13, 20, 3];
            bool[,] solid = new bool[20, 32], someSolid = new bool[13, 20];
            terrain.ReadHeights(heights);
            terrain.ReadHeights(someHeights, 12, 7);
            terrain.ReadWeights(weights, 32);
            terrain.ReadWeights(someWeights, 32, 12, 7);
            terrain.ReadSolid(solid);
            terrain.ReadSolid(someSolid, 12, 7);
            Expect.True(someSolid.Cast<bool>().Contains(false));
            ForEach(someHeights, (z, x) => Expect.True(someHeights[z, x] == heights[z + 7, x + 12] &&
                someWeights[z, x, 2] == weights[z + 7, x + 12, 2] && someSolid[z, x] == solid[z + 7, x + 12]));
        }
    }

    public static void HeightsBeyondTheRangeAreCutAndCounted()
    {
        using (World world = World.FromHeights(new float[] { -5, 1, 2, 50 }, 2, 2, 1))
        {
            var heights = new float[2, 2];
            Expect.Equal(new UnityTerrain(world, world.Info.Bounds, 0, 4).ReadHeights(heights), 2);
            Expect.Same(heights.Cast<float>(), new[] { 0.5f, 1, 0, 0.25f });
            Expect.Equal(new UnityTerrain(world, world.Info.Bounds, lowest: -10).Size.Y, 60);
            Expect.Equal(new UnityTerrain(world, world.Info.Bounds, highest: 10).Corner.Y, -5);
        }
    }

    public static void FlatGroundAndTheOutsideStillMakeATerrain()
    {
        using (World world = World.FromHeights(new float[] { 3, 3, 3, 3 }, 2, 2, 1))
        {
            Area bounds = world.Info.Bounds;
            var terrain = new UnityTerrain(world, new Area(bounds.X, bounds.Z, 3, 2));
            Expect.True(terrain.Corner.Y == 3 && terrain.Size.Y == 1);
            var solid = new bool[1, 2];
            terrain.ReadSolid(solid);
            Expect.Same(solid.Cast<bool>(), new[] { true, false });
            var weights = new float[4, 4, world.Layers.Count];
            terrain.ReadWeights(weights, 4);
            Expect.Near(weights.Cast<float>().Sum(), 16, 1e-3);
        }
    }

    public static void WhatDoesNotFitIsRefused()
    {
        using (World world = Fixtures.MakeHills())
        {
            Expect.Throws<ArgumentException>(() => new UnityTerrain(world, world.Info.Bounds), "from 2 to");
            Expect.Throws<ArgumentException>(() => new UnityTerrain(world, area, 5, 5), "range");
            Expect.Throws<ArgumentException>(() => new UnityTerrain(world, area, double.NaN), "range");
            var terrain = new UnityTerrain(world, area);
            Expect.Throws<ArgumentException>(() => terrain.ReadHeights(new float[33, 21]), "[21, 33]");
            Expect.Throws<ArgumentException>(() => terrain.ReadHeights(new float[2, 2], -1, 0), "x = -1");
            Expect.Throws<ArgumentException>(() => terrain.ReadSolid(new bool[21, 33]), "[20, 32]");
            Expect.Throws<ArgumentException>(() => terrain.ReadWeights(new float[8, 8, 4], 8), "4 layers, not 3");
        }
    }

    static World Edited(int north)
    {
        World world = Fixtures.MakeHills($"spacing = 2\npaint_spacing = 1\nnorth = '{(north < 0 ? '-' : '+')}z'");
        world.Apply(new[] { Edit.Paint(new Point(20, 22), 9, 2), Edit.Hole(new Point(26, 20), 3) });
        return world;
    }

    static void ForEach(Array array, Action<int, int> visit)
    {
        for (int z = 0; z < array.GetLength(0); ++z)
            for (int x = 0; x < array.GetLength(1); ++x) visit(z, x);
    }

    static void CheckHeights(World world, UnityTerrain terrain, Func<double, double, Point> at)
    {
        var heights = new float[21, 33];
        Expect.Equal(terrain.ReadHeights(heights), 0);
        Expect.True(heights.Cast<float>().Min() == 0 && heights.Cast<float>().Max() == 1);
        int holes = 0;
        ForEach(heights, (z, x) =>
        {
            Point point = at(x / 32.0, z / 20.0);
            float? height = world.Height(point.X, point.Z);
            if (height == null) ++holes;
            else Expect.Near(terrain.Corner.Y + heights[z, x] * terrain.Size.Y, height.Value, 1e-4);
        });
        Expect.True(holes > 0 && holes < 30);
    }

    static void CheckSolid(World world, UnityTerrain terrain, Func<double, double, Point> at)
    {
        var solid = new bool[20, 32];
        terrain.ReadSolid(solid);
        ForEach(solid, (z, x) =>
        {
            Point middle = at((x + 0.5) / 32, (z + 0.5) / 20);
            Expect.Equal(solid[z, x], world.Height(middle.X, middle.Z) != null);
        });
    }

    static void CheckWeights(World world, UnityTerrain terrain, Func<double, double, Point> at, int resolution)
    {
        var weights = new float[resolution, resolution, 3];
        terrain.ReadWeights(weights, resolution);
        ForEach(weights, (z, x) =>
        {
            Expect.Near(weights[z, x, 0] + weights[z, x, 1] + weights[z, x, 2], 1, 1e-4);
            Point point = at(x / (resolution - 1.0), z / (resolution - 1.0));
            if (!world.TrySurface(point.X, point.Z, out Surface surface)) return;
            for (int layer = 0; layer < 3; ++layer) Expect.Near(weights[z, x, layer], surface.Weight(layer), 1e-4);
        });
    }
}
