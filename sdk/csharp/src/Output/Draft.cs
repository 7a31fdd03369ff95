using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Tickscope.Internal
{
    /// <summary>
    /// JSON in UTF-8 whose numbers are still binary, so that the game's thread does not pay for printing them. Each
    /// number follows a control character, which JSON has nowhere else. A bad argument sets <see cref="Problem"/>: an
    /// exception would cost time and garbage in every tick.
    /// </summary>
    sealed class Draft
    {
        public const byte FloatMark = 1, DoubleMark = 2, SignedMark = 3, UnsignedMark = 4;
        public const int MostTextLength = 1 << 16;
        const int MostNameBytes = 1024;
        const string HexDigits = "0123456789abcdef";

        [StructLayout(LayoutKind.Explicit)]
        struct FloatBits
        {
            [FieldOffset(0)] public float Float;
            [FieldOffset(0)] public int Bits;
        }

        byte[] bytes;
        int length;
        int lastNumberEnd = -1;

        public Draft(int capacity = 64)
        {
            bytes = new byte[capacity];
        }

        public byte[] Bytes => bytes;
        public int Length => length;
        public string Problem { get; private set; }

        public static bool IsFinite(double number) => Math.Abs(number) <= double.MaxValue;
        public static int BitsOf(float number) => new FloatBits { Float = number }.Bits;
        public static float FloatOf(int bits) => new FloatBits { Bits = bits }.Float;

        public static bool IsShort(string name) =>
            name.Length <= MostNameBytes / 3 || Encoding.UTF8.GetByteCount(name) <= MostNameBytes;

        public byte[] ToArray()
        {
            var copy = new byte[length];
            Buffer.BlockCopy(bytes, 0, copy, 0, length);
            return copy;
        }

        public Draft Clear()
        {
            length = 0;
            lastNumberEnd = -1;
            Problem = null;
            return this;
        }

        public Draft Require(bool condition, string problem)
        {
            if (!condition && Problem == null) Problem = problem;
            return this;
        }

        public Draft Raw(char ascii)
        {
            Reserve(1);
            bytes[length++] = (byte)ascii;
            return this;
        }

        public Draft Raw(string ascii)
        {
            Reserve(ascii.Length);
            byte[] to = bytes;
            int at = length;
            for (int i = 0; i < ascii.Length; i++) to[at++] = (byte)ascii[i];
            length = at;
            return this;
        }

        public Draft Raw(byte[] draft) => Raw(draft, draft.Length);

        public Draft Raw(byte[] draft, int count)
        {
            Reserve(count);
            Buffer.BlockCopy(draft, 0, bytes, length, count);
            length += count;
            return this;
        }

        /// <summary>Writes one unless a list or an object has just begun.</summary>
        public Draft Comma() =>
            length != lastNumberEnd && (bytes[length - 1] == '[' || bytes[length - 1] == '{') ? this : Raw(',');

        /// <summary>Begins a record.</summary>
        public Draft Record(string type, long tick) => Raw("{\"type\":\"").Raw(type).Raw("\",\"tick\":").Integer(tick);

        public Draft Key(string name) => Comma().Raw('"').Raw(name).Raw('"').Raw(':');

        public Draft Integer(long number) => Number(SignedMark, number, 8);
        public Draft Double(double number) => Number(DoubleMark, BitConverter.DoubleToInt64Bits(number), 8);
        public Draft Float(float number) => Number(FloatMark, BitsOf(number), 4);

        /// <summary>A comma and a float, in one step: most of a log is these.</summary>
        public Draft NextFloat(int bits)
        {
            Reserve(6);
            byte[] to = bytes;
            int at = length;
            to[at] = (byte)',';
            to[at + 1] = FloatMark;
            Put(to, at + 2, bits);
            lastNumberEnd = length = at + 6;
            return this;
        }

        public Draft NextPair(Vec2 pair) => NextFloat(BitsOf(pair.X)).NextFloat(BitsOf(pair.Y));

        public Draft FiniteFloat(double number) =>
            Require(Math.Abs(number) < 1e38, "a number is NaN, infinite or too large").Float((float)number);

        public Draft Point(Vec2 point) => Raw('[').FiniteFloat(point.X).Raw(',').FiniteFloat(point.Y).Raw(']');

        public Draft Points(IReadOnlyList<Vec2> points)
        {
            Raw('[');
            for (int i = 0; i < points.Count; i++) Comma().Point(points[i]);
            return Raw(']');
        }

        public Draft Hex(ulong number, int digits)
        {
            while (digits-- > 0) Raw(HexDigits[(int)((number >> (4 * digits)) & 15)]);
            return this;
        }

        public Draft Id(Id id)
        {
            if (id.Kind == IdKind.Text) return Name(id.Text);
            return Require(id.IsName, "an id or a key is missing")
                .Number(id.Kind == IdKind.Unsigned ? UnsignedMark : SignedMark, id.Number, 8);
        }

        public Draft Name(string name) =>
            Require(name == null || IsShort(name), "an id, a key or a name is over 1,024 bytes").Text(name);

        public Draft Text(string text)
        {
            if (text == null || text.Length > MostTextLength)
                return Require(false, text == null ? "a text is null" : "a text is over 65,536 characters");
            Reserve(6 * text.Length + 2);
            bytes[length++] = (byte)'"';
            for (int i = 0; i < text.Length; i++)
            {
                char c = text[i];
                if (c >= ' ' && c < 0x7f && c != '"' && c != '\\') bytes[length++] = (byte)c;
                else if (c == '"' || c == '\\') Raw('\\').Raw(c);
                else if (c < 0xa0) Raw("\\u").Hex(c, 4);
                else if (char.IsSurrogatePair(text, i)) Utf8(char.ConvertToUtf32(c, text[++i]));
                else Utf8(char.IsSurrogate(c) ? 0xfffd : c);
            }
            bytes[length++] = (byte)'"';
            return this;
        }

        public Draft Flag(string key, bool isSet) => isSet ? Key(key).Raw("true") : this;
        public Draft Optional(string key, string text) => text != null ? Key(key).Text(text) : this;
        public Draft Optional(string key, Id id) => id.IsName ? Key(key).Id(id) : this;

        public Draft Count(string key, long? count) =>
            count.HasValue ? Require(count >= 0, "a count or a tick is negative").Key(key).Integer(count.Value) : this;

        public Draft Time(string key, double? ms) =>
            ms.HasValue ? Require(IsFinite(ms.Value), "a time is NaN or infinite").Key(key).Double(ms.Value) : this;

        public Draft Duration(string key, double? ms) =>
            Require(!(ms < 0), "a length of time is negative").Time(key, ms);

        void Utf8(int code)
        {
            int following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
            bytes[length++] = (byte)(((0xff80 >> following) & 0xff) | (code >> (6 * following)));
            while (following-- > 0) bytes[length++] = (byte)(0x80 | ((code >> (6 * following)) & 0x3f));
        }

        Draft Number(byte mark, long bits, int size)
        {
            Reserve(9);
            byte[] to = bytes;
            int at = length;
            to[at] = mark;
            Put(to, at + 1, unchecked((int)bits));
            if (size == 8) Put(to, at + 5, (int)(bits >> 32));
            lastNumberEnd = length = at + 1 + size;
            return this;
        }

        /// <summary>Changes the integer that ends here.</summary>
        public void ReplaceInteger(int end, long number)
        {
            Put(bytes, end - 8, unchecked((int)number));
            Put(bytes, end - 4, (int)(number >> 32));
        }

        static void Put(byte[] to, int at, int bits)
        {
            unchecked
            {
                to[at] = (byte)bits;
                to[at + 1] = (byte)(bits >> 8);
                to[at + 2] = (byte)(bits >> 16);
                to[at + 3] = (byte)(bits >> 24);
            }
        }

        void Reserve(int count)
        {
            if (length + count > bytes.Length) Grow(count);
        }

        void Grow(int count) => Array.Resize(ref bytes, Math.Max(2 * bytes.Length, length + count));
    }
}
