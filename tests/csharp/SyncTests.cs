using System;
using System.IO;
using System.Linq;
using Esker;

static class SyncTests
{
    public const Features Needs = Features.Sync;

    static readonly Point here = new Point(10, -4);
    static readonly Area area = new Area(-30, -30, 61, 61);

    public static void AnEditReachesTheOtherPlayerAlsoAfterALostConnection()
    {
        using (var table = new Table())
        {
            Player ann = table.Join("ann"), bob = table.Join("bob");
            ulong before = table.World.Hash(area);
            ann.Client.Disconnect();
            table.Authority.Disconnect(ann.Connection);
            ann.World.Apply(Edit.Lower(here, 6, 2));
            Expect.True(ann.Client.Info.Unanswered == 1 && !ann.Client.Info.Synced);

            table.Connect(ann);
            Expect.Equal(table.Await(ann, EventKind.Accepted).Request, ann.Client.Info.LastRequest);
            table.RunUntil(() => bob.World.Hash(area) != before);
            Expect.True(bob.World.Hash(area) == table.World.Hash(area) && ann.World.Hash(area) == bob.World.Hash(area));
        }
    }

    public static void HooksAdmitAmendAndRefuseWhileTheCollectorRuns()
    {
        Table table = null;
        Fixtures.OnAnotherThread(() => table = new Table(Rules("zoë")));
        using (table)
        {
            Player player = table.Seat("guess");
            Expect.True(player.Client.OpenWorld() == null);
            ClientEvent closed = table.Await(player, EventKind.Closed);
            Expect.True(closed.Refusal == "unauthorised" && closed.Reason.Contains("qui êtes-vous") && !closed.Retry);

            player.Client.SetToken("clé");
            table.Connect(player);
            table.Await(player, EventKind.Synced);
            Expect.Equal(player.Client.Info.Role, Role.Admin);
            player.World = player.Client.OpenWorld();
            float before = table.World.Height(10, -4).Value;
            player.World.Apply(Edit.Raise(here, 6, 50));
            table.Await(player, EventKind.Accepted);
            Expect.Near(table.World.Height(10, -4).Value, before + 1, 0.01);

            // Longer than a link's first buffer.
            ushort[] pixels = Enumerable.Range(0, 10000).Select(i => (ushort)(i * i * 31)).ToArray();
            player.World.Apply(Edit.Stamp(here, new Point(9, 9), 1, pixels, 100));
            Expect.True(table.Await(player, EventKind.Refused).Reason.EndsWith($"zoë sent {pixels[9999]}"));
            player.World.Apply(Edit.LayRoad(new[] { here, new Point(33, 0) }, 4));
            Expect.True(table.Await(player, EventKind.Refused).Reason.EndsWith("zoë sent 33"));
            Expect.Equal(player.World.Hash(area), table.World.Hash(area));
        }
    }

    public static void AHookThatThrowsRefusesAndKeepsItsMessageFromThePlayer()
    {
        var options = new AuthorityOptions
        {
            Admit = (string token, ref string name, ref Role role) =>
            {
                if (token == "long") name = new string('x', 300);
                return token == "odd" ? throw new IOException("private") : (string)null;
            },
            Judge = (string player, Role role, ref Edit edit) => { throw new IOException("private"); },
        };
        using (var table = new Table(options))
        {
            Expect.True(table.Await(table.Seat("long"), EventKind.Closed).Reason.Contains("too long"));
            Expect.True(table.Await(table.Seat("odd"), EventKind.Closed).Reason.EndsWith("could not check this"));
            Player ann = table.Join("ann");
            ann.World.Apply(Edit.Hole(here, 2));
            Expect.True(table.Await(ann, EventKind.Refused).Reason.EndsWith("could not check this"));
            Expect.True(table.World.Info.EditsHash == 0);
            Expect.Same(Runner.TakeCallbackFailures().Select(thrown => thrown.Message), new[] { "private", "private" });
        }
    }

    public static void ALinkThatThrowsIsClosedOnceAndNoEditIsLost()
    {
        foreach (bool up in new[] { true, false })
        {
            using (var table = new Table())
            {
                Player ann = table.Join("ann");
                int closes = 0;
                Wire broken = up ? ann.Up : ann.Down;
                broken.Deliver = (message, count) => { throw new IOException("cut"); };
                broken.Closed = () =>
                {
                    ++closes;
                    table.Authority.Disconnect(ann.Connection);
                    ann.Client.Disconnect();
                };
                float before = table.World.Height(10, -4).Value;
                ann.World.Apply(Edit.Raise(here, 5, 1));
                ann.World.Apply(Edit.Raise(here, 5, 1));
                table.RunUntil(() => closes > 0);
                Expect.True(closes == 1 && Runner.TakeCallbackFailures().Single().Message == "cut");

                table.Connect(ann);
                table.RunUntil(() => ann.Client.Info.Unanswered == 0);
                Expect.Near(table.World.Height(10, -4).Value, before + 2, 0.01);
            }
        }
    }

    public static void ALinkMayDisposeTheClientThatIsSendingOnIt()
    {
        using (var table = new Table())
        {
            Player ann = table.Join("ann");
            table.Authority.Disconnect(ann.Connection);
            ann.Up.Deliver = (message, count) => ann.Client.Dispose();
            Expect.True(ann.World.Apply(Edit.Raise(here, 5, 1)).Changed && ann.Client.IsClosed);
            Expect.Eventually(() =>
            {
                try { ann.World.Apply(Edit.Raise(here, 5, 1)); }
                catch (EskerException) { return true; }
                return false;
            });
        }
    }

    public static void AHookCannotUpdateItsAuthorityButMayDisposeIt()
    {
        Table table = null;
        Admit admit = (string token, ref string name, ref Role role) =>
        {
            Expect.Throws<InvalidOperationException>(table.Authority.Update, "middle of a call");
            table.Authority.Dispose();
            return null;
        };
        using (table = new Table(new AuthorityOptions { Admit = admit }))
        {
            table.Seat("ann").Up.Deliver = (message, count) => { };
            table.Authority.Update();
            Expect.Throws<ObjectDisposedException>(table.Authority.Update);
        }
    }

    public static void AnAuthorityThatEndsSaysGoodbye()
    {
        using (var table = new Table())
        {
            Player ann = table.Join("ann");
            table.Authority.Dispose();
            Expect.True(ann.Client.Poll(out ClientEvent last) && last.Refusal == "stopping" && last.Retry);
        }
    }

    static AuthorityOptions Rules(string keyHolder) => new AuthorityOptions
    {
        Admit = (string token, ref string name, ref Role role) =>
        {
            Fixtures.CollectGarbage();
            name = keyHolder;
            role = Role.Admin;
            return token == "clé" ? null : "qui êtes-vous";
        },
        Judge = (string player, Role role, ref Edit edit) =>
        {
            Fixtures.CollectGarbage();
            edit.Metres = Math.Min(edit.Metres, 1);
            return edit.Kind == EditKind.Raise ? null : $"{player} sent {edit.Pixels?.Last() ?? edit.Points[1].X}";
        },
    };
}
