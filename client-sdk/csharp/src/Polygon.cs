using System;
using System.Collections.Generic;

namespace Hearsay
{
    /// <summary>The way into another polygon, across all or part of an edge.</summary>
    public readonly struct Neighbour
    {
        internal Neighbour(uint id, Point from, Point to) => (Id, From, To) = (id, from, to);

        public uint Id { get; }
        public Point From { get; }
        public Point To { get; }
    }

    /// <summary>A convex piece of a 3D level's ground.</summary>
    public sealed class Polygon
    {
        internal Point[] CornerArray = Array.Empty<Point>();
        internal Neighbour[] NeighbourArray = Array.Empty<Neighbour>();
        internal int Subdivisions;
        internal int[] HeightOffsetsCm = Array.Empty<int>(); // As welcome.proto lays them out.

        internal Polygon() { }

        public uint Id { get; internal set; }

        /// <summary>An index into <see cref="TileMap.Terrains"/>.</summary>
        public int Terrain { get; internal set; }

        public IReadOnlyList<Point> Corners => CornerArray;
        public IReadOnlyList<Neighbour> Neighbours => NeighbourArray;
        public Point Low { get; internal set; }
        public Point High { get; internal set; }

        /// <summary>As seen from above: the point itself, when it lies inside.</summary>
        public Point NearestTo(Point point)
        {
            (Point nearest, float nearestM) = (point, float.PositiveInfinity);
            for (int at = 0; at < CornerArray.Length; ++at)
            {
                Point a = CornerArray[at], b = CornerArray[(at + 1) % CornerArray.Length];
                if ((b.X - a.X) * (point.Y - a.Y) - (b.Y - a.Y) * (point.X - a.X) <= 0) continue;
                Point onEdge = Geometry.NearestOnLine(a, b, point);
                float awayM = Geometry.FlatDistance(onEdge, point);
                if (awayM < nearestM) (nearest, nearestM) = (onEdge, awayM);
            }
            return nearest;
        }

        /// <summary>The height of the ground at a point that is in the polygon, or on its edge.</summary>
        public float HeightAt(float x, float y)
        {
            Point a = CornerArray[0];
            float height = a.Z, bestDepth = float.NegativeInfinity;
            for (int at = 2; at < CornerArray.Length; ++at)
            {
                Point b = CornerArray[at - 1], c = CornerArray[at];
                float area = (b.X - a.X) * (c.Y - a.Y) - (b.Y - a.Y) * (c.X - a.X);
                float toB = ((x - a.X) * (c.Y - a.Y) - (y - a.Y) * (c.X - a.X)) / area;
                float toC = ((b.X - a.X) * (y - a.Y) - (b.Y - a.Y) * (x - a.X)) / area;
                float depth = Math.Min(Math.Min(toB, toC), 1 - toB - toC);
                if (!float.IsFinite(toB + toC) || depth <= bestDepth) continue;
                bestDepth = depth;
                toB = Math.Clamp(toB, 0, 1);
                toC = Math.Clamp(toC, 0, 1 - toB);
                height = a.Z + toB * (b.Z - a.Z) + toC * (c.Z - a.Z);
                if (Subdivisions > 0) height += OffsetCm(at - 2, toB * Subdivisions, toC * Subdivisions) / 100;
            }
            return height;
        }

        /// <summary>The last two count the parts of the triangle's sides.</summary>
        private float OffsetCm(int triangle, float i, float j)
        {
            int parts = Subdivisions, row = Math.Min((int)j, parts - 1), column = Math.Min((int)i, parts - 1 - row);
            int first = triangle * ((parts + 1) * (parts + 2) / 2) + row * (2 * parts + 3 - row) / 2 + column;
            int above = first + parts + 1 - row;
            (float u, float v, int[] cm) = (i - column, j - row, HeightOffsetsCm);
            return u + v <= 1 || column + row == parts - 1
                ? cm[first] * (1 - u - v) + cm[first + 1] * u + cm[above] * v
                : cm[above + 1] * (u + v - 1) + cm[first + 1] * (1 - v) + cm[above] * (1 - u);
        }
    }
}
