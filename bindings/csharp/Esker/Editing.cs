// Applying edits, undoing them, and hearing what changed.
using System;
using System.Runtime.InteropServices;

namespace Esker
{
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct EditReport
    {
        internal uint Size;
        public Changed What;
        public ulong Revision;
        /// <summary>Around all that changed.</summary>
        public WorldRect Rect;
        /// <summary>Cubic metres.</summary>
        public double Dug, Piled;
        fixed double volumeByLayer[World.MaxLayers];
        /// <summary>Of the last object that was added.</summary>
        public ulong AddedId;
        public uint Added, Removed, Moved;

        public bool Changed => What != 0;

        /// <summary>What was dug from a layer, less what was piled on it.</summary>
        public double Volume(int layer)
        {
            if ((uint)layer >= World.MaxLayers) throw new ArgumentOutOfRangeException(nameof(layer));
            fixed (double* all = volumeByLayer) return all[layer];
        }
    }

    [Flags]
    public enum Changed : uint { Heights = 1, Paint = 2, Holes = 4, Objects = 8 }

    [StructLayout(LayoutKind.Sequential)]
    public struct ChangedArea
    {
        public WorldRect Rect;
        public Changed What;
        uint unused;
    }

    enum ApplyFlags : uint { DryRun = 1 }

    public sealed unsafe partial class World
    {
        const int MostSpareWords = 1 << 17;

        /// <summary>Room to pack edits in. It is taken while in use, since a link may edit too.</summary>
        [ThreadStatic] static long[] spareWords;

        /// <summary>A dry run reports what would happen, and changes nothing.</summary>
        public EditReport Apply(Edit edit, bool dryRun = false) => Apply(null, ref edit, 1, dryRun);

        /// <summary>The first <c>count</c> edits, or all: in order, as one revision, and all or none.</summary>
        public EditReport Apply(Edit[] edits, int? count = null, bool dryRun = false)
        {
            var none = default(Edit);
            return Apply(edits, ref none, Checks.Used(edits, count, nameof(edits)), dryRun);
        }

        /// <summary>The edits until <c>EndStroke</c> are undone as one.</summary>
        public void BeginStroke() { Native.esker_begin_stroke(this).Check(); }

        public void EndStroke() { Native.esker_end_stroke(this).Check(); }

        /// <summary>False if there is nothing to undo.</summary>
        public bool Undo() => Native.esker_undo(this).Check();

        public bool Redo() => Native.esker_redo(this).Check();

        /// <summary>
        /// Takes as many as fit of the areas that have changed since it was last asked, by whomever, and returns
        /// their number. Areas are merged rather than lost.
        /// </summary>
        public int TakeChanged(ChangedArea[] into)
        {
            UIntPtr room = (UIntPtr)Checks.Used(into, null, nameof(into)), count;
            fixed (ChangedArea* to = into) Native.esker_take_changed(this, to, room, &count).Check();
            return (int)count;
        }

        /// <summary>The first edits of <c>many</c>, or without it <c>one</c>.</summary>
        EditReport Apply(Edit[] many, ref Edit one, int count, bool dryRun)
        {
            int editWords = checked(count * ((sizeof(NativeEdit) + 7) / 8)), needed = editWords;
            for (int i = 0; i < count; ++i)
            {
                if (many != null) one = many[i];
                needed = checked(needed + NativeEdit.ExtraWords(ref one));
            }
            long[] words = spareWords;
            spareWords = null;
            if (words == null || words.Length < needed) words = new long[Math.Max(needed, 1024)];

            var report = new EditReport { Size = (uint)sizeof(EditReport) };
            fixed (long* first = words)
            {
                var packed = (NativeEdit*)first;
                long* extra = first + editWords;
                for (int i = 0; i < count; ++i)
                {
                    if (many != null) one = many[i];
                    extra = packed[i].Pack(ref one, extra, first + words.Length);
                }
                uint flags = dryRun ? (uint)ApplyFlags.DryRun : 0;
                Native.esker_apply(this, packed, (UIntPtr)count, flags, &report).Check();
            }
            if (words.Length <= MostSpareWords) spareWords = words;
            return report;
        }
    }
}
