using System;
using System.Collections.Generic;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Threading.Tasks;
using Role = Hearsay.V1.Role;

namespace Hearsay.Tests
{
    internal static class ConnectionTests
    {
        public static void AReconnectRestoresWhatWasWatchedMissesNoNoticeAndRepeatsOnlyCallsWithKeys()
        {
            using var served = new Served();
            Client host = served.LogIn(Role.Host, "quests");
            var joined = new List<string>();
            host.NoticeReceived += notice => joined.Add(notice.Joined.Player);
            ulong bram = served.Await(host.Find("bram")).Who.Id;
            served.Await(Task.WhenAll(host.Watch(new(0, 0), new(20, 8)), host.Subscribe(), host.WatchMind(bram)));
            served.LogIn(Role.Player, "ann");
            served.Until(() => joined.Count == 1);

            // The server carries out the keyed call, and the host is cut off before it polls for the answer.
            Task keyed = host.Spawn("chest", new(15, 6), key: "one chest"), unkeyed = host.Status();
            using var bob = new Client(new() { Address = served.Tcp, Name = "bob", TimeoutS = 60 });
            Expect.That(bob.PollUntil(() => bob.View.Count(seen => seen.Kind.Name == "chest") == 2, 60), "it came");
            host.Drop();
            bool hasMind = false;
            host.MindReceived += _ => hasMind = true;
            Expect.Throws<ConnectionLostException>(() => served.Await(unkeyed));
            served.Await(keyed);
            served.Until(() => hasMind && joined.Count >= 2 && host.View.Any(entity => entity.Name == "bob"));
            Expect.Items(joined, "ann", "bob");
            Expect.Equal(served.Await(host.Status()).Population.Single(count => count.Name == "chest").Count_, 2u);
        }

        public static void AHostWhoseMissedNoticesAreGoneClosesAndSaysSo()
        {
            using var served = new Served(Served.Yard, false, "--max-notices", "1");
            using var host = new Client(new() { Address = served.Tcp, Role = Role.Host, TimeoutS = 60 });
            Task subscribed = host.Subscribe();
            host.PollUntil(() => subscribed.IsCompleted, 60);
            host.Drop();
            served.LogIn(Role.Player, "ann");
            served.LogIn(Role.Player, "bob");
            Disconnection? why = null;
            host.Disconnected += given => why = given;
            host.PollUntil(() => false, 60);
            Expect.Holds(why!.Message, "--max-notices");
        }

        public static void APlayerWhoGaveNoNameHasTheSameAvatarAfterAReconnectUntilAnotherLoginTakesIt()
        {
            using var served = new Served();
            Client player = served.LogIn(Role.Player, address: served.WebSocket);
            Entity avatar = player.Avatar!;
            player.Drop();
            Expect.Equal(player.Steer(1, 0), 0u);
            served.Await(player.Ready());
            Expect.Equal((player.Avatar, player.Map!.At(10, 2)), (avatar, V1.Tile.Wall));

            Disconnection? why = null;
            player.Disconnected += given => why = given;
            served.LogIn(Role.Player, player.Welcome!.Name);
            served.Until(() => player.IsClosed);
            Expect.Equal((why!.Reason, why.WillReconnect), (V1.DisconnectReason.TakenOver, false));
            Expect.Throws<ConnectionLostException>(() => served.Await(player.Act("idle")));
        }

        public static void AServerWithASecretTakesItsTokensAndARefusedLoginIsNotTriedAgain()
        {
            using var served = new Served(Served.Yard, hasSecret: true);
            Expect.Holds(Expect.Throws<ConnectionLostException>(() => served.LogIn(Role.Player)).Message, "token");
            Expect.Equal(served.LogIn(Role.Player, token: served.Token("Zoë")).Avatar!.Name, "Zoë");
        }

        public static void AClientWithNothingToSayPingsAndALongFrameIsNotBlamedOnTheServer()
        {
            using var served = new Served();
            double nowS = 0;
            var options = new ClientOptions { Address = served.Tcp, Role = Role.Spectator };
            Client spectator = served.LogIn(new Client(options, () => nowS));
            uint IdOfACall() => served.Await(spectator.Call(new() { Ping = new() })).Id;
            uint before = IdOfACall();
            nowS += 1000;
            spectator.Poll();
            Expect.That(spectator.IsConnected, "it is still connected");
            Expect.Equal(IdOfACall(), before + 2);
        }

        public static void AServerThatIsSilentOrSpeaksAnotherProtocolIsGivenUp()
        {
            (string, string)[] servers = { ("", "does not answer"), ("\u0002\u0007\u0007", "not Hearsay's") };
            foreach ((string says, string cause) in servers)
            {
                using var listener = new TcpListener(IPAddress.Loopback, 0);
                listener.Start();
                double nowS = 0;
                var options = new ClientOptions { Address = $"{listener.LocalEndpoint}", Reconnect = false };
                using var client = new Client(options, () => nowS);
                Task ready = client.Ready();
                client.Poll();
                using Socket socket = listener.AcceptSocket();
                socket.Send(says.Select(letter => (byte)letter).ToArray());
                client.PollUntil(() => (nowS += says.Length == 0 ? 1 : 0.0001) > 60);
                Expect.Holds(ready.Exception!.InnerException!.Message, cause);
            }
        }

        public static void WhatIsNotAnAddressOrADirectionIsRefusedAtOnce()
        {
            string[] addresses = { "", "127.0.0.1", "127.0.0.1:port", "127.0.0.1:70000", "http://127.0.0.1:1/ws" };
            foreach (ClientOptions options in addresses.Select(address => new ClientOptions { Address = address }))
                Expect.Holds(Expect.Throws<ArgumentException>(() => _ = new Client(options)).Message, "HOST:PORT");
            using var neverPolled = new Client();
            Expect.Throws<ArgumentException>(() => neverPolled.Steer(float.NaN, 0));
        }
    }
}
