using System;

namespace Hearsay
{
    /// <summary>An entity's way along a link, such as a ladder.</summary>
    public sealed class Traversal
    {
        private readonly V1.Traversal given;
        private readonly Frame frame;
        private readonly long since;

        internal Traversal(V1.Traversal given, Frame frame) =>
            (this.given, this.frame, since) = (given, frame, frame.Tick);

        public string Type => given.Type;

        /// <summary>In the direction of travel.</summary>
        public Point From => new(given.From);

        public Point To => new(given.To);

        /// <summary>From 0 to 1, at the last update.</summary>
        public float Progress => ProgressAt(frame.Tick);

        /// <summary>At a moment between ticks, such as <c>RenderTick</c>.</summary>
        public float ProgressAt(double tick) =>
            (float)Math.Clamp(given.Progress + given.PerSecond * (tick - since) / frame.Welcome.TickRate, 0, 1);
    }
}
