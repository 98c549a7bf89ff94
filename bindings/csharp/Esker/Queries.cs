// Points, rays, areas and objects of a world.
using System;
using System.Runtime.InteropServices;

namespace Esker
{
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Surface
    {
        /// <summary>NaN without ground.</summary>
        public float Height;
        public Direction Normal;
        public float Slope, Depth;
        /// <summary>The strongest, in <c>World.Layers</c> and <c>World.Biomes</c>.</summary>
        public int Layer, Biome;
        fixed float weights[World.MaxLayers];

        /// <summary>From 0 to 1.</summary>
        public float Weight(int layer)
        {
            if ((uint)layer >= World.MaxLayers) throw new ArgumentOutOfRangeException(nameof(layer));
            fixed (float* all = weights) return all[layer];
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Hit
    {
        public Position Position;
        public double Distance;
        public Direction Normal;
        int found;

        public bool Found => found != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct WorldObject
    {
        public ulong Id, Group;
        public Position Position;
        public Rotation Rotation;
        public float Yaw, Scale, TrunkRadius, TrunkHeight;
        /// <summary>For <c>World.ObjectKind</c>.</summary>
        public int Kind;
        /// <summary>-1 if an edit added it.</summary>
        public int Rule;
    }

    /// <summary>The caller's arrays, filled along x and then along z. Those that are null are left out.</summary>
    public struct AreaArrays
    {
        /// <summary>Finite, also at voids.</summary>
        public float[] Heights;
        /// <summary>1 in a hole or outside.</summary>
        public byte[] Voids;
        public Direction[] Normals;
        public float[] Slopes;
        /// <summary>All of the first layer's samples, then the second's. A sample's sum to 255.</summary>
        public byte[] Weights;
        public byte[] Biomes;
        public float[] Flow, Sediment;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct NativeRead
    {
        public uint Size;
        public int Level;
        public ulong Samples, WeightsBytes;
        public float* Heights;
        public byte* Voids;
        public Direction* Normals;
        public float* Slopes;
        public byte* Weights, Biomes;
        public float* Flow, Sediment;
    }

    public sealed unsafe partial class World
    {
        /// <summary>Null in a hole or outside.</summary>
        public float? Height(double x, double z)
        {
            float height;
            return Native.esker_height(this, x, z, &height).Check() ? height : (float?)null;
        }

        public bool TrySurface(double x, double z, out Surface surface)
        {
            surface = default(Surface);
            fixed (Surface* into = &surface) return Native.esker_surface(this, x, z, into).Check();
        }

        public bool Raycast(Position from, Position to, out Hit hit)
        {
            var ray = new Segment(from, to);
            hit = default(Hit);
            fixed (Hit* into = &hit) return Native.esker_raycast(this, &ray, into).Check();
        }

        /// <summary>For the first <c>count</c> points, or all. A height without ground is NaN.</summary>
        public void Heights(Point[] points, float[] into, int? count = null)
        {
            int used = Checks.Room(into, Checks.Used(points, count, nameof(points)), nameof(into));
            fixed (Point* from = points)
            fixed (float* to = into)
                Native.esker_heights(this, from, (UIntPtr)used, to).Check();
        }

        public void Surfaces(Point[] points, Surface[] into, int? count = null)
        {
            int used = Checks.Room(into, Checks.Used(points, count, nameof(points)), nameof(into));
            fixed (Point* from = points)
            fixed (Surface* to = into)
                Native.esker_surfaces(this, from, (UIntPtr)used, to).Check();
        }

        public void Raycasts(Segment[] rays, Hit[] into, int? count = null)
        {
            int used = Checks.Room(into, Checks.Used(rays, count, nameof(rays)), nameof(into));
            fixed (Segment* from = rays)
            fixed (Hit* to = into)
                Native.esker_raycasts(this, from, (UIntPtr)used, to).Check();
        }

        /// <summary>The samples of a level that enclose a rectangle.</summary>
        public Area AreaOf(WorldRect rect, int level = 0)
        {
            Area area;
            Native.esker_area_of(this, &rect, level, &area).Check();
            return area;
        }

        public void Read(Area area, AreaArrays into, int level = 0)
        {
            // Whatever is wrong with the area itself is for the library to say.
            double samples = Math.Max(area.Columns, 0) * (double)Math.Max(area.Rows, 0);
            CheckRoom(into.Heights, samples, nameof(into.Heights));
            CheckRoom(into.Voids, samples, nameof(into.Voids));
            CheckRoom(into.Normals, samples, nameof(into.Normals));
            CheckRoom(into.Slopes, samples, nameof(into.Slopes));
            CheckRoom(into.Weights, samples * Layers.Count, nameof(into.Weights));
            CheckRoom(into.Biomes, samples, nameof(into.Biomes));
            CheckRoom(into.Flow, samples, nameof(into.Flow));
            CheckRoom(into.Sediment, samples, nameof(into.Sediment));
            fixed (float* heights = into.Heights, slopes = into.Slopes)
            fixed (float* flow = into.Flow, sediment = into.Sediment)
            fixed (byte* voids = into.Voids, weights = into.Weights, biomes = into.Biomes)
            fixed (Direction* normals = into.Normals)
            {
                var read = new NativeRead
                {
                    Size = (uint)sizeof(NativeRead),
                    Level = level,
                    Samples = (ulong)Math.Min(samples, int.MaxValue),
                    WeightsBytes = (ulong)(into.Weights?.Length ?? 0),
                    Heights = heights,
                    Voids = voids,
                    Normals = normals,
                    Slopes = slopes,
                    Weights = weights,
                    Biomes = biomes,
                    Flow = flow,
                    Sediment = sediment,
                };
                Native.esker_read(this, &area, &read).Check();
            }
        }

        /// <summary>Writes as many as fit, and returns how many there are. The array may be null.</summary>
        public int Objects(WorldRect rect, WorldObject[] into)
        {
            UIntPtr count;
            fixed (WorldObject* to = into)
                Native.esker_objects(this, &rect, to, (UIntPtr)(into?.Length ?? 0), &count).Check();
            return checked((int)(ulong)count);
        }

        /// <summary>Writes as many as fit, and returns how many there are. The array may be null.</summary>
        public int ObjectsNear(double x, double z, double radius, WorldObject[] into)
        {
            UIntPtr count;
            fixed (WorldObject* to = into)
                Native.esker_objects_near(this, x, z, radius, to, (UIntPtr)(into?.Length ?? 0), &count).Check();
            return checked((int)(ulong)count);
        }

        static void CheckRoom(Array wanted, double needed, string name)
        {
            if (wanted != null) Checks.Room(wanted, (long)Math.Min(needed, 1e18), name);
        }
    }
}
