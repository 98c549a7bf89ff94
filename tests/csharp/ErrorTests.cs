using System;
using System.Threading.Tasks;
using Esker;

static class ErrorTests
{
    public static void TheLibrarysRefusalsKeepTheirMessages()
    {
        var named = new WorldOptions { Path = "île.toml" };
        Expect.Refused(() => World.Create("[[height]]\namplitud = 3", named), "île.toml: line 2");
        Expect.Refused(() => World.Create("", new WorldOptions { Threads = -1 }), "threads");
        Expect.Refused(() => World.FromHeights(new float[4], -2, -2, 1), "-2 x -2");
        Expect.Refused(() => Library.Preset("moon"), "alpine");
        using (World world = Fixtures.MakeHills())
        {
            Expect.Refused(() => world.Apply(default(Edit)), "kind");
            Expect.Refused(() => world.Apply(Edit.Raise(new Point(0, 0), double.NaN, 1)), "radius");
            Expect.Refused(() => world.Apply(Edit.LayRoad(null, 4)), "points");
            Expect.Refused(() => world.ObjectKind(9), "9");
            Expect.Refused(() => new GroundCollider(world, 0, 0, 3), "step");
            Expect.Refused(() => new Streamer(world, new StreamOptions { Profile = (StreamProfile)9 }), "profile");
            using (var streamer = new Streamer(world))
                Expect.Refused(() => streamer.CopyVertices(5, new Vertex[9]), "slot 5");
            Expect.True(world.Height(0, 0) != null && world.Info.EditsHash == 0);
        }
        Fixtures.CollectGarbage();  // Of the handles whose constructors threw.
    }

    public static void EachThreadGetsItsOwnMessage()
    {
        using (World world = Fixtures.MakeHills())
            Parallel.For(1000, 3000, kind => Expect.Refused(() => world.ObjectKind(kind), kind.ToString()));
    }

    public static void ShortArraysAreRefusedByName()
    {
        using (World world = Fixtures.MakeHills())
        using (var mesh = new GroundMesh(world, 0, 0))
        {
            var area = new Area(0, 0, 3, 3);
            foreach (var field in typeof(AreaArrays).GetFields())
            {
                foreach (int length in new[] { 0, field.Name == "Weights" ? 26 : 8 })
                {
                    object arrays = new AreaArrays();
                    field.SetValue(arrays, Array.CreateInstance(field.FieldType.GetElementType(), length));
                    Expect.Throws<ArgumentException>(() => world.Read(area, (AreaArrays)arrays), field.Name);
                }
            }
            var wrapsToZero = new Area(0, 0, 1L << 32, 1L << 32);
            var nine = new AreaArrays { Heights = new float[9] };
            Expect.Throws<ArgumentException>(() => world.Read(wrapsToZero, nine), "Heights");
            Expect.Throws<ArgumentException>(() => world.Heights(new Point[3], new float[2]), "3 are needed");
            Expect.Throws<ArgumentException>(() => world.Surfaces(new Point[3], new Surface[9], 4), "points");
            Expect.Throws<ArgumentException>(() => world.Raycasts(new Segment[3], new Hit[3], -1), "negative");
            Expect.Throws<ArgumentException>(() => World.FromHeights(new float[8], 3, 3, 1), "heights");
            Expect.Throws<ArgumentException>(() => mesh.CopyIndices(new int[9]), $"{mesh.Data.IndexCount} are");
            Expect.Throws<ArgumentOutOfRangeException>(() => mesh.Data.Layer(4));
            Expect.Throws<ArgumentOutOfRangeException>(() => new Surface().Weight(-1));
            Expect.Throws<ArgumentOutOfRangeException>(() => new EditReport().Volume(World.MaxLayers));
        }
    }

    public static void NullsAndTextThatWouldBeCutOrSpoiltAreRefused()
    {
        Expect.Throws<ArgumentNullException>(() => World.Create(null), "recipe");
        Expect.Throws<ArgumentNullException>(() => new Streamer(null), "world");
        Expect.Throws<ArgumentException>(() => World.Open("a.toml\0b"), "zero");
        using (World world = Fixtures.MakeHills())
        {
            Expect.Throws<ArgumentNullException>(() => world.Apply(null), "edits");
            Expect.Throws<ArgumentNullException>(() => world.Heights(new Point[1], null), "into");
            Expect.Throws<ArgumentException>(() => world.Apply(Edit.AddObject("a\ud800", default(Position))));
        }
    }
}
