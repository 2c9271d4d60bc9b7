using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Role = Hearsay.V1.Role;

namespace Hearsay.Tests
{
    internal static class CallTests
    {
        public static void AnIdStaysAnIdAndANameThatIsBothAPlayersAndASpawnsMustBeToldApart()
        {
            using var served = new Served();
            Client spectator = served.LogIn(Role.Spectator);
            ulong bram = served.Await(spectator.Find("bram")).Who.Id;
            ulong namesake = served.LogIn(Role.Player, "bram").Avatar!.Id;
            served.LogIn(Role.Player, $"{bram}");

            var refused = Expect.Throws<RefusedException>(() => served.Await(spectator.Find("bram")));
            Expect.Equal(refused.Refusal, V1.Refusal.Ambiguous);
            Expect.Equal(served.Await(spectator.Find("bram", V1.Lookup.Player)).Who.Id, namesake);
            Expect.Equal(served.Await(spectator.Find(bram)).Who.Id, bram);
            Expect.Holds(served.Await(spectator.Why(bram)).Text, "stand_guard");
            Expect.Holds(served.Await(spectator.Why("bram", by: V1.Lookup.Spawn)).Text, "stand_guard");
        }

        public static void APlayerIsToldStatementsAndItsOwnDisguise()
        {
            using var served = new Served(@"
format: 1
map: {size: [9, 9]}
concepts: {thief: {}}
actions: {ask: {range: 9, effects: ['tell(target, me, thief, about: me)']}}
kinds: {hero: {speed: 1, appears_as: [{kind: hooded}]}, hooded: {speed: 1}, guard: {sight: {range: 9}}}
players: {kind: hero, at: [1, 1], can: [ask]}
spawn: [{kind: guard, name: bram, at: [2, 2]}]");
            Client player = served.LogIn(Role.Player, "ann");
            V1.Statement? told = null;
            player.StatementReceived += given => told = given;
            served.Await(player.Act("ask", player.View.Single(entity => entity.Name == "bram").Id));
            served.Until(() => told != null);
            (ulong alias, V1.Kind kind) = player.Avatar!.Disguise!.Value;
            Expect.Equal((told!.Teller.Name, told.Claims[0].Actor.Id, kind.Name), ("bram", alias, "hooded"));
        }

        public static void APlayersActHasAnOutcomeAndASpectatorCanTraceTheRumourOfIt()
        {
            using var served = new Served();
            Client player = served.LogIn(Role.Player, "ann"), spectator = served.LogIn(Role.Spectator);
            V1.Outcome? outcome = null;
            V1.MindPicture? mind = null;
            player.OutcomeReceived += given => outcome = given;
            spectator.MindReceived += given => mind = given;
            uint request = served.Await(player.Act("steal", player.View.Single(entity => entity.Name == "chest").Id));
            served.Until(() => outcome != null);
            Expect.Equal((outcome!.Request, outcome.Result), (request, V1.Result.Done));

            ulong marta = served.Await(spectator.Find("marta")).Who.Id;
            served.Until(() => served.Await(spectator.Holders("thief")).Any(holder => holder.Agent == marta));
            served.Await(spectator.WatchMind(marta));
            served.Until(() => mind != null);
            Expect.Equal((mind!.Memories[0].Actor.Name, mind.Memories[0].Tellers[0].Teller.Name), ("ann", "bram"));
            Expect.Holds(served.Await(spectator.Why("bram", "stand_guard")).Text, "stand_guard");
            var refused = Expect.Throws<RefusedException>(() => served.Await(player.Status()));
            Expect.Equal(refused.Refusal, V1.Refusal.NotAllowed);
        }

        public static void AHostsCallsChangeTheWorld()
        {
            using var served = new Served();
            Client host = served.LogIn(Role.Host, address: served.WebSocket);
            served.Await(host.Watch(new(0, 0), new(20, 8)));
            var stats = new Dictionary<string, float> { ["loot"] = 2 };
            ulong hero = served.Await(host.Spawn("hero", new(15, 6), stats: stats));
            served.Await(host.SetStats(hero, new Dictionary<string, float> { ["life"] = 30 }));
            served.Await(host.ApplyEffects(new List<string> { "me.life += me.loot" }, me: hero));
            served.Await(host.Order(hero, "move", to: new(17, 6)));
            served.Until(() => host.View.Find(hero) is Entity seen && seen.Stat("life") == 32 && seen.Place.X > 16.5);

            ulong agent = served.Await(host.Find("marta")).Who.Id;
            served.Await(host.PlantMemory(new() { Agent = agent, ConceptName = "thief", Actor = hero }));
            served.Until(() => served.Await(host.Holders("thief")).Any(holder => holder.Source == V1.Source.Planted));
            served.Await(host.EraseMemory(agent, "thief"));
            served.Until(() => served.Await(host.Holders("thief")).Count == 0);

            served.Await(host.Pause());
            ulong tick = served.Await(host.Status()).Tick;
            served.Await(host.Remove(hero));
            served.Await(host.Step(3));
            Expect.Equal(served.Await(host.Status()).Tick, tick + 3);
            Expect.Items(served.Await(host.Names(new[] { hero, agent })).Select(who => who.Kind), "", "cook");
            Expect.Holds(Expect.Throws<RefusedException>(() => served.Await(host.Seek(tick))).Message, "replay");
            served.Await(host.Unwatch());
            served.Until(() => host.IsPaused && host.View.Count == 0);
        }

        public static void APuppetGoesAndActsAsItIsTold()
        {
            using var served = new Served();
            Client host = served.LogIn(Role.Host);
            ulong puppet = served.Await(host.Spawn("hero", new(15, 6), puppet: true));
            served.Await(host.MovePuppets(new[] { new V1.PuppetMove { Entity = puppet, Place = new Point(8, 2) } }));
            served.Await(host.PuppetAct(puppet, "steal", served.Await(host.Find("chest")).Who.Id));
            served.Until(() => served.Await(host.Find(puppet)).Stats.Any(stat => stat is { Name: "loot", Value: 1 }));
            Expect.Equal(new Point(served.Await(host.Find(puppet)).Place), new Point(8, 2));
        }

        public static void AReloadGivesNewTablesAndARefusedOneAReport()
        {
            using var served = new Served();
            Client host = served.LogIn(Role.Host);
            File.WriteAllText(served.WorldFile, Served.Yard.Replace("do: tell", "do: tel"));
            Expect.Holds(served.Await(host.Reload()).Diagnostics[0].Message, "'tel'");
            File.WriteAllText(served.WorldFile, Served.Yard.Replace("kinds:", "kinds:\n  anvil: {}"));
            Expect.That(served.Await(host.Reload()).Ok, "the reload is taken");
            served.Until(() => host.Welcome!.Kinds.Any(kind => kind.Name == "anvil"));
            Expect.Equal(host.Map!.Width, 20);
        }

        public static void EventsAndAwaitsRunOnlyWithinPoll()
        {
            using var served = new Served();
            using var client = new Client(new() { Address = served.Tcp, TimeoutS = 60 });
            int thread = Environment.CurrentManagedThreadId;
            var places = new HashSet<bool>();
            bool isPolling = false;
            void Note() => places.Add(isPolling && Environment.CurrentManagedThreadId == thread);
            client.Entered += _ => Note();
            client.Updated += Note;
            async Task Walk()
            {
                await client.Ready();
                Note();
                await client.MoveTo(new(5, 3));
                Note();
            }
            Task walk = Walk();
            served.Until(() =>
            {
                isPolling = true;
                client.Poll();
                isPolling = false;
                return walk.IsCompleted;
            });
            served.Await(walk);
            Expect.Items(places, true);
        }

        public static void AHandlerThatThrowsDoesNotSpoilTheView()
        {
            using var served = new Served();
            Client host = served.LogIn(Role.Host);
            served.Await(host.Watch(new(0, 0), new(20, 8)));
            served.Until(() => host.View.Count == 3);
            host.Left += (entity, _) => throw new FormatException(entity.Name);
            _ = host.Watch(new(0, 0), new(5, 8));
            Expect.Equal(Expect.Throws<FormatException>(() => served.Until(() => false)).Message, "chest");

            bool? matches = null;
            host.Verified += given => matches = given;
            host.Verify();
            served.Until(() => matches != null);
            Expect.Equal((matches, host.View.Count), (true, 2));
        }

        public static void MessagesLargerThanTheBufferArriveWholeOnBothTransports()
        {
            string crowded = Served.Yard + "  - {kind: chest, count: 6000}\n";
            using var served = new Served(crowded, false, "--max-spectator-view-entities", "10000");
            foreach (string address in new[] { served.Tcp, served.WebSocket })
            {
                Client host = served.LogIn(Role.Host, address: address);
                served.Await(host.Watch(new(0, 0), new(20, 10)));
                served.Until(() => host.View.Count == 6003);
                Expect.That(host.BytesReceived > 1 << 16, "the picture is larger than the buffer");
                Expect.Equal(served.Await(host.Names(host.View.Take(500).Select(entity => entity.Id))).Count, 500);
            }
        }
    }
}
