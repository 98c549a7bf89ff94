// What belongs to no handle: the version, the presets and failures.
using System;
using System.Collections.Generic;

namespace Esker
{
    public enum Status
    {
        Ok = 0, Nothing = 1, BadInput = -1, Io = -2, Memory = -3, Cancelled = -4, Unsupported = -5, Internal = -6
    }

    [Flags]
    public enum Features : uint { Files = 1, Saves = 2, Sync = 4, Websocket = 8, Threads = 16 }

    /// <summary>A call that the native library refused or could not finish, with its message.</summary>
    public sealed class EskerException : Exception
    {
        internal EskerException(Status status, string message) : base(message) { Status = status; }

        public Status Status { get; }
    }

    public static unsafe class Library
    {
        /// <summary>
        /// Hears what a log, link or hook has thrown, on that one's thread. The exception goes no further,
        /// since it must not pass through native code. Without a listener it is written to standard error.
        /// </summary>
        public static event Action<Exception> CallbackFailed;

        public static string Version => Utf8.Decode(Native.esker_version());
        public static Features Features => (Features)Native.esker_features();

        public static string[] PresetNames()
        {
            var names = new List<string>();
            for (byte* name; (name = Native.esker_preset_name(names.Count)) != null;) names.Add(Utf8.Decode(name));
            return names.ToArray();
        }

        /// <summary>The text of a built-in recipe.</summary>
        public static string Preset(string name)
        {
            fixed (byte* text = Utf8.Encode(name, nameof(name)))
            {
                byte* recipe = Native.esker_preset(text);
                if (recipe != null) return Utf8.Decode(recipe);
            }
            throw new EskerException(Status.BadInput,
                $"there is no preset '{name}'; there are {string.Join(", ", PresetNames())}");
        }

        internal static void Report(Exception thrown)
        {
            try
            {
                Action<Exception> listeners = CallbackFailed;
                if (listeners != null) listeners(thrown);
                else Console.Error.WriteLine("Esker: a callback threw " + thrown);
            }
            catch (Exception)
            {
                // Native code is still below, and there is nobody left to tell.
            }
        }
    }

    static unsafe class Checks
    {
        /// <summary>Throws a failure. False for <c>Nothing</c>.</summary>
        public static bool Check(this Status status)
        {
            if (status < 0) throw new EskerException(status, Utf8.Decode(Native.esker_message()));
            return status == Status.Ok;
        }

        public static T Given<T>(T value, string name) where T : class
        {
            if (value == null) throw new ArgumentNullException(name);
            return value;
        }

        /// <summary>How many of an array's first items are meant: <c>count</c>, or else all.</summary>
        public static int Used(Array items, int? count, string name)
        {
            if (items == null) throw new ArgumentNullException(name);
            if (count < 0) throw new ArgumentOutOfRangeException(nameof(count), count, "It is negative.");
            return Room(items, count ?? items.Length, name);
        }

        public static int Room(Array items, long needed, string name)
        {
            if (items == null) throw new ArgumentNullException(name);
            if (items.Length < needed)
                throw new ArgumentException($"It has {items.Length} items, and {needed} are needed.", name);
            return (int)needed;
        }

        /// <summary>Copies native items to the start of an array, which <c>to</c> pins. Their number.</summary>
        public static int Copy(void* from, long count, int itemBytes, Array into, void* to)
        {
            int items = Room(into, from == null ? 0 : count, nameof(into));
            long bytes = (long)items * itemBytes;
            if (items > 0) Buffer.MemoryCopy(from, to, bytes, bytes);
            return items;
        }
    }
}
