using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.Json;
using System.Threading.Tasks;

namespace Hearsay.Tests
{
    /// <summary>The C# SDK's part in tests/sdks/conformance_test.py, which describes the orders.</summary>
    internal sealed class Follower : IDisposable
    {
        private readonly Client client;
        private readonly List<ulong> judged = new();
        private readonly HashSet<ulong> announced = new();
        private readonly List<object?[]> events = new(), notices = new();
        private bool? matches;

        public Follower(string address, string role, string name)
        {
            V1.Role parsed = Enum.Parse<V1.Role>(role, ignoreCase: true);
            client = new(new() { Address = address, Role = parsed, Name = name, TimeoutS = 60 });
            client.Entered += entity => announced.Add(entity.Id);
            client.Left += (entity, _) => announced.Remove(entity.Id);
            client.Happened += it =>
                events.Add(new object?[]
                {
                    client.View.Tick, it.Action, it.Actor?.Id ?? 0, it.Target?.Id ?? 0, (double)(it.Aim?.X ?? 0),
                });
            client.NoticeReceived += notice =>
                notices.Add(new object[] { notice.Sequence, notice.Emitted?.Name ?? "", NumbersIn(notice.Emitted) });
            client.IntentReceived += intent => _ = Judge(intent.Id);
            client.Verified += given => matches = given;
        }

        public int Run()
        {
            Await(client.Ready());
            while (Await(Task.Run(Console.ReadLine)).Result is string line)
            {
                string[] words = line.Split(' ');
                float[] numbers = Array.ConvertAll(words[1..], word => float.Parse(word, CultureInfo.InvariantCulture));
                Console.WriteLine(JsonSerializer.Serialize(Obey(words[0], numbers)));
            }
            return 0;
        }

        public void Dispose() => client.Dispose();

        private static object Described(Entity entity) => new
        {
            id = entity.Id,
            kind = entity.Kind.Name,
            client = entity.Kind.Client,
            name = entity.Name,
            aim = entity.Aim is Point aim ? Numbers(aim) : null,
            traversal = entity.Traversal?.Type ?? "",
            owner = entity.Owner,
            attached_to = entity.AttachedTo,
            place = Numbers(entity.Place),
            velocity = Numbers(entity.Velocity),
            facing = entity.FacingDegrees,
            action = entity.Action,
            target = entity.Target?.Id ?? 0,
            held = entity.Held?.Id ?? 0,
            stats = entity.Stats.ToDictionary(stat => stat.Key, stat => entity.ExactStat(stat.Key)),
            task = entity.Task ?? "",
            progress = entity.Progress,
        };

        private static double[] Numbers(Point point) => new double[] { point.X, point.Y, point.Z };

        private static double[] NumbersIn(V1.Emitted? emitted) =>
            emitted?.Values.Where(it => it.HasExactNumber).Select(it => it.ExactNumber).ToArray()
            ?? Array.Empty<double>();

        private double Grow(ulong id)
        {
            Await(client.SetStats(id, new Dictionary<string, double> { ["size"] = 9_007_199_254_740_991 }));
            return Await(client.Find(id.ToString(CultureInfo.InvariantCulture))).Result.Stats[0].ExactValue;
        }

        private async Task Judge(ulong intent)
        {
            await client.AnswerIntent(intent, success: true);
            judged.Add(intent);
        }

        private object? Obey(string order, float[] numbers)
        {
            if (order == "walk") return Walk(numbers[0], numbers[1], (int)numbers[2]);
            if (order == "report") return Report((long)numbers[0]);
            if (order == "grow") return Grow((ulong)numbers[0]);
            if (order == "watch") Await(client.Watch(new(numbers[0], numbers[1]), new(numbers[2], numbers[3])));
            if (order == "subscribe") Await(client.Subscribe(1));
            if (order == "judge") Await(client.WatchIntents(numbers[0] == 1));
            if (order == "drop") client.Drop();
            Await(client.Ready());
            return null;
        }

        private double[] Walk(float x, float y, int steps)
        {
            uint last = 0;
            for (int step = 0; step < steps; ++step) last = client.Steer(x, y);
            Point predicted = client.PredictedPlace!.Value;
            client.PollUntil(() => client.LastInput == last);
            return Numbers(predicted);
        }

        private object Report(long tick)
        {
            client.PollUntil(() => client.View.Tick == tick);
            matches = null;
            client.Verify();
            client.PollUntil(() => matches != null);
            uint[] blocked = client.View.BlockedTiles.ToArray();
            IEnumerable<object> entities = client.View.Select(Described);
            return new { matches, announced, notices, events, judged, blocked, entities };
        }

        private T Await<T>(T task) where T : Task
        {
            client.PollUntil(() => task.IsCompleted);
            task.GetAwaiter().GetResult();
            return task;
        }
    }
}
