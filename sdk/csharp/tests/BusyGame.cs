using System.Linq;

namespace Tickscope.Tests
{
    /// <summary>Makes every call that a tick can have, and allocates nothing itself.</summary>
    sealed class BusyGame
    {
        static readonly Shape Player = Shape.Group(Shape.Capsule((0, -0.5), (0, 0.5), 0.25),
            Shape.Circle(0.2).At(0, 1).Part("head"));
        static readonly Shape Crouched = Shape.Box(0.5, 0.5, 0.1);

        readonly GameRecorder rec;
        readonly bool rollsBack;
        readonly Id[] ids = Enumerable.Range(0, 40).Select(i => i % 2 == 0 ? (Id)(-i) : (Id)("sp\u00e9ler" + i))
            .ToArray();
        readonly Values state = new Values(), input = new Values();
        readonly BodyPose[] poses = new BodyPose[1];
        readonly Id[] hits = new Id[1];
        int steps;

        public BusyGame(GameRecorder rec, bool rollsBack)
        {
            this.rec = rec;
            this.rollsBack = rollsBack;
            rec.Scenery("floor", Shape.Edge((-99, -1), (99, -1)), 0, 0);
        }

        public void Step()
        {
            using (rec.Frame()) List(rec.Tick);
            long tick = rec.Tick;
            rec.Send("server", "input", tick, 24);
            rec.Receive("server", "snapshot", ids[1], timeMs: tick * 16.25);
            rec.Step(ids[1], tick, state.Set("x", tick / -7.0).Set("mode", "run"), input.Set("left", true), 16.667);
            rec.Correct(ids[1], tick, state);
            rec.Override(ids[0], state, "respawn");
            rec.Input(input, "red");
            rec.Input(3, "blue", predicted: true);
            rec.Confirm(tick / 2);
            hits[0] = ids[3];
            poses[0] = new BodyPose(ids[3], 1.5, -2.5, 0, Crouched);
            var attack = new Attack(tick, ids[1], (0.5, 0.25), (1, -0.1), 50) { Weapon = "rifle", Ignore = hits };
            rec.Fire(attack, Id.Miss);
            rec.Shot(attack, new ShotSide { Hits = hits, UsedTick = tick - 1, Poses = poses },
                new ShotSide { Hit = ids[2] });
            rec.Hit(tick, ids[1], ids[2], "head");
            rec.Draw("aim", DrawItem.Arrow((0, 0), (1.5, -1)), 0xff8800);
            rec.Value("load", tick / 3.0);
            rec.Mark("tick");
            if (!rollsBack || ++steps % 10 != 0) return;
            rec.Rollback(tick - 3);
            using (rec.Restored()) List(tick - 3);
        }

        void List(long tick)
        {
            for (int i = 0; i < ids.Length; i++)
            {
                rec.Body(ids[i], (tick + i) % 50 == 0 ? Crouched : Player, i - tick / 7.0, 0.1f * i, 0.5, (-1, 0),
                    team: i % 2);
                rec.Field(ids[i], "health", 100 - (tick + i) / 10 % 100 / 3.0);
                rec.Field(ids[i], "mode", tick % 20 < 10 ? "run" : "walk");
            }
            for (long bullet = tick; bullet < tick + 5; bullet++)
            {
                rec.Body(bullet + 1000, Crouched, tick - bullet, 9);
                rec.Field(bullet + 1000, "owner", 1);
            }
            rec.Contact(ids[0], "floor", (0, -1), (0, -1), 0.25);
            if (tick % 7 == 0) rec.Teleport(ids[2]);
            rec.Hash(tick * 31);
        }
    }
}
