using System;
using System.Collections.Generic;

namespace Tickscope
{
    /// <summary>How a game is recorded. A recorder reads them once, when it is made.</summary>
    public sealed class RecorderOptions
    {
        /// <summary>Makes this one log of a match.</summary>
        public Peer Peer { get; set; }
        /// <summary>Frames a second, 60 by default.</summary>
        public double TickHz { get; set; } = 60;
        /// <summary>
        /// The game's own clock, in ms, to stamp frames, shots and messages with. By default time is counted in ticks.
        /// </summary>
        public Func<double> Clock { get; set; }
        /// <summary>How many of the game's units make a metre, 1 by default.</summary>
        public double UnitsPerMeter { get; set; } = 1;
        /// <summary>Whether y points down.</summary>
        public bool YDown { get; set; }
        /// <summary>The lag compensation that the game's server uses.</summary>
        public Policy Policy { get; set; }
        /// <summary>
        /// Makes it a flight recorder: it keeps at least this much in memory, and writes only when it is told to save.
        /// </summary>
        public double? KeepSeconds { get; set; }
        /// <summary>
        /// The memory for what is not yet written, 16 MB by default. Beyond it, ticks are left out and show as lost.
        /// </summary>
        public int MostQueuedBytes { get; set; } = 16 << 20;
        /// <summary>
        /// Gets each kind of warning once, from within a call to the recorder. By default they go to standard error.
        /// </summary>
        public Action<string> OnWarning { get; set; }
    }

    /// <summary>One process of a match.</summary>
    public sealed class Peer
    {
        /// <summary>The name is what the other logs call it in their messages.</summary>
        public Peer(string name, Role role)
        {
            Name = name;
            Role = role;
        }

        internal string Name { get; }
        internal Role Role { get; }
    }

    /// <summary>What a process is to its match.</summary>
    public enum Role
    {
        /// <summary>Its frames are the truth.</summary>
        Server,
        /// <summary>Its frames are what it drew.</summary>
        Client,
        /// <summary>One of a lockstep or rollback game, where all count the same ticks.</summary>
        Peer,
    }

    /// <summary>How a body moves.</summary>
    public enum BodyKind
    {
        /// <summary>Forces move it.</summary>
        Dynamic,
        /// <summary>Only the game moves it.</summary>
        Kinematic,
        /// <summary>It is a wall: it stops shots, and is not their target.</summary>
        Static,
    }

    /// <summary>The time that a server rewinds to.</summary>
    public enum TimeSource
    {
        /// <summary>The time that the client says it drew.</summary>
        View,
        /// <summary>Back by the round trip and the interpolation delay.</summary>
        FullRtt,
        /// <summary>Back by half the round trip and the interpolation delay.</summary>
        HalfRtt,
        /// <summary>The present.</summary>
        None,
    }

    /// <summary>A server's lag compensation. What is left out has Tickscope's default.</summary>
    public sealed class Policy
    {
        /// <summary>The time that it rewinds to.</summary>
        public TimeSource Time { get; set; }
        /// <summary>The furthest that a shot may be rewound.</summary>
        public double? MaxRewindMs { get; set; }
        /// <summary>How much of the past it keeps.</summary>
        public double? HistoryMs { get; set; }
        /// <summary>How far a client's claimed view time may lie from the one that its round trip gives.</summary>
        public double? ToleranceMs { get; set; }
        /// <summary>A constant that is added to the time.</summary>
        public double? OffsetMs { get; set; }
        /// <summary>Hitbox names, best first.</summary>
        public IReadOnlyList<string> Parts { get; set; }
    }
}
