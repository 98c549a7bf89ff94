// The part of Unity's API that the editor script uses, with the rules that its manual gives. It keeps what it is handed.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.IO.Compression;
using System.Text.RegularExpressions;

namespace UnityEngine
{
    public struct Vector2 { public float x, y; public Vector2(float x, float y) { this.x = x; this.y = y; } }
    public struct Vector2Int { public int x, y; public Vector2Int(int x, int y) { this.x = x; this.y = y; } }
    public struct Vector3 { public float x, y, z; public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; } }
    public struct Color { public float r, g, b; public Color(float r, float g, float b) { this.r = r; this.g = g; this.b = b; } }
    public struct Color32 { public byte r, g, b, a; public Color32(byte r, byte g, byte b, byte a) { this.r = r; this.g = g; this.b = b; this.a = a; } }
    public struct LOD { public LOD(float screenRelativeTransitionHeight, Renderer[] renderers) { } }
    public struct TreeInstance { public Vector3 position; public float widthScale, heightScale, rotation; public Color32 color, lightmapColor; public int prototypeIndex; }
    public enum TextureFormat { RGB24, RGBA32 }
    public enum PrimitiveType { Capsule }

    public class Object { public string name; internal string asset; public static void DestroyImmediate(Object obj) { } }
    public class Component : Object { }
    public class Collider : Component { }
    public class Material : Object { public Color color; public Material(Material source) { } }
    public class Renderer : Component { public Material sharedMaterial; }
    public class LODGroup : Component { public void SetLODs(LOD[] lods) { } }
    public class Transform : Component { public Vector3 position, localPosition, localScale; public void SetParent(Transform parent, bool worldPositionStays) { } }
    public class TreePrototype { public GameObject prefab; }
    public class TerrainLayer : Object { public Texture2D diffuseTexture, normalMapTexture, maskMapTexture; public Vector2 tileSize, tileOffset; }

    public class GameObject : Object
    {
        readonly List<Component> components = new List<Component>();
        public readonly Transform transform = new Transform();
        public GameObject(string name) { this.name = name; }
        public T AddComponent<T>() where T : Component { components.Add(Activator.CreateInstance<T>()); return GetComponent<T>(); }
        public T GetComponent<T>() { return (T)(object)components.Find(component => component is T); }
        public static GameObject CreatePrimitive(PrimitiveType type) { var made = new GameObject(""); made.AddComponent<Renderer>(); return made; }
    }

    public class Terrain : Component
    {
        internal static readonly List<Terrain> all = new List<Terrain>();
        internal Terrain[] neighbours;
        public GameObject gameObject;
        public TerrainData terrainData;
        public bool allowAutoConnect;
        public void SetNeighbors(Terrain left, Terrain top, Terrain right, Terrain bottom) { neighbours = new[] { left, top, right, bottom }; }
        public static GameObject CreateTerrainGameObject(TerrainData assignTerrain)
        {
            var made = new GameObject("Terrain");
            var terrain = made.AddComponent<Terrain>();
            terrain.gameObject = made;
            terrain.terrainData = assignTerrain;
            all.Add(terrain);
            return made;
        }
    }

    public class TerrainData : Object
    {
        internal float[,] heights;
        internal float[,,] weights;
        internal bool[,] solid;
        internal TreeInstance[] trees;
        public Vector3 size;
        public TerrainLayer[] terrainLayers;
        public TreePrototype[] treePrototypes;

        static void Need(bool rule) { if (!rule) throw new ArgumentException("Unity would refuse this"); }
        static bool PowerOfTwo(int n, int least) { return n >= least && n <= 4096 && (n & (n - 1)) == 0; }
        public int heightmapResolution { set { Need(PowerOfTwo(value - 1, 32)); heights = new float[value, value]; size = new Vector3(); } }
        public int alphamapResolution { set { Need(PowerOfTwo(value, 16) && asset != null); weights = new float[value, value, terrainLayers.Length]; } }
        public void SetHeights(int xBase, int yBase, float[,] heights) { Need(heights.Length == this.heights.Length); this.heights = heights; }
        public void SetHoles(int xBase, int yBase, bool[,] holes) { Need(holes.GetLength(0) == heights.GetLength(0) - 1); solid = holes; }
        public void SetAlphamaps(int x, int y, float[,,] map)
        {
            Need(x == 0 && map.GetLength(1) == weights.GetLength(1) && map.GetLength(2) == terrainLayers.Length);
            Array.Copy(map, 0, weights, y * map.GetLength(1) * map.GetLength(2), map.Length);
        }
        public void SetTreeInstances(TreeInstance[] instances, bool snapToHeightmap)
        {
            foreach (TreeInstance tree in instances)
                Need(treePrototypes[tree.prototypeIndex].prefab.GetComponent<LODGroup>() != null && tree.rotation >= 0 && tree.rotation <= 6.2832f);
            trees = instances;
        }
    }

    public class Texture2D : Object
    {
        internal Color plain;
        internal Color32[] pixels;
        public int width;
        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain, bool linear) { }
        public void SetPixel(int x, int y, Color color) { plain = color; }
        public void Apply() { }
        public Color32[] GetPixels32() { return pixels; }
    }

    public static class ImageConversion
    {
        // 8-bit grey or RGBA. The bottom row comes first.
        public static bool LoadImage(this Texture2D tex, byte[] data)
        {
            Func<int, int> number = at => data[at] << 24 | data[at + 1] << 16 | data[at + 2] << 8 | data[at + 3];
            int width = number(16), height = number(20), step = data[25] == 6 ? 4 : 1;
            var packed = new MemoryStream();
            for (int at = 8; at < data.Length; at += 12 + number(at))
                if (number(at + 4) == 0x49444154) packed.Write(data, at + 8, number(at));
            packed.Position = 2;
            var bytes = new BinaryReader(new DeflateStream(packed, CompressionMode.Decompress));
            tex.width = width;
            tex.pixels = new Color32[width * height];
            var above = new byte[width * step];
            for (int y = height - 1; y >= 0; --y)
            {
                int filter = bytes.ReadByte();
                byte[] row = bytes.ReadBytes(above.Length);
                for (int i = 0; i < row.Length; ++i)
                {
                    int a = i < step ? 0 : row[i - step], b = above[i], c = i < step ? 0 : above[i - step];
                    int da = Math.Abs(b - c), db = Math.Abs(a - c), dc = Math.Abs(a + b - 2 * c);
                    row[i] += (byte)(filter == 0 ? 0 : filter == 1 ? a : filter == 2 ? b : filter == 3 ? (a + b) / 2 : da <= db && da <= dc ? a : db <= dc ? b : c);
                }
                for (int x = 0; x < width; ++x)
                    tex.pixels[y * width + x] = step == 1 ? new Color32(row[x], row[x], row[x], 255) : new Color32(row[4 * x], row[4 * x + 1], row[4 * x + 2], row[4 * x + 3]);
                above = row;
            }
            return true;
        }
    }

    // Fills public fields of serialisable classes and arrays, and skips keys without a field.
    public static class JsonUtility
    {
        public static T FromJson<T>(string json)
        {
            Match token = Regex.Match(json, "\"(\\\\.|[^\"\\\\])*\"|[-+.\\w]+|[][{}]");
            return (T)Read(ref token, typeof(T));
        }

        static string Take(ref Match token) { string text = token.Value; token = token.NextMatch(); return text; }

        static object Read(ref Match token, Type type)
        {
            string text = Take(ref token);
            if (text == "[")
            {
                var items = new ArrayList();
                while (token.Value != "]") items.Add(Read(ref token, type == null ? null : type.GetElementType()));
                Take(ref token);
                return type == null ? null : items.ToArray(type.GetElementType());
            }
            if (text == "{")
            {
                object made = type == null || !type.IsSerializable ? null : Activator.CreateInstance(type);
                while ((text = Take(ref token)) != "}")
                {
                    var field = made == null ? null : type.GetField(text.Trim('"'));
                    object value = Read(ref token, field == null ? null : field.FieldType);
                    if (field != null) field.SetValue(made, value);
                }
                return made;
            }
            if (type == typeof(string)) return Regex.Unescape(text.Substring(1, text.Length - 2));
            return type == null ? null : Convert.ChangeType(text, type, CultureInfo.InvariantCulture);
        }
    }
}

namespace UnityEditor
{
    using UnityEngine;

    public class MenuItem : Attribute { public MenuItem(string itemName) { } }
    public enum TextureImporterType { Default, NormalMap }
    public class AssetImporter { public static AssetImporter GetAtPath(string path) { return new TextureImporter(); } public void SaveAndReimport() { } }
    public class TextureImporter : AssetImporter { public TextureImporterType textureType; public bool sRGBTexture; }
    public static class Selection { public static GameObject activeGameObject; }
    public static class Undo { public static void RegisterCreatedObjectUndo(Object objectToUndo, string name) { } }

    public static class PrefabUtility
    {
        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath) { AssetDatabase.CreateAsset(instanceRoot, assetPath); return instanceRoot; }
    }

    public static class EditorUtility
    {
        public static string OpenFilePanel(string title, string directory, string extension) { return ""; }
        public static bool DisplayDialog(string title, string message, string ok) { return true; }
        public static void DisplayProgressBar(string title, string info, float progress) { }
        public static void ClearProgressBar() { }
        public static void SetDirty(Object target) { }
    }

    public static class AssetDatabase
    {
        static readonly Dictionary<string, Object> assets = new Dictionary<string, Object>();
        public static bool IsValidFolder(string path) { return Directory.Exists(path); }
        public static string CreateFolder(string parentFolder, string newFolderName) { return Directory.CreateDirectory(parentFolder + "/" + newFolderName).Name; }
        public static string GenerateUniqueAssetPath(string path) { return path; }
        public static void CreateAsset(Object asset, string path) { File.AppendAllText(path, ""); assets.Add(asset.asset = path, asset); }
        public static void ImportAsset(string path) { CreateAsset(new Texture2D(1, 1, TextureFormat.RGBA32, false, false), path); }
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object { return assets.ContainsKey(assetPath) ? assets[assetPath] as T : null; }
        public static void SaveAssets() { }
    }
}
