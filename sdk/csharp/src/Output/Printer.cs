using System;

namespace Tickscope.Internal
{
    /// <summary>
    /// Turns a <see cref="Draft"/> into JSON. It prints the numbers itself: in .NET Standard 2.0 every way to do so
    /// makes a string.
    /// </summary>
    sealed class Printer
    {
        /// <summary>The most bytes of JSON for one byte of a draft.</summary>
        public const int MostGrowth = 4;

        const int LeastPower = -64;
        const double Log10Of2 = 0.30102999566398120;
        static readonly double[] PowersOfTen = MakePowersOfTen();

        readonly byte[] text;
        readonly byte[] digits = new byte[20];
        readonly uint[] limbs = new uint[40];
        int length;

        public Printer(int mostDraftBytes)
        {
            text = new byte[MostGrowth * mostDraftBytes];
        }

        public byte[] Text => text;
        public int Length => length;

        /// <summary>
        /// Replaces the text, and returns how much of the draft it took: a number that is cut short is left.
        /// </summary>
        public int Print(byte[] draft, int count)
        {
            length = 0;
            int at = 0;
            while (at < count)
            {
                byte mark = draft[at];
                if (mark > Draft.UnsignedMark)
                {
                    text[length++] = mark;
                    at++;
                    continue;
                }
                int end = at + (mark == Draft.FloatMark ? 5 : 9);
                if (end > count) break;
                int low = Read(draft, at + 1);
                if (mark == Draft.FloatMark) Float(low);
                else Wide(mark, ((long)Read(draft, at + 5) << 32) | unchecked((uint)low));
                at = end;
            }
            return at;
        }

        static int Read(byte[] from, int at) =>
            from[at] | (from[at + 1] << 8) | (from[at + 2] << 16) | (from[at + 3] << 24);

        static double[] MakePowersOfTen()
        {
            var powers = new double[1 - 2 * LeastPower];
            double power = 1;
            for (int i = 0; i <= -LeastPower; i++, power *= 10)
            {
                powers[-LeastPower + i] = power;
                powers[-LeastPower - i] = 1 / power;
            }
            return powers;
        }

        void Wide(byte mark, long bits)
        {
            if (mark == Draft.DoubleMark)
            {
                Double(bits);
                return;
            }
            bool isNegative = mark == Draft.SignedMark && bits < 0;
            if (isNegative) Put('-');
            for (int i = Digits(unchecked((ulong)(isNegative ? -bits : bits))); i < digits.Length; i++)
                text[length++] = digits[i];
        }

        /// <summary>Prints the sign, or the whole of a number that has no digits to find.</summary>
        bool IsPrintedAtOnce(double number, bool isNegative)
        {
            // "-0" would be read as the integer 0.
            string word = !Draft.IsFinite(number) ? "null" : number != 0 ? null : isNegative ? "-0.0" : "0";
            if (word == null && isNegative) Put('-');
            for (int i = 0; word != null && i < word.Length; i++) Put(word[i]);
            return word != null;
        }

        // Takes the fewest digits that lie well within the float's rounding interval. A double has bits to spare.
        void Float(int bits)
        {
            double number = Math.Abs((double)Draft.FloatOf(bits));
            if (IsPrintedAtOnce(number, bits < 0)) return;
            double reach = 0.499 * (number - Draft.FloatOf((bits & int.MaxValue) - 1));
            for (int scale = 5 - Magnitude(BitConverter.DoubleToInt64Bits(number)); ; scale++)
            {
                double power = PowersOfTen[scale - LeastPower];
                double scaled = number * power;
                long whole = (long)(scaled + 0.5);
                if (Math.Abs(whole - scaled) >= reach * power) continue;
                Decimal((ulong)whole, -scale);
                return;
            }
        }

        void Double(long bits)
        {
            double number = Math.Abs(BitConverter.Int64BitsToDouble(bits));
            if (IsPrintedAtOnce(number, bits < 0)) return;
            bits &= long.MaxValue;
            // Up to 1e22 a power of ten is exact, so this division rounds just as a reader does.
            int scale = 13 - Magnitude(bits);
            if (scale >= 0 && scale <= 22)
            {
                double power = PowersOfTen[scale - LeastPower];
                long whole = (long)(number * power + 0.5);
                if (BitConverter.DoubleToInt64Bits(whole / power) == bits)
                {
                    Decimal((ulong)whole, -scale);
                    return;
                }
            }
            int exponent = (int)(bits >> 52);
            ulong mantissa = ((ulong)bits & ((1UL << 52) - 1)) | (exponent > 0 ? 1UL << 52 : 0);
            // Seventeen digits tell any two doubles apart. Below the normal range they are further apart, so fewer do.
            scale = 16 - Magnitude(bits);
            ulong twice = Scaled(mantissa, Math.Max(exponent, 1) - 1075 + scale + 1, scale);
            if (twice >= 200000000000000000) Decimal((twice + 10) / 20, 1 - scale);
            else Decimal((twice + 1) / 2, -scale);
        }

        /// <summary>The power of ten of a positive double's first digit, or one less.</summary>
        static int Magnitude(long bits) => (int)(((bits >> 52) - 1023) * Log10Of2 + 400) - 400;

        /// <summary>The whole part of number * 2^twos * 5^fives, exactly. It must fit.</summary>
        ulong Scaled(ulong number, int twos, int fives)
        {
            limbs[0] = (uint)(number & uint.MaxValue);
            limbs[1] = (uint)(number >> 32);
            int count = 2;
            for (int left = fives; left > 0; left -= 13) count = Multiply(count, PowerOfFive(Math.Min(left, 13)));
            for (int left = twos; left > 0; left -= 31) count = Multiply(count, 1u << Math.Min(left, 31));
            for (int left = -fives; left > 0; left -= 13) Divide(count, PowerOfFive(Math.Min(left, 13)));
            int shift = Math.Max(-twos, 0), first = shift / 32;
            for (int i = count; i < first + 3; i++) limbs[i] = 0;
            ulong low = ((ulong)limbs[first + 1] << 32) | limbs[first];
            return shift % 32 == 0 ? low : (low >> (shift % 32)) | ((ulong)limbs[first + 2] << (64 - shift % 32));
        }

        static uint PowerOfFive(int power) => (uint)((long)PowersOfTen[power - LeastPower] >> power);

        int Multiply(int count, uint factor)
        {
            ulong carry = 0;
            for (int i = 0; i < count; i++, carry >>= 32)
            {
                carry += (ulong)limbs[i] * factor;
                limbs[i] = (uint)(carry & uint.MaxValue);
            }
            if (carry > 0) limbs[count++] = (uint)carry;
            return count;
        }

        void Divide(int count, uint divisor)
        {
            ulong rest = 0;
            for (int i = count - 1; i >= 0; i--)
            {
                rest = (rest << 32) | limbs[i];
                limbs[i] = (uint)(rest / divisor);
                rest %= divisor;
            }
        }

        /// <summary>Prints whole * 10^exponent.</summary>
        void Decimal(ulong whole, int exponent)
        {
            int first = Digits(whole), end = digits.Length;
            int point = end - first + exponent;
            while (digits[end - 1] == '0') end--;
            bool isPlain = point > -5 && point <= 16;
            int before = isPlain ? point : 1;
            if (before <= 0) Put('0');
            for (int i = 0; i < before; i++) text[length++] = first < end ? digits[first++] : (byte)'0';
            if (first < end) Put('.');
            for (int i = before; i < 0; i++) Put('0');
            while (first < end) text[length++] = digits[first++];
            if (isPlain) return;
            Put('e');
            Wide(Draft.SignedMark, point - 1);
        }

        /// <summary>Fills the end of <see cref="digits"/>, and returns where they start.</summary>
        int Digits(ulong number)
        {
            int first = digits.Length;
            for (; number > uint.MaxValue; number /= 10) digits[--first] = (byte)('0' + number % 10);
            do
            {
                ulong tenth = (number * 0xCCCCCCCD) >> 35; // Mono would divide, which is several times slower.
                digits[--first] = (byte)('0' + (number - 10 * tenth));
                number = tenth;
            } while (number > 0);
            return first;
        }

        void Put(char ascii) => text[length++] = (byte)ascii;
    }
}
