using System;
using System.IO;
using System.Threading;
using Esker;

static class Fixtures
{
    /// <summary>Endless and cheap, with 32 m chunks, three layers, trees and grass.</summary>
    public static string Hills(string world = "") => $@"
        [world]
        seed = 7
        chunk_cells = 32
        {world}
        [[height]]
        step = 'noise'
        frequency = 0.01
        amplitude = 20
        [[layer]]
        name = 'grass'
        [[layer]]
        name = 'rock'
        slope = [20, 90]
        [[layer]]
        name = 'pâté 土'
        height = [-inf, -8]
        [[scatter]]
        name = 'pine'
        density = 1.0
        min_spacing = 5
        slope = [0, 45]
        [[detail]]
        name = 'tufts'
        density = 600";

    public static World MakeHills(string world = "") => World.Create(Hills(world), new WorldOptions { Threads = 2 });

    /// <summary>65 x 65 samples, 2 m apart, on which the height is known.</summary>
    public static World MakeRamp(out Func<double, double, double> height)
    {
        var heights = new float[65 * 65];
        for (int i = 0; i < heights.Length; ++i) heights[i] = i % 65 + i / 65 * 0.5f;
        World world = World.FromHeights(heights, 65, 65, 2);
        Area bounds = world.Info.Bounds;
        height = (x, z) => x / 2 - bounds.X + (z / 2 - bounds.Z) * 0.5;
        return world;
    }

    public static void CollectGarbage()
    {
        for (int i = 0; i < 2; ++i)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }

    /// <summary>Mono takes any word on a stack for a reference, so what must be collected is made this way.</summary>
    public static void OnAnotherThread(Action act)
    {
        Exception failure = null;
        var thread = new Thread(() =>
        {
            try { act(); }
            catch (Exception thrown) { failure = thrown; }
        });
        thread.Start();
        thread.Join();
        if (failure != null) throw new Exception("on another thread", failure);
    }
}

sealed class TemporaryFolder : IDisposable
{
    readonly string path = Path.Combine(Path.GetTempPath(), "esker-" + Guid.NewGuid());

    public TemporaryFolder() { Directory.CreateDirectory(path); }

    public string this[string name] => Path.Combine(path, name);

    public void Dispose() { Directory.Delete(path, true); }
}
