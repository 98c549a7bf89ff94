using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Esker
{
    /// <summary>One direction of the game's connection. Its functions must not wait.</summary>
    public interface ILink
    {
        /// <summary>
        /// Delivers the first <c>count</c> bytes as one message, in order. The array is used again afterwards.
        /// If it throws, the link is closed, since later messages would make no sense without that one.
        /// </summary>
        void Send(byte[] message, int count);

        /// <summary>Ends the connection, after what was sent. Both ends then need <c>Disconnect</c>.</summary>
        void Close();
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativeLink
    {
        public uint Size;
        public IntPtr User, Send, Close;
    }

    sealed unsafe class LinkCallback : Callback
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void SendFunction(IntPtr user, byte* message, UIntPtr bytes);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void CloseFunction(IntPtr user);

        static readonly SendFunction send = OnSend;
        static readonly CloseFunction close = OnClose;

        readonly ILink link;
        /// <summary>Taken while in use, since a link may be entered again.</summary>
        byte[] spare = new byte[4096];
        int closed;

        public LinkCallback(ILink link) { this.link = Checks.Given(link, nameof(link)); }

        public NativeLink ToNative() => new NativeLink
        {
            Size = (uint)sizeof(NativeLink),
            User = User,
            Send = Marshal.GetFunctionPointerForDelegate(send),
            Close = Marshal.GetFunctionPointerForDelegate(close),
        };

        void Send(byte* message, int count)
        {
            if (Volatile.Read(ref closed) != 0) return;
            byte[] buffer = Interlocked.Exchange(ref spare, null);
            if (buffer == null || buffer.Length < count) buffer = new byte[Math.Max(count, count + count / 2)];
            fixed (byte* to = buffer) Checks.Copy(message, count, 1, buffer, to);
            link.Send(buffer, count);
            spare = buffer;
        }

        [MonoPInvokeCallback(typeof(SendFunction))]
        static void OnSend(IntPtr user, byte* message, UIntPtr bytes)
        {
            try { Enter<LinkCallback>(user)?.Send(message, checked((int)(ulong)bytes)); }
            catch (Exception thrown)
            {
                Library.Report(thrown);
                OnClose(user);
            }
            finally { Leave(); }
        }

        [MonoPInvokeCallback(typeof(CloseFunction))]
        static void OnClose(IntPtr user)
        {
            try
            {
                LinkCallback target = Enter<LinkCallback>(user);
                if (target != null && Interlocked.Exchange(ref target.closed, 1) == 0) target.link.Close();
            }
            catch (Exception thrown) { Library.Report(thrown); }
            finally { Leave(); }
        }
    }
}
