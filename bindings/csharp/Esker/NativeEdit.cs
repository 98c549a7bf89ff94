// An edit as native code takes it.
using System;
using System.Runtime.InteropServices;

namespace Esker
{
    [StructLayout(LayoutKind.Sequential)]
    unsafe struct NativeEdit
    {
        public uint Size;
        public EditKind Kind;
        public Point Centre;
        public double Radius, Metres, Height, Strength;
        public Point Extent;
        public double Angle, Edge, Talus, Width, Shoulder, MaxGrade;
        public ulong Id;
        public long Group;
        public Rotation Rotation;
        public float Scale, TrunkRadius, TrunkHeight, Lean;
        public int Layer, Mode, Columns, ClearObjects;
        public uint Seed, Count;
        public Point* Points;
        public ushort* Pixels;
        public byte* Asset;

        /// <summary>How many 8-byte words an edit's list and text take, for <c>Pack</c>.</summary>
        public static int ExtraWords(ref Edit edit) => checked(Words(ListBytes(ref edit)) + Words(TextBytes(ref edit)));

        /// <summary>Copies the list and the text to <c>extra</c>, and returns where they end.</summary>
        public long* Pack(ref Edit edit, long* extra, long* end)
        {
            int listBytes = ListBytes(ref edit), textBytes = TextBytes(ref edit);
            long* text = extra + Words(listBytes), next = text + Words(textBytes);
            if (next > end) throw new InvalidOperationException("The edits changed while they were applied.");
            this = new NativeEdit { Size = (uint)sizeof(NativeEdit) };
            SetNumbers(ref edit);
            if (listBytes > 0 && Kind == EditKind.LayRoad)
            {
                Points = (Point*)extra;
                Count = (uint)edit.Points.Length;
                fixed (Point* from = edit.Points) Buffer.MemoryCopy(from, extra, listBytes, listBytes);
            }
            else if (listBytes > 0)
            {
                Pixels = (ushort*)extra;
                Count = (uint)edit.Pixels.Length;
                fixed (ushort* from = edit.Pixels) Buffer.MemoryCopy(from, extra, listBytes, listBytes);
            }
            if (textBytes > 0) Utf8.Write(edit.Asset, Asset = (byte*)text, textBytes);
            return next;
        }

        public Edit Unpack()
        {
            var edit = new Edit
            {
                Kind = Kind, Centre = Centre, Radius = Radius, Metres = Metres, Height = Height,
                Strength = Strength, Extent = Extent, Angle = Angle, Edge = Edge, Talus = Talus, Width = Width,
                Shoulder = Shoulder, MaxGrade = MaxGrade, Id = Id, Group = Group, Rotation = Rotation,
                Scale = Scale, TrunkRadius = TrunkRadius, TrunkHeight = TrunkHeight, Lean = Lean, Layer = Layer,
                Mode = Mode, Columns = Columns, Seed = Seed, ClearObjects = ClearObjects != 0,
                Asset = Utf8.Decode(Asset),
            };
            if (Points != null)
                fixed (Point* to = edit.Points = new Point[Count])
                    Checks.Copy(Points, Count, sizeof(Point), edit.Points, to);
            if (Pixels != null)
                fixed (ushort* to = edit.Pixels = new ushort[Count])
                    Checks.Copy(Pixels, Count, sizeof(ushort), edit.Pixels, to);
            return edit;
        }

        public void SetNumbers(ref Edit edit)
        {
            Kind = edit.Kind;
            Centre = edit.Centre;
            Radius = edit.Radius;
            Metres = edit.Metres;
            Height = edit.Height;
            Strength = edit.Strength;
            Extent = edit.Extent;
            Angle = edit.Angle;
            Edge = edit.Edge;
            Talus = edit.Talus;
            Width = edit.Width;
            Shoulder = edit.Shoulder;
            MaxGrade = edit.MaxGrade;
            Id = edit.Id;
            Group = edit.Group;
            Rotation = edit.Rotation;
            Scale = edit.Scale;
            TrunkRadius = edit.TrunkRadius;
            TrunkHeight = edit.TrunkHeight;
            Lean = edit.Lean;
            Layer = edit.Layer;
            Mode = edit.Mode;
            Columns = edit.Columns;
            Seed = edit.Seed;
            ClearObjects = edit.ClearObjects ? 1 : 0;
        }

        static int Words(int bytes) => (int)((bytes + 7L) / 8);

        static int TextBytes(ref Edit edit) =>
            string.IsNullOrEmpty(edit.Asset) ? 0 : Utf8.Bytes(edit.Asset, nameof(edit.Asset));

        static int ListBytes(ref Edit edit)
        {
            if (edit.Kind == EditKind.LayRoad) return checked((edit.Points?.Length ?? 0) * sizeof(Point));
            return edit.Kind == EditKind.Stamp ? checked((edit.Pixels?.Length ?? 0) * sizeof(ushort)) : 0;
        }
    }
}
