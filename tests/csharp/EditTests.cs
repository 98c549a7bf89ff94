using System;
using System.Linq;
using Esker;

static class EditTests
{
    static readonly Point here = new Point(10, -4);

    public static void APitIsReportedUndoneAndRedone()
    {
        using (World world = Fixtures.MakeHills())
        {
            float before = world.Height(10, -4).Value;
            double predicted = world.Apply(Edit.Lower(here, 6, 2), dryRun: true).Dug;
            Expect.True(world.Height(10, -4) == before && !world.Undo());

            EditReport pit = world.Apply(Edit.Lower(here, 6, 2));
            Expect.Near(world.Height(10, -4).Value, before - 2, 0.01);
            Expect.True(pit.What.HasFlag(Changed.Heights) && pit.Revision == world.Info.Revision);
            Expect.True(pit.Dug == predicted && pit.Dug > 30 && pit.Piled == 0);
            Expect.Near(pit.Volume(0) + pit.Volume(1) + pit.Volume(2), pit.Dug, 0.01);
            Expect.True(pit.Rect.X0 <= 5 && pit.Rect.X1 >= 15 && pit.Rect.Z1 < 10);

            var areas = new ChangedArea[8];
            Expect.True(world.TakeChanged(areas) > 0 && areas[0].What.HasFlag(Changed.Heights));
            Expect.Equal(world.TakeChanged(areas), 0);
            Expect.True(world.Undo() && world.Height(10, -4) == before);
            Expect.True(world.Redo() && world.Height(10, -4) < before && !world.Redo());
        }
    }

    public static void AStrokeIsUndoneAsOneAndAListIsAllOrNothing()
    {
        using (World world = Fixtures.MakeHills())
        {
            world.BeginStroke();
            world.Apply(Edit.Raise(here, 5, 1));
            world.Apply(Edit.Hole(here, 2));
            world.EndStroke();
            Expect.True(world.Undo() && world.Info.EditsHash == 0);

            Edit[] edits = { Edit.Flatten(here, 5, 3), Edit.Paint(here, 5, 99) };
            Expect.Refused(() => world.Apply(edits), "layer");
            Expect.True(world.Info.EditsHash == 0 && !world.Apply(new Edit[0]).Changed);
            world.Apply(edits, 1);
            Expect.Near(world.Height(10, -4).Value, 3, 0.01);
        }
    }

    public static void OneListCarriesSeveralEditsPixelsPointsAndText()
    {
        // More pixels than the room that is kept for packing.
        ushort[] pixels = Enumerable.Range(0, 99 * 99).Select(i => (ushort)(i < 99 * 50 ? 65535 : 0)).ToArray();
        using (World world = Fixtures.MakeHills())
        {
            EditReport report = world.Apply(new[]
            {
                Edit.AddObject("ø", new Position(-40, 1, 40)),
                Edit.Stamp(new Point(100, 0), new Point(40, 40), 7, pixels, 99, StampMode.Replace),
                Edit.LayRoad(new[] { new Point(0, -50), new Point(30, -50), new Point(60, -50) }, 6, 2),
                Edit.AddObject("木 🌲", new Position(40, 2, 40)),
            });
            Expect.Near(world.Height(100, -8).Value, 7, 0.01);
            Expect.Near(world.Height(100, 8).Value, 0, 0.01);
            Expect.True(world.TrySurface(45, -50, out Surface road) && road.Layer == 2);
            Expect.Equal(report.Added, 2u);

            var found = new WorldObject[4];
            Expect.Equal(world.ObjectsNear(40, 40, 0.01, found), 1);
            Expect.True(found[0].Id == report.AddedId && found[0].Rule == -1 && found[0].Scale == 1);
            Expect.Equal(world.ObjectKind(found[0].Kind), "木 🌲");
            Expect.Equal(world.Apply(Edit.RemoveObject(report.AddedId, new Point(40, 40))).Removed, 1u);
            Expect.Equal(world.ObjectsNear(40, 40, 0.01, found), 0);
        }
    }

    public static void BoxesErasingCrumblingAndRebakingWork()
    {
        using (World world = Fixtures.MakeHills())
        {
            Edit box = Edit.Paint(here, 0, 2);
            box.Extent = new Point(30, 4);
            world.Apply(box);
            Expect.True(world.TrySurface(22, -4, out Surface painted) && painted.Weight(2) > 0.99);
            world.Apply(Edit.ErasePaint(here, 40));
            Expect.True(world.TrySurface(22, -4, out Surface erased) && erased.Weight(2) < 0.5);

            world.Apply(Edit.Raise(here, 5, 20));
            EditReport crumbled = world.Apply(Edit.Erode(here, 20, ErodeMode.Thermal));
            Expect.True(crumbled.Dug > 1 && Math.Abs(crumbled.Piled / crumbled.Dug - 1) < 0.01);
            world.Apply(Edit.Raise(here, 30, 90));
            Expect.True(world.Apply(Edit.Rebake(here, new Point(60, 60))).Changed);
        }
    }
}
