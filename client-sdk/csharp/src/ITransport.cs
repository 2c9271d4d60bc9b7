using System;
using System.Threading.Tasks;

namespace Hearsay
{
    /// <summary>A socket that carries whole messages. Disposing it fails whatever is under way.</summary>
    internal interface ITransport : IDisposable
    {
        Task Connect();

        /// <summary>One at a time.</summary>
        Task Send(byte[] message);

        /// <summary>The bytes last until the next call.</summary>
        Task<ArraySegment<byte>> Receive();
    }

    internal static class Transports
    {
        /// <summary>Far more than the largest map takes. It bounds what a wrong server can cost.</summary>
        public const int MostMessageBytes = 1 << 29;

        /// <exception cref="ArgumentException">It is not an address.</exception>
        public static Func<ITransport> To(string address)
        {
            if (Uri.TryCreate(address, UriKind.Absolute, out Uri? url) && url.Scheme is "ws" or "wss")
                return () => new WebSocketTransport(url);
            if (!address.Contains('/') && Uri.TryCreate("tcp://" + address, UriKind.Absolute, out Uri? tcp) &&
                tcp.Port > 0)
                return () => new TcpTransport(tcp.DnsSafeHost, tcp.Port);
            throw new ArgumentException($"'{address}' is neither HOST:PORT nor a ws:// or wss:// URL");
        }

        /// <summary>Doubles a buffer that is full.</summary>
        public static void Grow(ref byte[] buffer)
        {
            if (buffer.Length >= MostMessageBytes) throw NotTheProtocol();
            Array.Resize(ref buffer, buffer.Length * 2);
        }

        public static ProtocolException NotTheProtocol() => new("what came is not Hearsay's protocol");
    }
}
