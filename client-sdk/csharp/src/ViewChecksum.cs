using System;

namespace Hearsay
{
    /// <summary>One entity's share of the checksum, as docs/protocol.md defines it.</summary>
    internal struct ViewChecksum
    {
        private uint hash;

        public static uint Of(Entity entity)
        {
            var sum = new ViewChecksum { hash = 2166136261 };
            Segment now = entity.Segment.MovedOn(entity.Frame.Tick);
            sum.Add((long)entity.Id, (long)(entity.Id >> 32), entity.KindIndex);
            sum.Add(now.X, now.Y, now.Z, now.Vx, now.Vy, now.Vz, entity.FacingX, entity.FacingY);
            sum.Add(entity.ActionIndex, entity.TargetHandle, entity.HeldHandle);
            foreach (Gauge stat in entity.StatGauges) sum.Add(stat);
            if (entity.TaskGauge is Gauge task) sum.Add(task);
            return sum.hash;
        }

        private static int BitsOf(double value) => BitConverter.SingleToInt32Bits((float)value);

        private void Add(Gauge gauge) => Add(gauge.Index, BitsOf(gauge.Value), BitsOf(gauge.PerSecond));

        private void Add(params long[] words)
        {
            foreach (long word in words) hash = unchecked((hash ^ (uint)word) * 16777619);
        }
    }
}
