namespace Tickscope.Internal
{
    /// <summary>What a spawn says of a body.</summary>
    struct Definition
    {
        public Shape Shape;
        public string Name;
        public Id Team;
        public BodyKind Kind;
        public bool Rewinds;

        public bool HasSettingsOf(ref Definition other) =>
            Kind == other.Kind && Rewinds == other.Rewinds && Name == other.Name && Team.Equals(other.Team);

        public void WriteSettings(Draft draft)
        {
            draft.Key("kind")
                .Text(Kind == BodyKind.Static ? "static" : Kind == BodyKind.Kinematic ? "kinematic" : "dynamic");
            if (Name != null && Draft.IsShort(Name)) draft.Optional("name", Name);
            if (Team.Text == null || Draft.IsShort(Team.Text)) draft.Optional("team", Team);
            if (!Rewinds) draft.Key("rewind").Raw("false");
        }

        public void WriteShapes(Draft draft)
        {
            draft.Key("shapes").Raw('[');
            Shape?.WriteTo(draft);
            draft.Raw(']');
        }
    }

    /// <summary>
    /// What a frame says of a body. It holds the floats' bits, so that NaN equals NaN and -0 is not 0.
    /// </summary>
    struct Row
    {
        const int Asleep = 1, NoVelocity = 2;

        int x, y, angle, vx, vy, spin, flags;

        public static Row Of(double x, double y, double angle, Vec2? velocity, double spin, bool asleep)
        {
            Vec2 speed = velocity.GetValueOrDefault();
            Row row;
            row.x = Draft.BitsOf((float)x);
            row.y = Draft.BitsOf((float)y);
            row.angle = Draft.BitsOf((float)angle);
            row.vx = Draft.BitsOf(speed.X);
            row.vy = Draft.BitsOf(speed.Y);
            row.spin = velocity.HasValue ? Draft.BitsOf((float)spin) : 0;
            row.flags = (asleep ? Asleep : 0) | (velocity.HasValue ? 0 : NoVelocity);
            return row;
        }

        public bool IsSame(ref Row other) =>
            x == other.x && y == other.y && angle == other.angle && vx == other.vx && vy == other.vy &&
            spin == other.spin && flags == other.flags;

        public void WriteTo(Draft draft, Id id)
        {
            draft.Comma().Raw('[').Id(id).NextFloat(x).NextFloat(y).NextFloat(angle);
            if (flags != NoVelocity) draft.NextFloat(vx).NextFloat(vy).NextFloat(spin);
            if ((flags & Asleep) != 0) draft.Raw(',').Integer(flags);
            draft.Raw(']');
        }
    }

    /// <summary>A body as the game last gave it, and how much of that the log has.</summary>
    sealed class TrackedBody
    {
        public Id Id;
        public Definition Definition;
        public Row Row;
        public FieldSet Fields;

        /// <summary>The body that followed it in the latest frame, and so probably will in the next.</summary>
        public TrackedBody Next;
        /// <summary>The count of the latest frame that had it.</summary>
        public long ListedIn;
        public bool IsScenery;
        public bool Teleports;

        // A rollback to before one of these ticks undoes what was written at it.
        public long DefinitionTick;
        public long RowTick;

        public bool IsInLog;
        /// <summary>Its spawns in the log. A shot may name only a body that has had one.</summary>
        public int Spawns;
        /// <summary>It went during a gap, so the log still has its earlier life.</summary>
        public bool HasLeftUnseen;

        public bool IsActive;
        public bool IsIdle;
        public long IdleSince;
    }
}
