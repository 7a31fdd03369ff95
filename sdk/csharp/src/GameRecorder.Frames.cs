using System;
using System.Collections.Generic;
using Tickscope.Internal;

namespace Tickscope
{
    /// <summary>A frame that is being listed. Disposing of it ends the frame.</summary>
    public readonly struct FrameScope : IDisposable
    {
        readonly GameRecorder recorder;
        readonly long count;

        internal FrameScope(GameRecorder recorder, long count)
        {
            this.recorder = recorder;
            this.count = count;
        }

        /// <summary>Ends the frame. Otherwise the next frame does.</summary>
        public void Dispose() => recorder?.EndFrame(count);
    }

    // The calls that say what the world holds.
    public sealed partial class GameRecorder
    {
        const int MostContacts = 100000;

        struct ContactRow
        {
            public Id A, B;
            public Vec2 Point, Normal, Impulses;
            public float Separation;
        }

        readonly List<ContactRow> contacts = new List<ContactRow>(256);
        readonly Draft hash = new Draft();
        readonly Draft snapshot = new Draft();
        long gameTick = -1;
        long frameCount;
        bool isListing;
        bool isAstray; // The game is at a tick that the log cannot take.

        /// <summary>That of the latest frame or rollback, or -1 before the first.</summary>
        public long Tick
        {
            get { using (Enter()) return gameTick; }
        }

        /// <summary>
        /// Starts the next tick, or the one given. The first is 0. In the <c>using</c> block, call <see cref="Body"/>
        /// for every body: one that is new spawns, and one that is missing despawns.
        /// </summary>
        public FrameScope Frame(long? tick = null)
        {
            using (Enter())
            {
                EndFrame();
                CheckWriter();
                if (IsStopped) return default(FrameScope);
                long next = tick ?? gameTick + 1;
                bool isTick = next >= 0 && next < Log.MostTick;
                if (isTick) gameTick = next;
                isAstray = !isTick || next <= log.Tick;
                if (isAstray)
                {
                    string problem = isTick
                        ? "ticks must rise, unless Rollback is called first" : "a tick must be from 0 to 2^53";
                    warnings.LeftOut("a frame", problem, log.Tick);
                    contacts.Clear();
                    return default(FrameScope);
                }
                double? now = Now();
                if (now < log.TimeMs)
                    warnings.Add("the clock went back", "frames keep their time until it catches up", next);
                if (log.Advance(next, now < log.TimeMs ? log.TimeMs : now ?? log.TimeMs)) bodies.Unwrite(-1, false);
                return BeginFrame();
            }
        }

        /// <summary>Lists a body in the frame that has been started. Only what has changed is written.</summary>
        /// <param name="id">What every process knows it by.</param>
        /// <param name="shape">Its outline, or null for none.</param>
        /// <param name="x">Of its origin.</param>
        /// <param name="y">Of its origin.</param>
        /// <param name="angle">In radians.</param>
        /// <param name="velocity">Per second, if it is known.</param>
        /// <param name="spin">In radians a second. It counts only with a velocity.</param>
        /// <param name="name">What to call it, in place of its id.</param>
        /// <param name="team">A number or a name.</param>
        /// <param name="kind">How it moves.</param>
        /// <param name="rewind">False if the server tests shots against it at the present.</param>
        /// <param name="asleep">Whether the physics has put it to sleep.</param>
        public void Body(Id id, Shape shape, double x, double y, double angle = 0, Vec2? velocity = null,
            double spin = 0, string name = null, Id team = default(Id), BodyKind kind = BodyKind.Dynamic,
            bool rewind = true, bool asleep = false)
        {
            var definition = new Definition { Shape = shape, Name = name, Team = team, Kind = kind, Rewinds = rewind };
            Row row = Row.Of(x, y, angle, velocity, spin, asleep);
            using (Enter())
            {
                if (isListing) bodies.List(id, ref definition, ref row);
                else if (!IsStopped && !isAstray)
                    warnings.LeftOut("a body", "call Body within using (recorder.Frame())", log.Tick, id);
            }
        }

        /// <summary>
        /// Adds or changes a static body, such as a wall, that is in every frame from now on. It costs nothing a tick.
        /// </summary>
        public void Scenery(Id id, Shape shape, double x, double y, double angle = 0, string name = null)
        {
            var definition = new Definition { Shape = shape, Name = name, Kind = BodyKind.Static, Rewinds = true };
            Row row = Row.Of(x, y, angle, null, 0, false);
            using (Enter())
            {
                if (!IsStopped) bodies.SetScenery(id, ref definition, ref row);
            }
        }

        /// <summary>Takes a body of the scenery out of the frames from now on.</summary>
        public void RemoveScenery(Id id)
        {
            using (Enter()) bodies.RemoveScenery(id);
        }

        /// <summary>
        /// Says that the body's move into the frame that is being listed, or else into the next, is a jump.
        /// </summary>
        public void Teleport(Id body)
        {
            using (Enter())
            {
                TrackedBody tracked = bodies.Find(body);
                if (tracked != null) bodies.Teleport(tracked);
            }
        }

        /// <summary>
        /// Logs a contact point in the frame that is being listed, or else in the next. The normal runs from a to b,
        /// and the separation is negative for an overlap.
        /// </summary>
        public void Contact(Id a, Id b, Vec2 point, Vec2 normal, double normalImpulse = 0, double tangentImpulse = 0,
            double separation = 0)
        {
            var row = new ContactRow { A = a, B = b, Point = point, Normal = normal, Separation = (float)separation };
            row.Impulses = new Vec2(normalImpulse, tangentImpulse);
            using (Enter())
            {
                if (IsStopped) return;
                if (contacts.Count < MostContacts) contacts.Add(row);
                else warnings.LeftOut("a contact", "the frame has 100,000 already", log.Tick);
            }
        }

        /// <summary>
        /// Logs state of the world's, such as the score, as of the latest frame. Only a change is written.
        /// </summary>
        public void Field(string name, Value value)
        {
            using (Enter()) SetField(fields.World, name, value);
        }

        /// <summary>
        /// The same for a body's, such as its health. It holds until it is set again, or the body despawns.
        /// </summary>
        public void Field(Id body, string name, Value value)
        {
            using (Enter())
            {
                TrackedBody tracked = IsStopped ? null : bodies.FindOrAdd(body, "a field");
                if (tracked != null)
                    SetField(tracked.Fields ?? (tracked.Fields = new FieldSet { Body = tracked }), name, value);
            }
        }

        /// <summary>Logs a number to plot. It holds until the next of that name.</summary>
        public void Value(string name, double value)
        {
            using (Enter()) SetField(fields.Plots, name, value);
        }

        /// <summary>Logs the game's own checksum of the latest frame.</summary>
        public void Hash(long checksum) => Hash(unchecked((ulong)checksum));

        /// <summary>Logs the game's own checksum of the latest frame.</summary>
        public void Hash(ulong checksum)
        {
            using (Enter()) SetHash(hash.Clear().Raw(",\"hash\":\"").Hex(checksum, 16).Raw('"'));
        }

        /// <summary>Logs the game's own checksum of the latest frame.</summary>
        public void Hash(string checksum)
        {
            using (Enter()) SetHash(hash.Clear().Raw(",\"hash\":").Name(checksum));
        }

        /// <summary>
        /// Call it once the game has gone back to the frame of this tick. The ticks count on from there.
        /// </summary>
        public void Rollback(long tick)
        {
            using (Enter())
            {
                EndFrame();
                if (IsStopped) return;
                contacts.Clear();
                if (log.CanRollBack(tick))
                {
                    gameTick = tick;
                    isAstray = false;
                    bodies.Undo(log.Rollback(tick));
                    return;
                }
                warnings.LeftOut("a rollback", "its tick must have been recorded, within the last 999", log.Tick);
                if (tick < 0 || tick > gameTick) return;
                gameTick = tick;
                isAstray = true;
                log.Interrupt();
            }
        }

        /// <summary>
        /// Straight after <see cref="Rollback"/>, starts a frame for the bodies, fields and hash as the game restored
        /// them. Tickscope checks them against those that were saved.
        /// </summary>
        public FrameScope Restored()
        {
            using (Enter())
            {
                EndFrame();
                if (IsStopped || isAstray) return default(FrameScope);
                if (log.IsRolledBack) return BeginFrame();
                warnings.LeftOut("a restored frame", "call Rollback first", log.Tick);
                return default(FrameScope);
            }
        }

        internal void EndFrame(long count)
        {
            using (Enter())
            {
                if (count == frameCount) EndFrame();
            }
        }

        FrameScope BeginFrame()
        {
            isListing = true;
            bodies.BeginFrame();
            return new FrameScope(this, ++frameCount);
        }

        void EndFrame()
        {
            if (!isListing) return;
            isListing = false;
            if (!log.IsRolledBack) bodies.EndFrame();
            if (!log.IsInGap)
            {
                Draft draft = log.Begin("frame").Time("time_ms", log.IsRolledBack ? null : log.TimeMs)
                    .Raw(",\"bodies\":[");
                bodies.WriteRows(draft);
                WriteContacts(draft.Raw(']'));
                draft.Raw(hash.Bytes, hash.Length);
                if (!log.Commit()) log.Interrupt();
            }
            contacts.Clear();
            hash.Clear();
            if (log.IsRolledBack || log.IsInGap) return;
            fields.WriteDue();
            WriteConfirm();
            if (flight == null || !flight.Reach(log.Tick)) return;
            bodies.Snapshot(snapshot.Clear());
            if (confirmed >= 0) snapshot.Record("confirm", confirmed).Raw("}\n");
            flight.AddSnapshot(snapshot);
        }

        void WriteContacts(Draft draft)
        {
            if (contacts.Count == 0) return;
            draft.Raw(",\"contacts\":[");
            foreach (ContactRow contact in contacts)
            {
                Id doubted = bodies.WasSpawned(contact.A) ? contact.B : contact.A;
                if (!bodies.WasSpawned(doubted))
                {
                    warnings.LeftOut("a contact", "no frame has had one of its bodies", log.Tick, doubted);
                    continue;
                }
                draft.Comma().Raw('[').Id(contact.A).Raw(',').Id(contact.B).NextPair(contact.Point)
                    .NextPair(contact.Normal);
                draft.NextPair(contact.Impulses).Raw(',').Float(contact.Separation).Raw(']');
            }
            draft.Raw(']');
        }

        void SetField(FieldSet owner, string name, Value value)
        {
            if (IsStopped) return;
            if (name == null || !Draft.IsShort(name) || value.Text?.Length > Draft.MostTextLength)
            {
                warnings.LeftOut("a field", "it needs a name of up to 1,024 bytes, and text of up to 65,536 characters",
                    log.Tick);
                return;
            }
            fields.Set(owner, name, value);
            if (isListing && log.IsRolledBack && owner != fields.Plots && (owner.Body == null || owner.Body.IsInLog))
            {
                FieldTable.WriteOne(log.Begin("fields"), owner.Body?.Id ?? default(Id), name, value);
                log.Commit();
            }
            // Otherwise it waits for the end of a frame.
            if (log.HasStarted && !isListing && !isAstray && !log.IsRolledBack) fields.WriteDue();
        }

        void SetHash(Draft member)
        {
            if (member.Problem != null) warnings.LeftOut("a hash", member.Problem, log.Tick);
            else if (isListing) return;
            else if (log.HasStarted && !isAstray && !IsStopped)
            {
                log.Begin("frame").Raw(",\"bodies\":[]").Raw(member.Bytes, member.Length);
                log.Commit();
            }
            member.Clear();
        }
    }
}
