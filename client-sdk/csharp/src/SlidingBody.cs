using System;

namespace Hearsay
{
    /// <summary>
    /// The rule for sliding in docs/maps.md. The server works in 32-bit floats, while Mono may keep more bits between
    /// operations. Only a cast makes it round, so each operation has one.
    /// </summary>
    internal ref struct SlidingBody
    {
        private readonly TileMap map;
        private readonly V1.Gait gait;
        private readonly ReadOnlySpan<uint> blocked;
        private readonly float tilesPerM;
        private readonly int longestSide;
        private readonly float skin; // In tiles, as is `half`.
        private float half;

        public SlidingBody(TileMap map, V1.Gait gait, ReadOnlySpan<uint> blocked)
        {
            this.map = map;
            this.gait = gait;
            this.blocked = blocked;
            tilesPerM = (float)(1 / map.TileSizeM);
            longestSide = Math.Max(map.Width, map.Height);
            skin = (float)(Math.Max(longestSide, 1024) / 2097152f);
            half = Math.Max(skin, (float)(gait.RadiusM * tilesPerM));
        }

        public Pair Slide(Pair from, Pair step)
        {
            if (IsSolid(TileBeside(from.X, 0), TileBeside(from.Y, 0))) return from;
            if (IsClear(from, from.Plus(step), half)) return from.Plus(step);

            float longestM = Math.Max(Math.Abs(step.X), Math.Abs(step.Y));
            float acrossM = InMetres(longestSide);
            float cut = longestM > acrossM ? (float)(acrossM / longestM) : 1;
            int parts = Math.Max((int)Math.Ceiling(InTiles(Math.Min(longestM, acrossM)) * 2.0), 1);
            var part = new Pair((float)((float)(step.X * cut) / parts), (float)((float)(step.Y * cut) / parts));
            ShrinkToFit(from);
            for (; parts > 0; --parts) from = ShortStep(from, part);
            return from;
        }

        // Math.Clamp throws when the bounds cross.
        private static float Clamp(float value, float low, float high) => Math.Min(Math.Max(value, low), high);

        // Far outside any map, and yet safe to count up to.
        private static int Floor(float tiles) => (int)Math.Floor(Clamp(tiles, -1e9f, 1e9f));

        private static float Gap(float from, int tile) => Math.Max((float)(tile - from), (float)(from - (tile + 1)));

        private readonly float InTiles(float metres) => (float)(metres * tilesPerM);

        private readonly float InMetres(float tiles) => (float)((float)tiles * map.TileSizeM);

        private readonly int TileBeside(float metres, float offsetTiles) =>
            Floor((float)(InTiles(metres) + (float)offsetTiles));

        private readonly int FirstTile(float metres) => TileBeside(metres, skin - half);

        private readonly int LastTile(float metres) => TileBeside(metres, half - skin);

        private readonly bool IsSolid(int x, int y) =>
            map.TerrainAt(x, y) is not int terrain || map.IsClosed(terrain, gait) ||
            blocked.BinarySearch((uint)(y * map.Width + x)) >= 0;

        /// <summary>Whether the box around both places, widened by so many tiles, holds only floor.</summary>
        private readonly bool IsClear(Pair a, Pair b, float reach)
        {
            int left = TileBeside(Math.Min(a.X, b.X), -reach), right = TileBeside(Math.Max(a.X, b.X), reach);
            int top = TileBeside(Math.Min(a.Y, b.Y), -reach), bottom = TileBeside(Math.Max(a.Y, b.Y), reach);
            for (int y = top; y <= bottom; ++y)
                for (int x = left; x <= right; ++x)
                    if (IsSolid(x, y)) return false;
            return true;
        }

        /// <summary>A body that overlaps a wall moves as the largest one that would not.</summary>
        private void ShrinkToFit(Pair place)
        {
            if (IsClear(place, place, half - skin)) return;
            float atX = InTiles(place.X), atY = InTiles(place.Y);
            int reach = Math.Min(Floor(half), longestSide) + 1;
            for (int y = Floor(atY) - reach; y <= Floor(atY) + reach; ++y)
                for (int x = Floor(atX) - reach; x <= Floor(atX) + reach; ++x)
                    if (IsSolid(x, y)) half = Math.Min(half, Math.Max(Gap(atX, x), Gap(atY, y)));
            half = Math.Max(half, skin);
        }

        private readonly Pair ShortStep(Pair from, Pair step)
        {
            Pair goal = from.Plus(step);
            int main = Math.Abs(step.X) >= Math.Abs(step.Y) ? 0 : 1, side = 1 - main;
            Pair stopped = MovedAlong(main, from, goal[main]);
            Pair at = MovedAlong(main, MovedAlong(side, stopped, goal[side]), goal[main]);
            if (at[main] == goal[main] || LanePastCorner(main, stopped, goal[main]) is not float lane) return at;
            float lost = Math.Abs((float)(goal[main] - stopped[main]));
            return MovedAlong(side, stopped, Clamp(lane, (float)(from[side] - lost), (float)(from[side] + lost)));
        }

        private readonly Pair MovedAlong(int axis, Pair at, float goal) =>
            axis == 0 ? new Pair(StopAlong(axis, at, goal), at.Y) : new Pair(at.X, StopAlong(axis, at, goal));

        private readonly float StopAlong(int axis, Pair at, float goal)
        {
            if (goal > at[axis])
            {
                for (int line = LastTile(at[axis]) + 1; line <= TileBeside(goal, half); ++line)
                    if (Blocks(axis, at, line)) return Clamp(InMetres(line - half), at[axis], goal);
            }
            else if (goal < at[axis])
            {
                for (int line = FirstTile(at[axis]) - 1; line >= TileBeside(goal, -half); --line)
                    if (Blocks(axis, at, line)) return Clamp(InMetres(line + 1 + half), goal, at[axis]);
            }
            return goal;
        }

        private readonly bool Blocks(int axis, Pair at, int line)
        {
            for (int across = FirstTile(at[1 - axis]); across <= LastTile(at[1 - axis]); ++across)
                if (axis == 0 ? IsSolid(line, across) : IsSolid(across, line)) return true;
            return false;
        }

        private readonly float? LanePastCorner(int main, Pair stopped, float goal)
        {
            float before = InMetres(LastTile(stopped[1 - main]) - half);
            float after = InMetres(FirstTile(stopped[1 - main]) + 1 + half);
            if (LeadsOn(main, stopped, goal, before)) return before;
            return LeadsOn(main, stopped, goal, after) ? after : null;
        }

        private readonly bool LeadsOn(int main, Pair stopped, float goal, float lane) =>
            InTiles(Math.Abs((float)(lane - stopped[1 - main]))) <= 0.5f &&
            StopAlong(main, MovedAlong(1 - main, stopped, lane), goal) != stopped[main];

        public readonly struct Pair
        {
            public readonly float X, Y;

            public Pair(float x, float y) => (X, Y) = (x, y);

            public float this[int axis] => axis == 0 ? X : Y;

            public Pair Plus(Pair other) => new((float)(X + other.X), (float)(Y + other.Y));
        }
    }
}
