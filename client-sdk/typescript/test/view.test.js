import assert from "node:assert/strict";
import { test } from "node:test";

import { create } from "@bufbuild/protobuf";
import { ProtocolError, v1, View } from "@hearsay/client";

import { RenderClock } from "../dist/render_clock.js";

const tables = {
  tickRate: 10,
  unitsPerMetre: 100,
  kinds: [{ name: "hen" }],
  actions: [{ name: "idle" }, { name: "peck" }],
  stats: [{ name: "life", max: 10 }],
  tasks: ["lay"],
};

/** A view that has been shown these entities at tick 10, and what it has announced since. */
function viewOf(...entered) {
  const view = new View();
  const heard = [];
  const apply = (update, history = 1n) => {
    const emit = (name, about) => heard.push(`${name} ${about.id ?? about.action}`);
    view.apply(create(v1.UpdateSchema, update), create(v1.WelcomeSchema, { ...tables, history }), { emit });
  };
  apply({ tick: 10n, fresh: true, entered });
  heard.length = 0;
  return { view, heard, apply };
}

test("a change of course is drawn without a jump, and a teleport with one", () => {
  const { view, apply } = viewOf({ handle: 1, id: 7n, vx: 50 }, { handle: 2, id: 8n });
  apply({ tick: 12n, moves: [1, 0, 25, 0, 50, 1, 900, 0, 0, 0] });
  const along = (id) => [11, 11.5, 12, 13].map((tick) => Object.values(view.find(id).placeAt(tick)).slice(0, 2));
  assert.deepEqual(along(7n), [
    [0.5, 0],
    [0.75, 0.125],
    [1, 0.25],
    [1, 0.75],
  ]);
  assert.deepEqual(along(8n), [
    [0, 0],
    [0, 0],
    [9, 0],
    [9, 0],
  ]);
  assert.equal(view.find(7n).facingDegrees, 90);
});

test("stats and progress run on, within their bounds", () => {
  const stats = [{ value: 4, perSecond: 2, ageTicks: 5 }];
  const { view, apply } = viewOf({ handle: 1, id: 7n, stats, task: { task: 0, perSecond: 0.25 } });
  const hen = view.find(7n);
  apply({ tick: 20n });
  assert.deepEqual([hen.stats.get("life"), hen.task, hen.progress], [7, "lay", 0.25]);
  apply({ tick: 200n });
  assert.deepEqual([hen.stats.get("life"), hen.progress], [10, 1]);
  apply({ tick: 201n, tasks: [{ handle: 1 }] });
  assert.equal(hen.task, undefined);
});

test("an update is announced in order, with one change for each entity", () => {
  const { view, heard, apply } = viewOf({ handle: 1, id: 7n }, { handle: 2, id: 8n });
  const changes = { turns: [1, 0, 1], doings: [1, 1, 3], events: [{ action: 1, actor: 1, target: 2 }] };
  apply({ tick: 11n, entered: [{ handle: 3, id: 9n }], ...changes, left: [{ handle: 2 }] });
  assert.deepEqual(heard, ["enter 9", "change 7", "event peck", "leave 8"]);
  assert.equal(view.find(7n).target, view.find(9n));
});

test("a fresh picture keeps the entities that stay, unless the history is another", () => {
  const { view, heard, apply } = viewOf({ handle: 1, id: 7n }, { handle: 2, id: 8n });
  const stayer = view.find(8n);
  apply({ tick: 50n, fresh: true, entered: [{ handle: 1, id: 8n }] });
  assert.equal(view.find(8n), stayer);
  apply({ tick: 1n, fresh: true, entered: [{ handle: 1, id: 8n }] }, 2n);
  assert.deepEqual(heard, ["leave 7", "change 8", "leave 8", "enter 8"]);
});

test("an update that names what there is not is refused", () => {
  const faults = [
    { moves: [2, 0, 0, 0, 0] },
    { moves: [1, 0] },
    { doings: [1, 2, 0] },
    { holdings: [1, 5] },
    { stats: [{ handle: 1 }] },
    { entered: [{ handle: 1, id: 8n }] },
    { entered: [{ handle: 2, id: 8n, kind: 1 }] },
    { left: [{ handle: 2 }] },
  ];
  for (const fault of faults)
    assert.throws(() => viewOf({ handle: 1, id: 7n }).apply({ tick: 11n, ...fault }), ProtocolError);
});

test("what came with an update that was refused is still said to enter, once", () => {
  const { heard, apply } = viewOf();
  const entered = [{ handle: 1, id: 7n }];
  assert.throws(() => apply({ tick: 11n, entered, moves: [2, 0, 0, 0, 0] }), ProtocolError);
  apply({ tick: 12n, fresh: true, entered });
  assert.deepEqual(heard, ["enter 7", "change 7"]);
});

test("the render clock runs evenly through jitter, and stops soon after the updates", () => {
  const clock = new RenderClock();
  for (let tick = 0; tick <= 100; ++tick) {
    const nowS = tick / 20 + (tick % 2) * 0.03;
    const before = clock.renderTick(nowS);
    clock.noteUpdate(tick, false, 20, nowS);
    if (tick > 0) assert.ok(Math.abs(clock.renderTick(nowS) - before) < 0.1);
  }
  assert.equal(clock.renderTick(60), 102);
});
