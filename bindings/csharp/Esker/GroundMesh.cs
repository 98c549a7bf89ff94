using System;
using System.Runtime.InteropServices;

namespace Esker
{
    [StructLayout(LayoutKind.Sequential)]
    public struct MeshOptions
    {
        internal uint Size;
        int colors;
        /// <summary>0 for 1.</summary>
        public double UvMetres;

        /// <summary>Makes a vertex's <c>Paint</c> the blend of the layers' colours, as sRGB.</summary>
        public bool Colors { get { return colors != 0; } set { colors = value ? 1 : 0; } }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Vertex
    {
        /// <summary>From the mesh's origin.</summary>
        public float X, Y, Z;
        public Direction Normal;
        public float U, V;
        /// <summary>Added to y, it puts the vertex on the parent tile's triangles.</summary>
        public float Morph;
        /// <summary>The shares of the mesh's four layers.</summary>
        public Rgba Paint;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct MeshData
    {
        internal uint Size;
        public int Level;
        /// <summary>The tile.</summary>
        public long X, Z;
        public Position Origin;
        public Box Bounds;
        public double Spacing;
        /// <summary>The vertices are Side x Side, and then the feet of the skirts.</summary>
        public int Side;
        fixed int layers[4];
        /// <summary>From a streamer: how much of each vertex's morph to add in this frame.</summary>
        public float Morph;
        public int VertexCount, IndexCount;
        // The pointers here and in the other descriptions are read only within the loan that gave them.
        Vertex* vertices;
        int* indices;

        /// <summary>The world's layer whose share is in a channel, from 0 to 3, of a vertex's paint.</summary>
        public int Layer(int channel)
        {
            if ((uint)channel >= 4) throw new ArgumentOutOfRangeException(nameof(channel));
            fixed (int* all = layers) return all[channel];
        }

        internal int CopyVertices(Vertex[] into)
        {
            fixed (Vertex* to = into) return Checks.Copy(vertices, VertexCount, sizeof(Vertex), into, to);
        }

        internal int CopyIndices(int[] into)
        {
            fixed (int* to = into) return Checks.Copy(indices, IndexCount, sizeof(int), into, to);
        }
    }

    /// <summary>One tile. Each copy fills the start of an array, and returns how much of it.</summary>
    public sealed unsafe class GroundMesh : NativeHandle
    {
        /// <summary>A tile of level L covers 2^L x 2^L chunks.</summary>
        public GroundMesh(World world, long x, long z, int level = 0, MeshOptions options = default(MeshOptions))
            : base(IntPtr.Zero)
        {
            IntPtr made;
            options.Size = (uint)sizeof(MeshOptions);
            Native.esker_mesh_build(Checks.Given(world, nameof(world)), x, z, level, &options, &made).Check();
            SetHandle(made);
        }

        public MeshData Data
        {
            get
            {
                var data = new MeshData { Size = (uint)sizeof(MeshData) };
                Native.esker_mesh_data(this, &data).Check();
                return data;
            }
        }

        public int CopyVertices(Vertex[] into) { using (Borrow()) return Data.CopyVertices(into); }

        public int CopyIndices(int[] into) { using (Borrow()) return Data.CopyIndices(into); }

        internal override void Destroy(IntPtr native) { Native.esker_mesh_destroy(native); }
    }
}
