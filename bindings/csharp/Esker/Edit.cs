using System;

namespace Esker
{
    public enum EditKind
    {
        Raise = 1, Lower, Flatten, Smooth, Paint, ErasePaint, Hole, Fill, Stamp, Erode, LayRoad, AddObject,
        RemoveObject, RemoveObjects, Rebake,
        /// <summary>Only a judge meets it, and cannot change it.</summary>
        Splat
    }

    public enum StampMode { Add, Replace, Max, Min }

    public enum ErodeMode { Hydraulic, Thermal }

    /// <summary>Start from one of the static functions, which set the defaults. Then change any field.</summary>
    public struct Edit
    {
        public EditKind Kind;
        public Point Centre;
        public double Radius, Metres, Height, Strength;
        /// <summary>If not 0, a box of these sides, turned by <c>Angle</c>, takes the place of a radius.</summary>
        public Point Extent;
        public double Angle, Edge, Talus, Width, Shoulder, MaxGrade;
        public ulong Id;
        public long Group;
        public Rotation Rotation;
        public float Scale, TrunkRadius, TrunkHeight, Lean;
        public int Layer, Columns;
        /// <summary>A <c>StampMode</c> or an <c>ErodeMode</c>.</summary>
        public int Mode;
        public bool ClearObjects;
        public uint Seed;
        public Point[] Points;
        public ushort[] Pixels;
        /// <summary>What is added, or the stump of what is removed.</summary>
        public string Asset;

        public static Edit Raise(Point centre, double radius, double metres)
        {
            Edit edit = Start(EditKind.Raise, centre, radius);
            edit.Metres = metres;
            return edit;
        }

        public static Edit Lower(Point centre, double radius, double metres)
        {
            Edit edit = Start(EditKind.Lower, centre, radius);
            edit.Metres = metres;
            return edit;
        }

        public static Edit Flatten(Point centre, double radius, double height, double strength = 1)
        {
            Edit edit = Start(EditKind.Flatten, centre, radius);
            edit.Height = height;
            edit.Strength = strength;
            return edit;
        }

        public static Edit Smooth(Point centre, double radius, double strength = 1)
        {
            Edit edit = Start(EditKind.Smooth, centre, radius);
            edit.Strength = strength;
            return edit;
        }

        public static Edit Paint(Point centre, double radius, int layer, double strength = 1)
        {
            Edit edit = Start(EditKind.Paint, centre, radius);
            edit.Layer = layer;
            edit.Strength = strength;
            return edit;
        }

        /// <summary>A layer of -1 is all.</summary>
        public static Edit ErasePaint(Point centre, double radius, int layer = -1, double strength = 1)
        {
            Edit edit = Start(EditKind.ErasePaint, centre, radius);
            edit.Layer = layer;
            edit.Strength = strength;
            return edit;
        }

        public static Edit Hole(Point centre, double radius) => Start(EditKind.Hole, centre, radius);

        public static Edit Fill(Point centre, double radius) => Start(EditKind.Fill, centre, radius);

        /// <summary>Northern row first; 65535 stands for <c>metres</c>. <c>Height</c> is its base.</summary>
        public static Edit Stamp(Point centre, Point extent, double metres, ushort[] pixels, int columns,
            StampMode mode = StampMode.Add)
        {
            Edit edit = Start(EditKind.Stamp, centre);
            edit.Extent = extent;
            edit.Metres = metres;
            edit.Pixels = pixels;
            edit.Columns = columns;
            edit.Mode = (int)mode;
            return edit;
        }

        public static Edit Erode(Point centre, double radius, ErodeMode mode = ErodeMode.Hydraulic,
            uint seed = 0)
        {
            Edit edit = Start(EditKind.Erode, centre, radius);
            edit.Mode = (int)mode;
            edit.Seed = seed;
            return edit;
        }

        /// <summary>A layer of -1 paints nothing.</summary>
        public static Edit LayRoad(Point[] points, double width, int layer = -1)
        {
            Edit edit = Start(EditKind.LayRoad, default(Point));
            edit.Points = points;
            edit.Width = width;
            edit.Layer = layer;
            return edit;
        }

        public static Edit AddObject(string asset, Position at)
        {
            Edit edit = Start(EditKind.AddObject, new Point(at.X, at.Z));
            edit.Height = at.Y;
            edit.Asset = asset;
            return edit;
        }

        /// <summary><c>at</c> is within a metre of the object.</summary>
        public static Edit RemoveObject(ulong id, Point at, string stump = null)
        {
            Edit edit = Start(EditKind.RemoveObject, at);
            edit.Id = id;
            edit.Asset = stump;
            return edit;
        }

        /// <summary>A group of -1 is all objects.</summary>
        public static Edit RemoveObjects(Point centre, double radius, long group = -1, string stump = null)
        {
            Edit edit = Start(EditKind.RemoveObjects, centre, radius);
            edit.Group = group;
            edit.Asset = stump;
            return edit;
        }

        public static Edit Rebake(Point centre, Point extent)
        {
            Edit edit = Start(EditKind.Rebake, centre);
            edit.Extent = extent;
            return edit;
        }

        static unsafe Edit Start(EditKind kind, Point centre, double radius = 0)
        {
            NativeEdit defaults;
            Native.esker_edit_init(&defaults, (UIntPtr)sizeof(NativeEdit), (int)kind).Check();
            defaults.Centre = centre;
            defaults.Radius = radius;
            return defaults.Unpack();
        }
    }
}
