// Text across the border. The runtimes' own marshalling would use the code page on Windows.
using System;
using System.Text;

namespace Esker
{
    static unsafe class Utf8
    {
        static readonly Encoding strict = new UTF8Encoding(false, true);

        /// <summary>With the closing zero.</summary>
        public static int Bytes(string text, string name)
        {
            if (text == null) throw new ArgumentNullException(name);
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("It holds a zero character.", name);
            return strict.GetByteCount(text) + 1;
        }

        /// <summary>Into the <c>Bytes</c> that it needs.</summary>
        public static void Write(string text, byte* into, int bytes)
        {
            fixed (char* characters = text) into[strict.GetBytes(characters, text.Length, into, bytes)] = 0;
        }

        public static byte[] Encode(string text, string name)
        {
            var bytes = new byte[Bytes(text, name)];
            fixed (byte* into = bytes) Write(text, into, bytes.Length);
            return bytes;
        }

        public static byte[] EncodeOrNull(string text, string name) => text == null ? null : Encode(text, name);

        /// <summary>Null is the empty string, which is no garbage.</summary>
        public static string Decode(byte* text)
        {
            int length = 0;
            while (text != null && text[length] != 0) ++length;
            return length == 0 ? "" : Encoding.UTF8.GetString(text, length);
        }
    }
}
