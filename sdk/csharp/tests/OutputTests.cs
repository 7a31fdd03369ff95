using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using static Tickscope.Tests.Support;

namespace Tickscope.Tests
{
    static class OutputTests
    {
        static readonly Shape Ball = Shape.Circle(1);

        public static void ASteadyTickAllocatesNothingOnEitherThread()
        {
            foreach (bool rollsBack in new[] { false, true })
            {
                var warnings = new List<string>();
                var valve = new Valve();
                RecorderOptions options = Options(warnings, "red", rollsBack ? Role.Peer : Role.Client);
                options.Clock = () => Stopwatch.GetTimestamp() * 1000.0 / Stopwatch.Frequency;
                var rec = new GameRecorder("run.jsonl", options, valve.Wrap);
                var game = new BusyGame(rec, rollsBack);
                // The bodies that have gone are remembered for 1,000 ticks, and their places are then used again.
                Play(rec, game, 1600);
                long writer = valve.Allocated;
                Check.That(writer > 0, "a counter that counts");
                Check.Equal(0, Play(rec, game, 500), "bytes on the game's thread");
                Check.Equal(0, valve.Allocated - writer, "bytes on the writer's thread");
                Close(rec);
                Check.Equal("", string.Concat(warnings));
            }
        }

        public static void NorDoesOneOfAFlightRecorderOrInAGap()
        {
            using (var rec = new GameRecorder(null, new RecorderOptions { KeepSeconds = 2 }))
            {
                var game = new BusyGame(rec, false);
                Play(rec, game, 1200);
                Check.Equal(0, Play(rec, game, 500), "bytes in a flight recorder");
            }
            var valve = new Valve { IsShut = true };
            var options = new RecorderOptions { MostQueuedBytes = 1 << 16, OnWarning = message => { } };
            var stalled = new GameRecorder("run.jsonl", options, valve.Wrap);
            var busy = new BusyGame(stalled, false);
            Play(null, busy, 1200);
            Check.Equal(0, Play(null, busy, 300), "bytes in a gap");
            valve.IsShut = false;
            Close(stalled);
            Check.Equal(1499, AskOfGaps("info run.jsonl")["gaps"][0][1].Number, "a gap to the end");
        }

        public static void EveryKindOfRecordOpensWithNoWarning()
        {
            var policy = new Policy { Time = TimeSource.HalfRtt, MaxRewindMs = 250, Parts = new[] { "head" } };
            var rec = new GameRecorder("logs/run.jsonl",
                new RecorderOptions { Policy = policy, UnitsPerMeter = 32, YDown = true });
            Play(rec, new BusyGame(rec, true), 60);
            Close(rec);
            Json info = Ask("info logs/run.jsonl");
            Check.Equal("true 32 true",
                $"{info["complete"].Text} {info["units_per_meter"].Text} {info["y_down"].Text}");
            Check.Equal("half-rtt 250", $"{info["policy"]["time"].Text} {info["policy"]["max_rewind_ms"].Text}");
            Quietly("convert logs/run.jsonl copy.jsonl");
            const string Types =
                "spawn despawn reshape teleport frame fields value send receive step correct override " +
                                 "input confirm rollback fire shot hit draw mark";
            foreach (string type in Types.Split(' ')) Check.That(Records("copy.jsonl", type).Count > 0, type);
            Check.Equal("floor", Records("copy.jsonl", "frame")[0]["contacts"][0][1].Text);
        }

        public static void AFrameReachesTheDiskUnasked()
        {
            using (var rec = new GameRecorder("run.jsonl"))
            {
                using (rec.Frame()) rec.Body(1, Ball, 123.5, 0);
                Await(() =>
                    Run("cat", "run.jsonl").Output.EndsWith("123.5,0,0]]}\n", StringComparison.Ordinal), "the frame");
            }
        }

        public static void AGameThatNeverClosesItsLogLosesNothing()
        {
            foreach (string end in new[] { "return", "throw" })
            {
                Run(Dotnet ?? "mono", $"\"{typeof(Runner).Assembly.Location}\" --child {end}");
                Json info = Json.Parse(Run(Program, $"info {end}.jsonl --json").Output);
                Check.Equal(499, info["ticks"].Number, end);
                Check.That(end == "throw" || info["complete"].Text == "true", "an end record");
            }
        }

        public static void AFileThatCannotBeWrittenIsReportedOnce()
        {
            File.WriteAllText("file", "");
            string[] paths = { "/dev/full", "file/run.jsonl", ".", "", null, "a\0b", "http://", "localhost:7357" };
            foreach (string path in paths)
            {
                var warnings = new List<string>();
                var rec = new GameRecorder(path, Options(warnings));
                var game = new BusyGame(rec, true);
                Check.That(!rec.Flush(Patience), "a failure for " + path);
                for (int tick = 0; tick < 20; tick++) game.Step();
                Check.That(!rec.Close(Patience), "a failure at the close");
                Check.Has(rec.Error, "cannot write to");
                Check.Has(warnings.Single(), "recording has stopped: cannot write to");
            }
        }

        public static void OtherThreadsMayLogMessages()
        {
            var rec = new GameRecorder("run.jsonl", new RecorderOptions { Peer = new Peer("server", Role.Server) });
            Task network = Task.Run(() => Parallel.For(0, 10000, key => rec.Receive("red", "input", key)));
            for (int tick = 0; tick < 2000; tick++)
            {
                using (rec.Frame()) rec.Body(1, Ball, tick, 0);
                Thread.Yield();
            }
            network.Wait();
            Close(rec);
            Check.Equal(1999, Ask("info run.jsonl")["ticks"].Number);
            Check.Equal(10000,
                Records("run.jsonl", "receive").Select(message => message["key"].Text).Distinct().Count());
        }

        internal static int Child(string end)
        {
            var rec = new GameRecorder(end + ".jsonl");
            for (int tick = 0; tick < 500; tick++)
            {
                using (rec.Frame()) rec.Body(1, Ball, tick, 0);
            }
            if (end == "throw") throw new InvalidOperationException("the game has crashed");
            return 0;
        }

        /// <summary>Returns the bytes that this thread allocated.</summary>
        static long Play(GameRecorder flushed, BusyGame game, int ticks)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int tick = 1; tick <= ticks; tick++)
            {
                game.Step();
                if (tick % 50 == 0) flushed?.Flush(Patience);
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
    }
}
