using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Threading.Tasks;
using ExactStats = System.Collections.Generic.IReadOnlyDictionary<string, double>;
using Stats = System.Collections.Generic.IReadOnlyDictionary<string, float>;

namespace Hearsay
{
    // A method for each call. Each task fails with RefusedException or ConnectionLostException. A host's call that has
    // a key is sent again after a reconnect until it is answered, and is carried out once.
    public sealed partial class Client
    {
        /// <summary>Makes any call. One made while not connected waits, and fails if the history changes.</summary>
        public Task<V1.Response> Call(V1.Request request) => Call(request, response => response);

        /// <summary>Completes with the first view in place. Fails when the client closes first.</summary>
        public Task Ready()
        {
            var ready = new TaskCompletionSource<bool>();
            // The first update of a connection comes before the answer to a second call.
            void Ping(bool isSecond) => Send(
                new V1.Request { Ping = new V1.Ping() },
                _ => { if (isSecond) ready.SetResult(true); else Ping(true); },
                why => { if (IsClosed) ready.SetException(why); else Ping(false); });
            Ping(false);
            return ready.Task;
        }

        // For a client with an avatar.

        /// <summary>Gives, once accepted, the number that the outcome will carry. So do Act and Order.</summary>
        public Task<uint> MoveTo(Point to) => Call(new() { MoveTo = new() { To = to } }, response => response.Id);

        public Task<uint> Act(string action, ulong target = 0) =>
            Call(new() { Act = new() { Action = action, Target = target } }, response => response.Id);

        /// <summary>For an action that <c>Aims</c>.</summary>
        public Task<uint> ActAt(string action, Point aim) =>
            Call(new() { Act = new() { Action = action, Aim = aim } }, response => response.Id);

        // For spectators and hosts.

        /// <summary>Makes the view this area.</summary>
        public Task Watch(Point low, Point high) =>
            Call(new() { Watch = new() { Area = new() { Low = low, High = high } } });

        /// <summary>Makes the view empty, or around the avatar if there is one.</summary>
        public Task Unwatch() => Call(new() { Watch = new() });

        /// <summary>
        /// By id in digits, spawn name or player's name. Without <paramref name="by"/>, text that is more than one of
        /// those is refused.
        /// </summary>
        public Task<V1.Found> Find(string entity, V1.Lookup by = V1.Lookup.Unspecified) =>
            Call(new() { Find = new() { Entity = entity, By = by } }, response => response.Found);

        public Task<V1.Found> Find(ulong entity) => Find(entity.ToString(CultureInfo.InvariantCulture), V1.Lookup.Id);

        public Task<IReadOnlyList<V1.Who>> Names(IEnumerable<ulong> entities) => Call<IReadOnlyList<V1.Who>>(
            new() { GetNames = new() { Entities = { entities } } }, response => response.Names?.Entities);

        public Task<V1.Because> Why(string entity, string notOption = "", V1.Lookup by = V1.Lookup.Unspecified) => Call(
            new() { Why = new() { Entity = entity, NotOption = notOption, By = by } }, response => response.Because);

        public Task<V1.Because> Why(ulong entity, string notOption = "") =>
            Why(entity.ToString(CultureInfo.InvariantCulture), notOption, V1.Lookup.Id);

        /// <summary>Starts a stream of pictures of a mind, in place of any earlier one. Agent 0 stops it.</summary>
        public Task WatchMind(ulong agent) => Call(new() { WatchMind = new() { Agent = agent } });

        public Task<IReadOnlyList<V1.Holder>> Holders(string concept) => Call<IReadOnlyList<V1.Holder>>(
            new() { GetHolders = new() { ConceptName = concept } }, response => response.Holders?.Holders_);

        public Task<V1.Status> Status() => Call(new() { GetStatus = new() }, response => response.Status);

        // For hosts.

        /// <summary>Gives the new entity's id.</summary>
        public Task<ulong> Spawn(
            string kind, Point at, float facingDegrees = 0, Stats? stats = null, bool puppet = false,
            string key = "") => Spawn(kind, at, facingDegrees, NamedValues(stats), puppet, key);

        /// <summary>The same, with stats in 64 bits.</summary>
        public Task<ulong> Spawn(
            string kind, Point at, ExactStats stats, float facingDegrees = 0, bool puppet = false, string key = "") =>
            Spawn(kind, at, facingDegrees, NamedValues(stats), puppet, key);

        public Task Remove(ulong entity, string key = "") =>
            Call(new() { Key = key, Remove = new() { Entity = entity } });

        public Task SetStats(ulong entity, Stats stats, string key = "") =>
            Call(new() { Key = key, SetStats = new() { Entity = entity, Stats = { NamedValues(stats) } } });

        public Task SetStats(ulong entity, ExactStats stats, string key = "") =>
            Call(new() { Key = key, SetStats = new() { Entity = entity, Stats = { NamedValues(stats) } } });

        /// <summary>In the world format's words: <c>target.life -= 10</c>.</summary>
        public Task ApplyEffects(IEnumerable<string> effects, ulong me = 0, ulong target = 0, string key = "") =>
            Call(new() { Key = key, ApplyEffects = new() { Effects = { effects }, Me = me, Target = target } });

        public Task<uint> Order(ulong entity, string action, ulong target = 0, Point? to = null, string key = "") =>
            Call(new() { Key = key, Order = new() { Entity = entity, Action = action, Target = target, To = to } },
                response => response.Id);

        public Task PlantMemory(V1.PlantMemory memory, string key = "") =>
            Call(new() { Key = key, PlantMemory = memory });

        public Task EraseMemory(ulong agent, string concept, ulong actor = 0, string key = "") =>
            Call(new() { Key = key, EraseMemory = new() { Agent = agent, ConceptName = concept, Actor = actor } });

        public Task MovePuppets(IEnumerable<V1.PuppetMove> moves) =>
            Call(new() { MovePuppets = new() { Moves = { moves } } });

        public Task PuppetAct(ulong entity, string action, ulong target = 0, string key = "") =>
            Call(new() { Key = key, PuppetAct = new() { Entity = entity, Action = action, Target = target } });

        public Task PuppetActAt(ulong entity, string action, Point aim, string key = "") =>
            Call(new() { Key = key, PuppetAct = new() { Entity = entity, Action = action, Aim = aim } });

        /// <summary>Gives the report also when the files have errors; its <c>Ok</c> is then false.</summary>
        public Task<V1.ReloadReport> Reload() => Call(new() { Reload = new() }, response => response.Reload,
            succeeded: response => response.Reload != null);

        public Task Pause(bool paused = true) => Call(new() { Pause = new() { Paused = paused } });

        /// <summary>Pauses, and completes when this many ticks have run.</summary>
        public Task Step(uint ticks = 1, string key = "") => Call(new() { Key = key, Step = new() { Ticks = ticks } });

        /// <summary>For a replay: completes when it is where this many ticks had run.</summary>
        public Task Seek(ulong tick) => Call(new() { Seek = new() { Tick = tick } });

        /// <summary>Starts a stream of notices, from this one or from now. Gives the number of the first.</summary>
        public Task<ulong> Subscribe(ulong fromSequence = 0) =>
            Call(new() { Subscribe = new() { FromSequence = fromSequence } }, response => response.NextSequence);

        /// <summary>Starts a stream of intents, beginning with those that still wait; or stops it.</summary>
        public Task WatchIntents(bool watches = true) => Call(new() { WatchIntents = new() { Stop = !watches } });

        /// <summary>Refused when the intent no longer waits. Apply what the action does only if it is not.</summary>
        public Task AnswerIntent(ulong intent, bool success, string key = "") =>
            Call(new() { Key = key, AnswerIntent = new() { Intent = intent, Success = success } });

        private static IEnumerable<V1.NamedValue> NamedValues(Stats? stats) =>
            stats?.Select(stat => new V1.NamedValue { Name = stat.Key, Value = stat.Value })
            ?? Enumerable.Empty<V1.NamedValue>();

        private static IEnumerable<V1.NamedValue> NamedValues(ExactStats stats) => stats.Select(
            stat => new V1.NamedValue { Name = stat.Key, Value = (float)stat.Value, ExactValue = stat.Value });

        private Task<ulong> Spawn(
            string kind, Point at, float facingDegrees, IEnumerable<V1.NamedValue> stats, bool puppet, string key)
        {
            var spawn = new V1.Spawn { Kind = kind, At = at, FacingDegrees = facingDegrees, Puppet = puppet };
            spawn.Stats.Add(stats);
            return Call(new() { Key = key, Spawn = spawn }, response => response.Spawned);
        }

        // No await stands between the answer and the task, since one could move the completion off the polling thread.
        private Task<T> Call<T>(
            V1.Request request, Func<V1.Response, T?> resultOf, Predicate<V1.Response>? succeeded = null)
        {
            var done = new TaskCompletionSource<T>();
            void Answered(V1.Response response)
            {
                if (!(succeeded?.Invoke(response) ?? response.Refusal == V1.Refusal.Unspecified))
                    done.SetException(new RefusedException(response));
                else if (resultOf(response) is T result) done.SetResult(result);
                else done.SetException(new ProtocolException("a response lacks its result"));
            }
            // A copy, since it may have to be sent again after the caller has changed it.
            Send(request.Clone(), Answered, done.SetException);
            return done.Task;
        }
    }
}
