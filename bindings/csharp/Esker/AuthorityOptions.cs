using System;
using System.Runtime.InteropServices;

namespace Esker
{
    /// <summary>Names the holder of a token, at first a builder named by it. Null, or a reason to refuse.</summary>
    public delegate string Admit(string token, ref string name, ref Role role);

    /// <summary>It may change the edit's numbers. Null, or a reason to refuse.</summary>
    public delegate string Judge(string player, Role role, ref Edit edit);

    /// <summary>0 is a limit's default. The hooks run within <c>Update</c>, and one that throws refuses.</summary>
    public struct AuthorityOptions
    {
        public int Connections;
        public double BrushRadius, EditsPerSecond;
        public Admit Admit;
        public Judge Judge;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativeAuthorityOptions
    {
        public uint Size;
        public int Connections;
        public double BrushRadius, EditsPerSecond;
        public IntPtr User, Admit, Judge;
    }

    sealed unsafe class AuthorityHooks : Callback
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate byte* AdmitFunction(IntPtr user, byte* token, byte* name, UIntPtr nameRoom, Role* role);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate byte* JudgeFunction(IntPtr user, byte* player, Role role, NativeEdit* edit);

        static readonly AdmitFunction admit = OnAdmit;
        static readonly JudgeFunction judge = OnJudge;
        /// <summary>For the player, who has no business with the exception's own message.</summary>
        static readonly byte* failed = ToHeap("the game could not check this");

        readonly AuthorityOptions options;
        /// <summary>It has to outlive the hook that returns it.</summary>
        byte* lastReason;

        public AuthorityHooks(AuthorityOptions options) { this.options = options; }

        ~AuthorityHooks() { Marshal.FreeHGlobal((IntPtr)lastReason); }

        public NativeAuthorityOptions ToNative() => new NativeAuthorityOptions
        {
            Size = (uint)sizeof(NativeAuthorityOptions),
            Connections = options.Connections,
            BrushRadius = options.BrushRadius,
            EditsPerSecond = options.EditsPerSecond,
            User = User,
            Admit = options.Admit == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(admit),
            Judge = options.Judge == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(judge),
        };

        static byte* ToHeap(string reason)
        {
            int bytes = Utf8.Bytes(reason, nameof(reason));
            var text = (byte*)Marshal.AllocHGlobal(bytes);
            Utf8.Write(reason, text, bytes);
            return text;
        }

        byte* Refuse(string reason)
        {
            byte* text = ToHeap(reason);
            Marshal.FreeHGlobal((IntPtr)lastReason);
            return lastReason = text;
        }

        [MonoPInvokeCallback(typeof(AdmitFunction))]
        static byte* OnAdmit(IntPtr user, byte* token, byte* name, UIntPtr nameRoom, Role* role)
        {
            try
            {
                AuthorityHooks hooks = Enter<AuthorityHooks>(user);
                string given = Utf8.Decode(token), player = given;
                *role = Role.Builder;
                string reason = hooks.options.Admit(given, ref player, ref *role);
                if (reason != null) return hooks.Refuse(reason);
                int bytes = Utf8.Bytes(player, nameof(name));
                // Cutting it short could make two players one.
                if ((ulong)bytes > (ulong)nameRoom) return hooks.Refuse("the player's name is too long");
                Utf8.Write(player, name, bytes);
                return null;
            }
            catch (Exception thrown)
            {
                Library.Report(thrown);
                return failed;
            }
            finally { Leave(); }
        }

        [MonoPInvokeCallback(typeof(JudgeFunction))]
        static byte* OnJudge(IntPtr user, byte* player, Role role, NativeEdit* native)
        {
            try
            {
                AuthorityHooks hooks = Enter<AuthorityHooks>(user);
                Edit edit = native->Unpack();
                string reason = hooks.options.Judge(Utf8.Decode(player), role, ref edit);
                if (reason != null) return hooks.Refuse(reason);
                if (edit.Kind != native->Kind) throw new InvalidOperationException("A judge changed an edit's kind.");
                native->SetNumbers(ref edit);
                return null;
            }
            catch (Exception thrown)
            {
                Library.Report(thrown);
                return failed;
            }
            finally { Leave(); }
        }
    }
}
