// Lengths are metres and angles degrees; y is up and x east.
using System.Runtime.InteropServices;

namespace Esker
{
    [StructLayout(LayoutKind.Sequential)]
    public struct Point
    {
        public double X, Z;

        public Point(double x, double z) { X = x; Z = z; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Position
    {
        public double X, Y, Z;

        public Position(double x, double y, double z) { X = x; Y = y; Z = z; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Direction
    {
        public float X, Y, Z;

        public Direction(float x, float y, float z) { X = x; Y = y; Z = z; }
    }

    /// <summary>A quaternion.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Rotation
    {
        public float X, Y, Z, W;

        public Rotation(float x, float y, float z, float w) { X = x; Y = y; Z = z; W = w; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct WorldRect
    {
        public double X0, Z0, X1, Z1;

        public WorldRect(double x0, double z0, double x1, double z1) { X0 = x0; Z0 = z0; X1 = x1; Z1 = z1; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Box
    {
        public Position Low, High;

        public Box(Position low, Position high) { Low = low; High = high; }
    }

    /// <summary>A ray that ends.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Segment
    {
        public Position From, To;

        public Segment(Position from, Position to) { From = from; To = to; }
    }

    /// <summary>Samples. That at (x, z) of level L lies at (x, z) * 2^L * spacing.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Area
    {
        public long X, Z, Columns, Rows;

        public Area(long x, long z, long columns, long rows) { X = x; Z = z; Columns = columns; Rows = rows; }

        public long Count => checked(Columns * Rows);
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Rgba
    {
        public byte R, G, B, A;

        public Rgba(byte r, byte g, byte b, byte a) { R = r; G = g; B = b; A = a; }
    }
}
