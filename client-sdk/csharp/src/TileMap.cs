using System;
using System.Collections.Generic;

namespace Hearsay
{
    public sealed class TileMap
    {
        private static readonly V1.Terrain[] PlainTerrains =
            { new() { Name = "floor" }, new() { Name = "low", Low = true } };

        private readonly byte[] tiles;

        /// <exception cref="ProtocolException">The runs do not fill the map exactly.</exception>
        public TileMap(V1.TileMap runs)
        {
            (Width, Height, TileSizeM) = ((int)runs.Width, (int)runs.Height, runs.TileSizeM);
            (Mesh, Links, IsPartial) = (runs.Mesh, runs.Links, runs.Partial);
            Terrains = runs.Terrains.Count > 0 ? runs.Terrains : PlainTerrains;
            Pieces = new MapPieces((int)runs.PieceSide, Terrains.Count);
            tiles = IsPartial ? Array.Empty<byte>() : MapReader.Tiles(runs, Terrains.Count);
        }

        public int Width { get; }
        public int Height { get; }
        public float TileSizeM { get; }

        /// <summary>Null except on a 3D level, which has no tiles, so that <see cref="Slide"/> goes nowhere.</summary>
        public V1.MeshMap? Mesh { get; }

        /// <summary>The first two are <c>floor</c> and <c>low</c>.</summary>
        public IReadOnlyList<V1.Terrain> Terrains { get; }

        /// <summary>Empty when the map is partial, since its pieces then have them.</summary>
        public IReadOnlyList<V1.Link> Links { get; }

        /// <summary>It is too large to be sent whole, so only its <see cref="Pieces"/> are known.</summary>
        public bool IsPartial { get; }

        public MapPieces Pieces { get; }

        /// <summary>By column and row. What is outside, or in a piece that the client lacks, is wall.</summary>
        public V1.Tile At(int x, int y) =>
            TerrainAt(x, y) is int terrain ? Terrains[terrain].Low ? V1.Tile.Low : V1.Tile.Floor : V1.Tile.Wall;

        /// <summary>A tile's index into <see cref="Terrains"/>. Null for a wall.</summary>
        public int? TerrainAt(int x, int y)
        {
            if (x < 0 || y < 0 || x >= Width || y >= Height) return null;
            (byte[] among, long index) = IsPartial && Pieces.At(x, y) is Piece piece
                ? (piece.Tiles, y % Pieces.Side * piece.Content.Width + x % Pieces.Side)
                : (tiles, (long)y * Width + x);
            return index < among.Length && among[index] != MapReader.Wall ? among[index] : null;
        }

        /// <summary>Where a body that walks only on floor ends after a step: the server's rule, to the bit.</summary>
        /// <remarks>The blocked tiles are as <see cref="View.BlockedTiles"/> gives them.</remarks>
        public Point Slide(Point from, float stepX, float stepY, float radiusM, ReadOnlySpan<uint> blocked = default) =>
            Mesh != null ? from : Step(from, stepX, stepY, new V1.Gait { RadiusM = radiusM }, blocked);

        /// <summary>Where the avatar ends after a step, on tiles or on the pieces of a 3D level.</summary>
        /// <remarks>The tiles and the boxes that are blocked are as the <see cref="View"/> gives them.</remarks>
        public Point Step(
            Point from, float stepX, float stepY, V1.Gait gait, ReadOnlySpan<uint> tiles = default,
            ReadOnlySpan<V1.BlockedBox> boxes = default)
        {
            if (!float.IsFinite(from.X + from.Y + stepX + stepY)) return from;
            if (Mesh != null) return BoxSliding.Slide(boxes, gait, new(this, gait), from, new(stepX, stepY));
            var end = new SlidingBody(this, gait, tiles).Slide(new(from.X, from.Y), new(stepX, stepY));
            return new Point(end.X, end.Y, from.Z);
        }

        internal bool IsClosed(int terrain, V1.Gait gait) =>
            terrain < gait.ClosedTerrains.Count ? gait.ClosedTerrains[terrain] : Terrains[terrain].Low;
    }
}
