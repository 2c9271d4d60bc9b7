using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;

namespace Hearsay
{
    internal interface IViewListener
    {
        void Entered(Entity entity);
        void Changed(Entity entity);
        void Happened(WorldEvent happening);
        void Left(Entity entity, V1.DepartureReason reason);
    }

    /// <summary>An exact copy of what the server shows one client. Iterate it for its entities.</summary>
    public sealed class View : IEnumerable<Entity>
    {
        private readonly Dictionary<ulong, Entity> byId = new();
        private readonly List<Entity> entered = new(), changed = new();
        private Frame? frame;
        private uint[] blockedTiles = Array.Empty<uint>();
        private V1.BlockedBox[] blockedBoxes = Array.Empty<V1.BlockedBox>();

        internal View() { }

        /// <summary>Of the last update.</summary>
        public long Tick => frame?.Tick ?? 0;

        public int Count => byId.Count;

        /// <summary>What entities in view block, such as shut doors: each is row * width + column, rising.</summary>
        public ReadOnlySpan<uint> BlockedTiles => blockedTiles;

        /// <summary>What they block on a 3D level.</summary>
        public ReadOnlySpan<V1.BlockedBox> BlockedBoxes => blockedBoxes;

        public Entity? Find(ulong id) => byId.TryGetValue(id, out Entity? entity) ? entity : null;

        public uint Checksum() => this.Aggregate(0u, (sum, entity) => unchecked(sum + ViewChecksum.Of(entity)));

        /// <summary>A struct, so that a loop in every frame makes no garbage.</summary>
        public Dictionary<ulong, Entity>.ValueCollection.Enumerator GetEnumerator() => byId.Values.GetEnumerator();

        IEnumerator<Entity> IEnumerable<Entity>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>Follows the order in docs/protocol.md. After an exception only a fresh update will do.</summary>
        internal void Apply(V1.Update update, V1.Welcome welcome, IViewListener on)
        {
            if (update.Fresh) StartAfresh(update, welcome, on);
            if (frame == null) throw new ProtocolException("the first update is not fresh");
            var reader = new UpdateReader(frame, update, changed);
            try
            {
                foreach (V1.Entity given in update.Entered)
                {
                    Entity? kept = update.Fresh ? Find(given.Id) : null;
                    Entity entity = kept ?? new Entity(given.Id, frame);
                    reader.Add(entity, given);
                    byId[entity.Id] = entity;
                    entity.IsListed = true;
                    (kept == null ? entered : changed).Add(entity);
                }
                reader.ReadChanges();
                if (update.Blocked != null)
                    (blockedTiles, blockedBoxes) = (update.Blocked.Tiles.ToArray(), update.Blocked.Boxes.ToArray());
            }
            finally
            {
                // Also after a misfit: whatever is in the view has been said to enter, since it will be said to leave.
                Announce(on);
            }
            foreach (V1.Event given in update.Events) on.Happened(reader.EventOf(given));
            foreach (V1.Departure departure in update.Left)
            {
                Dismiss(reader.Existing(departure.Handle), departure.Reason, on);
                frame.ByHandle.Remove(departure.Handle);
            }
        }

        private void Announce(IViewListener on)
        {
            foreach (Entity entity in entered)
            {
                entity.IsListed = false;
                on.Entered(entity);
            }
            foreach (Entity entity in changed)
            {
                entity.IsListed = false;
                on.Changed(entity);
            }
            entered.Clear();
            changed.Clear();
        }

        /// <summary>Only what the fresh picture lacks is said to leave, and only what is new in it to enter.</summary>
        private void StartAfresh(V1.Update update, V1.Welcome welcome, IViewListener on)
        {
            var staying = new HashSet<ulong>();
            if (frame?.Welcome.History == welcome.History) staying.UnionWith(update.Entered.Select(given => given.Id));
            foreach (Entity entity in this.Where(entity => !staying.Contains(entity.Id)).ToList())
                Dismiss(entity, V1.DepartureReason.Unspecified, on);
            frame = new Frame(welcome);
            (blockedTiles, blockedBoxes) = (Array.Empty<uint>(), Array.Empty<V1.BlockedBox>());
        }

        private void Dismiss(Entity entity, V1.DepartureReason reason, IViewListener on)
        {
            on.Left(entity, reason);
            byId.Remove(entity.Id);
            // Its handles are about to mean others.
            entity.TargetHandle = entity.HeldHandle = 0;
        }
    }
}
