using System.Collections.Generic;

namespace Tickscope.Internal
{
    sealed class Field
    {
        public FieldSet Owner;
        public string Name;
        public Value Value;
        public bool IsSet;
        public long SetTick;
        public long WrittenTick = Log.Unwritten;
    }

    /// <summary>The fields of one body, or of the world.</summary>
    sealed class FieldSet
    {
        public readonly List<Field> All = new List<Field>();
        public readonly Dictionary<string, Field> ByName = new Dictionary<string, Field>();
        public TrackedBody Body;
        public bool IsDue;
    }

    /// <summary>Writes the fields and plotted values that have changed, and takes them back at a rollback.</summary>
    sealed class FieldTable
    {
        const int MostUndone = 1 << 15;

        struct Earlier
        {
            public Field Field;
            public long Tick;
            public Value Value;
            public bool IsSet;
            public long SetTick;
        }

        readonly Log log;
        readonly List<FieldSet> due = new List<FieldSet>(256);
        // Tickscope undoes fields itself. These are for writing the whole world again, after a gap or in a snapshot.
        readonly Deque<Earlier> earlier;

        public FieldTable(Log log, bool expectsRollbacks)
        {
            this.log = log;
            if (expectsRollbacks) earlier = new Deque<Earlier>(MostUndone);
        }

        public FieldSet World { get; } = new FieldSet();
        public FieldSet Plots { get; } = new FieldSet();

        public void Set(FieldSet owner, string name, Value value)
        {
            Field field;
            if (!owner.ByName.TryGetValue(name, out field) &&
                !owner.ByName.TryGetValue(name = Unicode.Mended(name), out field))
            {
                owner.ByName[name] = field = new Field { Owner = owner, Name = name };
                owner.All.Add(field);
            }
            if (field.IsSet && field.Value.IsSame(value)) return;
            Change(field, true, value);
            MakeDue(owner);
        }

        public void Clear(FieldSet owner)
        {
            if (owner == null) return;
            foreach (Field field in owner.All)
            {
                if (field.IsSet) Change(field, false, default(Value));
            }
        }

        /// <summary>
        /// Takes back the latest change if it came after the tick, and returns its owner. Otherwise null.
        /// </summary>
        public FieldSet UndoOne(long tick)
        {
            if (earlier == null || earlier.Count == 0 || earlier.Last.Tick <= tick) return null;
            Earlier was = earlier.TakeLast();
            was.Field.Value = was.Value;
            was.Field.IsSet = was.IsSet;
            was.Field.SetTick = was.SetTick;
            was.Field.WrittenTick = Log.Unwritten;
            return was.Field.Owner;
        }

        /// <summary>The log no longer has what was written of this owner after the tick.</summary>
        public void Unwrite(FieldSet owner, long tick)
        {
            if (owner == null) return;
            foreach (Field field in owner.All)
            {
                if (log.IsRolledBack && field.SetTick > log.Tick) field.IsSet = false;
                if (field.WrittenTick <= tick) continue;
                field.WrittenTick = Log.Unwritten;
                MakeDue(owner);
            }
        }

        public void WriteDue()
        {
            if (log.IsInGap) return;
            foreach (FieldSet owner in due)
            {
                owner.IsDue = false;
                if (owner == Plots) WritePlots();
                else if (owner.Body == null || owner.Body.IsInLog) Write(owner);
            }
            due.Clear();
        }

        public static void Snapshot(Draft draft, long tick, FieldSet owner, bool arePlots = false)
        {
            if (owner == null) return;
            foreach (Field field in owner.All)
            {
                if (!field.IsSet) continue;
                draft.Record(arePlots ? "value" : "fields", tick);
                if (arePlots) WritePlot(draft, field);
                else WriteOne(draft, owner.Body?.Id ?? default(Id), field.Name, field.Value);
                draft.Raw("}\n");
            }
        }

        public static void WriteOne(Draft draft, Id body, string name, Value value)
        {
            value.WriteTo(draft.Optional("id", body).Raw(",\"set\":{").Text(name).Raw(':'));
            draft.Raw('}');
        }

        static void WritePlot(Draft draft, Field field) =>
            field.Value.WriteTo(draft.Key("name").Text(field.Name).Key("value"));

        void Change(Field field, bool isSet, Value value)
        {
            long tick = log.IsRolledBack ? log.Tick + 1 : log.Tick;
            if (earlier != null)
            {
                if (earlier.Count == MostUndone) earlier.TakeFirst();
                var was = new Earlier { Field = field, Tick = tick, Value = field.Value, IsSet = field.IsSet };
                was.SetTick = field.SetTick;
                earlier.Add(was);
            }
            field.Value = value;
            field.IsSet = isSet;
            field.SetTick = tick;
            field.WrittenTick = Log.Unwritten;
        }

        void MakeDue(FieldSet owner)
        {
            if (!owner.IsDue) due.Add(owner);
            owner.IsDue = true;
        }

        // Should a record start a gap, all is written again at its end.
        void Write(FieldSet owner)
        {
            Draft draft = null;
            foreach (Field field in owner.All)
            {
                if (!field.IsSet || field.WrittenTick != Log.Unwritten) continue;
                draft = draft ?? log.Begin("fields").Optional("id", owner.Body?.Id ?? default(Id)).Raw(",\"set\":{");
                field.Value.WriteTo(draft.Comma().Text(field.Name).Raw(':'));
                field.WrittenTick = log.Tick;
            }
            if (draft == null) return;
            draft.Raw('}');
            log.Commit();
        }

        void WritePlots()
        {
            foreach (Field field in Plots.All)
            {
                if (!field.IsSet || field.WrittenTick != Log.Unwritten) continue;
                WritePlot(log.Begin("value"), field);
                log.Commit();
                field.WrittenTick = log.Tick;
            }
        }
    }
}
