using System;

namespace Hearsay
{
    /// <summary>How long to wait before connecting again.</summary>
    internal sealed class Backoff
    {
        private const double FirstDelayS = 0.2, SettledAfterS = 2;
        private const int MostDoublings = 5;

        // Mono seeds by the clock, which would give clients made together the same delays.
        private readonly Random jitter = new(Guid.NewGuid().GetHashCode());
        private int doublings, shortLoginsInARow;

        /// <summary>
        /// A login forgets the attempts that failed before it. Only a run of short logins keeps the delay up.
        /// </summary>
        public void NoteLoginEnded(double lastedS, bool wasRedirected)
        {
            if (wasRedirected || lastedS > SettledAfterS) doublings = shortLoginsInARow = 0;
            else doublings = shortLoginsInARow++;
        }

        /// <summary>Jittered, so that a restarted server is not met by all of its clients at once.</summary>
        public double NextDelayS() =>
            FirstDelayS * (1 << Math.Min(doublings++, MostDoublings)) * (1 + jitter.NextDouble()) / 2;
    }
}
