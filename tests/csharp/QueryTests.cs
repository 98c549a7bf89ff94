using System;
using System.Linq;
using Esker;

static class QueryTests
{
    public static void AWorldDescribesItself()
    {
        using (World world = Fixtures.MakeHills("spacing = 2\nnorth = '+z'"))
        {
            WorldInfo info = world.Info;
            Expect.True(info.Seed == 7 && info.Spacing == 2 && info.ChunkCells == 32 && info.NorthIsPositiveZ);
            Expect.True(info.Bounds.Columns == 0 && double.IsNaN(info.SeaLevel));
            Expect.Same(world.Layers.Select(layer => layer.Name), new[] { "grass", "rock", "pâté 土" });
            Expect.True(world.Layers[0].Color.G > world.Layers[0].Color.B && world.Layers[0].Friction > 0);
            Expect.Same(world.DetailKinds, new[] { "tufts" });
            Expect.Equal(world.ObjectKind(0), "pine");
        }
        Expect.True(Version.TryParse(Library.Version, out Version _));
        Expect.True(Library.PresetNames().Contains("alpine"));
        using (World world = World.Create(Library.Preset("continent")))
            Expect.True(world.Biomes.Contains("grassland"));
    }

    public static void ARampAnswersAsItsFormula()
    {
        using (World world = Fixtures.MakeRamp(out Func<double, double, double> height))
        {
            Expect.Near(world.Height(10.3, 7.9).Value, height(10.3, 7.9), 1e-4);
            Expect.True(world.TrySurface(10.3, 7.9, out Surface surface));
            Expect.Near(surface.Slope, Math.Atan(Math.Sqrt(0.5 * 0.5 + 0.25 * 0.25)) * 180 / Math.PI, 0.01);
            Expect.Near(surface.Normal.X / surface.Normal.Y, -0.5, 1e-4);
            Expect.Near(surface.Normal.Z / surface.Normal.Y, -0.25, 1e-4);
            Expect.Near(Enumerable.Range(0, World.MaxLayers).Sum(layer => surface.Weight(layer)), 1, 1e-4);

            Expect.True(world.Raycast(new Position(3, 500, 9), new Position(3, -500, 9), out Hit hit) && hit.Found);
            Expect.Near(hit.Position.Y, height(3, 9), 1e-3);
            Expect.Near(hit.Distance, 500 - height(3, 9), 1e-3);

            Expect.True(world.Height(9000, 0) == null && !world.TrySurface(9000, 0, out surface));
            Expect.True(!world.Raycast(new Position(3, 500, 9), new Position(3, 400, 9), out hit) && !hit.Found);
        }
    }

    public static void BatchesEqualSingleQueriesAndStopAtTheirCount()
    {
        Point[] points = Enumerable.Range(0, 50).Select(i => new Point(i * 1.7 - 40, 30 - i * 0.9)).ToArray();
        Segment[] rays = points.Select(p => new Segment(new Position(0, 60, 0), new Position(p.X, -60, p.Z))).ToArray();
        var heights = new float[50];
        var surfaces = new Surface[50];
        var hits = new Hit[50];
        using (World world = Fixtures.MakeHills())
        {
            world.Apply(Edit.Hole(points[3], 1));
            world.Heights(points, heights, 49);
            world.Surfaces(points, surfaces, 49);
            world.Raycasts(rays, hits, 49);
            for (int i = 0; i < 49; ++i)
            {
                Expect.Equal(heights[i], world.Height(points[i].X, points[i].Z) ?? float.NaN);
                world.TrySurface(points[i].X, points[i].Z, out Surface surface);
                Expect.True(surfaces[i].Slope == surface.Slope && surfaces[i].Weight(1) == surface.Weight(1));
                world.Raycast(rays[i].From, rays[i].To, out Hit hit);
                Expect.Equal(hits[i], hit);
            }
            Expect.True(float.IsNaN(heights[3]) && hits[48].Found);
            Expect.True(heights[49] == 0 && surfaces[49].Normal.Y == 0 && !hits[49].Found);
            world.Heights(new Point[0], new float[0]);
        }
    }

    public static void AnAreaReadEqualsQueries()
    {
        using (World world = Fixtures.MakeHills())
        {
            world.Apply(Edit.Hole(new Point(5, 5), 2));
            Area area = world.AreaOf(new WorldRect(-20, -3, 19.5, 12));
            Expect.Equal(area, new Area(-20, -3, 41, 16));
            int count = (int)area.Count;
            var read = new AreaArrays
            {
                Heights = new float[count], Voids = new byte[count], Normals = new Direction[count],
                Slopes = new float[count], Weights = new byte[count * 3], Biomes = new byte[count],
                Flow = Enumerable.Repeat(-1f, count).ToArray(), Sediment = Enumerable.Repeat(-1f, count).ToArray(),
            };
            world.Read(area, read);
            Expect.Equal(read.Voids[8 * 41 + 25], (byte)1);
            Expect.True(read.Flow.Concat(read.Sediment).All(uneroded => uneroded == 0));
            Expect.True(read.Biomes.All(none => none == 255));
            for (int i = 0; i < count; ++i)
            {
                Expect.Near(read.Slopes[i], Math.Acos(read.Normals[i].Y) * 180 / Math.PI, 0.05);
                if (!world.TrySurface(area.X + i % 41, area.Z + i / 41, out Surface surface)) continue;
                Expect.Equal(read.Heights[i], surface.Height);
                Expect.Near(read.Weights[count + i] / 255.0, surface.Weight(1), 1e-4);
            }
        }
    }

    public static void ObjectsAreCountedAndStandOnTheGround()
    {
        using (World world = Fixtures.MakeHills())
        {
            var rect = new WorldRect(-50, -50, 50, 50);
            var all = new WorldObject[world.Objects(rect, null)];
            Expect.True(all.Length > 20);
            Expect.Equal(world.Objects(rect, new WorldObject[2]), all.Length);
            world.Objects(rect, all);
            foreach (WorldObject tree in all)
                Expect.Near(tree.Position.Y, world.Height(tree.Position.X, tree.Position.Z).Value, 1e-3);

            var near = new WorldObject[all.Length];
            var found = near.Take(world.ObjectsNear(0, 0, 30, near)).Select(tree => tree.Id);
            var wanted = all.Where(tree => Math.Pow(tree.Position.X, 2) + Math.Pow(tree.Position.Z, 2) <= 900);
            Expect.Same(found.OrderBy(id => id), wanted.Select(tree => tree.Id).OrderBy(id => id));
        }
    }
}
