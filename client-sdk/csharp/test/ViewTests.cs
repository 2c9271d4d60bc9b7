using System.Collections.Generic;
using System.Linq;

namespace Hearsay.Tests
{
    internal static class ViewTests
    {
        public static void AChangeOfCourseIsDrawnWithoutAJumpAndATeleportWithOne()
        {
            var shown = new Shown(new() { Handle = 1, Id = 7, Vx = 50 }, new() { Handle = 2, Id = 8 });
            shown.Apply(new() { Tick = 12, Moves = { 1, 0, 25, 0, 50, 1, 900, 0, 0, 0 }, Climbs = { 1, 100, 0 } });
            double[] ticks = { 11, 11.5, 12, 13 };
            Expect.Items(ticks.Select(shown[7].PlaceAt),
                new(0.5f, 0), new(0.75f, 0.125f, 0.5f), new(1, 0.25f, 1), new(1, 0.75f, 1));
            Expect.Items(ticks.Select(shown[8].PlaceAt), new(0, 0), new(0, 0), new(9, 0), new(9, 0));
            Expect.Equal((shown[7].FacingDegrees, shown[7].Velocity), (90, new Point(0, 5)));
        }

        public static void StatsAndProgressRunOnWithinTheirBounds()
        {
            var life = new V1.StatChange { Value = 4, PerSecond = 2, AgeTicks = 5 };
            var laying = new V1.TaskChange { Task = 0, PerSecond = 0.25f };
            var shown = new Shown(new V1.Entity { Handle = 1, Id = 7, Stats = { life }, Task = laying });
            Entity hen = shown[7];
            shown.Apply(new() { Tick = 20 });
            Expect.Equal((hen.Stat("life"), hen.Stat("loot"), hen.Task, hen.Progress), (7, null, "lay", 0.25f));
            shown.Apply(new() { Tick = 200 });
            Expect.Equal((hen.Stat("life"), hen.Progress), (10, 1));
            shown.Apply(new() { Tick = 201, Tasks = { new V1.TaskChange { Handle = 1 } } });
            Expect.Equal(hen.Task, null);
        }

        public static void AnUpdateIsAnnouncedInOrderWithOneChangeForEachEntity()
        {
            var shown = new Shown(new() { Handle = 1, Id = 7 }, new() { Handle = 2, Id = 8 });
            shown.Apply(new()
            {
                Tick = 11,
                Entered = { new V1.Entity { Handle = 3, Id = 9 } },
                Turns = { 1, 0, 1 },
                Doings = { 1, 1, 3 },
                Events = { new V1.Event { Action = 1, Actor = 1, Target = 2 } },
                Left = { new V1.Departure { Handle = 2 } },
            });
            Expect.Items(shown.Heard, "enter 9", "change 7", "event peck", "leave 8");
            Expect.Equal(shown[7].Target, shown[9]);
        }

        public static void AFreshPictureKeepsTheEntitiesThatStayUnlessTheHistoryIsAnother()
        {
            var shown = new Shown(new() { Handle = 1, Id = 7 }, new() { Handle = 2, Id = 8 });
            Entity staying = shown[8];
            var fresh = new V1.Update { Tick = 30, Fresh = true, Entered = { new V1.Entity { Handle = 1, Id = 8 } } };
            shown.Apply(fresh);
            Expect.Equal(shown[8], staying);
            shown.Apply(fresh, history: 2);
            Expect.Items(shown.Heard, "leave 7", "change 8", "leave 8", "enter 8");
        }

        public static void AnUpdateThatNamesWhatThereIsNotIsRefused()
        {
            V1.Update[] misfits =
            {
                new() { Moves = { 2, 0, 0, 0, 0 } },
                new() { Moves = { 1, 0 } },
                new() { Doings = { 1, 2, 0 } },
                new() { Doings = { 1, -1, 0 } },
                new() { Holdings = { 1, 5 } },
                new() { Stats = { new V1.StatChange { Handle = 1 } } },
                new() { Entered = { new V1.Entity { Handle = 1, Id = 9 } } },
                new() { Entered = { new V1.Entity { Handle = 2, Id = 9, Kind = 1 } } },
                new() { Events = { new V1.Event { Actor = 4 } } },
                new() { Left = { new V1.Departure { Handle = 2 } } },
            };
            foreach (V1.Update misfit in misfits)
                Expect.Throws<ProtocolException>(() => new Shown(new V1.Entity { Handle = 1, Id = 7 }).Apply(misfit));
        }

        public static void TheRenderClockRunsEvenlyThroughJitterAndStopsWhenUpdatesDo()
        {
            var clock = new RenderClock();
            for (int tick = 0; tick < 50; ++tick)
            {
                double nowS = tick / 10.0 + (tick % 2 == 0 ? 0.03 : -0.03), before = clock.RenderTick(nowS);
                clock.NoteUpdate(tick, paused: false, tickRate: 10, nowS);
                Expect.That(tick == 0 || System.Math.Abs(clock.RenderTick(nowS) - before) < 0.1, "it does not jump");
            }
            Expect.Equal(clock.RenderTick(100), 51);
        }

        /// <summary>A view that has been shown some entities at tick 10, and what it has announced since.</summary>
        private sealed class Shown : IViewListener
        {
            private readonly View view = new();

            public Shown(params V1.Entity[] entered)
            {
                Apply(new() { Tick = 10, Fresh = true, Entered = { entered } });
                Heard.Clear();
            }

            public List<string> Heard { get; } = new();

            public Entity this[ulong id] => view.Find(id)!;

            public void Apply(V1.Update update, ulong history = 1) => view.Apply(update, new V1.Welcome
            {
                History = history,
                TickRate = 10,
                UnitsPerMetre = 100,
                Kinds = { new V1.Kind { Name = "hen" } },
                Actions = { new V1.Action { Name = "idle" }, new V1.Action { Name = "peck" } },
                Stats = { new V1.Stat { Name = "life", Max = 10 } },
                Tasks = { "lay" },
            }, this);

            public void Entered(Entity entity) => Heard.Add($"enter {entity.Id}");

            public void Changed(Entity entity) => Heard.Add($"change {entity.Id}");

            public void Happened(WorldEvent happening) => Heard.Add($"event {happening.Action}");

            public void Left(Entity entity, V1.DepartureReason reason) => Heard.Add($"leave {entity.Id}");
        }
    }
}
