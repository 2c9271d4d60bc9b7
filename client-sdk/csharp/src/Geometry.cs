using System;

namespace Hearsay
{
    internal static class Geometry
    {
        public static Point Between(Point a, Point b, float share) =>
            new(a.X + (b.X - a.X) * share, a.Y + (b.Y - a.Y) * share, a.Z + (b.Z - a.Z) * share);

        public static float FlatDistance(Point a, Point b) =>
            MathF.Sqrt((a.X - b.X) * (a.X - b.X) + (a.Y - b.Y) * (a.Y - b.Y));

        /// <summary>The point of a line that is nearest as seen from above.</summary>
        public static Point NearestOnLine(Point a, Point b, Point point)
        {
            float dx = b.X - a.X, dy = b.Y - a.Y;
            float share = ((point.X - a.X) * dx + (point.Y - a.Y) * dy) / (dx * dx + dy * dy);
            return Between(a, b, share > 0 ? Math.Min(share, 1) : 0);
        }
    }
}
