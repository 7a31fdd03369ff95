using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Tickscope.Internal;
using static Tickscope.Tests.Support;

namespace Tickscope.Tests
{
    /// <summary>
    /// Small games, each played with a planted fault and without. A message takes three ticks each way.
    /// </summary>
    static class MatchTests
    {
        const int Delay = 3;
        static readonly Shape Player = Shape.Capsule((0, -0.1), (0, 0.1), 0.2);

        public static void AServerThatRewindsTooLittleDeniesTheShot()
        {
            Check.Equal("agreed none", Verdict(Shooter("fair", 2 * Delay + 2)));
            Check.Equal("denied rewind_time", Verdict(Shooter("unfair", Delay + 2)));
        }

        public static void ALostInputPullsThePlayerBack()
        {
            Runner("whole", lostSeq: -1);
            Check.Equal(0, Ask("corrections whole").Items.Count);
            Runner("lossy", lostSeq: 30);
            Json row = Ask("corrections lossy").Items.Single();
            Check.Equal("red 30 input_lost", $"{row["peer"].Text} {row["seq"].Text} {row["cause"].Text}");
        }

        public static void StateThatASaveLeavesOutMakesADesync()
        {
            Duel("whole", savesFuel: true);
            Check.Equal("true", Ask("desync whole")["same"].Text);
            Duel("leaky", savesFuel: false);
            Json desync = Ask("desync leaky");
            Check.Equal("not_restored fuel", $"{desync["cause"].Text} {desync["field"].Text}");
        }

        public static void TheGamesResultsAreTheSameWithoutTheRecorder()
        {
            Check.Equal(Runner(null, 30), Runner("runner", 30));
            Check.Equal(Duel(null, false), Duel("duel", false));
        }

        public static void TheGuidesGameRunsFromAnEmptyFolder()
        {
            string root = Environment.GetEnvironmentVariable("TICKSCOPE_ROOT");
            string[] blocks = File.ReadAllText(root + "/docs/guides/record-csharp.md")
                .Split(new[] { "```" }, StringSplitOptions.None);
            Func<string, string> block = part => blocks.Where((text, i) => i % 2 == 1 && text.Contains(part))
                .Select(text => text.Substring(text.IndexOf('\n') + 1)).Single();
            Directory.CreateDirectory("game");
            File.WriteAllText("game/Game.cs", block("static void Main"));
            // It has a home of its own, with a copy of the package's source.
            File.WriteAllLines("run.sh", new[]
            {
                "export HOME=$PWD UseSharedCompilation=false MSBUILDDISABLENODEREUSE=1",
                "PATH=$(dirname \"${DOTNET:-/usr/bin/mono}\"):$PATH",
                "mkdir -p tickscope/sdk && cp -r \"$TICKSCOPE_ROOT/sdk/csharp\" tickscope/sdk && cd game",
                block(Dotnet == null ? "mcs " : "dotnet new"),
            });
            Result run = Run("sh", "-e run.sh");
            Check.That(run.Status == 0, run.Output + run.Errors);
            string shown = Quietly("shots game/match");
            foreach (string line in block("$ tickscope shots").Split('\n').Skip(1).Where(line => line != "..."))
                Check.Has(shown, line);
        }

        static string Verdict(string folder)
        {
            Json shot = Ask("shots " + folder).Items.Single();
            return shot["outcome"].Text + " " + shot["cause"].Text;
        }

        static GameRecorder Open(string folder, string name, Role role) =>
            folder == null ? null : new GameRecorder($"{folder}/{name}.jsonl",
                new RecorderOptions { Peer = new Peer(name, role) });

        static void Exchange(GameRecorder rec, string other, string sent, string received, int tick)
        {
            rec?.Send(other, sent, tick);
            if (tick >= Delay) rec?.Receive(other, received, tick - Delay);
        }

        static string Shooter(string folder, int rewoundTicks)
        {
            Func<int, double> blueY = tick => (tick - 40) / 5.0;
            const int Fired = 40 + Delay + 2;
            using (GameRecorder server = Open(folder, "server", Role.Server), red = Open(folder, "red", Role.Client))
            {
                for (int tick = 0; tick < 100; tick++)
                {
                    foreach (GameRecorder rec in new[] { server, red })
                    {
                        using (rec.Frame())
                        {
                            rec.Body("red", Player, 0, 0);
                            rec.Body("blue", Player, 10, blueY(rec == red ? tick - Delay - 2 : tick));
                        }
                    }
                    Exchange(server, "red", "snapshot", "input", tick);
                    Exchange(red, "server", "input", "snapshot", tick);
                    var attack = new Attack(Fired, "red", (0, 0), (1, 0), 50);
                    if (tick == Fired) red.Fire(attack);
                    if (tick != Fired + Delay) continue;
                    Id hit = Math.Abs(blueY(tick - rewoundTicks)) < 0.3 ? "blue" : null;
                    server.Shot(attack, new ShotSide { Hit = hit, UsedTick = tick - rewoundTicks });
                }
                Close(server);
                Close(red);
            }
            return folder;
        }

        /// <summary>Returns where the client drew its player in each tick.</summary>
        static string Runner(string folder, int lostSeq)
        {
            Func<int, float> speed = seq => 1 + seq % 4;
            Values state = new Values(), input = new Values();
            var truth = new List<KeyValuePair<int, float>>();
            var drawn = new List<float>();
            GameRecorder server = Open(folder, "server", Role.Server), red = Open(folder, "red", Role.Client);
            Func<GameRecorder, float, int, bool, float> step = (rec, from, seq, replay) =>
            {
                float to = from + speed(seq) / 60;
                rec?.Step("red", seq, state.Set("x", to).Set("y", 0), input.Set("speed", speed(seq)), replay: replay);
                return to;
            };
            float x = 0, predicted = 0;
            for (int tick = 0, applied = -1; tick < 80; tick++)
            {
                using (server?.Frame()) server?.Body("red", Player, x, 0);
                using (red?.Frame()) red?.Body("red", Player, predicted, 0);
                Exchange(server, "red", "snapshot", "input", tick);
                Exchange(red, "server", "input", "snapshot", tick);
                if (tick >= Delay && tick - Delay != lostSeq) x = step(server, x, applied = tick - Delay, false);
                truth.Add(new KeyValuePair<int, float>(applied, x));
                if (tick >= 2 * Delay)
                {
                    int acked = truth[tick - Delay].Key;
                    predicted = truth[tick - Delay].Value;
                    red?.Correct("red", acked, state.Set("x", predicted));
                    for (int seq = acked + 1; seq < tick; seq++) predicted = step(red, predicted, seq, true);
                }
                drawn.Add(predicted = step(red, predicted, tick, false));
            }
            if (folder != null) Array.ForEach(new[] { server, red }, Close);
            return string.Join(" ", drawn.Select(Draft.BitsOf));
        }

        /// <summary>Returns both peers' last states.</summary>
        static string Duel(string folder, bool savesFuel) => string.Join(" / ", new[] { 0, 1 }.Select(own =>
        {
            Func<int, int, bool> thrusts = (player, at) => at / (7 + 4 * player) % 2 == 1;
            GameRecorder rec = Open(folder, "peer" + own, Role.Peer);
            int[] x = { 0, 0 }, fuel = { 100, 100 };
            var saves = new Dictionary<int, int[][]>();
            Action list = () =>
            {
                for (int ship = 0; ship < 2; ship++)
                {
                    rec?.Body(ship, Player, x[ship], ship);
                    rec?.Field(ship, "fuel", fuel[ship]);
                }
                rec?.Hash(x[0] + 1000 * x[1]);
            };
            Action<int, int> step = (at, known) =>
            {
                saves[at] = new[] { x.ToArray(), fuel.ToArray() };
                for (int ship = 0; ship < 2; ship++)
                {
                    bool isGuess = ship != own && at > known, thrust = thrusts(ship, isGuess ? known : at);
                    rec?.Input(thrust, ship, isGuess);
                    x[ship] += thrust ? 1 : 0;
                    fuel[ship] -= thrust ? 1 : 0;
                }
                using (rec?.Frame()) list();
            };
            using (rec?.Frame()) list();
            for (int tick = 0; tick < 60; tick++)
            {
                int known = Math.Max(tick - Delay, 0);
                if (known > 0 && thrusts(1 - own, known) != thrusts(1 - own, known - 1))
                {
                    x = saves[known][0];
                    if (savesFuel) fuel = saves[known][1];
                    rec?.Rollback(known);
                    using (rec?.Restored()) list();
                    for (int again = known; again < tick; again++) step(again, known);
                }
                step(tick, known);
                rec?.Confirm(known + 1);
            }
            if (rec != null) Close(rec);
            return string.Join(" ", x.Concat(fuel));
        }));
    }
}
