using System.Collections.Generic;

namespace Hearsay
{
    /// <summary>What the entities of one view share, from one fresh update to the next.</summary>
    internal sealed class Frame
    {
        public Frame(V1.Welcome welcome) => Welcome = welcome;

        public V1.Welcome Welcome { get; }
        public Dictionary<uint, Entity> ByHandle { get; } = new();
        public long Tick { get; set; }

        public Entity? At(uint handle) => ByHandle.TryGetValue(handle, out Entity? entity) ? entity : null;
    }
}
