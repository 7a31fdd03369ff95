using System;
using Tickscope.Internal;

namespace Tickscope
{
    /// <summary>
    /// A number, text, true, false or null. Each converts to one. NaN and infinity are logged as null.
    /// </summary>
    public readonly struct Value
    {
        enum Kind { Null, Number, Flag, Text }

        readonly Kind kind;
        readonly double number;

        Value(Kind kind, double number, string text)
        {
            this.kind = kind;
            this.number = number;
            Text = text;
        }

        internal string Text { get; }

#pragma warning disable 1591 // Conversions need no words.
        public static implicit operator Value(double number) =>
            Draft.IsFinite(number) ? new Value(Kind.Number, number, null) : default(Value);
        public static implicit operator Value(bool flag) => new Value(Kind.Flag, flag ? 1 : 0, null);
        public static implicit operator Value(string text) => new Value(text == null ? Kind.Null : Kind.Text, 0, text);
#pragma warning restore 1591

        internal bool IsSame(Value other) =>
            kind == other.kind && Text == other.Text &&
            BitConverter.DoubleToInt64Bits(number) == BitConverter.DoubleToInt64Bits(other.number);

        internal void WriteTo(Draft draft)
        {
            if (kind == Kind.Number) draft.Double(number);
            else if (kind == Kind.Text) draft.Text(Text);
            else draft.Raw(kind == Kind.Null ? "null" : number == 0 ? "false" : "true");
        }
    }
}
