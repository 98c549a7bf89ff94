using System;
using System.Collections.Generic;
using Esker;

/// <summary>Counts the managed bytes that frames allocate, after a few that grow the buffers.</summary>
static class GarbageTests
{
    public const Features Needs = Features.Sync;

    public static void TheMeterSeesOneSmallObject()
    {
        object kept = null;
        Expect.True(Allocated(frame => kept = frame == 50 ? new object() : kept) > 0);
    }

    public static void QueriesAndReadsMakeNone()
    {
        var points = new Point[16];
        var rays = new Segment[16];
        var surfaces = new Surface[16];
        var hits = new Hit[16];
        var objects = new WorldObject[16];
        var arrays = new AreaArrays { Heights = new float[100], Weights = new byte[300] };
        using (World world = Fixtures.MakeHills())
        {
            Expect.Equal(0, Allocated(frame =>
            {
                world.Height(frame, 0);
                world.TrySurface(frame, 0, out Surface surface);
                Expect.True(world.Layers[surface.Layer].Friction > 0 && world.Info.Seed == 7);
                world.Raycast(new Position(frame, 99, 0), new Position(0, -99, 0), out Hit _);
                world.Heights(points, arrays.Heights, 9);
                world.Surfaces(points, surfaces);
                world.Raycasts(rays, hits);
                world.Read(world.AreaOf(new WorldRect(frame, 0, frame + 9, 9)), arrays);
                world.Objects(new WorldRect(0, 0, 9, 9), objects);
                world.ObjectsNear(frame, 0, 20, objects);
                world.ObjectKind(objects[0].Kind);
            }));
        }
    }

    public static void SculptingAndRefreshingUnitysArraysMakeNone()
    {
        var edits = new Edit[2];
        var road = new[] { new Point(0, 0), new Point(20, 0) };
        var areas = new ChangedArea[4];
        var heights = new float[9, 9];
        var weights = new float[9, 9, 3];
        var solid = new bool[9, 9];
        using (World world = Fixtures.MakeHills())
        {
            var terrain = new UnityTerrain(world, new Area(0, 0, 33, 33));
            Expect.Equal(0, Allocated(frame =>
            {
                world.BeginStroke();
                world.Apply(Edit.Raise(new Point(frame, 0), 3, 0.1));
                edits[0] = Edit.LayRoad(road, 3);
                edits[1] = Edit.AddObject("crate", new Position(frame, 0, 9));
                world.Apply(edits);
                world.EndStroke();
                Expect.True(world.Undo() && world.Redo() && world.TakeChanged(areas) > 0);
                terrain.ReadHeights(heights, frame % 9, 3);
                terrain.ReadWeights(weights, 32, frame % 9, 3);
                terrain.ReadSolid(solid, frame % 9, 3);
            }));
        }
    }

    public static void StreamingMakesNone()
    {
        var changes = new List<Change>(4096);
        var vertices = new Vertex[9999];
        var indices = new int[99999];
        var heights = new float[9999];
        var instances = new Instance[9999];
        var bytes = new byte[99999];
        int copied = 0;
        using (World world = Fixtures.MakeHills())
        using (var streamer = new Streamer(world, StreamTests.Small))
        {
            Expect.Equal(0, Allocated(frame =>
            {
                if (frame == Warming) copied = 0;
                streamer.Update(new Position(frame * 2, 10, 0), changes, Wait.ForAll);
                foreach (Change change in changes)
                {
                    if (change.Action != ChangeAction.Add) continue;
                    int slot = change.Slot;
                    copied |= 1 << (int)change.Thing;
                    if (change.Thing == Thing.Mesh) streamer.CopyVertices(slot, vertices);
                    if (change.Thing == Thing.Mesh) streamer.CopyIndices(slot, indices);
                    if (change.Thing == Thing.Collider) streamer.CopyHeights(slot, heights);
                    if (change.Thing == Thing.Detail) streamer.CopyCover(slot, bytes);
                    if (change.Thing == Thing.Region && streamer.TryBatch(slot, 0, out BatchData _))
                        streamer.CopyInstances(slot, 0, instances);
                }
                Expect.True(streamer.Ready(frame * 2, 0) && streamer.Stats.Made > 0);
                streamer.TryHeight(frame * 2, 0, out float height, out int level);
            }));
        }
        Expect.Equal(copied, 0b1111);
    }

    public static void SharingAWorldMakesNone()
    {
        using (var table = new Table())
        {
            Player ann = table.Join("ann");
            int accepted = 0;
            Expect.Equal(0, Allocated(frame =>
            {
                ann.Client.Follow(new WorldRect(frame - 60, -60, frame + 60, 60));
                ann.World.Apply(Edit.Raise(new Point(frame, 0), 3, 0.1));
                while (accepted <= frame)  // The authority may first generate ground on its threads.
                {
                    table.Authority.Update();
                    while (ann.Client.Poll(out ClientEvent next))
                    {
                        Expect.True(next.Kind != EventKind.Refused && next.Kind != EventKind.Closed);
                        accepted += next.Kind == EventKind.Accepted ? 1 : 0;
                    }
                }
            }));
        }
    }

    const int Warming = 10;

    static long Allocated(Action<int> frame)
    {
        for (int i = 0; i < Warming; ++i) frame(i);
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = Warming; i < Warming + 100; ++i) frame(i);
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}
