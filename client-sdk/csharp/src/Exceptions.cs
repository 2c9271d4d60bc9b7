using System;

namespace Hearsay
{
    /// <summary>The server would not carry out a call, and has changed nothing.</summary>
    public sealed class RefusedException : Exception
    {
        public RefusedException(V1.Response response) : base(response.Message) => Response = response;

        public V1.Response Response { get; }
        public V1.Refusal Refusal => Response.Refusal;
    }

    /// <summary>The connection ended before the answer came, so a call may or may not have been carried out.</summary>
    public sealed class ConnectionLostException : Exception
    {
        public ConnectionLostException(string message) : base(message) { }
    }

    /// <summary>What the server sent does not fit what it sent before.</summary>
    public sealed class ProtocolException : Exception
    {
        public ProtocolException(string message) : base(message) { }
    }
}
