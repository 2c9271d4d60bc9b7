using System;
using System.Collections.Generic;

namespace Hearsay
{
    /// <summary>The avatar's place as the server last gave it, and the inputs that it has yet to apply.</summary>
    internal sealed class Predictor
    {
        private const int MostRemembered = 256;

        private readonly Queue<V1.Input> pending = new();
        private uint lastSent;
        private V1.Gait? gait;

        public Point? Place { get; private set; }
        public uint LastApplied { get; private set; }

        public V1.Input AddInput(float x, float y)
        {
            if (pending.Count == MostRemembered) pending.Dequeue();
            var input = new V1.Input { Number = ++lastSent, X = x, Y = y };
            pending.Enqueue(input);
            return input;
        }

        public void Take(V1.Update update, bool hasAvatar)
        {
            if (update.HasLastInput) LastApplied = update.LastInput;
            while (pending.Count > 0 && pending.Peek().Number <= LastApplied) pending.Dequeue();
            gait = update.OwnGait ?? gait;
            if (update.OwnPlace != null) Place = new Point(update.OwnPlace);
            if (!hasAvatar) Place = null;
        }

        /// <summary>The casts are needed, as in <see cref="SlidingBody"/>.</summary>
        public Point? Predict(TileMap map, View view, uint tickRate)
        {
            if (Place is not Point place || gait == null) return Place;
            float stepM = (float)(gait.Speed / tickRate);
            foreach (V1.Input input in pending)
            {
                float size = (float)Math.Sqrt((float)((float)(input.X * input.X) + (float)(input.Y * input.Y)));
                float cut = size > 1 ? (float)(1 / size) : 1;
                float x = (float)(input.X * cut), y = (float)(input.Y * cut);
                place = map.Step(
                    place, (float)(x * stepM), (float)(y * stepM), gait, view.BlockedTiles, view.BlockedBoxes);
            }
            return place;
        }
    }
}
