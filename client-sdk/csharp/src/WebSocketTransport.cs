using System;
using System.IO;
using System.Net.WebSockets;
using System.Threading.Tasks;

namespace Hearsay
{
    /// <summary>One message in each binary frame.</summary>
    internal sealed class WebSocketTransport : ITransport
    {
        private readonly ClientWebSocket socket = new();
        private readonly Uri url;
        private byte[] buffer = new byte[1 << 16];

        public WebSocketTransport(Uri url) => this.url = url;

        public Task Connect() => socket.ConnectAsync(url, default);

        public Task Send(byte[] message) =>
            socket.SendAsync(new ArraySegment<byte>(message), WebSocketMessageType.Binary, true, default);

        public async Task<ArraySegment<byte>> Receive()
        {
            for (int length = 0; ;)
            {
                if (length == buffer.Length) Transports.Grow(ref buffer);
                var room = new ArraySegment<byte>(buffer, length, buffer.Length - length);
                WebSocketReceiveResult part = await socket.ReceiveAsync(room, default).ConfigureAwait(false);
                if (part.MessageType == WebSocketMessageType.Close) throw new IOException("the server closed it");
                length += part.Count;
                if (part.EndOfMessage) return new ArraySegment<byte>(buffer, 0, length);
            }
        }

        public void Dispose() => socket.Dispose();
    }
}
