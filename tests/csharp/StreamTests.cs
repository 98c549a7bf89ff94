using System;
using System.Collections.Generic;
using System.Linq;
using Esker;

static class StreamTests
{
    public static readonly StreamOptions Small = new StreamOptions { ViewDistance = 150, ModelDistance = 60 };

    public static void AMeshLiesOnTheGroundAndFacesUpInEitherHandedness()
    {
        foreach (string north in new[] { "-z", "+z" })
        {
            using (World world = Fixtures.MakeHills($"north = '{north}'"))
            using (var mesh = new GroundMesh(world, -1, 2, 0, new MeshOptions { Colors = true, UvMetres = 4 }))
            {
                MeshData data = mesh.Data;
                var vertices = new Vertex[data.VertexCount];
                var indices = new int[data.IndexCount];
                Expect.Equal(mesh.CopyVertices(vertices), vertices.Length);
                Expect.Equal(mesh.CopyIndices(indices), indices.Length);
                Expect.True(data.Side == 33 && data.Origin.X == -32 && data.Origin.Z == 64);
                CheckOnGround(world, data, vertices);
                Expect.True(vertices[0].Paint.A == 255 && vertices[1].U - vertices[0].U == 0.25);
                Expect.Equal(indices.Max(), vertices.Length - 1);

                Vertex a = vertices[indices[0]], b = vertices[indices[1]], c = vertices[indices[2]];
                Expect.True((b.Z - a.Z) * (c.X - a.X) - (b.X - a.X) * (c.Z - a.Z) > 0);
            }
        }
    }

    public static void AColliderHasHeightsLayersHolesAndTrunks()
    {
        using (World world = Fixtures.MakeHills())
        {
            var cells = new byte[33 * 33];
            using (var whole = new GroundCollider(world, 0, 0))
                Expect.True(!whole.Data.HasHoles && whole.CopyHoles(cells) == 0);
            Edit post = Edit.AddObject("post", new Position(3, 0, 3));
            post.TrunkRadius = 0.25f;
            post.TrunkHeight = 2;
            ulong id = world.Apply(new[] { post, Edit.Hole(new Point(20, 9), 1), Edit.Paint(new Point(5, 25), 4, 2) })
                .AddedId;
            using (var collider = new GroundCollider(world, 0, 0))
            {
                var heights = new float[33 * 33];
                Expect.Equal(collider.CopyHeights(heights), heights.Length);
                Expect.Near(collider.Data.Origin.Y + heights[7 * 33 + 2], world.Height(2, 7).Value, 1e-4);
                Expect.True(collider.CopyLayers(cells) == 33 * 33 && cells[25 * 33 + 5] == 2);
                Expect.True(collider.CopyHoles(cells) == 32 * 32 && cells[9 * 32 + 20] == 1 && cells[20 * 32 + 9] == 0);
                var solids = new WorldObject[collider.Data.SolidCount];
                collider.CopySolids(solids);
                Expect.Equal(solids.Single(solid => solid.Id == id).TrunkRadius, 0.25f);
            }
        }
    }

    public static void AStreamerGivesEveryKindOfThingAndTakesThemBack()
    {
        using (World world = Fixtures.MakeHills())
        using (var streamer = new Streamer(world, Small))
        {
            var changes = new List<Change>();
            var at = new Position(5, world.Height(5, 5).Value + 2, 5);
            Expect.True(!streamer.Ready(5, 5));
            streamer.Update(at, changes, Wait.ForAll);
            Change[] added = changes.Where(change => change.Action == ChangeAction.Add).ToArray();
            foreach (Thing thing in Enum.GetValues(typeof(Thing)))
                Expect.True(added.Sum(c => c.Thing == thing ? Checked(world, streamer, c) : 0) > 0, $"no {thing}");
            Expect.True(streamer.Ready(5, 5) && streamer.Stats.UsedBytes > 0);
            Expect.True(streamer.TryHeight(5, 5, out float height, out int level) && level == 0);
            Expect.Near(height, at.Y - 2, 1e-4);

            world.Apply(Edit.Raise(new Point(5, 5), 4, 3));
            streamer.Update(at, changes, Wait.ForAll);
            Expect.True(changes.Where(c => c.Action == ChangeAction.Replace).Sum(c => Checked(world, streamer, c)) > 0);

            int held = added.Length + Balance(changes);
            Expect.Eventually(() =>
            {
                streamer.Update(new Viewer[1], changes, count: 0);
                return (held += Balance(changes)) == 0;
            });
        }
    }

    public static void ABlindViewerGetsOnlyColliders()
    {
        using (World world = Fixtures.MakeHills())
        using (var streamer = new Streamer(world, Small))
        {
            var changes = new List<Change>();
            streamer.Update(new[] { new Viewer(new Position(0, 0, 0), blind: true) }, changes, Wait.ForAll);
            Expect.Same(changes.Select(change => change.Thing).Distinct(), new[] { Thing.Collider });
        }
    }

    static int Balance(List<Change> changes) =>
        changes.Count(c => c.Action == ChangeAction.Add) - changes.Count(c => c.Action == ChangeAction.Drop);

    static int CheckOnGround(World world, MeshData mesh, Vertex[] vertices)
    {
        foreach (Vertex vertex in vertices.Take(mesh.Side * mesh.Side))
            CheckOnGround(world, mesh.Origin, vertex.X, vertex.Y, vertex.Z);
        return mesh.Side * mesh.Side;
    }

    static void CheckOnGround(World world, Position origin, double x, double y, double z)
    {
        Expect.Near(origin.Y + y, world.Height(origin.X + x, origin.Z + z).Value, 0.01);
    }

    /// <summary>Compares a thing with the world, and returns how many of its items it compared.</summary>
    static int Checked(World world, Streamer streamer, Change change)
    {
        int slot = change.Slot, count = 0;
        var bytes = new byte[1 << 16];
        switch (change.Thing)
        {
            case Thing.Mesh:
                MeshData mesh = streamer.Mesh(slot);
                var vertices = new Vertex[mesh.VertexCount];
                var indices = new int[mesh.IndexCount];
                streamer.CopyVertices(slot, vertices);
                Expect.Equal(streamer.Morph(slot), mesh.Morph);
                streamer.CopyIndices(slot, indices);
                Expect.Equal(indices.Max(), vertices.Length - 1);
                return mesh.Level == 0 ? CheckOnGround(world, mesh, vertices) : 0;
            case Thing.Collider:
                ColliderData collider = streamer.Collider(slot);
                var heights = new float[collider.Side * collider.Side];
                Expect.Equal(streamer.CopyHeights(slot, heights), streamer.CopyLayers(slot, bytes));
                Expect.Equal(streamer.CopyHoles(slot, bytes), 0);
                Expect.Equal(streamer.CopySolids(slot, new WorldObject[99]), collider.SolidCount);
                CheckOnGround(world, collider.Origin, 5 * collider.Spacing, heights[5], 0);
                return 1;
            case Thing.Region:
                for (int index = 0; streamer.TryBatch(slot, index, out BatchData batch); ++index)
                {
                    var instances = new Instance[batch.Count];
                    streamer.CopyInstances(slot, index, instances);
                    if (batch.Landmark) continue;
                    foreach (Instance tree in instances) CheckOnGround(world, batch.Origin, tree.X, tree.Y, tree.Z);
                    count += instances.Length;
                }
                return count;
            default:
                Expect.Equal(world.DetailKinds[streamer.Detail(slot).Kind], "tufts");
                return bytes.Take(streamer.CopyCover(slot, bytes)).Count(cover => cover > 0);
        }
    }
}
