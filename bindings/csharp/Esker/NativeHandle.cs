using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Esker
{
    /// <summary>
    /// Owns something native. Handles may be disposed or collected in any order, and a call that is under way
    /// on another thread finishes first.
    /// </summary>
    public abstract class NativeHandle : SafeHandle
    {
        /// <summary>Held by those who read or replace arrays that the handle lends.</summary>
        readonly object gate = new object();
        /// <summary>The <c>Callback.Depth</c> of whoever holds the gate.</summary>
        int holderDepth;

        internal NativeHandle(IntPtr native) : base(IntPtr.Zero, true) { SetHandle(native); }

        public sealed override bool IsInvalid => handle == IntPtr.Zero;

        internal abstract void Destroy(IntPtr native);

        protected sealed override bool ReleaseHandle()
        {
            // Within a callback the native object may be in the middle of its work, or own this very thread.
            if (Callback.Depth > 0) ThreadPool.QueueUserWorkItem(_ => Destroy(handle));
            else Destroy(handle);
            return true;
        }

        internal Loan Borrow() => new Loan(this);

        /// <summary>While it lasts, no other thread or callback destroys the handle or borrows it.</summary>
        internal struct Loan : IDisposable
        {
            readonly NativeHandle lender;

            public Loan(NativeHandle lender)
            {
                if (Monitor.IsEntered(lender.gate) && lender.holderDepth != Callback.Depth)
                    throw new InvalidOperationException(
                        $"This {lender.GetType().Name} is in the middle of a call. Use it after the callback.");
                bool added = false;
                lender.DangerousAddRef(ref added);
                Monitor.Enter(lender.gate);
                lender.holderDepth = Callback.Depth;
                this.lender = lender;
            }

            public void Dispose()
            {
                Monitor.Exit(lender.gate);
                lender.DangerousRelease();
            }
        }
    }
}
