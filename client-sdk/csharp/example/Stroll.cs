// Joins a world, says what comes into view, and walks three metres.
//
//   hearsay serve village
//   dotnet run --project client-sdk/csharp/example [127.0.0.1:7777]
using System;
using Hearsay;

using var client = new Client(new() { Address = args.Length > 0 ? args[0] : "127.0.0.1:7777", Reconnect = false });
bool hasWalked = false;

client.Entered += entity => Console.WriteLine($"{entity.Kind.Name} {entity.Id} comes into view at {entity.Place}");
client.Disconnected += why => Console.Error.WriteLine(why.Message);
client.OutcomeReceived += outcome =>
{
    Console.WriteLine($"{outcome.Result} at {client.OwnPlace}");
    hasWalked = true;
};

if (!client.PollUntil(() => client.OwnPlace != null)) return 1;
Point start = client.OwnPlace!.Value;
var walk = client.MoveTo(new Point(start.X + 3, start.Y));
client.PollUntil(() => hasWalked || walk.IsFaulted);
return hasWalked ? 0 : 1;
