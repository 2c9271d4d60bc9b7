using System;

namespace Hearsay
{
    /// <summary>The rule for sliding along shut boxes, in docs/protocol.md. A step's Z is unused.</summary>
    internal static class BoxSliding
    {
        private const float SkinM = 0.01f;
        private const int Tries = 3;

        public static Point Slide(
            ReadOnlySpan<V1.BlockedBox> boxes, V1.Gait gait, LevelSlider ground, Point from, Point step)
        {
            Point untilFirstHit = default;
            for (int attempt = 0; attempt <= Tries; ++attempt)
            {
                Point end = ground.Slide(from, attempt < Tries ? step : untilFirstHit);
                var way = new Point(end.X - from.X, end.Y - from.Y);
                (float Share, Face Face)? first = null;
                foreach (V1.BlockedBox box in boxes)
                    if (HitOn(box, gait, from, way) is { } hit && !(first?.Share <= hit.Share)) first = hit;
                if (first is not (float share, Face face)) return end;
                share = Math.Max(share - SkinM / Geometry.FlatDistance(default, way), 0);
                if (attempt == 0) untilFirstHit = Geometry.Between(default, way, share);
                float backM = -face.GainM - (face.GapM < 0 ? 0 : face.GapM - SkinM);
                step = new Point(way.X + face.X * backM, way.Y + face.Y * backM);
            }
            return from;
        }

        private static (float Share, Face Face)? HitOn(V1.BlockedBox box, V1.Gait gait, Point from, Point way)
        {
            if (box.Base is not V1.Vec3 at || box.Size is not V1.Vec3 size) return null;
            if (from.Z + gait.HeightM <= at.Z || from.Z >= at.Z + size.Z - 0.1f) return null;
            Face Facing(float x, float y, float widthM) => new(
                x, y, (from.X - at.X) * x + (from.Y - at.Y) * y - (widthM / 2 + gait.RadiusM), way.X * x + way.Y * y);
            Span<Face> faces = stackalloc[]
            {
                Facing(box.FacingX, box.FacingY, size.X), Facing(-box.FacingX, -box.FacingY, size.X),
                Facing(-box.FacingY, box.FacingX, size.Y), Facing(box.FacingY, -box.FacingX, size.Y),
            };
            float enter = 0, leave = 1;
            foreach (Face face in faces)
            {
                bool startsOutside = face.GapM >= 0, endsOutside = face.GapAt(1) >= 0;
                if (startsOutside && endsOutside) return null;
                if (startsOutside) enter = Math.Max(enter, -face.GapM / face.GainM);
                if (endsOutside) leave = Math.Min(leave, -face.GapM / face.GainM);
            }
            Face met = faces[0];
            foreach (Face face in faces)
                if (face.GapAt(enter) > met.GapAt(enter)) met = face;
            bool isLeaving = met.GapM < 0 && met.GainM > -SkinM * Geometry.FlatDistance(default, way);
            return enter >= leave || isLeaving ? null : (enter, met);
        }

        /// <summary>Its outward normal, how far in front of it the body starts, and how much the step adds.</summary>
        private readonly struct Face
        {
            public readonly float X, Y, GapM, GainM;

            public Face(float x, float y, float gapM, float gainM) => (X, Y, GapM, GainM) = (x, y, gapM, gainM);

            public float GapAt(float share) => GapM + GainM * share;
        }
    }
}
