using System.Collections.Generic;

namespace Tickscope
{
    /// <summary>
    /// What a client's fire and the server's shot say alike. The shooter, the key and the pellet join the two.
    /// </summary>
    public struct Attack
    {
        /// <summary>
        /// A ray, or with a <see cref="Shape"/> or a <see cref="Projectile"/> an attack that needs no range.
        /// </summary>
        public Attack(Id key, Id shooter, Vec2 origin, Vec2 direction, double? range = null) : this()
        {
            Key = key;
            Shooter = shooter;
            Origin = origin;
            Direction = direction;
            Range = range;
        }

        /// <summary>Any value that both sides know, such as the input's sequence number.</summary>
        public Id Key { get; set; }
        /// <summary>The body that attacks.</summary>
        public Id Shooter { get; set; }
        /// <summary>Where it starts, in the world.</summary>
        public Vec2 Origin { get; set; }
        /// <summary>Of any length but 0.</summary>
        public Vec2 Direction { get; set; }
        /// <summary>How far a ray goes.</summary>
        public double? Range { get; set; }
        /// <summary>The diameter of a circle that is swept along the ray.</summary>
        public double Width { get; set; }
        /// <summary>Bodies to pass through.</summary>
        public IReadOnlyList<Id> Ignore { get; set; }
        /// <summary>The categories to test.</summary>
        public uint? Mask { get; set; }
        /// <summary>A name to group by.</summary>
        public string Weapon { get; set; }
        /// <summary>Which of several rays with the same key it is, from 0.</summary>
        public int? Pellet { get; set; }
        /// <summary>The ray goes on through bodies until a static one stops it.</summary>
        public bool Pierce { get; set; }
        /// <summary>
        /// A swing or a blast, in place of the ray: one shape at the origin, with its +x along the direction.
        /// </summary>
        public Shape Shape { get; set; }
        /// <summary>The body that flies. It has missed unless a hit follows.</summary>
        public Id Projectile { get; set; }
        /// <summary>
        /// The server time that the client was drawing. By default Tickscope works it out from the poses.
        /// </summary>
        public double? ViewMs { get; set; }
        /// <summary>When it was fired or judged. By default the clock's time, or else the frame's.</summary>
        public double? TimeMs { get; set; }
        /// <summary>On the server, the shooter's round trip. By default it comes from the messages.</summary>
        public double? RttMs { get; set; }
        /// <summary>On the server, the shooter's interpolation delay.</summary>
        public double? InterpMs { get; set; }
    }

    /// <summary>What one side made of a shot. What it leaves out is taken from the recording.</summary>
    public struct ShotSide
    {
        /// <summary>The body that was hit, or <see cref="Id.Miss"/>.</summary>
        public Id Hit { get; set; }
        /// <summary>For an attack that may hit several.</summary>
        public IReadOnlyList<Id> Hits { get; set; }
        /// <summary>The hitbox that was hit.</summary>
        public string Part { get; set; }
        /// <summary>Where this side had these bodies.</summary>
        public IReadOnlyList<BodyPose> Poses { get; set; }
        /// <summary>Bodies that this side did not have at all.</summary>
        public IReadOnlyList<Id> Absent { get; set; }
        /// <summary>The server's only: the time that it rewound to.</summary>
        public double? UsedMs { get; set; }
        /// <summary>The server's only: the tick that it rewound to.</summary>
        public long? UsedTick { get; set; }
        /// <summary>The server's only: why it did not test the shot, which then needs no ray.</summary>
        public string Refused { get; set; }
        /// <summary>The client's only: where its own ray started.</summary>
        public Vec2? Origin { get; set; }
        /// <summary>The client's only: its own ray's direction.</summary>
        public Vec2? Direction { get; set; }
    }

    /// <summary>Where one side of a shot had a body.</summary>
    public readonly struct BodyPose
    {
        internal readonly Id Body;
        internal readonly Vec2 Position;
        internal readonly float Angle;
        internal readonly Shape Shape;

        /// <summary>Give a shape if that side's hitboxes were not the recorded ones.</summary>
        public BodyPose(Id body, double x, double y, double angle = 0, Shape shape = null)
        {
            Body = body;
            Position = new Vec2(x, y);
            Angle = (float)angle;
            Shape = shape;
        }
    }
}
