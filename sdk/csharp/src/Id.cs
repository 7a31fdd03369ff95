using System;
using System.Globalization;

namespace Tickscope
{
    /// <summary>
    /// A body's id, or the key of a message or a shot. Any whole number or string converts to one, and "7" is not 7.
    /// </summary>
    public readonly struct Id : IEquatable<Id>
    {
        internal readonly IdKind Kind;
        internal readonly long Number;
        internal readonly string Text;

        Id(IdKind kind, long number, string text)
        {
            Kind = kind;
            Number = number;
            Text = text;
        }

        /// <summary>What an attack hit, if it hit nothing. A null string converts to it.</summary>
        public static Id Miss => new Id(IdKind.Miss, 0, null);

        internal bool IsGiven => Kind != IdKind.None;
        internal bool IsName => Kind > IdKind.Miss;

#pragma warning disable 1591 // Conversions and equality need no words.
        public static implicit operator Id(string text) => text == null ? Miss : new Id(IdKind.Text, 0, text);
        public static implicit operator Id(long number) => new Id(IdKind.Signed, number, null);
        public static implicit operator Id(ulong number) =>
            new Id(number > long.MaxValue ? IdKind.Unsigned : IdKind.Signed, unchecked((long)number), null);

        // Each of these converts to both long and ulong, so the compiler could not choose.
        public static implicit operator Id(int number) => (long)number;
        public static implicit operator Id(uint number) => (long)number;
        public static implicit operator Id(ushort number) => (long)number;
        public static implicit operator Id(byte number) => (long)number;

        public static bool operator ==(Id left, Id right) => left.Equals(right);
        public static bool operator !=(Id left, Id right) => !left.Equals(right);
        public bool Equals(Id other) => Kind == other.Kind && Number == other.Number && Text == other.Text;
        public override bool Equals(object obj) => obj is Id && Equals((Id)obj);
        public override int GetHashCode() => Text == null ? Number.GetHashCode() : Text.GetHashCode();

        public override string ToString()
        {
            if (Kind == IdKind.Signed) return Number.ToString(CultureInfo.InvariantCulture);
            if (Kind == IdKind.Unsigned) return unchecked((ulong)Number).ToString(CultureInfo.InvariantCulture);
            return Text ?? "";
        }
#pragma warning restore 1591
    }

    enum IdKind { None, Miss, Signed, Unsigned, Text }
}
