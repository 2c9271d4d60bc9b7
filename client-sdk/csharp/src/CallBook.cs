using System;
using System.Collections.Generic;
using System.Linq;
using CallCase = Hearsay.V1.Request.CallOneofCase;

namespace Hearsay
{
    /// <summary>The calls that await an answer, and those that a new connection must make again.</summary>
    internal sealed class CallBook
    {
        /// <summary>The id of a call that is made again after a reconnect. Nobody awaits its answer.</summary>
        public const uint RestoredId = 0;

        private readonly SortedDictionary<uint, Pending> pending = new();
        private readonly Dictionary<CallCase, V1.Request> standing = new();
        private uint lastId;

        /// <summary>Numbers the request, and keeps it.</summary>
        public void Add(V1.Request request, bool isSent, Action<V1.Response>? answered, Action<string>? lost)
        {
            request.Id = ++lastId;
            pending[lastId] = new Pending(request, answered, lost) { IsSent = isSent };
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
            List<Pending> failed = pending.Values.Where(call => forGood || !call.CanBeSent).ToList();
            foreach (Pending call in failed) pending.Remove(call.Request.Id);
            foreach (Pending call in failed) call.Lost?.Invoke(why);
        }

        /// <summary>What to send first on a new connection.</summary>
        public IEnumerable<V1.Request> Resume(bool sameHistory)
        {
            if (!sameHistory)
            {
                standing.Remove(CallCase.WatchMind);
                ExpectNotice(1);
            }
            foreach (Pending call in pending.Values) call.IsSent = true;
            return standing.Values.Concat(pending.Values.Select(call => call.Request));
        }

        /// <summary>These set up something that lasts as long as a connection.</summary>
        private static bool IsStanding(V1.Request request) =>
            request.CallCase is CallCase.Watch or CallCase.WatchMind or CallCase.Subscribe or CallCase.WatchIntents;

        private sealed class Pending
        {
            public Pending(V1.Request request, Action<V1.Response>? answered, Action<string>? lost) =>
                (Request, Answered, Lost) = (request, answered, lost);

            public V1.Request Request { get; }
            public Action<V1.Response>? Answered { get; }
            public Action<string>? Lost { get; }
            public bool IsSent { get; set; }
            public bool CanBeSent => !IsSent || Request.Key.Length > 0 || IsStanding(Request);
        }
    }
}
