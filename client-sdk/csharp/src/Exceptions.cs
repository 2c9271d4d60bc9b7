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
    public class ConnectionLostException : Exception
    {
        public ConnectionLostException(string message) : base(message) { }
    }

    /// <summary>
    /// The call was made under another <c>Welcome.History</c>, so it was not sent into this one, where its ids may mean
    /// other entities. Look them up again before repeating it.
    /// </summary>
    public sealed class HistoryChangedException : ConnectionLostException
    {
        public HistoryChangedException() : base(
            "the world's history changed after this call was made, so its ids and key do not hold; it was not sent on")
        { }
    }

    /// <summary>What the server sent does not fit what it sent before.</summary>
    public sealed class ProtocolException : Exception
    {
        public ProtocolException(string message) : base(message) { }
    }
}
