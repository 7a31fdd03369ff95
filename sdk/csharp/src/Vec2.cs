namespace Tickscope
{
    /// <summary>A point or a direction. A pair, <c>(x, y)</c>, converts to one.</summary>
    public readonly struct Vec2
    {
        internal readonly float X;
        internal readonly float Y;

        /// <summary>Keeps both as 32-bit floats, as a recording does.</summary>
        public Vec2(double x, double y)
        {
            X = (float)x;
            Y = (float)y;
        }

        /// <summary>The same as the constructor.</summary>
        public static implicit operator Vec2((double x, double y) pair) => new Vec2(pair.x, pair.y);

        internal bool IsZero => X == 0 && Y == 0;
    }
}
