// How native code finds its way back to managed objects.
using System;
using System.Collections.Generic;

namespace Esker
{
    /// <summary>IL2CPP knows this attribute by its name, in any namespace.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature) { }
    }

    /// <summary>
    /// The target of a static callback. Native code gets a number for it, so a late call finds nothing instead of
    /// freed memory. Only handles keep it alive, so a callback that refers to its own handle leaks nothing.
    /// </summary>
    abstract class Callback
    {
        static readonly Dictionary<long, WeakReference> targets = new Dictionary<long, WeakReference>();
        static long last;
        [ThreadStatic] static int depth;

        readonly long number;

        protected Callback()
        {
            lock (targets)
            {
                number = ++last;
                targets.Add(number, new WeakReference(this));
            }
        }

        ~Callback()
        {
            lock (targets) targets.Remove(number);
        }

        /// <summary>How many callbacks this thread is within.</summary>
        public static int Depth => depth;

        public IntPtr User => (IntPtr)number;

        /// <summary>Starts a callback, which must <c>Leave</c>. Null if the target is gone.</summary>
        protected static T Enter<T>(IntPtr user) where T : Callback
        {
            ++depth;
            WeakReference target;
            lock (targets) return targets.TryGetValue((long)user, out target) ? (T)target.Target : null;
        }

        protected static void Leave() { --depth; }
    }
}
