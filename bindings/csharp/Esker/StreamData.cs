// What goes into a streamer, and what comes out.
using System;
using System.Runtime.InteropServices;

namespace Esker
{
    public enum StreamProfile { Desktop, Server, Web }

    [Flags]
    public enum Without : uint { Meshes = 1, Colliders = 2, Objects = 4, Detail = 8 }

    /// <summary>0 leaves a setting as the profile has it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct StreamOptions
    {
        internal uint Size;
        public StreamProfile Profile;
        public Without Without;
        public int Levels;
        int colors;
        /// <summary>The most things that one update adds.</summary>
        public int Spawns;
        public double UvMetres, ViewDistance, NearChunks, ColliderChunks, ModelDistance, LandmarkDistance;
        /// <summary>How long an update generates ground when there are no threads.</summary>
        public double SliceMs;
        public ulong MemoryBytes, WorldBytes;

        /// <summary>As for a mesh.</summary>
        public bool Colors { get { return colors != 0; } set { colors = value ? 1 : 0; } }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Viewer
    {
        public Position Position;
        int blind, unused;

        /// <summary>A blind one needs only colliders.</summary>
        public Viewer(Position position, bool blind = false) : this()
        {
            Position = position;
            Blind = blind;
        }

        public bool Blind { get { return blind != 0; } set { blind = value ? 1 : 0; } }
    }

    public enum ChangeAction { Add, Show, Hide, Replace, Drop }

    public enum Thing { Mesh, Collider, Region, Detail }

    public enum Wait { No, ForGround, ForAll }

    [StructLayout(LayoutKind.Sequential)]
    public struct Change
    {
        public ChangeAction Action;
        public Thing Thing;
        /// <summary>Small, counted for each kind of thing, and used again after a drop.</summary>
        public int Slot;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Instance
    {
        /// <summary>From the region's origin.</summary>
        public float X, Y, Z;
        public float Scale;
        public Rotation Rotation;
        public ulong Id;
    }

    /// <summary>One instanced draw of a region.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct BatchData
    {
        internal uint Size;
        public int Kind;
        int landmark, changed;
        public Position Origin;
        public Box Bounds;
        long count;
        Instance* instances;

        /// <summary>The cheap form for far away.</summary>
        public bool Landmark => landmark != 0;
        /// <summary>By the region's last update.</summary>
        public bool Changed => changed != 0;
        public int Count => (int)count;

        internal int CopyInstances(Instance[] into)
        {
            fixed (Instance* to = into) return Checks.Copy(instances, count, sizeof(Instance), into, to);
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct DetailData
    {
        internal uint Size;
        /// <summary>In <c>World.DetailKinds</c>.</summary>
        public int Kind;
        public Position Origin;
        public double Spacing;
        /// <summary>Patches along x and along z.</summary>
        public int Side;
        byte* cover;

        internal int CopyCover(byte[] into)
        {
            fixed (byte* to = into) return Checks.Copy(cover, Side * Side, 1, into, to);
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct StreamStats
    {
        internal uint Size;
        public int Pending;
        public ulong UsedBytes, WarmBytes, PooledBytes, Made;
    }
}
