using System;
using System.Collections.Generic;

namespace Esker
{
    /// <summary>
    /// Keeps a world around its viewers. Things are named by the slot of their <c>Change</c>, and copied out as
    /// from a <c>GroundMesh</c> or a <c>GroundCollider</c>. Threads that share one take turns.
    /// </summary>
    public sealed unsafe class Streamer : NativeHandle
    {
        readonly object keep;

        public Streamer(World world, StreamOptions options = default(StreamOptions)) : base(IntPtr.Zero)
        {
            IntPtr made;
            keep = Checks.Given(world, nameof(world)).Keep;
            options.Size = (uint)sizeof(StreamOptions);
            Native.esker_streamer_create(world, &options, &made).Check();
            SetHandle(made);
        }

        /// <summary>Once a frame. It clears and fills <c>changes</c>: carry out all of them, in order.</summary>
        public void Update(Position viewer, List<Change> changes, Wait wait = Wait.No)
        {
            var only = new Viewer(viewer);
            Update(&only, 1, changes, wait);
        }

        /// <summary>For the first <c>count</c> viewers, or all.</summary>
        public void Update(Viewer[] viewers, List<Change> changes, Wait wait = Wait.No, int? count = null)
        {
            fixed (Viewer* first = viewers) Update(first, Checks.Used(viewers, count, nameof(viewers)), changes, wait);
        }

        public MeshData Mesh(int slot)
        {
            var data = new MeshData { Size = (uint)sizeof(MeshData) };
            using (Borrow()) Native.esker_streamer_mesh(this, slot, &data).Check();
            return data;
        }

        /// <summary>How much of each vertex's morph to add in this frame.</summary>
        public float Morph(int slot)
        {
            float morph;
            using (Borrow()) Native.esker_streamer_morph(this, slot, &morph).Check();
            return morph;
        }

        public int CopyVertices(int slot, Vertex[] into) { using (Borrow()) return Mesh(slot).CopyVertices(into); }

        public int CopyIndices(int slot, int[] into) { using (Borrow()) return Mesh(slot).CopyIndices(into); }

        public ColliderData Collider(int slot)
        {
            var data = new ColliderData { Size = (uint)sizeof(ColliderData) };
            using (Borrow()) Native.esker_streamer_collider(this, slot, &data).Check();
            return data;
        }

        public int CopyHeights(int slot, float[] into) { using (Borrow()) return Collider(slot).CopyHeights(into); }

        public int CopyLayers(int slot, byte[] into) { using (Borrow()) return Collider(slot).CopyLayers(into); }

        public int CopyHoles(int slot, byte[] into) { using (Borrow()) return Collider(slot).CopyHoles(into); }

        public int CopySolids(int slot, WorldObject[] into)
        {
            using (Borrow()) return Collider(slot).CopySolids(into);
        }

        /// <summary>False past the region's last batch.</summary>
        public bool TryBatch(int slot, int index, out BatchData batch)
        {
            var data = new BatchData { Size = (uint)sizeof(BatchData) };
            bool found;
            using (Borrow()) found = Native.esker_streamer_batch(this, slot, index, &data).Check();
            batch = found ? data : default(BatchData);
            return found;
        }

        public int CopyInstances(int slot, int index, Instance[] into)
        {
            using (Borrow())
            {
                BatchData batch;
                if (!TryBatch(slot, index, out batch)) throw new ArgumentOutOfRangeException(nameof(index));
                return batch.CopyInstances(into);
            }
        }

        public DetailData Detail(int slot)
        {
            var data = new DetailData { Size = (uint)sizeof(DetailData) };
            using (Borrow()) Native.esker_streamer_detail(this, slot, &data).Check();
            return data;
        }

        /// <summary>From 0 to 255 for each patch. Nothing is copied if nothing grows.</summary>
        public int CopyCover(int slot, byte[] into) { using (Borrow()) return Detail(slot).CopyCover(into); }

        /// <summary>Whether the full-detail mesh and the collider there are shown. Throws why they fail.</summary>
        public bool Ready(double x, double z)
        {
            using (Borrow()) return Native.esker_streamer_ready(this, x, z).Check();
        }

        /// <summary>From whatever ground is in memory, of that level. It never generates.</summary>
        public bool TryHeight(double x, double z, out float height, out int level)
        {
            height = float.NaN;
            level = 0;
            using (Borrow())
            fixed (float* toHeight = &height)
            fixed (int* toLevel = &level)
                return Native.esker_streamer_height(this, x, z, toHeight, toLevel).Check();
        }

        public StreamStats Stats
        {
            get
            {
                var stats = new StreamStats { Size = (uint)sizeof(StreamStats) };
                using (Borrow()) Native.esker_streamer_stats(this, &stats).Check();
                return stats;
            }
        }

        internal override void Destroy(IntPtr native)
        {
            Native.esker_streamer_destroy(native);
            GC.KeepAlive(keep);
        }

        void Update(Viewer* viewers, int viewerCount, List<Change> changes, Wait wait)
        {
            Checks.Given(changes, nameof(changes)).Clear();
            using (Borrow())
            {
                Change* first;
                UIntPtr count;
                Native.esker_streamer_update(this, viewers, (UIntPtr)viewerCount, (int)wait, &first, &count).Check();
                for (int i = 0; i < (int)count; ++i) changes.Add(first[i]);
            }
        }
    }
}
