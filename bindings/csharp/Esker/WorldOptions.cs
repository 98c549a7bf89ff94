using System;
using System.Runtime.InteropServices;

namespace Esker
{
    public enum LogLevel { Note, Warning, Error }

    public struct WorldOptions
    {
        /// <summary>0 for one a core; 1 starts none.</summary>
        public int Threads;
        /// <summary>0 for 256 MiB.</summary>
        public ulong MemoryBytes;
        /// <summary>Names the recipe in messages. Its files are relative to this one's folder.</summary>
        public string Path;
        /// <summary>Hears notes and warnings, on any thread that works for the world.</summary>
        public Action<LogLevel, string> Log;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct NativeWorldOptions
    {
        public uint Size;
        public int Threads;
        public ulong MemoryBytes;
        public byte* Path;
        public IntPtr User, Log, Submit;
    }

    /// <summary>A world's options as native code takes them. All handles that share the world keep it.</summary>
    sealed unsafe class WorldHost : Callback
    {
        public delegate Status Maker(NativeWorldOptions* options, IntPtr* made);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void LogFunction(IntPtr user, LogLevel level, byte* message);

        static readonly LogFunction log = OnLog;

        readonly WorldOptions options;

        public WorldHost(WorldOptions options) { this.options = options; }

        public IntPtr Make(Maker make)
        {
            IntPtr made;
            fixed (byte* path = Utf8.EncodeOrNull(options.Path, nameof(options.Path)))
            {
                var native = new NativeWorldOptions
                {
                    Size = (uint)sizeof(NativeWorldOptions),
                    Threads = options.Threads,
                    MemoryBytes = options.MemoryBytes,
                    Path = path,
                    User = User,
                    Log = options.Log == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(log),
                };
                make(&native, &made).Check();
            }
            GC.KeepAlive(this);
            return made;
        }

        [MonoPInvokeCallback(typeof(LogFunction))]
        static void OnLog(IntPtr user, LogLevel level, byte* message)
        {
            try { Enter<WorldHost>(user)?.options.Log(level, Utf8.Decode(message)); }
            catch (Exception thrown) { Library.Report(thrown); }
            finally { Leave(); }
        }
    }
}
