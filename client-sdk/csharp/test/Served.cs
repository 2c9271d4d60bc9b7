using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text.Json;
using System.Threading;
using System.Threading.Tasks;

namespace Hearsay.Tests
{
    /// <summary>The real program serving a world on loopback, and the clients of a test. HEARSAY names it.</summary>
    internal sealed class Served : IDisposable
    {
        public static readonly string Yard = File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "yard.yaml"));

        private const double PatienceS = 60;

        private readonly DirectoryInfo folder = Directory.CreateTempSubdirectory("hearsay-");
        private readonly List<Client> clients = new();
        private readonly Process server;

        public Served(string? world = null, bool hasSecret = false, params string[] flags)
        {
            File.WriteAllText(WorldFile, world ?? Yard);
            File.WriteAllText(SecretFile, "a secret for this test, of over 32 bytes");
            string[] command = { "serve", WorldFile, "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", "--json" };
            server = Start(command.Concat(flags)
                .Concat(hasSecret ? new[] { "--secret-file", SecretFile } : Array.Empty<string>()));
            string line = server.StandardOutput.ReadLine() ?? throw new IOException(server.StandardError.ReadToEnd());
            server.BeginErrorReadLine();
            JsonElement addresses = JsonDocument.Parse(line).RootElement;
            Tcp = addresses.GetProperty("listen").GetString()!;
            Http = addresses.GetProperty("http").GetString()!;
        }

        public string Tcp { get; }
        public string Http { get; }
        public string WebSocket => $"ws://{Http}/ws";
        public string WorldFile => Path.Combine(folder.FullName, "yard.yaml");
        private string SecretFile => Path.Combine(folder.FullName, "secret");

        public string Token(string name)
        {
            using Process minting =
                Start(new[] { "token", "--secret-file", SecretFile, "--sub", name, "--role", "player" });
            return minting.StandardOutput.ReadToEnd().Trim();
        }

        public Client LogIn(V1.Role role, string name = "", string? address = null, string token = "") => LogIn(
            new(new() { Address = address ?? Tcp, Role = role, Name = name, Token = token, TimeoutS = PatienceS }));

        public Client LogIn(Client client)
        {
            clients.Add(client);
            Await(client.Ready());
            return client;
        }

        /// <summary>Polls every client until then.</summary>
        public void Until(Func<bool> condition)
        {
            for (var watch = Stopwatch.StartNew(); !condition(); Thread.Sleep(1))
            {
                Expect.That(watch.Elapsed.TotalSeconds < PatienceS, "it would come true in time");
                clients.ForEach(client => client.Poll());
            }
        }

        public void Await(Task task)
        {
            Until(() => task.IsCompleted);
            task.GetAwaiter().GetResult();
        }

        public T Await<T>(Task<T> task)
        {
            Await((Task)task);
            return task.Result;
        }

        public void Dispose()
        {
            clients.ForEach(client => client.Dispose());
            server.Kill();
            server.WaitForExit();
            server.Dispose();
            folder.Delete(recursive: true);
        }

        private static Process Start(IEnumerable<string> arguments)
        {
            string program = Environment.GetEnvironmentVariable("HEARSAY") ?? "build/hearsay";
            var start = new ProcessStartInfo(program, arguments);
            start.RedirectStandardOutput = start.RedirectStandardError = true;
            // Every flag can also come from the environment, and the tester's own must not.
            foreach (string name in start.Environment.Keys.ToList())
                if (name.StartsWith("HEARSAY_", StringComparison.Ordinal)) start.Environment.Remove(name);
            return Process.Start(start)!;
        }
    }
}
