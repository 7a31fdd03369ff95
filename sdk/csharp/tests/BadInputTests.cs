using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using static Tickscope.Tests.Support;

namespace Tickscope.Tests
{
    static class BadInputTests
    {
        static readonly Shape Ball = Shape.Circle(1);

        static readonly string[] Texts =
        {
            null, "", "a", "b", "do", "def", "spawn", "x", "\0\u0001\u0004\n\u001b[2J\u007f\u0085", "\"\\", "\ud83d",
            "\ude00", "\ufffd", "\ud83d\ude00", "\uffff\u2028", "[", new string('\u20ac', 400), new string('x', 70000),
        };

        static readonly double[] Numbers =
        {
            0, 1, 1, 2, 0.5, -1, 7, 1e-60, 1e-40, 3e38, 1e300, -1e300, double.NaN, double.PositiveInfinity,
        };

        static readonly long[] Integers = { 0, 1, 2, 3, -1, 91, 123, 1L << 53, long.MinValue, long.MaxValue };

        public static void EachMistakeGetsOneWarningAndCostsOnlyItsRecord()
        {
            var attack = new Attack(1, 1, (0, 0), (1, 0), 9);
            var bowTie = new[] { new Vec2(0, 0), new Vec2(2, 2), new Vec2(1, 0), new Vec2(0, 1) };
            var mistakes = new Dictionary<string, Action<GameRecorder>>
            {
                ["its direction is zero"] = rec => rec.Fire(new Attack(1, 1, (0, 0), (1e-60, 0), 9)),
                ["needs a range"] = rec => rec.Fire(new Attack(1, 1, (0, 0), (1, 0))),
                ["NaN"] = rec => rec.Shot(new Attack(1, 1, (double.NaN, 0), (1, 0), 9), default(ShotSide)),
                ["a miss is Id.Miss"] = rec => rec.Shot(attack, new ShotSide { Hit = -1 }),
                ["NotSupportedException"] = rec => rec.Fire(attack, hits: new BrokenList()),
                ["the other peer's name"] = rec => rec.Send("", "input", 1),
                ["ticks must rise"] = rec => rec.Frame(0).Dispose(),
                ["call Body within"] = rec => rec.Body(2, Ball, 0, 0),
                ["call Rollback first"] = rec => rec.Restored().Dispose(),
                ["within the last 999"] = rec => rec.Rollback(500),
                ["cross itself (body \ufffd[2J)"] = rec => rec.Scenery("\u001b[2J", Shape.Polygon(bowTie), 0, 0),
                ["one of its bodies (body 2)"] = rec => rec.Contact(1, 2, (0, 0), (0, 1)),
                ["its state is null"] = rec => rec.Step(1, 1, null),
                ["needs the option KeepSeconds"] = rec => rec.Save(),
            };
            foreach (var mistake in mistakes)
            {
                var warnings = new List<string>();
                var rec = new GameRecorder("run.jsonl", Options(warnings));
                for (int tick = 0; tick < 3; tick++)
                {
                    using (rec.Frame(tick)) rec.Body(1, Ball, tick, 0);
                    mistake.Value(rec);
                }
                Close(rec);
                Check.Has(warnings.Single(), mistake.Key);
                Check.Equal(2, Ask("state run.jsonl --tick 2")["bodies"][0]["position"][0].Number, mistake.Key);
            }
        }

        public static void TextStaysAsItWasGiven()
        {
            const string Text = "\0\u0001\t\"\\/\u007f\u00e9\u20ac\ud83d\ude00";
            var rec = new GameRecorder("run.jsonl", Options(new List<string>()));
            using (rec.Frame())
            {
                rec.Body("\ud83d", Ball, 0, 0);
                rec.Body("\ude00", Ball, 0, 0);
                rec.Body(7, Ball, 0, 0);
                rec.Body("7", Ball, 0, 0);
                rec.Body(ulong.MaxValue, Ball, 0, 0);
                rec.Field("text", Text + "\ud83d");
            }
            Close(rec);
            Json state = Ask("state run.jsonl --tick 0");
            Check.Equal(Text + "\ufffd", state["fields"]["text"].Text);
            var ids = state["bodies"].Items.Select(body => body["id"].Written)
                .OrderBy(id => id, StringComparer.Ordinal);
            Check.Equal("\"7\" \"\ufffd\" 18446744073709551615 7", string.Join(" ", ids));
        }

        public static void WrongOptionsTakeTheirDefaults()
        {
            var warnings = new List<string>();
            var rec = new GameRecorder("run.jsonl", new RecorderOptions
            {
                TickHz = double.NaN,
                UnitsPerMeter = 0,
                Peer = new Peer("", (Role)7),
                Policy = new Policy { HistoryMs = -1 },
                MostQueuedBytes = -1,
                Clock = () => { throw new InvalidOperationException(); },
                OnWarning = message =>
                {
                    warnings.Add(message);
                    throw new InvalidOperationException();
                },
            });
            using (rec.Frame()) rec.Body(1, Ball, 0, 0);
            Close(rec);
            Check.Equal(6, warnings.Count, string.Join("\n", warnings));
            Check.Equal(60, Ask("info run.jsonl")["tick_hz"].Number);
        }

        public static void RandomCallsNeverThrowOrSpoilTheLog()
        {
            foreach (int seed in ChangeTests.Seeds.SelectMany(seed => Enumerable.Range(40 * seed, 40)))
            {
                var calls = new RandomCalls(seed);
                var valve = new Valve();
                var rec = new GameRecorder("run.jsonl", calls.Options(), valve.Wrap);
                for (int call = 0; call < 1500; call++)
                {
                    if (call % 300 == 0) rec.Flush(valve.IsShut ? TimeSpan.Zero : Patience);
                    if (call % 200 == 0) valve.IsShut = calls.Next(2) == 0;
                    calls.Call(rec);
                }
                valve.IsShut = false;
                if (seed % 4 == 0) Check.That(rec.Save().Result, "a saved log");
                Close(rec);
                calls.Call(rec);
                Result info = Run(Program, "info run.jsonl");
                Check.That(info.Status == 0 && info.Output.Length > 0,
                    $"a log that opens, for seed {seed}: {info.Errors}");
                Check.That(!string.Concat(calls.Warnings).Any(char.IsControl), "warnings in plain text");
                File.Delete("run.jsonl");
            }
        }

        sealed class RandomCalls : Random
        {
            readonly int seed;

            public RandomCalls(int seed) : base(seed)
            {
                this.seed = seed;
            }

            public List<string> Warnings { get; } = new List<string>();

            string Text => Texts[Next(Texts.Length)];
            double Number => Next(3) > 0 ? Next(1, 5) : Numbers[Next(Numbers.Length)];
            double? Maybe => Flag ? (double?)Number : null;
            long Integer => Integers[Next(Integers.Length)];
            bool Flag => Next(4) == 0;
            Id Id => Next(20) == 0 ? default(Id) : Flag ? (Id)Text : (Id)Next(4);
            Vec2 Point => new Vec2(Number, Number);
            Value Value => Flag ? (Value)Text : Flag ? (Value)Flag : (Value)Number;
            Values Values => Next(20) == 0 ? null : new Values().Set(Text, Value).Set(Text, Value).Set("do", Text);

            Attack Attack => new Attack(Id, Id, Point, Point, Number)
            {
                Width = Maybe ?? 0,
                Ignore = Some(() => Id),
                Mask = Flag ? (uint?)uint.MaxValue : null,
                Weapon = Flag ? Text : null,
                Pellet = Flag ? (int?)Next(-1, 9) : null,
                Pierce = Flag,
                Shape = Flag ? Shape : null,
                Projectile = Flag ? Id : default(Id),
                ViewMs = Maybe,
                TimeMs = Maybe,
                RttMs = Maybe,
                InterpMs = Maybe,
            };

            ShotSide Side => new ShotSide
            {
                Hit = Id,
                Hits = Some(() => Id),
                Absent = Some(() => Id),
                Part = Flag ? Text : null,
                Poses = Some(() => new BodyPose(Id, Number, Number, Number, Flag ? Shape : null)),
                UsedMs = Maybe,
                UsedTick = Flag ? (long?)Integer : null,
                Refused = Flag ? Text : null,
                Origin = Flag ? (Vec2?)Point : null,
                Direction = Flag ? (Vec2?)Point : null,
            };

            Shape Shape => One<Shape>(
                () => Shape.Circle(Number), () => Shape.Box(Number, Number, Maybe ?? 0), () => Shape.Edge(Point, Point),
                () => Shape.Capsule(Point, Point, Number), () => Shape.Polygon(Some(() => Point, 1), Maybe ?? 0),
                () => Shape.Chain(Some(() => Point, 1), Flag), () => Shape.Group(Some(() => Shape)), () => null,
                () => Shape?.At(Number, Number, Number), () => Shape?.Part(Text).Sensor().Category(uint.MaxValue));

            DrawItem Item => One<DrawItem>(
                () => DrawItem.Line(Point, Point), () => DrawItem.Polygon(Some(() => Point)), () => default(DrawItem),
                () => DrawItem.Circle(Point, Number), () => DrawItem.Text(Point, Text));

            public RecorderOptions Options() => new RecorderOptions
            {
                Peer = new Peer(Text, (Role)Next(3)),
                Policy = new Policy { HistoryMs = Maybe, OffsetMs = Maybe, Parts = Some(() => Text) },
                Clock = seed % 3 == 0 ? (Func<double>)(() => Number) : null,
                KeepSeconds = seed % 4 == 0 ? (double?)0.2 : null,
                MostQueuedBytes = 1 << 16,
                OnWarning = Warnings.Add,
            };

            public void Call(GameRecorder rec)
            {
                Action frame = () =>
                {
                    FrameScope scope = Flag ? rec.Restored() : rec.Frame(Next(200) == 0 ? Integer : rec.Tick + Next(3));
                    for (int i = Next(7); i > 0; i--)
                        rec.Body(Id, Shape, Number, Number, Number, Point, Number, Text, Id, (BodyKind)Next(4), Flag,
                            Flag);
                    if (Flag) scope.Dispose();
                };
                var calls = new[]
                {
                    frame, frame, frame, frame, () => rec.Frame().Dispose(), () => rec.Body(Id, Shape, Number, Number),
                    () => rec.Scenery(Id, Shape, Number, Number), () => rec.RemoveScenery(Id), () => rec.Teleport(Id),
                    () => rec.Contact(Id, Id, Point, Point, Number, Number, Number), () => rec.Field(Text, Value),
                    () => rec.Field(Id, Text, Value), () => rec.Value(Text, Number), () => rec.Hash(Text),
                    () => rec.Hash(Integer), () => rec.Rollback(Flag ? Integer : rec.Tick - Next(4)),
                    () => rec.Send(Text, Text, Id, Next(-1, 9), Maybe), () => rec.Receive(Text, Text, Integer),
                    () => rec.Input(Value, Id, Flag), () => rec.Input(Values, Id), () => rec.Confirm(Integer),
                    () => rec.Step(Id, Flag ? null : (long?)Integer, Values, Values, Maybe, Flag),
                    () => rec.Correct(Id, Integer, Values), () => rec.Override(Id, Values, Text), () => rec.Mark(Text),
                    () => rec.Mark(new string('m', Next(20000))), () => rec.Draw(Text, Item, Next(-9, 9), Next(-1, 3)),
                    () => rec.Fire(Attack, Id, Text, Some(() => Id)), () => rec.Shot(Attack, Side),
                    () => rec.Shot(Attack, Side, Side), () => rec.Hit(Id, Id, Id, Text, Next(-1, 3), Flag),
                };
                calls[Next(calls.Length)]();
            }

            T One<T>(params Func<T>[] makers) => makers[Next(makers.Length)]();

            T[] Some<T>(Func<T> make, int oneIn = 4) =>
                Next(oneIn) > 0 ? null : Enumerable.Range(0, Next(5)).Select(i => make()).ToArray();
        }

        sealed class BrokenList : IReadOnlyList<Id>
        {
            public int Count => 1;
            public Id this[int index] { get { throw new NotSupportedException(); } }
            public IEnumerator<Id> GetEnumerator() { throw new NotSupportedException(); }
            IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        }
    }
}
