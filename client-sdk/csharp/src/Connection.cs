using System;
using System.Collections.Concurrent;
using System.Threading;
using System.Threading.Tasks;
using Google.Protobuf;

namespace Hearsay
{
    /// <summary>
    /// One socket, read and written on the thread pool so that a frame never waits for the network or for parsing. The
    /// game's thread meets it only at two queues.
    /// </summary>
    internal sealed class Connection : IDisposable
    {
        // Past this the socket is left unread, and the server treats a game that has stopped polling as slow.
        private const int MostWaitingMessages = 1024;

        private readonly ITransport transport;
        private readonly ConcurrentQueue<byte[]> outgoing = new();
        private readonly ConcurrentQueue<(V1.ServerMessage, int)> incoming = new();
        private readonly SemaphoreSlim toSend = new(0), room = new(MostWaitingMessages);
        private volatile string? failure;
        private volatile bool isDisposed;

        public Connection(ITransport transport)
        {
            this.transport = transport;
            Task.Run(Run);
        }

        public int Waiting => incoming.Count;

        /// <summary>Why it ended. Null until all that came before the end has been taken.</summary>
        public string? Failure => failure != null && incoming.IsEmpty ? failure : null;

        public void Send(V1.ClientMessage message)
        {
            outgoing.Enqueue(message.ToByteArray());
            toSend.Release();
        }

        public (V1.ServerMessage Message, int Bytes) Take()
        {
            incoming.TryDequeue(out (V1.ServerMessage, int) first);
            room.Release();
            return first;
        }

        public void Dispose()
        {
            isDisposed = true;
            toSend.Release();
            room.Release();
            transport.Dispose();
        }

        private async Task Run()
        {
            try
            {
                await transport.Connect().ConfigureAwait(false);
                _ = Write();
                while (!isDisposed)
                {
                    ArraySegment<byte> bytes = await transport.Receive().ConfigureAwait(false);
                    var message = V1.ServerMessage.Parser.ParseFrom(bytes.Array, bytes.Offset, bytes.Count);
                    incoming.Enqueue((message, bytes.Count));
                    await room.WaitAsync().ConfigureAwait(false);
                }
            }
            catch (InvalidProtocolBufferException)
            {
                failure = Transports.NotTheProtocol().Message;
            }
            catch (Exception error)
            {
                failure = error.GetBaseException().Message;
            }
        }

        private async Task Write()
        {
            try
            {
                while (!isDisposed)
                {
                    await toSend.WaitAsync().ConfigureAwait(false);
                    if (outgoing.TryDequeue(out byte[]? message)) await transport.Send(message).ConfigureAwait(false);
                }
            }
            catch (Exception)
            {
                // Reading fails too, but only after the server's last words, which say more.
            }
        }
    }
}
