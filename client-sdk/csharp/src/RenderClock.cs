using System;

namespace Hearsay
{
    /// <summary>Follows the server's ticks by the local clock, smoothing over the jitter of updates.</summary>
    internal sealed class RenderClock
    {
        private const double MostSlewedTicks = 3, Slew = 0.1, MostTicksAhead = 2;

        private double anchorTick, anchorS, lastTick, ticksPerS;
        private bool isPaused = true;

        public void NoteUpdate(long tick, bool paused, uint tickRate, double nowS)
        {
            double error = tick - Estimate(nowS);
            bool jumps = paused || isPaused || Math.Abs(error) > MostSlewedTicks;
            anchorTick = jumps ? tick : Estimate(nowS) + error * Slew;
            (anchorS, lastTick, isPaused, ticksPerS) = (nowS, tick, paused, tickRate);
        }

        /// <summary>A tick behind, to have an update on each side nearly always. It stops when they do.</summary>
        public double RenderTick(double nowS) =>
            isPaused ? lastTick : Math.Min(Estimate(nowS) - 1, lastTick + MostTicksAhead);

        private double Estimate(double nowS) => anchorTick + (nowS - anchorS) * ticksPerS;
    }
}
