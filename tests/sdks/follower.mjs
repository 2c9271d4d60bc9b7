// The TypeScript SDK's part in conformance_test.py, which describes the orders. Its first argument is the SDK's module.
import { createInterface } from "node:readline";

const [module, url, role, name] = process.argv.slice(2);
const { Client } = await import(module);
const client = new Client({ url, role, name, timeoutS: 60 });

const idOf = (entity) => Number(entity?.id ?? 0);
const numbers = ({ x, y, z }) => [x, y, z];
const next = (event) => new Promise((resolve) => client.once(event, resolve));

const announced = new Set();
const notices = [];
const events = [];
const judged = [];
client.on("enter", (entity) => announced.add(idOf(entity)));
client.on("leave", (entity) => announced.delete(idOf(entity)));
client.on("event", ({ action, actor, target, aim }) =>
  events.push([client.view.tick, action, idOf(actor), idOf(target), aim?.x ?? 0]),
);
client.on("notice", ({ sequence, what }) => {
  const emitted = (what.value.values ?? []).flatMap(({ value }) => (value.case === "number" ? [value.value] : []));
  notices.push([Number(sequence), what.value.name ?? "", emitted]);
});
client.on("intent", ({ id }) =>
  client.answerIntent(id, true).then(
    () => judged.push(Number(id)),
    () => {},
  ),
);

const described = (entity) => ({
  id: idOf(entity),
  kind: entity.kind.name,
  client: entity.kind.client,
  name: entity.name,
  aim: entity.aim ? numbers(entity.aim) : null,
  traversal: entity.traversal?.type ?? "",
  owner: Number(entity.owner),
  attached_to: Number(entity.attachedTo),
  place: numbers(entity.place),
  velocity: numbers(entity.velocity),
  facing: entity.facingDegrees,
  action: entity.action,
  target: idOf(entity.target),
  held: idOf(entity.held),
  stats: Object.fromEntries(entity.stats),
  task: entity.task ?? "",
  progress: entity.progress,
});

const orders = {
  watch: (x0, y0, x1, y1) => client.watch({ low: { x: x0, y: y0 }, high: { x: x1, y: y1 } }),
  subscribe: () => client.subscribe(1n).then(() => null),
  judge: (does) => client.watchIntents(does === 1),
  drop: () => client.drop(),
  async grow(id) {
    await client.setStats(BigInt(id), { size: Number.MAX_SAFE_INTEGER });
    return (await client.find(BigInt(id))).stats[0].value;
  },
  async walk(x, y, steps) {
    let last = 0;
    for (let step = 0; step < steps; ++step) last = client.steer(x, y);
    const predicted = client.predictedPlace();
    while (client.lastInput !== last) await next("update");
    return numbers(predicted);
  },
  async report(tick) {
    while (client.view.tick !== tick) await next("update");
    client.verify();
    const matches = await next("checksum");
    const [entities, blocked] = [[...client.view].map(described), [...client.view.blockedTiles]];
    return { matches, announced: [...announced], notices, events, judged, entities, blocked };
  },
};

await client.ready();
for await (const line of createInterface(process.stdin)) {
  const [order, ...words] = line.split(" ");
  const answer = await orders[order]?.(...words.map(Number));
  if (!answer) await client.ready();
  console.log(JSON.stringify(answer ?? null));
}
client.close();
