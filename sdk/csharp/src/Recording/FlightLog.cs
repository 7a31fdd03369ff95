using System;

namespace Tickscope.Internal
{
    /// <summary>
    /// The last seconds of a log. Now and then it takes a snapshot: the records of a whole world. A saved log is the
    /// oldest snapshot, and then the records after it.
    /// </summary>
    sealed class FlightLog
    {
        struct Snapshot
        {
            public long Tick;
            public long Start;
            public long End;
            public bool IsUndone;
        }

        readonly ByteQueue queue;
        readonly Warnings warnings;
        readonly Deque<Snapshot> snapshots = new Deque<Snapshot>(64);
        readonly long keptTicks;
        long latestTick = -1;
        long snapshotTick = -1;
        long snapshotEnd;

        public FlightLog(ByteQueue queue, double ticks, Warnings warnings)
        {
            this.queue = queue;
            this.warnings = warnings;
            keptTicks = (long)Math.Ceiling(Math.Min(ticks, Log.MostTick));
            snapshots.Add(new Snapshot { Tick = -1 }); // The empty world before the first frame.
        }

        /// <summary>Call it after each frame. Returns whether a snapshot is due.</summary>
        public bool Reach(long tick)
        {
            latestTick = tick;
            for (int i = snapshots.Count - 1; i > 0; i--)
            {
                if (snapshots[i].IsUndone || snapshots[i].Tick > tick - keptTicks) continue;
                long start = snapshots[i].Start;
                while (snapshots.Count > 0 && snapshots.First.Start < start) DropOldest();
                break;
            }
            if (snapshotTick < 0) snapshotTick = tick;
            return snapshots.Count == 0 || tick - snapshotTick > keptTicks / 4 ||
                queue.End - snapshotEnd > queue.Capacity / 4;
        }

        public void AddSnapshot(Draft world)
        {
            if (!MakeRoom(world.Length)) return;
            snapshotTick = latestTick;
            snapshotEnd = queue.End + world.Length;
            snapshots.Add(new Snapshot { Tick = latestTick, Start = queue.End, End = snapshotEnd });
            queue.Add(world.Bytes, world.Length);
        }

        public void Add(Draft records)
        {
            if (MakeRoom(records.Length) && snapshots.Count > 0) queue.Add(records.Bytes, records.Length);
        }

        public void Rollback(long tick)
        {
            for (int i = 0; i < snapshots.Count; i++)
            {
                Snapshot snapshot = snapshots[i];
                snapshot.IsUndone |= snapshot.Tick > tick;
                snapshots[i] = snapshot;
            }
            if (snapshots.Count > 0 && snapshots.First.IsUndone) DropOldest();
        }

        /// <summary>A whole log, for a <see cref="Writer"/>.</summary>
        public ByteQueue Copy(byte[] header, Draft end)
        {
            int held = queue.Capacity - queue.Room;
            var copy = new ByteQueue(header.Length + held + end.Length);
            var buffer = new byte[1 << 16];
            copy.Add(header, header.Length);
            for (int i = 0; i < snapshots.Count; i++)
            {
                long to = i + 1 < snapshots.Count ? snapshots[i + 1].Start : queue.End;
                for (long at = i == 0 ? snapshots[i].Start : snapshots[i].End; at < to; at += buffer.Length)
                {
                    int count = (int)Math.Min(to - at, buffer.Length);
                    queue.Copy(at, buffer, count);
                    copy.Add(buffer, count);
                }
            }
            copy.Add(end.Bytes, end.Length);
            return copy;
        }

        bool MakeRoom(int count)
        {
            if (count <= queue.Room) return true;
            warnings.Add("less than KeepSeconds may be kept", "MostQueuedBytes is used up", latestTick);
            while (count > queue.Room && snapshots.Count > 0) DropOldest();
            return count <= queue.Room;
        }

        void DropOldest()
        {
            do snapshots.TakeFirst();
            while (snapshots.Count > 0 && snapshots.First.IsUndone);
            queue.RemoveBefore(snapshots.Count > 0 ? snapshots.First.Start : queue.End);
        }
    }
}
