namespace Hearsay
{
    /// <summary>An action that took effect, or a <c>death</c>. Whoever is out of view is null.</summary>
    public readonly struct WorldEvent
    {
        internal WorldEvent(string action, Entity? actor, Entity? target) =>
            (Action, Actor, Target) = (action, actor, target);

        public string Action { get; }
        public Entity? Actor { get; }
        public Entity? Target { get; }
    }
}
