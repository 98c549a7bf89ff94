// Builds Unity terrains from an export of `esker bake --for unity`. Put one copy anywhere under Assets, then
// choose Tools > Esker > Import Terrain and pick the export's manifest.json. Needs Unity 2019.3 or later.
#if UNITY_EDITOR
#pragma warning disable 649  // JsonUtility fills the manifest's fields.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text;
using UnityEditor;
using UnityEngine;

public class EskerImporter
{
    [Serializable] class Manifest { public string engine; public Export unity; }
    [Serializable] class Export { public int resolution; public float[] size; public Layer[] layers; public Kind[] kinds; public Tile[] tiles; }
    [Serializable] class Layer { public string name, albedo, normal, mask; public float[] color, tile_size, tile_offset; }
    [Serializable] class Kind { public string name; public float[] color; public float width; }
    [Serializable] class Tile { public int x, z; public double[] position; public string heights, holes, objects; public string[] splats; }

    const string Home = "Assets/Esker";
    const string Prefabs = Home + "/Prefabs";

    readonly string source;  // The export's folder.
    readonly Export export;
    string target;           // The folder of the new assets.

    [MenuItem("Tools/Esker/Import Terrain...")]
    static void ImportFromMenu()
    {
        string path = EditorUtility.OpenFilePanel("An Esker export's manifest.json", "", "json");
        if (string.IsNullOrEmpty(path)) return;
        try { Selection.activeGameObject = Import(path); }
        catch (IOException failure) { EditorUtility.DisplayDialog("Esker", failure.Message, "OK"); }
        finally { EditorUtility.ClearProgressBar(); }
    }

    // Returns the parent of the new terrains. No asset is overwritten.
    public static GameObject Import(string manifestPath)
    {
        return new EskerImporter(Path.GetFullPath(manifestPath)).Build();
    }

    EskerImporter(string manifestPath)
    {
        source = Path.GetDirectoryName(manifestPath);
        Manifest manifest = JsonUtility.FromJson<Manifest>(File.ReadAllText(manifestPath));
        if (manifest == null || manifest.engine != "unity") throw new IOException(manifestPath + " is not the manifest of an export for Unity.");
        export = manifest.unity;
        foreach (Tile tile in export.tiles)
        {
            foreach (string name in new List<string>(tile.splats) { tile.heights, tile.holes, tile.objects })
                if (!File.Exists(Source(name))) throw new IOException(name + " is missing. Has the bake finished?");
            if (new FileInfo(Source(tile.heights)).Length != 2L * export.resolution * export.resolution)
                throw new IOException(tile.heights + " does not have the size that the manifest gives.");
        }
    }

    string Source(string name) { return Path.Combine(source, Path.GetFileName(name)); }

    GameObject Build()
    {
        if (!AssetDatabase.IsValidFolder(Home)) AssetDatabase.CreateFolder("Assets", "Esker");
        if (!AssetDatabase.IsValidFolder(Prefabs)) AssetDatabase.CreateFolder(Home, "Prefabs");
        target = AssetDatabase.GenerateUniqueAssetPath(Home + "/" + FileName(Path.GetFileName(source)));
        AssetDatabase.CreateFolder(Home, Path.GetFileName(target));

        var layers = new TerrainLayer[export.layers.Length];
        for (int i = 0; i < layers.Length; ++i) layers[i] = MakeLayer(export.layers[i], i);

        var root = new GameObject(Path.GetFileName(source));
        var terrains = new Dictionary<Vector2Int, Terrain>();
        foreach (Tile tile in export.tiles)
        {
            EditorUtility.DisplayProgressBar("Esker", tile.heights, (float)terrains.Count / export.tiles.Length);
            GameObject made = Terrain.CreateTerrainGameObject(MakeData(tile, layers));
            made.name = Path.GetFileNameWithoutExtension(tile.heights);
            made.transform.SetParent(root.transform, false);
            made.transform.position = new Vector3((float)tile.position[0], (float)tile.position[1], (float)tile.position[2]);
            terrains[new Vector2Int(tile.x, tile.z)] = made.GetComponent<Terrain>();
        }
        Func<int, int, Terrain> at = (x, z) =>
        {
            Terrain found;
            return terrains.TryGetValue(new Vector2Int(x, z), out found) ? found : null;
        };
        foreach (Tile tile in export.tiles)
        {
            Terrain terrain = at(tile.x, tile.z);
            terrain.allowAutoConnect = true;  // SetNeighbors is not saved with the scene.
            terrain.SetNeighbors(at(tile.x - 1, tile.z), at(tile.x, tile.z + 1), at(tile.x + 1, tile.z), at(tile.x, tile.z - 1));
        }
        AssetDatabase.SaveAssets();
        Undo.RegisterCreatedObjectUndo(root, "Import Esker terrain");
        EditorUtility.ClearProgressBar();
        return root;
    }

    TerrainData MakeData(Tile tile, TerrainLayer[] layers)
    {
        // Alphamaps are kept only by data that is an asset already, and setting the resolution changes the size.
        var data = new TerrainData();
        AssetDatabase.CreateAsset(data, target + "/" + Path.GetFileNameWithoutExtension(tile.heights) + ".asset");
        data.heightmapResolution = export.resolution;
        data.size = new Vector3(export.size[0], export.size[1], export.size[2]);
        data.terrainLayers = layers;
        SetHeights(data, tile);
        SetWeights(data, tile);
        SetHoles(data, tile);
        SetTrees(data, tile);
        EditorUtility.SetDirty(data);
        return data;
    }

    void SetHeights(TerrainData data, Tile tile)
    {
        int side = export.resolution;
        byte[] bytes = File.ReadAllBytes(Source(tile.heights));
        var heights = new float[side, side];
        for (int z = 0, i = 0; z < side; ++z)
            for (int x = 0; x < side; ++x, i += 2) heights[z, x] = (bytes[i] | bytes[i + 1] << 8) / 65536f;
        data.SetHeights(0, 0, heights);
    }

    // A square picture's pixels, from the bottom row, which is the southern one.
    Color32[] ReadPixels(string name, out int side)
    {
        var texture = new Texture2D(2, 2, TextureFormat.RGBA32, false, true);
        try
        {
            if (!texture.LoadImage(File.ReadAllBytes(Source(name)))) throw new IOException(name + " is not a picture.");
            side = texture.width;
            return texture.GetPixels32();
        }
        finally { UnityEngine.Object.DestroyImmediate(texture); }
    }

    void SetWeights(TerrainData data, Tile tile)
    {
        int side = 0, layers = export.layers.Length;
        var splats = new Color32[tile.splats.Length][];
        for (int i = 0; i < splats.Length; ++i) splats[i] = ReadPixels(tile.splats[i], out side);
        data.alphamapResolution = side;
        // In bands, since 4096 x 4096 floats of many layers do not fit in one array.
        int rows = Math.Min(side, 512);
        var weights = new float[rows, side, layers];
        for (int first = 0; first < side; first += rows)
        {
            for (int z = 0; z < rows; ++z)
                for (int x = 0; x < side; ++x)
                    for (int layer = 0; layer < layers; ++layer)
                        weights[z, x, layer] = Channel(splats[layer / 4][(first + z) * side + x], layer % 4) / 255f;
            data.SetAlphamaps(0, first, weights);
        }
    }

    static byte Channel(Color32 pixel, int channel)
    {
        return channel == 0 ? pixel.r : channel == 1 ? pixel.g : channel == 2 ? pixel.b : pixel.a;
    }

    void SetHoles(TerrainData data, Tile tile)
    {
        int side;
        Color32[] pixels = ReadPixels(tile.holes, out side);
        if (Array.TrueForAll(pixels, pixel => pixel.r == 0)) return;
        var solid = new bool[side, side];
        for (int z = 0; z < side; ++z)
            for (int x = 0; x < side; ++x) solid[z, x] = pixels[z * side + x].r == 0;
        data.SetHoles(0, 0, solid);
    }

    void SetTrees(TerrainData data, Tile tile)
    {
        var prototypes = new List<TreePrototype>();
        var indices = new Dictionary<string, int>();
        var trees = new List<TreeInstance>();
        using (var table = new StreamReader(Source(tile.objects)))
        {
            List<string> header = ReadRecord(table), record;
            while ((record = ReadRecord(table)) != null)
            {
                // An apostrophe in front only keeps spreadsheets from running a name.
                string kind = record[0].StartsWith("'", StringComparison.Ordinal) ? record[0].Substring(1) : record[0];
                if (!indices.ContainsKey(kind))
                {
                    indices[kind] = prototypes.Count;
                    prototypes.Add(new TreePrototype { prefab = PrefabOf(kind) });
                }
                Func<string, double> number = column => double.Parse(record[header.IndexOf(column)], CultureInfo.InvariantCulture);
                Func<string, int, float> share = (column, axis) => (float)((number(column) - tile.position[axis]) / export.size[axis]);
                float scale = (float)number("scale");
                trees.Add(new TreeInstance
                {
                    position = new Vector3(share("x", 0), share("y", 1), share("z", 2)),
                    rotation = (float)((number("yaw") + 360) % 360 * Math.PI / 180),
                    widthScale = scale,
                    heightScale = scale,
                    color = new Color32(255, 255, 255, 255),
                    lightmapColor = new Color32(255, 255, 255, 255),
                    prototypeIndex = indices[kind],
                });
            }
        }
        data.treePrototypes = prototypes.ToArray();
        data.SetTreeInstances(trees.ToArray(), false);
    }

    // The next record of a CSV file, as RFC 4180 has it, or null.
    static List<string> ReadRecord(TextReader text)
    {
        if (text.Peek() < 0) return null;
        var fields = new List<string>();
        var field = new StringBuilder();
        bool quoted = false;
        for (int letter; (letter = text.Read()) >= 0 && (quoted || letter != '\n');)
        {
            if (letter == '"' && quoted && text.Peek() == '"') field.Append((char)text.Read());
            else if (letter == '"') quoted = !quoted;
            else if (letter == ',' && !quoted) { fields.Add(field.ToString()); field.Length = 0; }
            else if (letter != '\r' || quoted) field.Append((char)letter);
        }
        fields.Add(field.ToString());
        return fields;
    }

    // The prefab named after a kind. Where there is none, a capsule is saved in its place.
    GameObject PrefabOf(string name)
    {
        string stem = Prefabs + "/" + FileName(name);
        var prefab = AssetDatabase.LoadAssetAtPath<GameObject>(stem + ".prefab");
        if (prefab != null) return prefab;
        Kind kind = Array.Find(export.kinds, known => known.name == name) ?? new Kind { color = new[] { 0.5f, 0.5f, 0.5f }, width = 1 };
        var root = new GameObject(FileName(name));
        GameObject shape = GameObject.CreatePrimitive(PrimitiveType.Capsule);
        UnityEngine.Object.DestroyImmediate(shape.GetComponent<Collider>());
        shape.transform.SetParent(root.transform, false);
        shape.transform.localScale = new Vector3(kind.width, kind.width / 2, kind.width);
        shape.transform.localPosition = new Vector3(0, kind.width / 2, 0);
        var renderer = shape.GetComponent<Renderer>();
        renderer.sharedMaterial = new Material(renderer.sharedMaterial) { color = ColorOf(kind.color) };
        AssetDatabase.CreateAsset(renderer.sharedMaterial, AssetDatabase.GenerateUniqueAssetPath(stem + ".mat"));
        // A terrain turns only trees that have an LODGroup.
        root.AddComponent<LODGroup>().SetLODs(new[] { new LOD(0.005f, new[] { renderer }) });
        prefab = PrefabUtility.SaveAsPrefabAsset(root, stem + ".prefab");
        UnityEngine.Object.DestroyImmediate(root);
        return prefab;
    }

    TerrainLayer MakeLayer(Layer layer, int index)
    {
        string stem = target + "/" + index.ToString("00", CultureInfo.InvariantCulture) + "_" + FileName(layer.name);
        var made = new TerrainLayer
        {
            diffuseTexture = layer.albedo != "" ? CopyTexture(layer.albedo, TextureImporterType.Default, true) : PlainTexture(ColorOf(layer.color), stem + ".asset"),
            normalMapTexture = layer.normal != "" ? CopyTexture(layer.normal, TextureImporterType.NormalMap, false) : null,
            maskMapTexture = layer.mask != "" ? CopyTexture(layer.mask, TextureImporterType.Default, false) : null,
            tileSize = new Vector2(layer.tile_size[0], layer.tile_size[1]),
            tileOffset = new Vector2(layer.tile_offset[0], layer.tile_offset[1]),
        };
        AssetDatabase.CreateAsset(made, stem + ".terrainlayer");
        return made;
    }

    Texture2D CopyTexture(string name, TextureImporterType type, bool sRGB)
    {
        string path = target + "/" + Path.GetFileName(name);
        File.Copy(Source(name), path);
        AssetDatabase.ImportAsset(path);
        var importer = AssetImporter.GetAtPath(path) as TextureImporter;
        if (importer == null) throw new IOException(name + " is not a picture that Unity reads.");
        importer.textureType = type;
        importer.sRGBTexture = sRGB;
        importer.SaveAndReimport();
        return AssetDatabase.LoadAssetAtPath<Texture2D>(path);
    }

    // Without alpha, which a terrain would take for smoothness.
    static Texture2D PlainTexture(Color color, string path)
    {
        var texture = new Texture2D(1, 1, TextureFormat.RGB24, false, false);
        texture.SetPixel(0, 0, color);
        texture.Apply();
        AssetDatabase.CreateAsset(texture, path);
        return texture;
    }

    static Color ColorOf(float[] rgb) { return new Color(rgb[0], rgb[1], rgb[2]); }

    // Whatever a file system might mind is spelled by its code, so different names stay different.
    static string FileName(string name)
    {
        var safe = new StringBuilder();
        foreach (char letter in name)
        {
            if (char.IsLetterOrDigit(letter) || letter == '_' || letter == '-') safe.Append(letter);
            else safe.Append('%').Append(((int)letter).ToString("X2"));
        }
        if (safe.Length == 0) return "%";
        if (safe.Length <= 64) return safe.ToString();
        uint hash = 0;
        foreach (char letter in name) hash = unchecked(hash * 31 + letter);
        return safe.ToString(0, 56) + hash.ToString("X8");
    }
}
#endif
