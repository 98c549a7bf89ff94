using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Esker
{
    public enum Role { Viewer, Builder, Admin }

    public enum EventKind { Joined, Synced, Accepted, Refused, Closed }

    public struct ClientEvent
    {
        public EventKind Kind;
        public ulong Request;
        /// <summary>After <c>Closed</c>: whether connecting again may help.</summary>
        public bool Retry;
        /// <summary>Such as "too_fast". Empty, as is <c>Reason</c>, unless refused or closed.</summary>
        public string Refusal;
        public string Reason;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct NativeEvent
    {
        public uint Size;
        public EventKind Kind;
        public ulong Request;
        public int Retry;
        public byte* Refusal, Reason;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct ClientInfo
    {
        internal uint Size;
        public Role Role;
        int synced;
        public int Unanswered;
        public ulong Revision, LastRequest, BytesReceived, BytesSent;

        public bool Synced => synced != 0;
    }

    /// <summary>A player's side of a shared world.</summary>
    public sealed unsafe class Client : NativeHandle
    {
        readonly WorldHost host;
        LinkCallback current;

        Client(IntPtr native, WorldHost host) : base(native) { this.host = host; }

        /// <summary>For the game's own network: see <c>Connect</c> and <c>Receive</c>.</summary>
        public static Client Create(string token, WorldOptions options = default(WorldOptions))
        {
            byte[] bytes = Utf8.Encode(token, nameof(token));
            return Make(options, (native, made) =>
            {
                fixed (byte* text = bytes) return Native.esker_client_create(text, native, made);
            });
        }

        /// <summary>With a WebSocket of its own, which connects again when it drops. Waits to join.</summary>
        public static Client Dial(string address, string token, WorldOptions options = default(WorldOptions))
        {
            byte[] addressBytes = Utf8.Encode(address, nameof(address));
            byte[] tokenBytes = Utf8.Encode(token, nameof(token));
            return Make(options, (native, made) =>
            {
                fixed (byte* to = addressBytes, text = tokenBytes)
                    return Native.esker_client_dial(to, text, native, made);
            });
        }

        public void Connect(ILink link)
        {
            var callback = new LinkCallback(link);
            NativeLink native = callback.ToNative();
            using (Borrow())
            {
                Native.esker_client_connect(this, &native).Check();
                current = callback;
            }
        }

        /// <summary>Queues the first <c>count</c> bytes, or all, as one message.</summary>
        public void Receive(byte[] message, int? count = null)
        {
            var used = (UIntPtr)Checks.Used(message, count, nameof(message));
            fixed (byte* first = message) Native.esker_client_receive(this, first, used).Check();
        }

        public void Disconnect()
        {
            LinkCallback ended = current;
            Native.esker_client_disconnect(this).Check();
            Interlocked.CompareExchange(ref current, null, ended);
        }

        public void SetToken(string token)
        {
            fixed (byte* text = Utf8.Encode(token, nameof(token))) Native.esker_client_set_token(this, text).Check();
        }

        /// <summary>Every edit in the area, and the coarse levels out to <c>horizon</c> metres around it.</summary>
        public void Follow(WorldRect area, double horizon = 0)
        {
            Native.esker_client_follow(this, &area, (UIntPtr)1, horizon).Check();
        }

        public void Follow(WorldRect[] areas, double horizon = 0, int? count = null)
        {
            var used = (UIntPtr)Checks.Used(areas, count, nameof(areas));
            fixed (WorldRect* first = areas) Native.esker_client_follow(this, first, used, horizon).Check();
        }

        /// <summary>Takes in what has arrived, and gives the next event. Each frame, call it until false.</summary>
        public bool Poll(out ClientEvent next)
        {
            next = default(ClientEvent);
            var native = new NativeEvent { Size = (uint)sizeof(NativeEvent) };
            using (Borrow())
            {
                if (!Native.esker_client_poll(this, &native).Check()) return false;
                next.Kind = native.Kind;
                next.Request = native.Request;
                next.Retry = native.Retry != 0;
                next.Refusal = Utf8.Decode(native.Refusal);
                next.Reason = Utf8.Decode(native.Reason);
            }
            return true;
        }

        /// <summary>A new handle, to dispose, whose edits become requests. Null before it has joined.</summary>
        public World OpenWorld()
        {
            IntPtr made;
            return Native.esker_client_world(this, &made).Check() ? new World(made, this) : null;
        }

        public ClientInfo Info
        {
            get
            {
                var info = new ClientInfo { Size = (uint)sizeof(ClientInfo) };
                Native.esker_client_info(this, &info).Check();
                return info;
            }
        }

        internal override void Destroy(IntPtr native)
        {
            Native.esker_client_destroy(native);
            GC.KeepAlive(host);
            current = null;
        }

        static Client Make(WorldOptions options, WorldHost.Maker make)
        {
            var host = new WorldHost(options);
            return new Client(host.Make(make), host);
        }
    }
}
