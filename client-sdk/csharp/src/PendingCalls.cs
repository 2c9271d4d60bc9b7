using System;
using System.Collections.Generic;
using System.Linq;
using CallCase = Hearsay.V1.Request.CallOneofCase;
using OnLost = System.Action<Hearsay.ConnectionLostException>;

namespace Hearsay
{
    /// <summary>The calls that await an answer, and those that a new connection must make again.</summary>
    internal sealed class PendingCalls
    {
        /// <summary>The id of a call that is made again after a reconnect. Nobody awaits its answer.</summary>
        public const uint RestoredId = 0;

        private readonly SortedDictionary<uint, Pending> pending = new();
        private readonly Dictionary<CallCase, V1.Request> standing = new();
        private uint lastId;

        /// <summary>
        /// The latest welcome's. A replay's can change within a connection, and what has been sent is still answered.
        /// </summary>
        public ulong? History { get; set; }

        /// <summary>Numbers the request, and keeps it.</summary>
        public void Add(V1.Request request, bool isSent, Action<V1.Response>? answered, OnLost? lost)
        {
            request.Id = ++lastId;
            pending[lastId] = new Pending(request, answered, lost) { IsSent = isSent, History = History };
        }

        public void Answer(V1.Response response)
        {
            if (!pending.Remove(response.Id, out Pending? call)) return;
            if (response.Refusal == V1.Refusal.Unspecified && IsStanding(call.Request))
            {
                (call.Request.Id, call.Request.Key) = (RestoredId, "");
                standing[call.Request.CallCase] = call.Request;
                if (call.Request.Subscribe != null) ExpectNotice(response.NextSequence);
            }
            call.Answered?.Invoke(response);
        }

        public void ExpectNotice(ulong sequence)
        {
            if (standing.TryGetValue(CallCase.Subscribe, out V1.Request? request))
                request.Subscribe.FromSequence = sequence;
        }

        /// <summary>Fails the calls that it would not be safe to send again, or all of them.</summary>
        public void Abandon(string why, bool forGood)
        {
            foreach (Pending call in Extract(call => forGood || !call.CanBeSent))
                call.Lost?.Invoke(new ConnectionLostException(why));
        }

        /// <summary>Sends what comes first on a new connection, and fails the calls of another history.</summary>
        public void Resume(ulong history, Action<V1.Request> send)
        {
            if (history != History)
            {
                standing.Remove(CallCase.WatchMind);
                ExpectNotice(1);
            }
            History = history;
            List<Pending> stale = Extract(call => (call.History ?? history) != history);
            foreach (V1.Request request in standing.Values) send(request);
            foreach (Pending call in pending.Values)
            {
                (call.IsSent, call.History) = (true, history);
                send(call.Request);
            }
            // Last, since whoever hears of a failure may make calls or close the client.
            foreach (Pending call in stale) call.Lost?.Invoke(new HistoryChangedException());
        }

        private List<Pending> Extract(Func<Pending, bool> isWanted)
        {
            List<Pending> calls = pending.Values.Where(isWanted).ToList();
            foreach (Pending call in calls) pending.Remove(call.Request.Id);
            return calls;
        }

        /// <summary>These set up something that lasts as long as a connection.</summary>
        private static bool IsStanding(V1.Request request) =>
            request.CallCase is CallCase.Watch or CallCase.WatchMind or CallCase.Subscribe or CallCase.WatchIntents;

        private sealed class Pending
        {
            public Pending(V1.Request request, Action<V1.Response>? answered, OnLost? lost) =>
                (Request, Answered, Lost) = (request, answered, lost);

            public V1.Request Request { get; }
            public Action<V1.Response>? Answered { get; }
            public OnLost? Lost { get; }
            public bool IsSent { get; set; }

            /// <summary>The one that it was made under. Null until the client's first welcome.</summary>
            public ulong? History { get; set; }

            public bool CanBeSent => !IsSent || Request.Key.Length > 0 || IsStanding(Request);
        }
    }
}
