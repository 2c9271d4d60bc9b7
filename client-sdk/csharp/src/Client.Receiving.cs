using System;
using Body = Hearsay.V1.ServerMessage.BodyOneofCase;

namespace Hearsay
{
    // What the client does with each message of the server's.
    public sealed partial class Client : ISessionListener, IViewListener
    {
        private const uint ProtocolVersion = 1;

        V1.Hello ISessionListener.Hello() => new()
        {
            ProtocolVersion = ProtocolVersion,
            Role = options.Role,
            Token = Token,
            Name = Welcome?.Name ?? options.Name,
            Play = options.Play,
            KnownMap = Welcome?.MapDigest ?? 0,
            MapPieces = !options.WholeMap,
        };

        void ISessionListener.Received(V1.ServerMessage message)
        {
            switch (message.BodyCase)
            {
                case Body.Welcome:
                    Take(message.Welcome);
                    break;
                case Body.Update:
                    Take(message.Update);
                    break;
                case Body.MapPiece:
                    Map?.Pieces.Take(message.MapPiece);
                    Raise(PieceReceived, message.MapPiece);
                    break;
                case Body.Response:
                    Take(message.Response);
                    break;
                case Body.Outcome:
                    Raise(OutcomeReceived, message.Outcome);
                    break;
                case Body.Statement:
                    Raise(StatementReceived, message.Statement);
                    break;
                case Body.Mind:
                    Raise(MindReceived, message.Mind);
                    break;
                case Body.Notice:
                    calls.ExpectNotice(message.Notice.Sequence + 1);
                    Raise(NoticeReceived, message.Notice);
                    break;
                case Body.Intent:
                    Raise(IntentReceived, message.Intent);
                    break;
                case Body.Disconnect:
                    session.TakeDisconnect(message.Disconnect);
                    break;
            }
        }

        void ISessionListener.Lost(Disconnection why)
        {
            if (!why.WillReconnect) whyClosed = why.Message;
            predictor = new Predictor();
            calls.Abandon(why.Message, forGood: !why.WillReconnect);
            Raise(Disconnected, why);
        }

        void IViewListener.Entered(Entity entity) => Raise(Entered, entity);

        void IViewListener.Changed(Entity entity) => Raise(Changed, entity);

        void IViewListener.Happened(WorldEvent happening) => Raise(Happened, happening);

        void IViewListener.Left(Entity entity, V1.DepartureReason reason) =>
            Raise(static call => call.Left?.Invoke(call.entity, call.reason), (Left, entity, reason));

        private void Take(V1.Welcome welcome)
        {
            if (welcome.Map != null) Map = new TileMap(welcome.Map);
            welcome.Map = null;
            Welcome = welcome;
            if (session.IsOpen)
            {
                calls.History = welcome.History;
            }
            else
            {
                Map?.Pieces.Clear();
                session.IsOpen = true;
                calls.Resume(welcome.History, request => session.Send(new V1.ClientMessage { Request = request }));
            }
            Raise(Welcomed, welcome);
        }

        private void Take(V1.Update update)
        {
            if (Welcome == null || !IsConnected) throw new ProtocolException("an update came before the welcome");
            IsPaused = update.Paused;
            View.Apply(update, Welcome, this);
            if (!IsConnected) return;
            predictor.Take(update, Avatar != null);
            renderClock.NoteUpdate(View.Tick, update.Paused, Welcome.TickRate, clock());
            if (update.HasChecksum) Raise(Verified, update.Checksum == View.Checksum());
            Raise(static handler => handler?.Invoke(), Updated);
        }

        private void Take(V1.Response response)
        {
            // Going on as if a subscription had been restored would hide the gap in the notices.
            if (response.Id == PendingCalls.RestoredId && response.Refusal == V1.Refusal.OverLimit)
                session.Lose(V1.DisconnectReason.TooSlow, response.Message, retry: false);
            else calls.Answer(response);
        }

        private void Raise<T>(Action<T>? handler, T value)
        {
            try
            {
                handler?.Invoke(value);
            }
            catch (Exception error)
            {
                thrownByHandlers.Add(error);
            }
        }
    }
}
