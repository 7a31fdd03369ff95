using System.Collections.Generic;
using Tickscope.Internal;

namespace Tickscope
{
    /// <summary>A piece of debug drawing, in the world.</summary>
    public readonly struct DrawItem
    {
        readonly string kind;
        readonly Vec2 a;
        readonly Vec2 b;
        readonly IReadOnlyList<Vec2> points;
        readonly double radius;
        readonly string text;

        DrawItem(string kind, Vec2 a, Vec2 b, IReadOnlyList<Vec2> points = null, double radius = 0, string text = null)
        {
            this.kind = kind;
            this.a = a;
            this.b = b;
            this.points = points;
            this.radius = radius;
            this.text = text;
        }

        /// <summary>A line between two points.</summary>
        public static DrawItem Line(Vec2 from, Vec2 to) => new DrawItem("line", from, to);

        /// <summary>A line through the points.</summary>
        public static DrawItem Line(IReadOnlyList<Vec2> points) => Through("line", points);

        /// <summary>A line with a head at its end.</summary>
        public static DrawItem Arrow(Vec2 from, Vec2 to) => new DrawItem("arrow", from, to);

        /// <summary>A closed line through the points.</summary>
        public static DrawItem Polygon(IReadOnlyList<Vec2> points) => Through("polygon", points);

        /// <summary>A circle around a point.</summary>
        public static DrawItem Circle(Vec2 at, double radius) => new DrawItem("circle", at, at, radius: radius);

        /// <summary>A label at a point.</summary>
        public static DrawItem Text(Vec2 at, string text) => new DrawItem("text", at, at, text: text);

        static DrawItem Through(string kind, IReadOnlyList<Vec2> points) =>
            new DrawItem(points == null ? null : kind, default(Vec2), default(Vec2), points);

        internal void WriteTo(Draft draft)
        {
            draft.Require(kind != null, "it has nothing to draw").Text(kind).Raw(':');
            if (points != null) draft.Points(points);
            else if (kind == "text") draft.Text(text).Key("at").Point(a);
            else if (kind == "circle")
                draft.FiniteFloat(radius).Require(radius >= 0, "a radius cannot be negative").Key("at").Point(a);
            else draft.Raw('[').Point(a).Raw(',').Point(b).Raw(']');
        }
    }
}
