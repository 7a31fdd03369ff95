using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Threading;

namespace Tickscope.Bench
{
    /// <summary>The cost for a body and tick, beside the logger that a game would write by hand.</summary>
    static class Bench
    {
        const int Bodies = 1000, Ticks = 100, Rounds = 15;

        sealed class Cost
        {
            public double GameNs, AllNs, Garbage;
        }

        static readonly Shape Ball = Shape.Circle(0.5);
        static readonly float[] X = new float[Bodies], Y = new float[Bodies], Angle = new float[Bodies];

        static void Main()
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            string file = Path.GetTempFileName();
            Id[] numbers = Enumerable.Range(0, Bodies).Select(i => (Id)i).ToArray();
            Id[] names = Enumerable.Range(0, Bodies).Select(i => (Id)("player-" + i)).ToArray();
            Cost plain = ByHand(file), moving = Recorded(file, numbers, true);
            Row("C#: a moving body a tick, on the game's thread", moving.GameNs, plain.AllNs);
            Row("The same, on all threads", moving.AllNs, plain.AllNs);
            Row("The same with string ids, on the game's thread", Recorded(file, names, true).GameNs, plain.AllNs);
            Row("A body at rest, on the game's thread", Recorded(file, numbers, false).GameNs, plain.AllNs);
            Console.WriteLine($"| Garbage for a moving body a tick, on the game's thread | " +
                              $"{moving.Garbage:0.###} bytes | StreamWriter: {plain.Garbage:0} bytes |  | At most 0 |");
            File.Delete(file);
        }

        static void Row(string work, double ns, double baselineNs) =>
            Console.WriteLine($"| {work} | {ns:0} ns | StreamWriter: {baselineNs:0} ns | " +
                              $"{baselineNs / ns:0.0}x faster | None |");

        static Cost Recorded(string file, Id[] ids, bool moves)
        {
            using (var rec = new GameRecorder(file))
            {
                return Measure(moves, () => rec.Flush(Timeout.InfiniteTimeSpan), tick =>
                {
                    using (rec.Frame())
                    {
                        for (int i = 0; i < Bodies; i++) rec.Body(ids[i], Ball, X[i], Y[i], Angle[i]);
                    }
                });
            }
        }

        static Cost ByHand(string file)
        {
            using (var log = new StreamWriter(file))
            {
                return Measure(true, log.Flush, tick =>
                {
                    log.Write($"{{\"type\":\"frame\",\"tick\":{tick},\"bodies\":[");
                    for (int i = 0; i < Bodies; i++)
                        log.Write($"{(i > 0 ? "," : "")}[{i},{X[i]:G9},{Y[i]:G9},{Angle[i]:G9}]");
                    log.WriteLine("]}");
                    log.Flush();
                });
            }
        }

        /// <summary>
        /// The game's time is the median tick's, by the clock. The time in all is the process's on a CPU.
        /// </summary>
        static Cost Measure(bool moves, Action flush, Action<int> record)
        {
            var times = new double[Rounds * Ticks];
            long garbage = 0;
            TimeSpan began = TimeSpan.Zero;
            for (int tick = -3 * Ticks; tick < times.Length; tick++)
            {
                if (tick % Ticks == 0) flush();
                if (tick == 0) began = Process.GetCurrentProcess().TotalProcessorTime;
                for (int i = 0; moves && i < Bodies; i++)
                {
                    X[i] += 0.0001f * (1 + i);
                    Y[i] -= 0.0137f;
                    Angle[i] += 0.0021f;
                }
                long bytes = GC.GetAllocatedBytesForCurrentThread(), start = Stopwatch.GetTimestamp();
                record(tick + 3 * Ticks);
                if (tick < 0) continue;
                times[tick] = (Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency;
                garbage += GC.GetAllocatedBytesForCurrentThread() - bytes;
            }
            flush();
            double count = (double)times.Length * Bodies;
            double allNs = (Process.GetCurrentProcess().TotalProcessorTime - began).TotalMilliseconds * 1e6 / count;
            Array.Sort(times);
            return new Cost { GameNs = times[times.Length / 2] / Bodies, AllNs = allNs, Garbage = garbage / count };
        }
    }
}
