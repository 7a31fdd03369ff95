using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Tickscope.Tests
{
    /// <summary>
    /// Bodies that come, go, move, rest and change at random, with few enough values that they often come back to an
    /// earlier one. It keeps the truth of every tick, to hold a log against.
    /// </summary>
    sealed class RandomGame
    {
        struct Thing
        {
            public float X, Y;
            public int Name, Size, Health;
        }

        sealed class World
        {
            public SortedDictionary<int, Thing> Things = new SortedDictionary<int, Thing>();
            public int Score;
        }

        static readonly Shape[] Shapes = { Shape.Circle(1), Shape.Circle(2), Shape.Circle(3) };
        static readonly string[] Names = { "ant", "bee" };

        readonly List<World> worlds = new List<World>();
        readonly GameRecorder rec;
        readonly Random random;

        public RandomGame(GameRecorder rec, int seed)
        {
            this.rec = rec;
            random = new Random(seed);
            rec.Scenery("wall", Shape.Box(1, 9), 50, 0);
        }

        public int Tick => worlds.Count - 1;

        public void Step()
        {
            World before = worlds.LastOrDefault() ?? new World { Score = -1 };
            var world = new World { Score = Tick < 0 || random.Next(6) == 0 ? random.Next(3) : before.Score };
            for (int id = 0; id < 8; id++)
            {
                Thing thing;
                if (before.Things.TryGetValue(id, out thing) == (random.Next(8) == 0)) continue;
                if (random.Next(3) == 0) thing.X = random.Next(3) / 3f;
                if (id < 2) thing.Y = (float)random.NextDouble();
                if (random.Next(9) == 0) thing.Name = random.Next(2);
                if (random.Next(9) == 0) thing.Size = random.Next(3);
                if (random.Next(5) == 0) thing.Health = 1 + random.Next(2);
                world.Things[id] = thing;
            }
            worlds.Add(world);
            using (rec.Frame()) List(world, before);
            if (world.Score != before.Score) rec.Field("score", world.Score);
            int target = random.Next(8);
            if (worlds.Skip(Tick - 20).Any(past => past.Things.ContainsKey(target)))
                rec.Shot(new Attack(Tick, "wall", (0, 0), (1, 0), 9), new ShotSide { Hit = IdOf(target) });
        }

        /// <summary>Steps on to the tick, with rollbacks of up to this depth.</summary>
        public void Play(int tick, int depth)
        {
            while (Tick < tick)
            {
                Step();
                if (depth == 0 || random.Next(depth + 1) != 0) continue;
                RollBack(Math.Max(Tick - random.Next(depth), 0));
            }
        }

        public void RollBack(int tick)
        {
            worlds.RemoveRange(tick + 1, Tick - tick);
            rec.Rollback(tick);
            if (random.Next(2) == 0) return;
            using (rec.Restored()) List(worlds[tick], new World());
        }

        /// <summary>Checks each tick that the log has, and returns how many those are.</summary>
        public int CheckLog(string file)
        {
            Json info = Support.AskOfGaps("info " + file);
            int first = (int)info["first_tick"].Number;
            Check.Equal(Tick, (int)info["ticks"].Number, "the last tick");
            var lost = info["gaps"].Items.Select(gap => new { From = gap[0].Number, To = gap[1].Number }).ToList();
            var ticks = Enumerable.Range(first, Tick + 1 - first)
                .Where(tick => !lost.Any(gap => tick >= gap.From && tick <= gap.To)).ToList();
            ticks.AsParallel().ForAll(tick =>
                Check.Equal(Truth(tick), Logged(Support.AskOfGaps($"state {file} --tick {tick}")),
                    $"{file} at tick {tick}"));
            return ticks.Count;
        }

        static Id IdOf(int id) => id % 2 == 0 ? (Id)id : (Id)("thing" + id);

        // Fields are given only as they change, which asks the most of the recorder.
        void List(World world, World before)
        {
            foreach (var entry in world.Things.OrderBy(entry => random.Next(4) == 0))
            {
                Thing thing = entry.Value, was;
                rec.Body(IdOf(entry.Key), Shapes[thing.Size], thing.X, thing.Y, name: Names[thing.Name]);
                before.Things.TryGetValue(entry.Key, out was);
                if (thing.Health != was.Health) rec.Field(IdOf(entry.Key), "health", thing.Health);
            }
        }

        static string Line(string id, string name, float x, float y, double health) =>
            string.Format(CultureInfo.InvariantCulture, "{0} {1} {2:G9} {3:G9} {4}", id, name, x, y, health);

        string Truth(int tick) =>
            worlds[tick].Score + ": " + string.Join(", ", worlds[tick].Things
                .Select(t => Line(IdOf(t.Key).ToString(), Names[t.Value.Name], t.Value.X, t.Value.Y, t.Value.Health))
                .Concat(new[] { Line("wall", "", 50, 0, 0) }).OrderBy(line => line, StringComparer.Ordinal));

        static string Logged(Json state) =>
            state["fields"]["score"].Text + ": " + string.Join(", ", state["bodies"].Items
                .Select(body => Line(body["id"].Text, body["id"].Text == "wall" ? "" : body["name"].Text,
                                     (float)body["position"][0].Number, (float)body["position"][1].Number,
                                     body["fields"].Members.Values.Sum(health => health.Number)))
                .OrderBy(line => line, StringComparer.Ordinal));
    }
}
