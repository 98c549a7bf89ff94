using System;
using System.Runtime.InteropServices;

namespace Esker
{
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct ColliderData
    {
        internal uint Size;
        /// <summary>Samples along x and along z.</summary>
        public int Side;
        /// <summary>The chunk.</summary>
        public long X, Z;
        public Position Origin;
        public Box Bounds;
        public double Spacing;
        long solidCount;
        float* heights;
        byte* layers, holes;
        WorldObject* solids;

        public int SolidCount => (int)solidCount;
        public bool HasHoles => holes != null;

        internal int CopyHeights(float[] into)
        {
            fixed (float* to = into) return Checks.Copy(heights, Side * Side, sizeof(float), into, to);
        }

        internal int CopyLayers(byte[] into)
        {
            fixed (byte* to = into) return Checks.Copy(layers, Side * Side, 1, into, to);
        }

        internal int CopyHoles(byte[] into)
        {
            fixed (byte* to = into) return Checks.Copy(holes, (Side - 1) * (Side - 1), 1, into, to);
        }

        internal int CopySolids(WorldObject[] into)
        {
            fixed (WorldObject* to = into) return Checks.Copy(solids, solidCount, sizeof(WorldObject), into, to);
        }
    }

    /// <summary>One chunk. Each copy fills the start of an array, and returns how much of it.</summary>
    public sealed unsafe class GroundCollider : NativeHandle
    {
        /// <summary><c>step</c> is 1, 2, 4 or 8 cells of the world.</summary>
        public GroundCollider(World world, long x, long z, int step = 1) : base(IntPtr.Zero)
        {
            IntPtr made;
            Native.esker_collider_build(Checks.Given(world, nameof(world)), x, z, step, &made).Check();
            SetHandle(made);
        }

        public ColliderData Data
        {
            get
            {
                var data = new ColliderData { Size = (uint)sizeof(ColliderData) };
                Native.esker_collider_data(this, &data).Check();
                return data;
            }
        }

        public int CopyHeights(float[] into) { using (Borrow()) return Data.CopyHeights(into); }

        /// <summary>The strongest layer at each sample.</summary>
        public int CopyLayers(byte[] into) { using (Borrow()) return Data.CopyLayers(into); }

        /// <summary>1 for each cell without ground. Nothing is copied if there is none.</summary>
        public int CopyHoles(byte[] into) { using (Borrow()) return Data.CopyHoles(into); }

        /// <summary>The objects with a trunk.</summary>
        public int CopySolids(WorldObject[] into) { using (Borrow()) return Data.CopySolids(into); }

        internal override void Destroy(IntPtr native) { Native.esker_collider_destroy(native); }
    }
}
