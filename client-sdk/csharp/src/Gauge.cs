using System;

namespace Hearsay
{
    /// <summary>A stat or a task's progress, which runs on from the tick <see cref="Since"/>.</summary>
    internal struct Gauge
    {
        public int Index;
        public double Value, PerSecond;
        public long Since;

        public readonly double At(Frame frame, double min, double max) =>
            Math.Min(Math.Max(Value + PerSecond * (frame.Tick - Since) / frame.Welcome.TickRate, min), max);
    }
}
