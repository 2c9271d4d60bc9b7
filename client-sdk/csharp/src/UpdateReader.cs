using System;
using System.Collections.Generic;
using Google.Protobuf.Collections;

namespace Hearsay
{
    /// <summary>Writes one update into the entities, checking every handle and index.</summary>
    internal readonly struct UpdateReader
    {
        private readonly Frame frame;
        private readonly V1.Update update;
        private readonly List<Entity> changed;

        /// <summary>Each entity that changes is added to the list, unless it is on one already.</summary>
        public UpdateReader(Frame frame, V1.Update update, List<Entity> changed)
        {
            (this.frame, this.update, this.changed) = (frame, update, changed);
            frame.Tick = (long)update.Tick;
        }

        public void Add(Entity entity, V1.Entity given)
        {
            Check(given.Handle != 0 && given.Id != 0 && frame.At(given.Handle) == null);
            int kind = Index(given.Kind, frame.Welcome.Kinds.Count);
            int action = Index(given.Action, frame.Welcome.Actions.Count);
            var stats = new Gauge[given.Stats.Count];
            for (int at = 0; at < stats.Length; ++at) stats[at] = StatGauge(given.Stats[at]);
            entity.TaskGauge = given.Task == null ? null : TaskGauge(given.Task);
            (entity.Frame, entity.KindIndex, entity.ActionIndex, entity.StatGauges) = (frame, kind, action, stats);
            (entity.Name, entity.TargetHandle, entity.HeldHandle) = (given.Name, given.Target, given.Holds);
            (entity.Owner, entity.AttachedTo) = (given.Owner, given.AttachedTo);
            (entity.FacingX, entity.FacingY) = (given.FacingX, given.FacingY);
            entity.PreviousSegment = entity.Segment = new Segment
            {
                X = given.X,
                Y = given.Y,
                Z = given.Z,
                Vx = given.Vx,
                Vy = given.Vy,
                Vz = given.Vz,
                Since = frame.Tick,
            };
            entity.Traversal = null;
            entity.Aim = null;
            entity.Disguise = null;
            frame.ByHandle[given.Handle] = entity;
        }

        /// <summary>After every <see cref="Add"/>.</summary>
        public void ReadChanges()
        {
            foreach (V1.Entity given in update.Entered)
            {
                Known(given.Target);
                Known(given.Holds);
            }
            ReadMovement();
            for (var row = new Rows(this, update.Doings, 2); row.Next() is Entity entity;)
            {
                entity.ActionIndex = Index(row[0], frame.Welcome.Actions.Count);
                entity.TargetHandle = Known(row[1]);
            }
            for (var row = new Rows(this, update.Holdings, 1); row.Next() is Entity entity;)
                entity.HeldHandle = Known(row[0]);
            foreach (V1.StatChange stat in update.Stats) Replace(Changing(stat.Handle).StatGauges, StatGauge(stat));
            foreach (V1.TaskChange task in update.Tasks) Changing(task.Handle).TaskGauge = TaskGauge(task);
            foreach (V1.Traversal given in update.Traversals)
                Changing(given.Handle).Traversal = given.From == null || given.To == null ? null : new(given, frame);
            foreach (V1.Aim given in update.Aims) Changing(given.Handle).Aim = PointOf(given.Place);
            foreach (V1.Disguise given in update.Disguises)
                Changing(given.Handle).Disguise = given.Id == 0
                    ? null
                    : (given.Id, frame.Welcome.Kinds[Index(given.Kind, frame.Welcome.Kinds.Count)]);
        }

        public WorldEvent EventOf(V1.Event given)
        {
            string action = frame.Welcome.Actions[Index(given.Action, frame.Welcome.Actions.Count)].Name;
            return new WorldEvent(action, frame.At(Known(given.Actor)), frame.At(Known(given.Target)),
                PointOf(given.Aim));
        }

        private static Point? PointOf(V1.Vec3? place) => place == null ? null : new Point(place);

        public Entity Existing(long handle) => frame.At(unchecked((uint)handle)) ?? throw Misfit();

        private static ProtocolException Misfit() => new("an update does not fit the view");

        private static void Check(bool holds)
        {
            if (!holds) throw Misfit();
        }

        private static int Index(long index, int count) => index >= 0 && index < count ? (int)index : throw Misfit();

        private static void Replace(Gauge[] gauges, Gauge gauge) =>
            gauges[Index(Array.FindIndex(gauges, old => old.Index == gauge.Index), gauges.Length)] = gauge;

        private void ReadMovement()
        {
            for (var row = new Rows(this, update.Moves, 4); row.Next() is Entity entity;)
            {
                ref Segment segment = ref NewSegment(entity);
                (segment.X, segment.Y) = (segment.X + row[0], segment.Y + row[1]);
                (segment.Vx, segment.Vy) = (row[2], row[3]);
                if (segment.Vx != 0 || segment.Vy != 0) (entity.FacingX, entity.FacingY) = (segment.Vx, segment.Vy);
            }
            for (var row = new Rows(this, update.Climbs, 2); row.Next() is Entity entity;)
            {
                ref Segment segment = ref NewSegment(entity);
                (segment.Z, segment.Vz) = (segment.Z + row[0], row[1]);
            }
            for (var row = new Rows(this, update.Turns, 2); row.Next() is Entity entity;)
                (entity.FacingX, entity.FacingY) = (row[0], row[1]);
        }

        private ref Segment NewSegment(Entity entity)
        {
            if (entity.Segment.Since != frame.Tick)
                (entity.PreviousSegment, entity.Segment) = (entity.Segment, entity.Segment.MovedOn(frame.Tick));
            return ref entity.Segment;
        }

        private Entity Changing(long handle)
        {
            Entity entity = Existing(handle);
            if (!entity.IsListed) changed.Add(entity);
            entity.IsListed = true;
            return entity;
        }

        private uint Known(long handle)
        {
            if (handle != 0) Existing(handle);
            return (uint)handle;
        }

        private Gauge StatGauge(V1.StatChange stat) => GaugeOf(
            Index(stat.Stat, frame.Welcome.Stats.Count), stat.HasExactValue ? stat.ExactValue : stat.Value,
            stat.HasExactPerSecond ? stat.ExactPerSecond : stat.PerSecond, stat.AgeTicks);

        private Gauge? TaskGauge(V1.TaskChange task) => task.HasTask
            ? GaugeOf(Index(task.Task, frame.Welcome.Tasks.Count), task.Progress, task.PerSecond, task.AgeTicks)
            : null;

        private Gauge GaugeOf(int index, double value, double perSecond, uint ageTicks) =>
            new() { Index = index, Value = value, PerSecond = perSecond, Since = frame.Tick - ageTicks };

        /// <summary>Walks a flat list, whose rows are a gap between handles and then some values.</summary>
        private struct Rows
        {
            private readonly UpdateReader reader;
            private readonly RepeatedField<int> numbers;
            private readonly int stride;
            private int at;
            private long handle;

            public Rows(UpdateReader reader, RepeatedField<int> numbers, int values)
            {
                Check(numbers.Count % (values + 1) == 0);
                (this.reader, this.numbers, stride, at, handle) = (reader, numbers, values + 1, -(values + 1), 0);
            }

            public readonly int this[int column] => numbers[at + 1 + column];

            public Entity? Next()
            {
                at += stride;
                if (at >= numbers.Count) return null;
                handle += numbers[at];
                return reader.Changing(handle);
            }
        }
    }
}
