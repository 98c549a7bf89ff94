// Runs the editor script on a manifest, and prints the terrains that the stubs received as JSON.
using System;
using System.Collections;
using System.Globalization;
using System.Linq;
using UnityEngine;

static class Scene
{
    static string Text(object value)
    {
        if (value == null) return "null";
        if (value is string) return "\"" + value + "\"";
        if (value is Vector3) return Text(new[] { ((Vector3)value).x, ((Vector3)value).y, ((Vector3)value).z });
        if (value is IEnumerable) return "[" + string.Join(",", ((IEnumerable)value).Cast<object>().Select(Text)) + "]";
        return Convert.ToDouble(value).ToString("G9", CultureInfo.InvariantCulture);
    }

    static string Describe(Terrain terrain)
    {
        TerrainData data = terrain.terrainData;
        var entries = new Hashtable
        {
            { "name", terrain.gameObject.name }, { "position", terrain.gameObject.transform.position }, { "size", data.size },
            { "heights", data.heights }, { "weights", data.weights }, { "solid", data.solid },
            { "neighbours", terrain.neighbours.Select(other => other == null ? "" : other.gameObject.name) },
            { "layers", data.terrainLayers.Select(layer => new object[] { layer.diffuseTexture.asset, layer.diffuseTexture.plain.r, layer.tileSize.x }) },
            { "trees", data.trees.Select(tree => new object[] { tree.position, tree.rotation, tree.heightScale, data.treePrototypes[tree.prototypeIndex].prefab.asset }) },
        };
        return "{" + string.Join(",", entries.Keys.Cast<string>().Select(key => Text(key) + ":" + Text(entries[key]))) + "}";
    }

    static int Main(string[] arguments)
    {
        // Where the decimal mark is a comma.
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        try { EskerImporter.Import(arguments[0]); }
        catch (System.IO.IOException failure) { Console.Write(failure.Message); return 1; }
        Console.Write("[" + string.Join(",", Terrain.all.Select(Describe)) + "]");
        return 0;
    }
}
