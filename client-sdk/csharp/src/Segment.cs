namespace Hearsay
{
    /// <summary>A straight walk, in the wire's units: the place at one tick, and the step at each from then.</summary>
    internal struct Segment
    {
        public int X, Y, Z, Vx, Vy, Vz;
        public long Since;

        /// <summary>The same walk, starting at another tick.</summary>
        public readonly Segment MovedOn(long tick)
        {
            Segment later = this;
            later.X = unchecked((int)(X + Vx * (tick - Since)));
            later.Y = unchecked((int)(Y + Vy * (tick - Since)));
            later.Z = unchecked((int)(Z + Vz * (tick - Since)));
            later.Since = tick;
            return later;
        }
    }
}
