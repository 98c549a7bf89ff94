using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using Esker;

static class LifetimeTests
{
    public const Features Needs = Features.Sync;

    public static void EveryMemberOfADisposedHandleThrows()
    {
        World world = Fixtures.MakeHills();
        NativeHandle[] handles =
        {
            world, new GroundMesh(world, 0, 0), new GroundCollider(world, 0, 0), new Streamer(world),
            new Authority(world), Client.Create("ann"),
        };
        foreach (NativeHandle handle in handles)
        {
            handle.Dispose();
            handle.Dispose();
            var own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly;
            foreach (MethodInfo method in handle.GetType().GetMethods(own))
            {
                object[] arguments = method.GetParameters().Select(p => Harmless(p.ParameterType)).ToArray();
                Exception thrown = Expect.Throws<TargetInvocationException>(() => method.Invoke(handle, arguments));
                Expect.True(thrown.InnerException is ObjectDisposedException, $"{method}: {thrown.InnerException}");
            }
        }
        Expect.Throws<ObjectDisposedException>(() => new Streamer(world));
    }

    public static void HandlesOutliveTheirWorld()
    {
        World world = Fixtures.MakeHills();
        using (var mesh = new GroundMesh(world, 0, 0))
        using (var streamer = new Streamer(world, StreamTests.Small))
        {
            world.Dispose();
            Fixtures.CollectGarbage();
            streamer.Update(new Position(1, 0, 1), new List<Change>(), Wait.ForGround);
            var vertices = new Vertex[mesh.Data.VertexCount];
            mesh.CopyVertices(vertices);
            Expect.True(streamer.TryHeight(0, 0, out float height, out int _));
            Expect.Near(mesh.Data.Origin.Y + vertices[0].Y, height, 1e-4);
        }
    }

    public static void DisposingWhileOtherThreadsWorkEndsThemCleanly()
    {
        for (int round = 0; round < 20; ++round)
        {
            World world = Fixtures.MakeHills();
            var mesh = new GroundMesh(world, 0, 0);
            var vertices = new Vertex[mesh.Data.VertexCount];
            var started = new CountdownEvent(2);
            Action<int>[] works = { i => world.Height(i * 40, 0), i => mesh.CopyVertices(vertices) };
            Task[] workers = works.Select(work => Task.Run(() => Expect.Throws<ObjectDisposedException>(() =>
            {
                started.Signal();
                for (int i = 0;; ++i) work(i);
            }))).ToArray<Task>();
            started.Wait();
            world.Dispose();
            mesh.Dispose();
            Task.WaitAll(workers);
        }
    }

    public static void ForgottenHandlesAreCollectedThoughTheirCallbacksReferToThem()
    {
        var forgotten = new List<WeakReference>();
        Fixtures.OnAnotherThread(() =>
        {
            var table = new Table();
            Player ann = table.Join("ann");
            var streamer = new Streamer(ann.World);
            streamer.Update(new Position(0, 0, 0), new List<Change>());
            foreach (object handle in new object[] { table.World, table.Authority, ann.Client, ann.World, streamer })
                forgotten.Add(new WeakReference(handle, trackResurrection: true));
        });
        Expect.Eventually(() =>
        {
            Fixtures.CollectGarbage();
            return !forgotten.Any(handle => handle.IsAlive);
        });
    }

    public static void ALogOutlivesItsWorldsHandleAndMayThrow()
    {
        Streamer streamer = null;
        Fixtures.OnAnotherThread(() =>
        {
            string captured = "heard";
            Action<LogLevel, string> log = (level, text) => { throw new IOException($"{captured} {level}: {text}"); };
            using (World world = World.Create(Fixtures.Hills(), new WorldOptions { Log = log }))
                streamer = new Streamer(world, StreamTests.Small);
        });
        using (streamer)
        {
            Fixtures.CollectGarbage();
            streamer.Update(new Position(double.NaN, 0, 0), new List<Change>());
            string heard = Runner.TakeCallbackFailures().Single().Message;
            Expect.True(heard.StartsWith("heard Error: ") && heard.Contains("viewer"), heard);
            streamer.Update(new Position(0, 0, 0), new List<Change>(), Wait.ForGround);
            Expect.True(streamer.Ready(0, 0));
        }
    }

    /// <summary>An argument that passes the binding's own checks. Null becomes a struct of zeros.</summary>
    static object Harmless(Type type)
    {
        if (type.IsArray) return Array.CreateInstance(type.GetElementType(), 1);
        if (type == typeof(List<Change>)) return new List<Change>();
        if (type == typeof(ILink)) return new Wire();
        return type == typeof(string) ? "text" : null;
    }
}
