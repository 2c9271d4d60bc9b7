namespace Hearsay
{
    /// <summary>A client reads these once, when it is made.</summary>
    public sealed class ClientOptions
    {
        /// <summary><c>HOST:PORT</c> for TCP, or a <c>ws://</c> or <c>wss://</c> URL for WebSocket.</summary>
        public string Address { get; set; } = "127.0.0.1:7777";

        public V1.Role Role { get; set; } = V1.Role.Player;
        public string Token { get; set; } = "";

        /// <summary>For a server with no secret, or with a host's token.</summary>
        public string Name { get; set; } = "";

        /// <summary>For a host: take an avatar too.</summary>
        public bool Play { get; set; }

        public bool Reconnect { get; set; } = true;

        /// <summary>A server that is silent for this long counts as lost.</summary>
        public double TimeoutS { get; set; } = 10;

        /// <summary>Ask for the whole map however large, and no pieces. A level then has no prediction.</summary>
        public bool WholeMap { get; set; }

        internal ClientOptions Copy() => (ClientOptions)MemberwiseClone();
    }
}
