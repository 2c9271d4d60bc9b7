namespace Hearsay
{
    /// <summary>An action that took effect, or a <c>death</c>. Whoever is out of view is null.</summary>
    public readonly struct WorldEvent
    {
        internal WorldEvent(string action, Entity? actor, Entity? target, Point? aim) =>
            (Action, Actor, Target, Aim) = (action, actor, target, aim);

        public string Action { get; }
        public Entity? Actor { get; }
        public Entity? Target { get; }

        /// <summary>Of an action that is done to a place.</summary>
        public Point? Aim { get; }
    }
}
