using System;
using System.Collections.Generic;
using System.Linq;
using Tickscope.Internal;

namespace Tickscope
{
    /// <summary>
    /// A body's outline, in the body's own coordinates. It never changes, so make it once and share it. A wrong one
    /// throws nothing: the recorder warns when it is used.
    /// </summary>
    public sealed class Shape
    {
        const int MostPolygonPoints = 2000;
        const int MostChainPoints = 100000;

        struct Piece
        {
            public byte[] Geometry;
            public string Problem;
            public Vec2 Center;
            public double Angle;
            public string Part;
            public bool IsSensor;
            public uint? Category;
        }

        readonly Piece[] pieces;
        readonly byte[] json;

        Shape(params Piece[] pieces)
        {
            this.pieces = pieces;
            var all = new Draft();
            var one = new Draft();
            foreach (Piece piece in pieces)
            {
                one.Clear().Raw('{').Raw(piece.Geometry).Require(piece.Problem == null, piece.Problem);
                if (!piece.Center.IsZero) one.Key("center").Point(piece.Center);
                if (piece.Angle != 0) one.Key("angle").FiniteFloat(piece.Angle);
                one.Optional("part", piece.Part).Flag("sensor", piece.IsSensor);
                if (piece.Category.HasValue)
                    one.Key("filter").Raw("{\"category\":").Integer(piece.Category.Value).Raw('}');
                if (one.Problem == null) all.Raw(all.Length > 0 ? "," : "").Raw(one.Raw('}').ToArray());
                Problem = Problem ?? one.Problem;
            }
            json = all.ToArray();
        }

        /// <summary>What is wrong with the first piece that is left out, or null.</summary>
        internal string Problem { get; }

        internal bool IsOnePiece => pieces.Length == 1;

        /// <summary>A circle around the origin.</summary>
        public static Shape Circle(double radius) =>
            Of(new Draft().Raw("\"circle\":").FiniteFloat(radius)
                .Require((float)radius > 0, "a circle needs a radius above 0"));

        /// <summary>A box of this full width and height. A radius rounds it outward.</summary>
        public static Shape Box(double width, double height, double radius = 0)
        {
            var size = new Vec2(width, height);
            bool isRounded = (float)radius != 0;
            Draft draft = new Draft().Raw(isRounded ? "\"rounded_box\":" : "\"box\":").Point(size);
            float least = Math.Min(size.X, size.Y);
            return Rounded(draft.Require(isRounded ? least >= 0 : least > 0,
                "a box needs a width and a height above 0"), radius);
        }

        /// <summary>All that is within the radius of the line between two points.</summary>
        public static Shape Capsule(Vec2 a, Vec2 b, double radius) =>
            Rounded(Points("capsule", new[] { a, b }).Require((float)radius > 0, "a capsule needs a radius above 0"),
                radius);

        /// <summary>A polygon, wound either way. It may be concave. A radius rounds it outward.</summary>
        public static Shape Polygon(IReadOnlyList<Vec2> points, double radius = 0)
        {
            Vec2[] ring = points?.ToArray() ?? Array.Empty<Vec2>();
            Draft draft = Points((float)radius != 0 ? "rounded_polygon" : "polygon", ring);
            draft.Require(ring.Length >= 3 && ring.Length <= MostPolygonPoints, "a polygon needs 3 to 2,000 points");
            if (draft.Problem == null)
                draft.Require(IsSimple(ring), "a polygon needs an area, and must not cross itself");
            return Rounded(draft, radius);
        }

        /// <summary>A line between two points.</summary>
        public static Shape Edge(Vec2 a, Vec2 b) =>
            Of(Points("edge", new[] { a, b }).Require(a.X != b.X || a.Y != b.Y, "an edge needs a length"));

        /// <summary>Lines through the points, which collide on both sides.</summary>
        public static Shape Chain(IReadOnlyList<Vec2> points, bool loop = false)
        {
            Vec2[] line = points?.ToArray() ?? Array.Empty<Vec2>();
            bool fits = line.Length >= (loop ? 3 : 2) && line.Length <= MostChainPoints;
            Draft draft = Points("chain", line).Flag("loop", loop).Key("one_sided").Raw("false");
            return Of(draft.Require(fits, "a chain needs 2 to 100,000 points, and a loop at least 3"));
        }

        /// <summary>Several shapes on one body.</summary>
        public static Shape Group(params Shape[] shapes) =>
            new Shape((shapes ?? Array.Empty<Shape>()).Where(shape => shape != null).SelectMany(shape => shape.pieces)
                .ToArray());

        /// <summary>A copy that is turned by the angle, in radians, and then moved.</summary>
        public Shape At(double x, double y, double angle = 0) => With(piece =>
        {
            double cos = Math.Cos(angle), sin = Math.Sin(angle);
            Vec2 was = piece.Center;
            piece.Center = new Vec2(x + cos * was.X - sin * was.Y, y + sin * was.X + cos * was.Y);
            piece.Angle += angle;
            return piece;
        });

        /// <summary>A copy with a hitbox name, such as "head".</summary>
        public Shape Part(string name) => With(piece => { piece.Part = name; return piece; });

        /// <summary>A copy that collides with nothing. Shots hit it only if it has a part.</summary>
        public Shape Sensor() => With(piece => { piece.IsSensor = true; return piece; });

        /// <summary>A copy with the bits that an attack's mask is tested against.</summary>
        public Shape Category(uint bits) => With(piece => { piece.Category = bits; return piece; });

        internal static bool AreSame(Shape a, Shape b)
        {
            if (a == b) return true;
            if (a == null || b == null || a.json.Length != b.json.Length) return false;
            for (int i = 0; i < a.json.Length; i++)
            {
                if (a.json[i] != b.json[i]) return false;
            }
            return true;
        }

        /// <summary>Writes the pieces, with commas between them.</summary>
        internal void WriteTo(Draft draft) => draft.Raw(json);

        Shape With(Func<Piece, Piece> change) => new Shape(pieces.Select(change).ToArray());

        static Shape Of(Draft geometry) =>
            new Shape(new Piece { Geometry = geometry.ToArray(), Problem = geometry.Problem });

        static Shape Rounded(Draft geometry, double radius)
        {
            if ((float)radius != 0)
                geometry.Key("radius").FiniteFloat(radius).Require(radius > 0, "a radius cannot be negative");
            return Of(geometry);
        }

        static Draft Points(string kind, Vec2[] points) => new Draft().Text(kind).Raw(':').Points(points);

        static double Turn(Vec2 a, Vec2 b, Vec2 c) =>
            ((double)b.X - a.X) * ((double)c.Y - b.Y) - ((double)b.Y - a.Y) * ((double)c.X - b.X);

        // Tickscope refuses a file for these, so the sums are the same as its own.
        static bool IsSimple(Vec2[] ring)
        {
            double twiceArea = 0;
            for (int i = 2; i < ring.Length; i++) twiceArea += Turn(ring[0], ring[i - 1], ring[i]);
            for (int i = 0; i < ring.Length; i++)
            {
                for (int j = i + 2; j < ring.Length; j++)
                {
                    Vec2 a = ring[i], b = ring[i + 1], c = ring[j], d = ring[(j + 1) % ring.Length];
                    if (Turn(a, b, c) * Turn(a, b, d) < 0 && Turn(c, d, a) * Turn(c, d, b) < 0) return false;
                }
            }
            return twiceArea != 0;
        }
    }
}
