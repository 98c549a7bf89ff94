using System;
using System.Collections.Generic;

namespace Esker
{
    /// <summary>Puts all edits of a world in one order. If it has a save, they are durable when answered.</summary>
    public sealed unsafe class Authority : NativeHandle
    {
        readonly object keep;
        readonly AuthorityHooks hooks;
        readonly Dictionary<ulong, LinkCallback> links = new Dictionary<ulong, LinkCallback>();

        public Authority(World world, AuthorityOptions options = default(AuthorityOptions)) : base(IntPtr.Zero)
        {
            IntPtr made;
            keep = Checks.Given(world, nameof(world)).Keep;
            hooks = new AuthorityHooks(options);
            NativeAuthorityOptions native = hooks.ToNative();
            Native.esker_authority_create(world, &native, &made).Check();
            SetHandle(made);
        }

        /// <summary>The connection's number, for <c>Receive</c> and <c>Disconnect</c>.</summary>
        public ulong Connect(ILink link)
        {
            var callback = new LinkCallback(link);
            NativeLink native = callback.ToNative();
            ulong connection;
            Native.esker_authority_connect(this, &native, &connection).Check();
            lock (links) links[connection] = callback;
            return connection;
        }

        /// <summary>Queues the first <c>count</c> bytes, or all, as one message.</summary>
        public void Receive(ulong connection, byte[] message, int? count = null)
        {
            var used = (UIntPtr)Checks.Used(message, count, nameof(message));
            fixed (byte* first = message) Native.esker_authority_receive(this, connection, first, used).Check();
        }

        public void Disconnect(ulong connection)
        {
            Native.esker_authority_disconnect(this, connection).Check();
            lock (links) links.Remove(connection);
        }

        /// <summary>At least ten times a second.</summary>
        public void Update()
        {
            using (Borrow()) Native.esker_authority_update(this).Check();
        }

        internal override void Destroy(IntPtr native)
        {
            Native.esker_authority_destroy(native);
            GC.KeepAlive(keep);
            lock (links) links.Clear();
        }
    }
}
