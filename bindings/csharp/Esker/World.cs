// Making, describing and saving a world. Queries and edits have files of their own.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Esker
{
    [StructLayout(LayoutKind.Sequential)]
    public struct WorldInfo
    {
        internal uint Size;
        public int ChunkCells;
        public long Seed;
        public double Spacing, PaintSpacing;
        /// <summary>What relative heights 0 and 1 mean. The ground may pass them.</summary>
        public double Lowest, Highest;
        /// <summary>NaN without a sea.</summary>
        public double SeaLevel;
        /// <summary>No columns in an endless world.</summary>
        public Area Bounds;
        int northIsPositiveZ;
        internal int Layers, Biomes, ObjectKinds, DetailKinds;
        public ulong RecipeHash, Revision, EditsHash, MemoryInUse;

        public bool NorthIsPositiveZ => northIsPositiveZ != 0;
    }

    public struct Layer
    {
        public string Name, Material;
        /// <summary>sRGB.</summary>
        public Rgba Color;
        public double Friction, Bounce;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct NativeLayer
    {
        public uint Size;
        public Rgba Color;
        public double Friction, Bounce;
        public byte* Name, Material;
    }

    enum NameList { Biome, ObjectKind, DetailKind }

    /// <summary>Any thread may use it, and waits until its ground is generated. Disposing does not save.</summary>
    public sealed unsafe partial class World : NativeHandle
    {
        public const int MaxLayers = 32;

        /// <summary>What has to live for as long as the native world may call back.</summary>
        internal readonly object Keep;

        internal World(IntPtr native, object keep) : base(native) { Keep = keep; }

        public static World Create(string recipe, WorldOptions options = default(WorldOptions))
        {
            byte[] bytes = Utf8.Encode(recipe, nameof(recipe));
            return Make(options, (native, made) =>
            {
                fixed (byte* text = bytes) return Native.esker_world_create(text, native, made);
            });
        }

        /// <summary>Northern row first, with the default layers. NaN is a void.</summary>
        public static World FromHeights(float[] heights, int columns, int rows, double spacing,
            WorldOptions options = default(WorldOptions))
        {
            Checks.Room(heights, (long)columns * rows, nameof(heights));
            return Make(options, (native, made) =>
            {
                fixed (float* first = heights)
                    return Native.esker_world_from_heights(first, columns, rows, spacing, native, made);
            });
        }

        /// <summary>A recipe, a height file or a save. A save stays open for <c>Save</c>.</summary>
        public static World Open(string path, WorldOptions options = default(WorldOptions))
        {
            byte[] bytes = Utf8.Encode(path, nameof(path));
            return Make(options, (native, made) =>
            {
                fixed (byte* text = bytes) return Native.esker_world_open(text, native, made);
            });
        }

        /// <summary>
        /// Returns once the edits are durable. Without a path they go to the world's own save. Another path
        /// becomes its save; a file that is there is refused, unless <c>replace</c>.
        /// </summary>
        public void Save(string path = null, bool replace = false)
        {
            fixed (byte* text = Utf8.EncodeOrNull(path, nameof(path)))
                Native.esker_world_save(this, text, replace ? 1 : 0).Check();
        }

        public WorldInfo Info
        {
            get
            {
                var info = new WorldInfo { Size = (uint)sizeof(WorldInfo) };
                Native.esker_world_info(this, &info).Check();
                return info;
            }
        }

        public IReadOnlyList<Layer> Layers => layers ?? (layers = ReadLayers());
        public IReadOnlyList<string> Biomes => biomes ?? (biomes = Names(NameList.Biome, Info.Biomes));
        public IReadOnlyList<string> DetailKinds =>
            detailKinds ?? (detailKinds = Names(NameList.DetailKind, Info.DetailKinds));

        /// <summary>What an object's or a batch's <c>Kind</c> stands for. Edits may add kinds.</summary>
        public string ObjectKind(int kind)
        {
            lock (objectKinds)
            {
                string name;
                if (objectKinds.TryGetValue(kind, out name)) return name;
                return objectKinds[kind] = Name(NameList.ObjectKind, kind);
            }
        }

        /// <summary>Of the heights, weights, holes and objects there: what <c>esker hash</c> prints.</summary>
        public ulong Hash(Area area)
        {
            ulong hash;
            Native.esker_world_hash(this, &area, &hash).Check();
            return hash;
        }

        internal override void Destroy(IntPtr native) { Native.esker_world_destroy(native); }

        readonly Dictionary<int, string> objectKinds = new Dictionary<int, string>();
        IReadOnlyList<Layer> layers;
        IReadOnlyList<string> biomes, detailKinds;

        static World Make(WorldOptions options, WorldHost.Maker make)
        {
            var host = new WorldHost(options);
            return new World(host.Make(make), host);
        }

        IReadOnlyList<Layer> ReadLayers()
        {
            var all = new Layer[Info.Layers];
            using (Borrow())
            {
                for (int i = 0; i < all.Length; ++i)
                {
                    var layer = new NativeLayer { Size = (uint)sizeof(NativeLayer) };
                    Native.esker_world_layer(this, i, &layer).Check();
                    all[i] = new Layer
                    {
                        Name = Utf8.Decode(layer.Name),
                        Material = Utf8.Decode(layer.Material),
                        Color = layer.Color,
                        Friction = layer.Friction,
                        Bounce = layer.Bounce,
                    };
                }
            }
            return Array.AsReadOnly(all);
        }

        IReadOnlyList<string> Names(NameList list, int count)
        {
            var names = new string[count];
            for (int i = 0; i < count; ++i) names[i] = Name(list, i);
            return Array.AsReadOnly(names);
        }

        string Name(NameList list, int index)
        {
            using (Borrow())
            {
                byte* name;
                Native.esker_world_name(this, (int)list, index, &name).Check();
                return Utf8.Decode(name);
            }
        }
    }
}
