using System;
using System.IO;
using System.Net.Sockets;
using System.Threading.Tasks;
using Google.Protobuf;

namespace Hearsay
{
    /// <summary>Each message follows its length, as a varint.</summary>
    internal sealed class TcpTransport : ITransport
    {
        private readonly TcpClient socket = new();
        private readonly string host;
        private readonly int port;
        private byte[] buffer = new byte[1 << 16];
        private int start, end;

        public TcpTransport(string host, int port) => (this.host, this.port) = (host, port);

        public async Task Connect()
        {
            await socket.ConnectAsync(host, port).ConfigureAwait(false);
            socket.NoDelay = true;
        }

        public async Task Send(byte[] message)
        {
            var framed = new byte[CodedOutputStream.ComputeLengthSize(message.Length) + message.Length];
            int at = 0, length = message.Length;
            for (; length >= 0x80; length >>= 7) framed[at++] = (byte)(length & 0x7F | 0x80);
            framed[at++] = (byte)length;
            message.CopyTo(framed, at);
            await socket.GetStream().WriteAsync(framed).ConfigureAwait(false);
        }

        public async Task<ArraySegment<byte>> Receive()
        {
            ArraySegment<byte> message;
            while (!TryTake(out message))
            {
                Buffer.BlockCopy(buffer, start, buffer, 0, end - start);
                (start, end) = (0, end - start);
                if (end == buffer.Length) Transports.Grow(ref buffer);
                int count = await socket.GetStream().ReadAsync(buffer.AsMemory(end)).ConfigureAwait(false);
                if (count == 0) throw new IOException("the server closed it");
                end += count;
            }
            return message;
        }

        public void Dispose() => socket.Dispose();

        private bool TryTake(out ArraySegment<byte> message)
        {
            message = default;
            long length = 0;
            for (int at = start, shift = 0; at < end; shift += 7)
            {
                length |= (long)(buffer[at] & 0x7F) << shift;
                if (shift > 28 || length > Transports.MostMessageBytes) throw Transports.NotTheProtocol();
                if (buffer[at++] >= 0x80) continue;
                if (end - at < length) return false;
                message = new ArraySegment<byte>(buffer, at, (int)length);
                start = at + (int)length;
                return true;
            }
            return false;
        }
    }
}
