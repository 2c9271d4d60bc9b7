using System;
using System.Collections.Generic;
using System.Linq;

namespace Hearsay
{
    /// <summary>Reads the tiles and the polygons of a map or a piece, and checks them.</summary>
    internal static class MapReader
    {
        /// <summary>What stands for a wall among tiles, which are otherwise indexes into the map's terrains.</summary>
        public const byte Wall = 255;

        private const float FarthestM = 1 << 18;
        private const int MaxSubdivisions = 4096;

        public static byte[] Tiles(V1.TileMap runs, int terrainCount)
        {
            long size = runs.RunLengths.Sum(length => (long)length);
            if (size > int.MaxValue || (ulong)size != (ulong)runs.Width * runs.Height ||
                runs.RunTiles.Count != runs.RunLengths.Count)
                throw new ProtocolException("the map's runs do not fill it");
            var tiles = new byte[size];
            for (int run = 0, start = 0; run < runs.RunTiles.Count; start += (int)runs.RunLengths[run++])
            {
                V1.Tile tile = runs.RunTiles[run];
                uint terrain = run < runs.RunTerrains.Count ? runs.RunTerrains[run] : tile == V1.Tile.Low ? 1u : 0u;
                if (terrain >= Math.Min(terrainCount, Wall))
                    throw new ProtocolException("a tile's terrain is not one of the map's");
                bool isGround = tile is V1.Tile.Floor or V1.Tile.Low;
                Array.Fill(tiles, isGround ? (byte)terrain : Wall, start, (int)runs.RunLengths[run]);
            }
            return tiles;
        }

        public static Polygon[] Polygons(V1.MeshMap mesh, int terrainCount)
        {
            Queue<float> coordinates = new(mesh.Corners), spans = new(mesh.SharedSpans);
            Queue<uint> neighbours = new(mesh.Neighbours);
            Queue<int> offsets = new(mesh.HeightOffsets);
            Check(mesh.Corners.All(part => Math.Abs(part) < FarthestM));
            return mesh.CornerCounts.Select((count, index) =>
            {
                uint terrain = mesh.Terrains.ElementAtOrDefault(index);
                long parts = mesh.Subdivisions.ElementAtOrDefault(index);
                Check(count >= 3 && terrain < terrainCount && parts <= MaxSubdivisions);
                Point[] corners = Rows(coordinates, count, 3, () =>
                    new Point(coordinates.Dequeue(), coordinates.Dequeue(), coordinates.Dequeue()));
                long offsetCount = parts == 0 ? 0 : (count - 2) * (parts + 1) * (parts + 2) / 2;
                return new Polygon
                {
                    Id = mesh.Ids.ElementAtOrDefault(index),
                    Terrain = (int)terrain,
                    CornerArray = corners,
                    Low = new(corners.Min(it => it.X), corners.Min(it => it.Y), corners.Min(it => it.Z)),
                    High = new(corners.Max(it => it.X), corners.Max(it => it.Y), corners.Max(it => it.Z)),
                    NeighbourArray = Rows(neighbours, mesh.NeighbourCounts.ElementAtOrDefault(index), 2, () =>
                        NeighbourOf(corners, neighbours.Dequeue(), neighbours.Dequeue(), spans)),
                    Subdivisions = (int)parts,
                    HeightOffsetsCm = Rows(offsets, offsetCount, 1, offsets.Dequeue),
                };
            }).ToArray();
        }

        private static Neighbour NeighbourOf(Point[] corners, uint edge, uint id, Queue<float> spans)
        {
            Check(edge < corners.Length && spans.Count >= 2);
            Point a = corners[edge], b = corners[(edge + 1) % corners.Length];
            return new Neighbour(id, Geometry.Between(a, b, spans.Dequeue()), Geometry.Between(a, b, spans.Dequeue()));
        }

        private static TRow[] Rows<TNumber, TRow>(Queue<TNumber> numbers, long count, int width, Func<TRow> read)
        {
            Check(count * width <= numbers.Count);
            var rows = new TRow[count];
            for (int at = 0; at < rows.Length; ++at) rows[at] = read();
            return rows;
        }

        private static void Check(bool holds)
        {
            if (!holds) throw new ProtocolException("the mesh's polygons do not match its corners");
        }
    }
}
