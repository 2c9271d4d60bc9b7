using System;
using System.Collections.Generic;

namespace Hearsay
{
    /// <summary>A square of the map. Its low corner is its column and row, times the side of a piece.</summary>
    public sealed class Piece
    {
        internal readonly byte[] Tiles;
        internal readonly Polygon[] PolygonArray;

        internal Piece(V1.MapPiece given, int terrainCount)
        {
            (Column, Row, Content) = (given.Column, given.Row, given.Content);
            Tiles = MapReader.Tiles(Content, terrainCount);
            PolygonArray = MapReader.Polygons(Content.Mesh ?? new V1.MeshMap(), terrainCount);
        }

        public int Column { get; }
        public int Row { get; }

        /// <summary>As it was sent, with its links and its mesh.</summary>
        public V1.TileMap Content { get; }

        /// <summary>On a 3D level, those that overlap it, lowest first.</summary>
        public IReadOnlyList<Polygon> Polygons => PolygonArray;
    }

    /// <summary>The pieces of the map that a client has now.</summary>
    public sealed class MapPieces
    {
        private readonly Dictionary<(int, int), Piece> pieces = new();
        private readonly Dictionary<uint, (Polygon Polygon, int Pieces)> polygons = new();
        private readonly int terrainCount;

        internal MapPieces(int side, int terrainCount) => (Side, this.terrainCount) = (side, terrainCount);

        /// <summary>In tiles, or on a 3D level in metres. 0 for a map that has no pieces.</summary>
        public int Side { get; }

        public IReadOnlyCollection<Piece> All => pieces.Values;

        /// <summary>The piece that holds a tile, or on a 3D level a point. Null if the client lacks it.</summary>
        public Piece? At(double x, double y) =>
            pieces.GetValueOrDefault(((int)Math.Floor(x / Side), (int)Math.Floor(y / Side)));

        public Polygon? FindPolygon(uint id) => polygons.GetValueOrDefault(id).Polygon;

        /// <summary>Adds, replaces or forgets one.</summary>
        /// <exception cref="ProtocolException">It is not sound.</exception>
        public void Take(V1.MapPiece given)
        {
            if (Side <= 0) throw new ProtocolException("a piece came of a map that has none");
            if (pieces.Remove((given.Column, given.Row), out Piece? old))
                foreach (Polygon polygon in old.PolygonArray) Count(polygon, -1);
            if (given.Content == null) return;
            Piece piece = pieces[(given.Column, given.Row)] = new Piece(given, terrainCount);
            foreach (Polygon polygon in piece.PolygonArray) Count(polygon, 1);
        }

        internal void Clear()
        {
            pieces.Clear();
            polygons.Clear();
        }

        private void Count(Polygon polygon, int change)
        {
            int count = polygons.GetValueOrDefault(polygon.Id).Pieces + change;
            if (count == 0) polygons.Remove(polygon.Id);
            else polygons[polygon.Id] = (polygon, count);
        }
    }
}
