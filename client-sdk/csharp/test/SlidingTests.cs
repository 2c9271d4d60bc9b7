using System;
using System.IO;
using System.Linq;
using System.Text.Json;

namespace Hearsay.Tests
{
    internal static class SlidingTests
    {
        public static void SlidingMatchesEverySharedVectorToTheBit()
        {
            string text = File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "slide.json"));
            JsonElement vectors = JsonDocument.Parse(text).RootElement;
            string[] rows = vectors.GetProperty("rows").EnumerateArray().Select(row => row.GetString()!).ToArray();
            Expect.That(vectors.GetProperty("cases").GetArrayLength() > 0, "there are cases");
            foreach (JsonElement vector in vectors.GetProperty("cases").EnumerateArray())
            {
                Point At(string key) =>
                    new(vector.GetProperty(key)[0].GetSingle(), vector.GetProperty(key)[1].GetSingle());
                var map = new TileMap(Runs(rows, vector.GetProperty("tile_size").GetSingle()));
                Point end = map.Slide(At("from"), At("step").X, At("step").Y, vector.GetProperty("radius").GetSingle());
                Expect.Equal(end, At("to"), $"in {vector}");
            }
        }

        public static void AMapWhoseRunsDoNotFillItIsRefused()
        {
            V1.TileMap runs = Runs(Enumerable.Repeat(".#", 2).ToArray(), 1);
            ++runs.Height;
            Expect.Throws<ProtocolException>(() => _ = new TileMap(runs));
        }

        private static V1.TileMap Runs(string[] rows, float tileSizeM) => new()
        {
            Width = (uint)rows[0].Length,
            Height = (uint)rows.Length,
            TileSizeM = tileSizeM,
            RunTiles = { string.Concat(rows).Select(TileOf) },
            RunLengths = { string.Concat(rows).Select(_ => 1u) },
        };

        private static V1.Tile TileOf(char letter) =>
            letter switch { '.' => V1.Tile.Floor, '~' => V1.Tile.Low, _ => V1.Tile.Wall };
    }
}
