using System;
using System.Collections.Generic;

namespace Hearsay
{
    /// <summary>The rule for a step on a 3D level, in docs/protocol.md, as if there were no boxes.</summary>
    internal readonly struct LevelSlider
    {
        private readonly TileMap map;
        private readonly V1.Gait gait;

        public LevelSlider(TileMap map, V1.Gait gait) => (this.map, this.gait) = (map, gait);

        public Point Slide(Point from, Point step)
        {
            var goal = new Point(from.X + step.X, from.Y + step.Y, from.Z);
            float stepM = Geometry.FlatDistance(from, goal);
            if (stepM == 0 || PolygonUnder(from) is not Polygon start) return from;
            Point onGround = start.NearestTo(from);
            float outM = Geometry.FlatDistance(onGround, from);
            return outM > stepM + 0.02f
                ? Geometry.Between(from, new Point(onGround.X, onGround.Y, from.Z), stepM / outM)
                : SlideAlongEdges(start, onGround, goal);
        }

        // Offsets from the start are exact far from the origin too.
        private static Point Offset(Point from, Point to) => new(to.X - from.X, to.Y - from.Y);

        private bool IsClosed(Polygon polygon) => map.IsClosed(polygon.Terrain, gait);

        /// <summary>Or else the nearest on its storey. On the edge of closed ground, the open one.</summary>
        private Polygon? PolygonUnder(Point from)
        {
            float reachM = Math.Max(1, 3 * gait.RadiusM), bestM = reachM;
            Polygon? best = null;
            Piece? last = null;
            for (int corner = 0; corner < 4; ++corner)
            {
                float dx = corner % 2 == 0 ? -reachM : reachM, dy = corner < 2 ? -reachM : reachM;
                Piece? piece = map.Pieces.At(from.X + dx, from.Y + dy);
                if (piece == null || piece == last) continue;
                last = piece;
                foreach (Polygon polygon in piece.PolygonArray)
                {
                    (Point low, Point high) = (polygon.Low, polygon.High);
                    if (Math.Max(low.X - from.X, from.X - high.X) > bestM ||
                        Math.Max(low.Y - from.Y, from.Y - high.Y) > bestM) continue;
                    Point nearest = polygon.NearestTo(from);
                    float awayM = Geometry.FlatDistance(nearest, from) + (IsClosed(polygon) ? 0.01f : 0);
                    if (awayM < bestM && Math.Abs(polygon.HeightAt(nearest.X, nearest.Y) - from.Z) <= gait.HeightM / 2)
                        (best, bestM) = (polygon, awayM);
                }
            }
            return best;
        }

        /// <summary>The nearest point to the goal, among the polygons joined within the circle on the step.</summary>
        private Point SlideAlongEdges(Polygon start, Point from, Point goal)
        {
            Point middle = Geometry.Between(default, Offset(from, goal), 0.5f);
            float reachM = Geometry.FlatDistance(default, middle) + 0.001f, bestM = float.PositiveInfinity;
            // By id, since each piece has its own copy of a polygon.
            var flooded = new List<uint> { start.Id };
            Polygon best = start;
            for (int at = 0; at < flooded.Count && bestM > 0; ++at)
            {
                Polygon polygon = map.Pieces.FindPolygon(flooded[at])!;
                float awayM = Geometry.FlatDistance(polygon.NearestTo(goal), goal);
                if (awayM < bestM || (awayM == bestM && polygon.Id < best.Id)) (best, bestM) = (polygon, awayM);
                foreach (Neighbour way in polygon.NeighbourArray)
                {
                    Point nearest = Geometry.NearestOnLine(Offset(from, way.From), Offset(from, way.To), middle);
                    if (map.Pieces.FindPolygon(way.Id) is Polygon next && (!IsClosed(next) || IsClosed(polygon)) &&
                        Geometry.FlatDistance(nearest, middle) <= reachM && !flooded.Contains(way.Id))
                        flooded.Add(way.Id);
                }
            }
            Point end = best.NearestTo(goal);
            return new Point(end.X, end.Y, best.HeightAt(end.X, end.Y));
        }
    }
}
