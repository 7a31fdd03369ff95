using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using static Tickscope.Tests.Support;

namespace Tickscope.Tests
{
    /// <summary>Only what changed is written, and Tickscope still reads the game's own world at every tick.</summary>
    static class ChangeTests
    {
        static readonly Shape Ball = Shape.Circle(1);

        /// <summary>SEEDS=100 tries more games.</summary>
        internal static IEnumerable<int> Seeds => Enumerable.Range(1, int.Parse(
            Environment.GetEnvironmentVariable("SEEDS") ?? "1", System.Globalization.CultureInfo.InvariantCulture));

        public static void EveryTickEqualsTheGames() => PlayAndCheck(0);

        public static void EveryTickEqualsTheGamesAcrossRollbacks() => PlayAndCheck(6);

        public static void TicksAroundGapsEqualTheGames() => PlayWithGaps(0);

        public static void TicksAroundGapsEqualTheGamesAcrossRollbacks() => PlayWithGaps(6);

        public static void AFlightRecorderKeepsTheLastSecondsAcrossRollbacks()
        {
            foreach (int seed in Seeds)
            {
                RecorderOptions options = Options(new List<string>(), "red", Role.Peer);
                options.KeepSeconds = 0.25;
                using (var rec = new GameRecorder("run.jsonl", options))
                {
                    var game = new RandomGame(rec, seed);
                    game.Play(1200 + seed, 6);
                    Check.That(seed > 1 || !File.Exists("run.jsonl"), "no file before Save");
                    Check.That(rec.Save().Result, "a saved log");
                    int kept = game.CheckLog("run.jsonl");
                    Check.That(kept > 15 && kept < 40, "a little over 15 ticks, not " + kept);
                }
            }
        }

        public static void AFlightRecorderThatIsFullKeepsLessAndSaysSo()
        {
            var warnings = new List<string>();
            RecorderOptions options = Options(warnings);
            options.KeepSeconds = 100;
            options.MostQueuedBytes = 1 << 16;
            using (var rec = new GameRecorder(null, options))
            {
                var game = new RandomGame(rec, 1);
                for (int tick = 0; tick < 200; tick++)
                {
                    game.Step();
                    rec.Mark(new string('x', 3000));
                }
                Check.That(rec.Save("late.jsonl").Result, "a saved log");
                Check.That(game.CheckLog("late.jsonl") > 8, "most of the queue in use");
                Check.Has(warnings.Single(), "less than KeepSeconds");
            }
        }

        public static void AWorldAtRestWritesEmptyFrames()
        {
            var rec = new GameRecorder("run.jsonl");
            for (int tick = 0; tick < 3; tick++)
            {
                using (rec.Frame()) rec.Body(1, Shape.Circle(1), double.NaN, 2);
                rec.Field(1, "health", 5);
                rec.Value("load", 0.5);
            }
            Close(rec);
            Check.Equal("1 0 0", string.Join(" ", Records("run.jsonl", "frame").Select(f => f["bodies"].Items.Count)));
            Check.Equal(1 + 3 + 3 + 1, File.ReadAllLines("run.jsonl").Length, "a spawn, a field and a value");
        }

        public static void AShapeThatARollbackUndidIsWrittenAgain()
        {
            var rec = new GameRecorder("run.jsonl", Options(new List<string>(), "red", Role.Peer));
            for (int pass = 0; pass < 3; pass++)
            {
                if (pass > 0) rec.Rollback(0);
                while (rec.Tick < 1)
                {
                    using (rec.Frame())
                    {
                        rec.Body("gun", Ball, 0, 0);
                        rec.Body("target", rec.Tick == 0 ? Ball : Shape.Circle(3), 10, 2);
                    }
                }
            }
            rec.Shot(new Attack(1, "gun", (0, 0), (1, 0), 20) { RttMs = 0, InterpMs = 0 }, default(ShotSide));
            Close(rec);
            Check.Equal("target", Ask("shots run.jsonl")[0]["hits"][0].Text);
        }

        public static void ARollbackThatIsTooDeepLeavesItsTicksOut()
        {
            var warnings = new List<string>();
            var rec = new GameRecorder("run.jsonl", Options(warnings, "red", Role.Peer));
            foreach (int back in new[] { 501, 500 })
            {
                while (rec.Tick < 1500)
                {
                    using (rec.Frame()) rec.Body(1, Ball, rec.Tick, 0);
                }
                rec.Rollback(back);
                Check.Equal(back == 500 ? 1 : 0, warnings.Count);
            }
            while (rec.Tick < 1510)
            {
                using (rec.Frame()) rec.Body(1, Ball, rec.Tick, 7);
            }
            Close(rec);
            Json position = AskOfGaps("state run.jsonl --tick 1502")["bodies"][0]["position"];
            Check.Equal("1502 7", position[0].Text + " " + position[1].Text);
            Check.Equal(1, AskOfGaps("info run.jsonl")["gaps"].Items.Count);
        }

        public static void RecordsFromBeforeTheFirstFrameTakeItsTick()
        {
            var rec = new GameRecorder("run.jsonl");
            rec.Mark("joined");
            rec.Field("level", "docks");
            using (rec.Frame(5000)) rec.Body(1, Ball, 0, 0);
            Close(rec);
            Check.Equal(5000, Ask("info run.jsonl")["first_tick"].Number);
            Check.Equal(5000, Records("run.jsonl", "mark").Single()["tick"].Number);
            Check.Equal("docks", Ask("state run.jsonl --tick 5000")["fields"]["level"].Text);
        }

        static void PlayAndCheck(int depth)
        {
            foreach (int seed in Seeds)
            {
                var warnings = new List<string>();
                var rec = new GameRecorder("run.jsonl", Options(warnings, "red", depth > 0 ? Role.Peer : Role.Server));
                var game = new RandomGame(rec, seed);
                game.Play(50, depth);
                Close(rec);
                Check.Equal(51, game.CheckLog("run.jsonl"));
                Check.Equal("", string.Concat(warnings));
            }
        }

        static void PlayWithGaps(int depth)
        {
            foreach (int seed in Seeds)
            {
                var warnings = new List<string>();
                RecorderOptions options = Options(warnings, "red", depth > 0 ? Role.Peer : Role.Server);
                options.MostQueuedBytes = 1 << 16;
                var valve = new Valve();
                var rec = new GameRecorder("run.jsonl", options, valve.Wrap);
                var game = new RandomGame(rec, seed);
                var random = new Random(seed);
                for (int gap = 0; gap < 5; gap++)
                {
                    game.Play(game.Tick + 12, depth);
                    Check.That(rec.Flush(Patience), "an empty queue");
                    valve.IsShut = true;
                    // The queue then fills between two frames, or in the middle of one.
                    rec.Mark(new string('x', gap % 2 == 0 ? 60000 : 64000 + random.Next(1000)));
                    if (gap % 2 == 1) game.RollBack(game.Tick - Math.Min(depth, 1));
                    game.Play(game.Tick + (gap == 3 ? 1100 : 2 + random.Next(12)), depth);
                    valve.IsShut = false;
                    Check.That(rec.Flush(Patience), "an empty queue");
                }
                game.Play(game.Tick + 12, depth);
                Close(rec);
                int kept = game.CheckLog("run.jsonl");
                Check.That(kept > 30 && kept < game.Tick - 1000, "ticks on both sides of the gaps, not " + kept);
                Check.Has(warnings[0], "ticks are left out");
            }
        }
    }
}
