using System;
using System.Collections.Generic;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Threading.Tasks;
using Google.Protobuf;

namespace Hearsay.Tests
{
    internal static class ReconnectTests
    {
        public static void NoCallIsSentIntoAnotherHistoryWhetherSentOrQueuedWithAKeyOrWithout()
        {
            using var server = new FakeServer();
            Client client = server.Client;
            _ = client.Remove(1, "before the first welcome");
            server.Accept();
            server.Welcome(history: 1);
            Expect.Equal(server.NextRequest().Remove.Entity, 1ul);
            Task sent = client.Remove(2, "sent");
            client.Drop();
            Task[] calls = { sent, client.Remove(3, "queued"), client.Remove(4), client.WatchMind(5) };
            Task ready = client.Ready();

            server.Accept();
            server.Welcome(history: 2);
            _ = client.Remove(6);
            Expect.That(server.NextRequest().Ping != null && !ready.IsCompleted, "Ready would begin again");
            Expect.Equal(server.NextRequest().Remove.Entity, 6ul);
            foreach (Task call in calls)
                Expect.That(call.Exception?.InnerException is HistoryChangedException, "the call would fail");
        }

        public static void AHistoryThatChangesWithinAConnectionFailsACallOnlyWhenItWouldBeSentAgain()
        {
            using var server = new FakeServer();
            server.Accept();
            server.Welcome(history: 1);
            Task step = server.Client.Step(1, "a key");
            server.Welcome(history: 2);
            Expect.That(!step.IsCompleted, "it could still be answered");
            server.Client.Drop();
            server.Accept();
            server.Welcome(history: 2);
            Expect.That(step.Exception?.InnerException is HistoryChangedException, "the call would fail");
        }

        public static void ALoginResetsTheDelayButARunOfShortLoginsRaisesIt()
        {
            using var server = new FakeServer();
            server.Accept();
            // How long each login lasts, with null for a failed attempt, and the longest delay that may follow it.
            (double?, double)[] attempts =
                { (null, 0.2), (null, 0.4), (null, 0.8), (0, 0.2), (0, 0.4), (0, 0.8), (3, 0.2) };
            foreach ((double? lastsS, double longestS) in attempts)
            {
                if (lastsS != null) server.Welcome(history: 1);
                server.NowS += lastsS ?? 0;
                server.Client.Drop();
                double delayS = server.Accept();
                Expect.That(delayS >= longestS / 2 && delayS < longestS + 0.002, $"{delayS} would be up to {longestS}");
            }
        }

        /// <summary>Says only what a test tells it to, to one client with a fake clock.</summary>
        private sealed class FakeServer : IDisposable
        {
            private readonly TcpListener listener = new(IPAddress.Loopback, 0);
            private readonly List<NetworkStream> streams = new();

            public FakeServer()
            {
                listener.Start();
                Client = new Client(new() { Address = $"{listener.LocalEndpoint}", TimeoutS = 60 }, () => NowS);
            }

            public Client Client { get; }
            public double NowS { get; set; }

            /// <summary>Runs the clock until the client says hello. Returns how long that took.</summary>
            public double Accept()
            {
                double startS = NowS;
                for (Client.Poll(); !Client.HasConnection; Client.Poll()) NowS += 0.001;
                streams.Add(new NetworkStream(listener.AcceptSocket(), ownsSocket: true) { ReadTimeout = 60_000 });
                Expect.That(Next().Hello != null, "a hello would come first");
                return NowS - startS;
            }

            public void Welcome(ulong history)
            {
                V1.Welcome? before = Client.Welcome;
                new V1.ServerMessage { Welcome = new() { History = history } }.WriteDelimitedTo(streams.Last());
                Client.PollUntil(() => !ReferenceEquals(Client.Welcome, before));
            }

            public V1.Request NextRequest() => Next().Request;

            public void Dispose()
            {
                Client.Dispose();
                streams.ForEach(stream => stream.Dispose());
                listener.Dispose();
            }

            private V1.ClientMessage Next() => V1.ClientMessage.Parser.ParseDelimitedFrom(streams.Last());
        }
    }
}
