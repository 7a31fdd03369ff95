using System.Collections.Generic;

namespace Tickscope.Internal
{
    /// <summary>
    /// Compares each frame's bodies with what the log has, and writes the spawns, despawns and other changes.
    /// </summary>
    sealed class BodyTable
    {
        // Half of Tickscope's limit, since a tick's spawns are written before its despawns.
        const int MostBodies = 100000;

        struct Event
        {
            public TrackedBody Body;
            public long Tick;
            public bool IsSpawn;
        }

        readonly Log log;
        readonly FieldTable fields;
        readonly Warnings warnings;
        readonly Dictionary<Id, TrackedBody> byId = new Dictionary<Id, TrackedBody>(256);
        readonly List<TrackedBody> active = new List<TrackedBody>(256); // In the latest frame or in the log.
        readonly List<TrackedBody> scenery = new List<TrackedBody>();
        readonly List<TrackedBody> moved = new List<TrackedBody>(256);
        readonly Deque<TrackedBody> idle = new Deque<TrackedBody>(256); // Gone, but a rollback or a shot may name them.
        readonly Stack<TrackedBody> spare = new Stack<TrackedBody>(256);
        readonly Deque<Event> events = new Deque<Event>(1024);
        readonly TrackedBody start = new TrackedBody();
        TrackedBody previous;
        long frameCount;
        int listed;
        bool isSceneryDue;

        public BodyTable(Log log, FieldTable fields, Warnings warnings)
        {
            this.log = log;
            this.fields = fields;
            this.warnings = warnings;
            previous = start;
        }

        public TrackedBody Find(Id id)
        {
            if (previous.Id.Equals(id) && id.IsName) return previous;
            TrackedBody body;
            if (!byId.TryGetValue(id, out body) && id.Text != null) byId.TryGetValue(Unicode.Mended(id), out body);
            return body;
        }

        public bool WasSpawned(Id id) => Find(id)?.Spawns > 0;

        /// <summary>Null, with a warning, for an id that a log cannot have.</summary>
        public TrackedBody FindOrAdd(Id id, string subject)
        {
            TrackedBody body = Find(id);
            if (body != null) return body;
            if (!id.IsName || (id.Text != null && !Draft.IsShort(id.Text)))
            {
                warnings.LeftOut(subject, "a body's id is missing, or is over 1,024 bytes", log.Tick, id);
                return null;
            }
            body = spare.Count > 0 ? spare.Pop() : new TrackedBody();
            body.Id = Unicode.Mended(id);
            body.Spawns = 0;
            body.Teleports = false;
            body.DefinitionTick = body.RowTick = Log.Unwritten;
            byId[body.Id] = body;
            Rest(body);
            return body;
        }

        public void BeginFrame()
        {
            frameCount++;
            listed = 0;
            previous = start;
            moved.Clear();
        }

        public void List(Id id, ref Definition definition, ref Row row)
        {
            TrackedBody body = previous.Next;
            if (body == null || !body.IsActive || !body.Id.Equals(id)) previous.Next = body = FindOrAdd(id, "a body");
            if (body == null) return;
            previous = body;
            if (body.ListedIn == frameCount || body.IsScenery || listed + scenery.Count >= MostBodies)
            {
                bool isTwice = body.ListedIn == frameCount || body.IsScenery;
                warnings.LeftOut("a body", isTwice ? "the frame has its id already" : "the frame has 100,000 already",
                    log.Tick, id);
                return;
            }
            body.ListedIn = frameCount;
            listed++;
            if (log.IsRolledBack)
            {
                // A restored frame is evidence: it has every row, and changes nothing in the log.
                Move(body, ref row);
                moved.Add(body);
                return;
            }
            Activate(body);
            bool onlyReshapes = Define(body, ref definition);
            Move(body, ref row);
            Write(body, onlyReshapes);
        }

        public void SetScenery(Id id, ref Definition definition, ref Row row)
        {
            TrackedBody body = FindOrAdd(id, "scenery");
            if (body == null) return;
            if (!body.IsScenery &&
                ((body.ListedIn == frameCount && body.IsActive) || listed + scenery.Count >= MostBodies))
            {
                warnings.LeftOut("scenery", "the frame has its id, or 100,000 bodies, already", log.Tick, id);
                return;
            }
            if (!body.IsScenery) scenery.Add(body);
            body.IsScenery = isSceneryDue = true;
            Define(body, ref definition);
            Move(body, ref row);
        }

        public void RemoveScenery(Id id)
        {
            TrackedBody body = Find(id);
            if (body == null || !scenery.Remove(body)) return;
            body.IsScenery = false;
            Activate(body);
        }

        public void Teleport(TrackedBody body)
        {
            body.Teleports = true;
            isSceneryDue |= body.IsScenery;
        }

        /// <summary>Writes what comes before the frame's own record.</summary>
        public void EndFrame()
        {
            for (int i = 0; isSceneryDue && i < scenery.Count; i++)
            {
                Write(scenery[i], false);
                WriteTeleport(scenery[i]);
            }
            isSceneryDue = false;
            int kept = 0;
            for (int i = 0; i < active.Count; i++)
            {
                TrackedBody body = active[i];
                if (body.ListedIn == frameCount) WriteTeleport(body);
                else if (!body.IsScenery) Remove(body);
                body.IsActive = !body.IsScenery && (body.ListedIn == frameCount || body.IsInLog);
                if (!body.IsActive) Rest(body);
                else if (kept++ < i) active[kept - 1] = body;
            }
            active.RemoveRange(kept, active.Count - kept);
            frameCount++;
            Forget(log.HighestTick - Log.MostRollbackTicks - 2);
        }

        public void WriteRows(Draft draft)
        {
            foreach (TrackedBody body in moved) body.Row.WriteTo(draft, body.Id);
        }

        /// <summary>
        /// The game has gone back to the log's tick, and the log has lost what was written after this one.
        /// </summary>
        public void Undo(long tick)
        {
            // A body whose fields come back must be looked for in the next frame, even if the log never had it.
            for (FieldSet owner; (owner = fields.UndoOne(log.Tick)) != null;)
            {
                if (owner.Body != null) Activate(owner.Body);
            }
            while (events.Count > 0 && events.Last.Tick > tick)
            {
                Event undone = events.TakeLast();
                undone.Body.IsInLog = !undone.IsSpawn;
                undone.Body.HasLeftUnseen = !undone.IsSpawn && log.IsInGap;
                if (undone.IsSpawn) undone.Body.Spawns--;
                Activate(undone.Body);
            }
            foreach (TrackedBody body in active) body.Teleports = false;
            Unwrite(tick, true);
        }

        /// <summary>Has the rows and fields that were written after the tick written again.</summary>
        public void Unwrite(long tick, bool definitionsToo)
        {
            foreach (TrackedBody body in active) Unwrite(body, tick, definitionsToo);
            foreach (TrackedBody body in scenery) Unwrite(body, tick, definitionsToo);
            fields.Unwrite(fields.World, tick);
            fields.Unwrite(fields.Plots, tick);
            isSceneryDue = true;
        }

        /// <summary>The records that give a new log all that this one has of the present tick.</summary>
        public void Snapshot(Draft draft)
        {
            foreach (KeyValuePair<Id, TrackedBody> entry in byId)
            {
                TrackedBody body = entry.Value;
                if (body.Spawns == 0) continue;
                body.Definition.WriteSettings(draft.Record("spawn", log.Tick).Key("id").Id(body.Id));
                body.Definition.WriteShapes(draft);
                draft.Raw("}\n");
                if (body.IsInLog) FieldTable.Snapshot(draft, log.Tick, body.Fields);
                else draft.Record("despawn", log.Tick).Key("id").Id(body.Id).Raw("}\n");
            }
            draft.Record("frame", log.Tick).Time("time_ms", log.TimeMs).Raw(",\"bodies\":[");
            foreach (KeyValuePair<Id, TrackedBody> entry in byId)
            {
                if (entry.Value.IsInLog) entry.Value.Row.WriteTo(draft, entry.Key);
            }
            draft.Raw("]}\n");
            FieldTable.Snapshot(draft, log.Tick, fields.World);
            FieldTable.Snapshot(draft, log.Tick, fields.Plots, true);
        }

        void Unwrite(TrackedBody body, long tick, bool definitionToo)
        {
            if (body.RowTick > tick) body.RowTick = Log.Unwritten;
            if (definitionToo && body.DefinitionTick > tick) body.DefinitionTick = Log.Unwritten;
            fields.Unwrite(body.Fields, tick);
        }

        static void Move(TrackedBody body, ref Row row)
        {
            if (body.Row.IsSame(ref row)) return;
            body.Row = row;
            body.RowTick = Log.Unwritten;
        }

        /// <summary>Returns whether the log lacks only its shapes.</summary>
        bool Define(TrackedBody body, ref Definition definition)
        {
            bool hasSettings = body.Definition.HasSettingsOf(ref definition);
            if (hasSettings && Shape.AreSame(body.Definition.Shape, definition.Shape)) return false;
            if (definition.Shape?.Problem != null)
                warnings.LeftOut("a shape", definition.Shape.Problem, log.Tick, body.Id);
            if (!Draft.IsShort(definition.Name ?? "") || !Draft.IsShort(definition.Team.Text ?? ""))
                warnings.LeftOut("a name or a team", "it is over 1,024 bytes", log.Tick, body.Id);
            bool wasWritten = body.DefinitionTick != Log.Unwritten;
            body.Definition = definition;
            body.DefinitionTick = Log.Unwritten;
            return hasSettings && wasWritten;
        }

        void Write(TrackedBody body, bool onlyReshapes)
        {
            if (log.IsInGap) return;
            if (body.HasLeftUnseen) Despawn(body);
            if (!body.IsInLog || body.DefinitionTick == Log.Unwritten)
            {
                onlyReshapes &= body.IsInLog;
                Draft draft = log.Begin(onlyReshapes ? "reshape" : body.IsInLog ? "redefine" : "spawn").Key("id")
                    .Id(body.Id);
                if (!onlyReshapes) body.Definition.WriteSettings(draft);
                body.Definition.WriteShapes(draft);
                if (!log.Commit()) return;
                body.DefinitionTick = log.Tick;
                if (!body.IsInLog) Spawned(body);
            }
            if (body.RowTick != Log.Unwritten) return;
            body.RowTick = log.Tick;
            moved.Add(body);
        }

        void WriteTeleport(TrackedBody body)
        {
            if (!body.Teleports || !body.IsInLog) return;
            log.Begin("teleport").Key("id").Id(body.Id);
            body.Teleports = !log.Commit();
        }

        void Spawned(TrackedBody body)
        {
            body.IsInLog = true;
            body.Spawns++;
            body.RowTick = Log.Unwritten;
            fields.Unwrite(body.Fields, -1);
            events.Add(new Event { Body = body, Tick = log.Tick, IsSpawn = true });
        }

        void Remove(TrackedBody body)
        {
            fields.Clear(body.Fields);
            body.Teleports = false;
            body.HasLeftUnseen = body.IsInLog;
            if (body.IsInLog) Despawn(body);
        }

        void Despawn(TrackedBody body)
        {
            log.Begin("despawn").Key("id").Id(body.Id);
            if (!log.Commit()) return;
            body.IsInLog = body.HasLeftUnseen = false;
            events.Add(new Event { Body = body, Tick = log.Tick });
        }

        void Activate(TrackedBody body)
        {
            if (!body.IsActive) active.Add(body);
            body.IsActive = true;
        }

        void Rest(TrackedBody body)
        {
            body.IdleSince = log.HighestTick;
            if (!body.IsIdle) idle.Add(body);
            body.IsIdle = true;
        }

        void Forget(long tick)
        {
            while (events.Count > 0 && events.First.Tick < tick) events.TakeFirst();
            while (idle.Count > 0 && (idle.First.IsActive || idle.First.IsScenery || idle.First.IdleSince < tick))
            {
                TrackedBody body = idle.TakeFirst();
                body.IsIdle = false;
                if (body.IsActive || body.IsScenery) continue;
                byId.Remove(body.Id);
                body.Id = default(Id);
                body.Next = null;
                for (int i = 0; i < body.Fields?.All.Count; i++) body.Fields.All[i].IsSet = false;
                spare.Push(body);
            }
        }
    }
}
