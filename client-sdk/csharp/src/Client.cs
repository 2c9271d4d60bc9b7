using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace Hearsay
{
    /// <summary>
    /// One login to a server. It connects at the first <see cref="Poll"/>, keeps the connection from going idle, and
    /// after a break reconnects and restores what it watched and its subscription. Use it from one thread.
    /// </summary>
    public sealed partial class Client : IDisposable
    {
        private readonly ClientOptions options;
        private readonly Func<double> clock;
        private readonly ClientSession session;
        private readonly PendingCalls calls = new();
        private readonly RenderClock renderClock = new();
        private readonly List<Exception> thrownByHandlers = new();
        private Predictor predictor = new();
        private string whyClosed = "the client is closed";
        private bool isPolling;

        /// <exception cref="ArgumentException">The address is not one.</exception>
        public Client(ClientOptions? options = null)
            : this(options ?? new ClientOptions(), () => (double)Stopwatch.GetTimestamp() / Stopwatch.Frequency) { }

        internal Client(ClientOptions options, Func<double> clock)
        {
            if (!(options.TimeoutS > 0)) throw new ArgumentException($"TimeoutS is {options.TimeoutS}, not above 0");
            (this.options, this.clock, Token) = (options.Copy(), clock, options.Token);
            session = new ClientSession(this.options, this, clock);
        }

        /// <summary>After each login and each reload.</summary>
        public event Action<V1.Welcome>? Welcomed;

        /// <summary>A piece of the map has come or, if it has no content, gone. The map already shows that.</summary>
        public event Action<V1.MapPiece>? PieceReceived;

        /// <summary>The entity is in the view throughout this and the next three.</summary>
        public event Action<Entity>? Entered;

        /// <summary>Once an update, for each that is not simply going on as it was.</summary>
        public event Action<Entity>? Changed;

        public event Action<WorldEvent>? Happened;
        public event Action<Entity, V1.DepartureReason>? Left;

        /// <summary>Once a tick, after the view's events.</summary>
        public event Action? Updated;

        /// <summary>After <see cref="Verify"/>: whether the copy matches the server's view.</summary>
        public event Action<bool>? Verified;

        public event Action<V1.Outcome>? OutcomeReceived;
        public event Action<V1.Statement>? StatementReceived;
        public event Action<V1.MindPicture>? MindReceived;
        public event Action<V1.Notice>? NoticeReceived;
        public event Action<V1.Intent>? IntentReceived;
        public event Action<Disconnection>? Disconnected;

        public View View { get; } = new();

        /// <summary>For the next login.</summary>
        public string Token { get; set; }

        /// <summary>Welcomed, on the present connection.</summary>
        public bool IsConnected => session.IsOpen;

        /// <summary>Connecting or connected, and not waiting to try again.</summary>
        internal bool HasConnection => session.HasConnection;

        /// <summary>For good.</summary>
        public bool IsClosed => session.IsClosed;

        public bool IsPaused { get; private set; }
        public long BytesReceived => session.BytesReceived;

        /// <summary>The latest, without its map.</summary>
        public V1.Welcome? Welcome { get; private set; }

        public TileMap? Map { get; private set; }

        /// <summary>Null while it is dead.</summary>
        public Entity? Avatar => View.Find(Welcome?.Avatar ?? 0);

        /// <summary>The moment to draw now: about a tick behind, and running evenly when updates do not.</summary>
        public double RenderTick => renderClock.RenderTick(clock());

        /// <summary>The last that the server has applied or skipped.</summary>
        public uint LastInput => predictor.LastApplied;

        /// <summary>Exactly where the avatar is, by the last update.</summary>
        public Point? OwnPlace => predictor.Place;

        /// <summary>Where it will be once the server has applied every input sent.</summary>
        public Point? PredictedPlace =>
            Map == null || Avatar?.Traversal != null ? OwnPlace : predictor.Predict(Map, View, Welcome!.TickRate);

        /// <summary>
        /// Handles what has come, without waiting. Events are raised, and calls complete, from here. What a handler
        /// throws is thrown at the end, so that it cannot leave an update half applied.
        /// </summary>
        public void Poll()
        {
            if (isPolling) throw new InvalidOperationException("Poll cannot be called from one of the client's events");
            isPolling = true;
            try
            {
                session.Poll();
                if (IsConnected && clock() - session.SentAtS > Welcome!.Limits?.IdleS / 4)
                    Send(new V1.Request { Ping = new V1.Ping() });
            }
            finally
            {
                isPolling = false;
            }
            if (thrownByHandlers.Count == 0) return;
            Exception thrown =
                thrownByHandlers.Count == 1 ? thrownByHandlers[0] : new AggregateException(thrownByHandlers);
            thrownByHandlers.Clear();
            ExceptionDispatchInfo.Throw(thrown);
        }

        /// <summary>For a program with no frames. False when the time ran out, or the client closed, first.</summary>
        public bool PollUntil(Func<bool> done, double timeoutS = double.PositiveInfinity)
        {
            for (double startS = clock(); ; Thread.Sleep(1))
            {
                Poll();
                if (done()) return true;
                if (IsClosed || clock() - startS > timeoutS) return false;
            }
        }

        /// <summary>One tick of walking. Returns the input's number, or 0 when not connected.</summary>
        public uint Steer(float x, float y)
        {
            if (!float.IsFinite(x + y)) throw new ArgumentException($"({x}, {y}) is not a direction");
            if (!IsConnected) return 0;
            V1.Input input = predictor.AddInput(x, y);
            session.Send(new V1.ClientMessage { Input = input });
            return input.Number;
        }

        /// <summary>Has the server's checksum of the view compared with the copy's.</summary>
        public void Verify() => Send(new V1.Request { Checksum = new V1.Checksum() });

        /// <summary>Ends the connection as a fault in the network would.</summary>
        public void Drop() => session.Lose(V1.DisconnectReason.Unspecified, "the connection was dropped", retry: true);

        /// <summary>Closes it for good, and fails the calls that are under way.</summary>
        public void Dispose()
        {
            session.Dispose();
            predictor = new Predictor();
            calls.Abandon(whyClosed, forGood: true);
        }

        private void Send(
            V1.Request request, Action<V1.Response>? answered = null, Action<ConnectionLostException>? lost = null)
        {
            if (IsClosed)
            {
                lost?.Invoke(new ConnectionLostException(whyClosed));
                return;
            }
            calls.Add(request, IsConnected, answered, lost);
            if (IsConnected) session.Send(new V1.ClientMessage { Request = request });
        }
    }
}
