using System;
using System.Collections.Generic;

namespace Hearsay
{
    /// <summary>Something in view. It is the same object from <c>Entered</c> to <c>Left</c>.</summary>
    public sealed class Entity
    {
        private const double TeleportM = 2;

        internal Frame Frame;
        internal int KindIndex, ActionIndex, FacingX, FacingY;
        internal uint TargetHandle, HeldHandle;
        internal Segment Segment, PreviousSegment;
        internal Gauge[] StatGauges = Array.Empty<Gauge>();
        internal Gauge? TaskGauge;
        internal bool IsListed; // For a callback about the update in hand.

        internal Entity(ulong id, Frame frame) => (Id, Frame) = (id, frame);

        public ulong Id { get; }

        /// <summary>Its spawn name or its player's, or empty. Other people's text: never treat it as markup.</summary>
        public string Name { get; internal set; } = "";

        /// <summary>The id of the <c>owner</c> that it was spawned with, or 0.</summary>
        public ulong Owner { get; internal set; }

        /// <summary>The id of what it stays with, or 0.</summary>
        public ulong AttachedTo { get; internal set; }

        /// <summary>Yours to use, such as for its object in the scene.</summary>
        public object? UserData { get; set; }

        public V1.Kind Kind => Frame.Welcome.Kinds[KindIndex];
        public string Action => Frame.Welcome.Actions[ActionIndex].Name;

        /// <summary>Null when there is none, or it is out of view.</summary>
        public Entity? Target => Frame.At(TargetHandle);

        public Entity? Held => Frame.At(HeldHandle);

        /// <summary>At the last update; within 0.1 m of the truth.</summary>
        public Point Place => PlaceAt(Frame.Tick);

        /// <summary>Metres a second.</summary>
        public Point Velocity
        {
            get
            {
                float scale = (float)Frame.Welcome.TickRate / Frame.Welcome.UnitsPerMetre;
                return new Point(Segment.Vx * scale, Segment.Vy * scale, Segment.Vz * scale);
            }
        }

        /// <summary>From 0, along +x, through 90, along +y, to under 360.</summary>
        public float FacingDegrees => (float)(Math.Atan2(FacingY, FacingX) * 180 / Math.PI + 360) % 360;

        /// <summary>The visible stats that its kind has. The avatar has the <c>visible: owner</c> ones too.</summary>
        public IEnumerable<KeyValuePair<string, float>> Stats
        {
            get
            {
                foreach (Gauge gauge in StatGauges)
                    yield return new(Frame.Welcome.Stats[gauge.Index].Name, (float)StatOf(gauge));
            }
        }

        /// <summary>Null unless it is on a link.</summary>
        public Traversal? Traversal { get; internal set; }

        /// <summary>The point that its action will strike, from when that is fixed until it lands.</summary>
        public Point? Aim { get; internal set; }

        /// <summary>What others take it for, while it is in disguise. A player knows only its own avatar's.</summary>
        public (ulong Id, V1.Kind Kind)? Disguise { get; internal set; }

        public string? Task => TaskGauge is Gauge gauge ? Frame.Welcome.Tasks[gauge.Index] : null;

        /// <summary>Of its task, from 0 to 1.</summary>
        public float Progress => (float)(TaskGauge?.At(Frame, 0, 1) ?? 0);

        /// <summary>Null unless it is one of <see cref="Stats"/>.</summary>
        public float? Stat(string name) => (float?)ExactStat(name);

        /// <summary>The same in 64 bits. It is exact for a host, and for a player's own avatar.</summary>
        public double? ExactStat(string name)
        {
            foreach (Gauge gauge in StatGauges)
                if (Frame.Welcome.Stats[gauge.Index].Name == name) return StatOf(gauge);
            return null;
        }

        /// <summary>At a moment between ticks, such as <c>RenderTick</c>. It is continuous but for teleports.</summary>
        public Point PlaceAt(double tick)
        {
            double units = Frame.Welcome.UnitsPerMetre;
            Segment on = tick >= Segment.Since ? Segment : PreviousSegment;
            double ticks = tick - on.Since;
            double x = on.X + on.Vx * ticks, y = on.Y + on.Vy * ticks, z = on.Z + on.Vz * ticks;
            if (tick < Segment.Since)
            {
                // In the tick before a segment starts, go from where the old one had got to, to where the new begins.
                Segment reached = PreviousSegment.MovedOn(Segment.Since);
                double dx = Segment.X - reached.X, dy = Segment.Y - reached.Y, dz = Segment.Z - reached.Z;
                bool isTeleport = Math.Sqrt(dx * dx + dy * dy + dz * dz) > TeleportM * units;
                double share = isTeleport ? 0 : Math.Max(0, 1 - (Segment.Since - tick));
                (x, y, z) = (x + dx * share, y + dy * share, z + dz * share);
            }
            return new Point((float)(x / units), (float)(y / units), (float)(z / units));
        }

        private double StatOf(Gauge gauge)
        {
            V1.Stat stat = Frame.Welcome.Stats[gauge.Index];
            double min = stat.HasExactMin ? stat.ExactMin : stat.HasMin ? stat.Min : float.MinValue;
            double max = stat.HasExactMax ? stat.ExactMax : stat.HasMax ? stat.Max : float.MaxValue;
            return gauge.At(Frame, min, max);
        }
    }
}
