using System;

namespace Hearsay
{
    /// <summary>In metres. X runs right and Y down the map; Z is height.</summary>
    public readonly struct Point : IEquatable<Point>
    {
        public Point(float x, float y, float z = 0) => (X, Y, Z) = (x, y, z);

        public Point(V1.Vec3 place) => (X, Y, Z) = (place.X, place.Y, place.Z);

        public float X { get; }
        public float Y { get; }
        public float Z { get; }

        public static implicit operator V1.Vec3(Point point) => new() { X = point.X, Y = point.Y, Z = point.Z };

        public static bool operator ==(Point a, Point b) => a.Equals(b);

        public static bool operator !=(Point a, Point b) => !a.Equals(b);

        public bool Equals(Point other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);

        public override bool Equals(object? obj) => obj is Point other && Equals(other);

        public override int GetHashCode() => HashCode.Combine(X, Y, Z);

        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }
}
