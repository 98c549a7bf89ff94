using System;
using System.IO;
using System.Linq;
using Esker;
using UnityEngine;

/// <summary>The examples of docs/csharp.md, which the build cuts out.</summary>
static class ManualTests
{
    public static void TheFirstExamplePrintsWhatTheManualSays()
    {
        TextWriter console = Console.Out;
        var printed = new StringWriter();
        Console.SetOut(printed);
        try { Example.Main(); }
        finally { Console.SetOut(console); }
        Expect.True(File.ReadAllText("docs/csharp.md").Contains($"```text\n{printed}```"), $"it printed\n{printed}");
    }

    public static void TheUnityExampleFillsAStubOfUnitysTerrain()
    {
        using (World world = Fixtures.MakeHills())
        {
            // The stub takes an alphamap only once the data is an asset.
            var data = new TerrainData { terrainLayers = new TerrainLayer[3], asset = "land" };
            Vector3 corner = Land.Make(world, data).transform.position;
            float height = corner.y + data.heights[10, 200] * data.size.y;
            Expect.Near(height, world.Height(corner.x + 200, -(corner.z + 10)).Value, 1e-3);
            Expect.Near(data.weights.Cast<float>().Sum(weight => (double)weight), 256 * 256, 0.1);
            Expect.True(data.solid.Cast<bool>().All(solid => solid));
        }
    }
}
