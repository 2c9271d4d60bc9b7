// A game server that keeps its own player, and leaves the village's NPCs to Hearsay.
//
//   hearsay serve village
//   node game_server.js [ws://127.0.0.1:7780/ws]
//
// The player walks to a stall and steals from it until a guard arrests them.
import { Client } from "@hearsay/client";

const player = { place: { x: 44, y: 25 }, speed: 3.5, gold: 0 };
const hearsay = new Client({ url: process.argv[2], role: "host", token: process.env.HEARSAY_TOKEN });
hearsay.on("disconnect", ({ message }) => console.error(message));
await hearsay.ready();

const nextTick = () => new Promise((resolve) => hearsay.once("update", resolve));
const nameOf = (entity) => entity.name || `${entity.kind.name} ${entity.id}`;
const distanceTo = ({ place }) => Math.hypot(place.x - player.place.x, place.y - player.place.y);

// The puppet is the player as the NPCs know them. With a key, a retry after a reconnect cannot make two.
const key = `spawn ${process.pid} ${Date.now()}`;
const puppet = await hearsay.spawn({ kind: "traveller", at: player.place, puppet: true }, key);

// What the NPCs do comes back as events, and the game decides what they mean for its player.
let isArrested = false;
hearsay.on("event", ({ action, actor, target }) => {
  if (actor?.kind.agent) console.log(`${nameOf(actor)}: ${action}${target?.id === puppet ? " the player" : ""}`);
  if (action === "arrest" && target?.id === puppet) isArrested = true;
});
await hearsay.watch({ low: { x: 40, y: 15 }, high: { x: 60, y: 35 } });
await nextTick();

const stalls = [...hearsay.view].filter((entity) => entity.kind.name === "stall");
const [stall] = stalls.sort((a, b) => distanceTo(a) - distanceTo(b));
const { tickRate } = hearsay.welcome;

for (let tick = 0; !isArrested; ++tick) {
  const gap = distanceTo(stall);
  if (gap > 1.5) {
    const share = player.speed / tickRate / gap;
    player.place.x += (stall.place.x - player.place.x) * share;
    player.place.y += (stall.place.y - player.place.y) * share;
    await hearsay.movePuppets([{ entity: puppet, place: player.place }]);
  } else if (tick % tickRate === 0) {
    player.gold += 5;
    console.log(`the player steals, and has ${player.gold} gold`);
    await hearsay.puppetAct({ entity: puppet, action: "steal", target: stall.id });
  }
  await nextTick();
}

console.log(`the player is arrested, and loses ${player.gold} gold`);
await hearsay.remove(puppet);
hearsay.close();
