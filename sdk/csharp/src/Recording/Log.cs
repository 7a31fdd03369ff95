using System;
using System.Collections.Generic;

namespace Tickscope.Internal
{
    /// <summary>
    /// Gives records their tick and queues them. When the queue is full it leaves ticks out, and marks the gap.
    /// </summary>
    sealed class Log
    {
        /// <summary>Tickscope's limit on a rollback, less the tick that a gap may add to one.</summary>
        public const int MostRollbackTicks = 999;
        public const long MostTick = 1L << 53;
        /// <summary>As the tick at which something was written: it has not been, or that was undone.</summary>
        public const long Unwritten = long.MaxValue;

        const int MostRecordBytes = (64 << 20) / Printer.MostGrowth;
        const long MostRollbackWeight = 100 << 20;
        const int RoomToEnd = 512;

        struct Reached
        {
            public long Tick;
            public long Weight;
        }

        readonly Draft draft = new Draft(1 << 16);
        readonly ByteQueue queue;
        readonly FlightLog flight;
        readonly Warnings warnings;
        readonly Deque<Reached> reached = new Deque<Reached>(MostRollbackTicks + 2);
        // A record from before the first frame waits to learn its tick.
        readonly Draft early = new Draft();
        readonly List<int> earlyTickEnds = new List<int>();
        string type;
        int tickEnd;
        long weight; // At least what Tickscope would have had to hold, in bytes, to sort the records so far.
        long firstTick;
        long queuedTick;
        long gapStart;
        double? gapStartMs;
        bool gapRewinds;
        long lastGapEnd = -1;

        /// <summary>With a flight log, records go there, and there are no gaps.</summary>
        public Log(ByteQueue queue, FlightLog flight, Warnings warnings)
        {
            this.queue = queue;
            this.flight = flight;
            this.warnings = warnings;
        }

        public long Tick { get; private set; } = -1;
        public long HighestTick { get; private set; } = -1;
        public double? TimeMs { get; private set; }
        public bool HasStarted => Tick >= 0;
        public bool IsInGap { get; private set; }

        /// <summary>
        /// No frame has followed the latest rollback, so what is written of the world changes nothing.
        /// </summary>
        public bool IsRolledBack { get; private set; }

        public Draft Begin(string recordType) => Begin(recordType, Math.Max(Tick, 0));

        public Draft Begin(string recordType, long tick)
        {
            type = recordType;
            tickEnd = draft.Clear().Record(type, tick).Length;
            return draft;
        }

        /// <summary>Ends the record, and returns whether it will be in the log.</summary>
        public bool Commit()
        {
            draft.Raw('}').Raw('\n').Require(draft.Length <= MostRecordBytes, "it is over 16 MB");
            draft.Require(HasStarted || early.Length + draft.Length <= queue.Capacity / 4,
                "too much has come before the first frame");
            if (draft.Problem != null)
            {
                warnings.Add(type, draft.Problem, Tick, outcome: " is left out");
                return false;
            }
            if (!HasStarted)
            {
                earlyTickEnds.Add(early.Length + tickEnd);
                early.Raw(draft.Bytes, draft.Length);
                return true;
            }
            if (!IsInGap && flight == null && draft.Length + RoomToEnd > queue.Room) Overflow();
            if (!IsInGap) Queue(draft);
            return !IsInGap;
        }

        /// <summary>
        /// Moves on to a later tick. Returns true if that ends a gap, so that the whole world must be written.
        /// </summary>
        public bool Advance(long tick, double? timeMs)
        {
            bool isFirst = !HasStarted;
            Tick = tick;
            TimeMs = timeMs;
            IsRolledBack = false;
            if (isFirst) Start();
            if (tick > HighestTick)
            {
                HighestTick = tick;
                reached.Add(new Reached { Tick = tick, Weight = weight });
                while (reached.First.Tick < tick - MostRollbackTicks) reached.TakeFirst();
            }
            while (reached.Count > 1 && weight - reached.First.Weight > MostRollbackWeight) reached.TakeFirst();
            // Stopping short of the brim leaves whole ticks out, and waiting for half the room avoids many small gaps.
            if (!IsInGap && flight == null && queue.Room < queue.Capacity / 8) Overflow();
            bool resumes = IsInGap && tick > gapStart && (flight != null || queue.Room >= queue.Capacity / 2);
            if (resumes) EndGap();
            if (!IsInGap) queuedTick = tick;
            return resumes;
        }

        public bool CanRollBack(long tick) => HasStarted && tick >= reached.First.Tick && tick <= Tick;

        /// <summary>Returns the tick after which what was written is undone.</summary>
        public long Rollback(long tick)
        {
            Tick = tick;
            IsRolledBack = true;
            // The log lacks the state of a lost tick, so going back to one opens its gap again.
            if (!IsInGap && tick < lastGapEnd) StartGap(tick);
            if (!IsInGap)
            {
                Begin("rollback");
                if (Commit())
                {
                    flight?.Rollback(tick);
                    return queuedTick = tick;
                }
            }
            if (tick > queuedTick) return tick;
            // This tick's inputs are about to be given again, and lost, so it is part of the gap.
            gapStart = Math.Max(Math.Min(gapStart, tick), firstTick + 1);
            gapRewinds = gapStart <= queuedTick;
            return gapStart - 1;
        }

        /// <summary>Leaves out all from the next tick on, for a cause other than a full queue.</summary>
        public void Interrupt()
        {
            if (HasStarted && !IsInGap) StartGap(Tick + 1);
        }

        public void End()
        {
            if (!HasStarted) Advance(0, null);
            if (IsInGap) EndGap();
            Queue(Begin("end", Math.Max(Tick, queuedTick)).Raw("}\n"));
        }

        /// <summary>The end record for a copy of what has been queued.</summary>
        public Draft EndSoFar() => Begin("end", queuedTick).Raw("}\n");

        void Start()
        {
            firstTick = queuedTick = Tick;
            foreach (int end in earlyTickEnds) early.ReplaceInteger(end, Tick);
            Queue(early);
        }

        void Overflow()
        {
            warnings.Add("ticks are left out",
                "the log is not being stored as fast as it is made, and MostQueuedBytes is used up", Tick);
            // A frame of a tick that was rolled back to would only be evidence, and mark nothing.
            StartGap(IsRolledBack ? Tick + 1 : Tick);
        }

        void StartGap(long tick)
        {
            IsInGap = true;
            gapStart = tick;
            gapStartMs = TimeMs;
            gapRewinds = false;
        }

        void EndGap()
        {
            if (gapRewinds)
            {
                Queue(Begin("rollback", gapStart - 1).Raw("}\n"));
                flight?.Rollback(gapStart - 1);
            }
            Queue(Begin("frame", gapStart).Time("time_ms", gapStartMs).Raw(",\"lost\":true,\"bodies\":[]}\n"));
            queuedTick = gapStart;
            lastGapEnd = Tick;
            IsInGap = false;
        }

        void Queue(Draft records)
        {
            weight += Printer.MostGrowth * records.Length + 1024;
            if (flight != null) flight.Add(records);
            else queue.Add(records.Bytes, records.Length);
        }
    }
}
