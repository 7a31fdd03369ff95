using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using Tickscope.Internal;
using static Tickscope.Tests.Support;

namespace Tickscope.Tests
{
    static class NumberTests
    {
        public static void NumbersArePrintedShortly()
        {
            Check.Equal("0 -0.0 0.1 -1.5 100 0.33333334 16777216 0.00001 1e-6 3.4028235e38 null null",
                Printed(new[] { 0, -1 / float.PositiveInfinity, 0.1f, -1.5f, 100, 1 / 3f, 1 << 24, 1e-5f, 1e-6f,
                                float.MaxValue, float.NaN, float.NegativeInfinity }, (draft, x) => draft.Float(x)));
            Check.Equal("0.1 16.667 1798675200000.5 0.30000000000000004 1.7976931348623157e308 null",
                Printed(new[] { 0.1, 16.667, 1798675200000.5, 0.1 + 0.2, double.MaxValue, double.NaN },
                        (draft, x) => draft.Double(x)));
            Check.Equal("0 -9223372036854775808 9223372036854775807 18446744073709551615 4294967296",
                Printed(new Id[] { 0, long.MinValue, long.MaxValue, ulong.MaxValue, 1L << 32 }, (draft, x) =>
                    draft.Id(x)));
        }

        public static void TickscopeReadsFloatsAndDoublesBitForBit()
        {
            var random = new Random(1);
            var doubles = new List<double> { double.Epsilon, double.MaxValue, 2.2250738585072014e-308, 1e23 };
            var floats = new List<float> { float.Epsilon, float.MaxValue, 1.17549435e-38f, 7.038531e-26f };
            for (long exponent = 0; exponent < 2047; exponent++)
            {
                long bits = exponent << 52;
                long any = bits + ((long)random.Next(1 << 26) << 26) + random.Next(1 << 26);
                doubles.AddRange(new[] { bits + 1, bits + (1L << 52) - 1, any }.Select(BitConverter.Int64BitsToDouble));
                double usual = random.NextDouble() * 1e4;
                doubles.AddRange(new[] { Math.Round(usual, 3), -usual, (float)usual });
                int small = (int)(1 + exponent % 254) << 23;
                floats.AddRange(new[] { small, small - 1, random.Next(1, 255 << 23) }.Select(Draft.FloatOf));
                floats.Add((float)(random.NextDouble() * -100));
            }
            var rec = new GameRecorder("run.jsonl");
            using (rec.Frame())
            {
                for (int i = 0; i < floats.Count; i++) rec.Body(i, null, floats[i], 0);
                for (int i = 0; i < doubles.Count; i++) rec.Field(i % floats.Count, "n" + i, doubles[i]);
            }
            Close(rec);
            List<Json> bodies = Ask("state run.jsonl --tick 0")["bodies"].Items;
            for (int i = 0; i < floats.Count; i++) Check.Equal(floats[i], (float)bodies[i]["position"][0].Number);
            // Mono's parser can be out by a bit, so the program also reads the doubles as the runtime prints them.
            var printed = doubles.Select((x, i) => FormattableString.Invariant($"\"n{i}\":{x:E16}"));
            File.WriteAllLines("plain.jsonl", new[]
            {
                "{\"type\":\"header\",\"format\":\"tickscope\",\"version\":2,\"tick_hz\":60}",
                "{\"type\":\"fields\",\"tick\":0,\"set\":{" + string.Join(",", printed) + "}}",
            });
            Json plain = Ask("state plain.jsonl --tick 0")["fields"];
            for (int i = 0; i < doubles.Count; i++)
                Check.Equal(plain["n" + i].Text, bodies[i % floats.Count]["fields"]["n" + i].Text);
        }

        public static void ANumberThatABatchCutsIsLeftForTheNext()
        {
            Draft draft = new Draft().Raw("[").Double(1.5).Raw("]");
            var printer = new Printer(draft.Length);
            Check.Equal(1, printer.Print(draft.Bytes, 9));
            Check.Equal(10, printer.Print(draft.Bytes, 10));
            Check.Equal("[1.5", Encoding.UTF8.GetString(printer.Text, 0, printer.Length));
        }

        public static void EveryCultureWritesTheSameBytes()
        {
            var odd = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            odd.NumberFormat.NegativeSign = "\u2212";
            odd.NumberFormat.NumberDecimalSeparator = "\u066b";
            var cultures = new[] { "", "de-DE", "tr-TR", "sv-SE", "ar-SA", "fa-IR" }.Select(name =>
                new CultureInfo(name));
            Check.Equal("1,5", 1.5.ToString(new CultureInfo("de-DE")));
            var logs = new HashSet<string>();
            CultureInfo own = CultureInfo.CurrentCulture;
            try
            {
                foreach (CultureInfo culture in cultures.Concat(new[] { odd }))
                {
                    CultureInfo.CurrentCulture = CultureInfo.DefaultThreadCurrentCulture = culture;
                    var rec = new GameRecorder("run.jsonl",
                        new RecorderOptions { TickHz = 62.5, Peer = new Peer("I", Role.Client) });
                    var game = new BusyGame(rec, false);
                    for (int tick = 0; tick < 5; tick++) game.Step();
                    Close(rec);
                    logs.Add(File.ReadAllText("run.jsonl"));
                }
            }
            finally
            {
                CultureInfo.CurrentCulture = own;
                CultureInfo.DefaultThreadCurrentCulture = null;
            }
            Check.Has(logs.Single(), "\"tick_hz\":62.5");
            Check.Equal(4, Ask("info run.jsonl")["ticks"].Number);
        }

        static string Printed<T>(T[] numbers, Action<Draft, T> write)
        {
            var draft = new Draft();
            foreach (T number in numbers) write(draft.Raw(' '), number);
            var printer = new Printer(draft.Length);
            printer.Print(draft.Bytes, draft.Length);
            return Encoding.UTF8.GetString(printer.Text, 1, printer.Length - 1);
        }
    }
}
