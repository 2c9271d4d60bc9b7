import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { ProtocolError, TileMap, v1 } from "@hearsay/client";

const { rows, cases } = JSON.parse(readFileSync(new URL("../../../tests/vectors/slide.json", import.meta.url)));
const runTiles = [...rows.join("")].map((letter) => ({ ".": v1.Tile.FLOOR, "~": v1.Tile.LOW })[letter] ?? v1.Tile.WALL);
const runs = { width: rows[0].length, height: rows.length, runTiles, runLengths: runTiles.map(() => 1) };

test("sliding matches every shared vector to the bit", () => {
  assert.ok(cases.length > 0);
  for (const { name, tile_size: tileSizeM, radius, from, step, to } of cases) {
    const end = new TileMap({ ...runs, tileSizeM }).slide({ x: from[0], y: from[1], z: 0 }, ...step, radius);
    assert.deepEqual([end.x, end.y], to.map(Math.fround), name);
  }
});

test("a map whose runs do not fill it is refused", () => {
  assert.throws(() => new TileMap({ ...runs, tileSizeM: 1, height: runs.height + 1 }), ProtocolError);
});
