using System;

namespace Hearsay
{
    public sealed class Disconnection
    {
        internal Disconnection(V1.DisconnectReason reason, string message, bool willReconnect, string zone) =>
            (Reason, Message, WillReconnect, Zone) = (reason, message, willReconnect, zone);

        /// <summary>Unspecified when the connection failed without a word from the server.</summary>
        public V1.DisconnectReason Reason { get; }

        public string Message { get; }
        public bool WillReconnect { get; }

        /// <summary>The one that the client is following its avatar to, or empty.</summary>
        public string Zone { get; }
    }

    internal interface ISessionListener
    {
        V1.Hello Hello();
        void Received(V1.ServerMessage message);
        void Lost(Disconnection why);
    }

    /// <summary>One connection after another. Nothing happens but in <see cref="Poll"/>.</summary>
    internal sealed class ClientSession : IDisposable
    {
        private readonly ClientOptions options;
        private readonly ISessionListener listener;
        private readonly Func<double> clock;
        private readonly Backoff backoff = new();
        private string address = "";
        private Func<ITransport> openTransport = null!;
        private Connection? connection;
        private double connectAtS, polledAtS, silentS;

        public ClientSession(ClientOptions options, ISessionListener listener, Func<double> clock)
        {
            (this.options, this.listener, this.clock) = (options, listener, clock);
            Aim(options.Address);
            connectAtS = polledAtS = clock();
        }

        /// <summary>Welcomed, on the present connection.</summary>
        public bool IsOpen { get; set; }

        public bool HasConnection => connection != null;
        public bool IsClosed { get; private set; }
        public long BytesReceived { get; private set; }
        public double SentAtS { get; private set; }

        public void Poll()
        {
            double nowS = clock();
            // A long frame counts for little, so that a game that was held up does not blame the server.
            silentS += Math.Min(nowS - polledAtS, options.TimeoutS / 4);
            polledAtS = nowS;
            if (connection == null && !IsClosed && nowS >= connectAtS) Connect();
            if (connection is not Connection present) return;

            // Only what is here already, so that a frame ends however fast messages come.
            for (int left = present.Waiting; left > 0 && connection == present; --left) Receive(present);
            if (present.Failure is string cause) Fail(cause);
            else if (silentS > options.TimeoutS) Fail("the server does not answer");
        }

        public void Send(V1.ClientMessage message)
        {
            SentAtS = clock();
            connection?.Send(message);
        }

        public void TakeDisconnect(V1.Disconnect word)
        {
            bool follows = word.Redirect != null && Follow(word.Redirect);
            Lose(word.Reason, word.Message, follows || word.Retry, follows ? word.Redirect!.Zone : "");
        }

        public void Lose(V1.DisconnectReason reason, string message, bool retry, string zone = "")
        {
            if (connection == null) return;
            if (IsOpen) backoff.NoteLoginEnded(clock() - connectAtS, wasRedirected: zone != "");
            Dispose();
            IsClosed = !retry || (!options.Reconnect && zone == "");
            connectAtS = clock() + backoff.NextDelayS();
            listener.Lost(new Disconnection(reason, message, !IsClosed, zone));
        }

        public void Dispose()
        {
            connection?.Dispose();
            (connection, IsOpen, IsClosed) = (null, false, true);
        }

        private void Aim(string to) => (openTransport, address) = (Transports.To(to), to);

        /// <summary>Never out of TLS, where the token could be read.</summary>
        private bool Follow(V1.Redirect redirect)
        {
            static bool IsSecure(string url) => url.StartsWith("wss://", StringComparison.OrdinalIgnoreCase);
            if (IsSecure(options.Address) && !IsSecure(redirect.Url)) return false;
            try
            {
                Aim(options.Address.Contains("://") ? redirect.Url : redirect.Address);
                return true;
            }
            catch (ArgumentException)
            {
                return false;
            }
        }

        private void Connect()
        {
            (connection, silentS) = (new Connection(openTransport()), 0);
            Send(new V1.ClientMessage { Hello = listener.Hello() });
        }

        private void Receive(Connection present)
        {
            (V1.ServerMessage message, int bytes) = present.Take();
            (BytesReceived, silentS) = (BytesReceived + bytes, 0);
            try
            {
                listener.Received(message);
            }
            catch (ProtocolException error)
            {
                Fail(error.Message);
            }
        }

        private void Fail(string cause)
        {
            if (connection == null) return;
            string what = IsOpen ? "lost the connection to" : "cannot connect to";
            string message = $"{what} {address}: {cause}";
            // The zone may have moved, and the first server can tell where to.
            if (!IsOpen) Aim(options.Address);
            Lose(V1.DisconnectReason.Unspecified, message, retry: true);
        }
    }
}
