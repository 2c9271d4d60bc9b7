using System;
using System.Linq;

namespace Hearsay
{
    public sealed class TileMap
    {
        private readonly byte[] tiles;

        /// <exception cref="ProtocolException">The runs do not fill the map exactly.</exception>
        public TileMap(V1.TileMap runs)
        {
            long size = runs.RunLengths.Sum(length => (long)length);
            if (size > int.MaxValue || (ulong)size != (ulong)runs.Width * runs.Height ||
                runs.RunTiles.Count != runs.RunLengths.Count)
                throw new ProtocolException("the map's runs do not fill it");
            (Width, Height, TileSizeM) = ((int)runs.Width, (int)runs.Height, runs.TileSizeM);
            Mesh = runs.Mesh;
            tiles = new byte[size];
            for (int run = 0, start = 0; run < runs.RunTiles.Count; start += (int)runs.RunLengths[run++])
            {
                V1.Tile tile = runs.RunTiles[run] is V1.Tile.Floor or V1.Tile.Low ? runs.RunTiles[run] : V1.Tile.Wall;
                Array.Fill(tiles, (byte)tile, start, (int)runs.RunLengths[run]);
            }
        }

        public int Width { get; }
        public int Height { get; }
        public float TileSizeM { get; }

        /// <summary>Null except on a 3D level, which has no tiles, so that <see cref="Slide"/> goes nowhere.</summary>
        public V1.MeshMap? Mesh { get; }

        /// <summary>By column and row. Everything outside is wall.</summary>
        public V1.Tile At(int x, int y) =>
            x >= 0 && y >= 0 && x < Width && y < Height ? (V1.Tile)tiles[y * Width + x] : V1.Tile.Wall;

        /// <summary>Where a body ends after a step, sliding along walls: the server's rule, to the bit.</summary>
        /// <remarks>The blocked tiles are as <see cref="View.BlockedTiles"/> gives them.</remarks>
        public Point Slide(Point from, float stepX, float stepY, float radiusM, ReadOnlySpan<uint> blocked = default)
        {
            if (!float.IsFinite(from.X + from.Y + stepX + stepY)) return from;
            var end = new SlidingBody(this, radiusM, blocked).Slide(new(from.X, from.Y), new(stepX, stepY));
            return new Point(end.X, end.Y, from.Z);
        }
    }
}
