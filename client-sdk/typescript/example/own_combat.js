// A game server that keeps its own player, hit points and combat rules, and leaves only the wolves' minds to Hearsay.
//
//   hearsay serve own_combat.yaml
//   node own_combat.js [ws://127.0.0.1:7780/ws]
import { Client, Refused } from "@hearsay/client";

const hero = { place: { x: 8, y: 12 }, speed: 4, hitPoints: 200, damage: 10, reachM: 2, swingS: 0.5, bitesFaced: 0 };
const wolf = { hitPoints: 40, damage: 6 };

const hearsay = new Client({ url: process.argv[2], role: "host", token: process.env.HEARSAY_TOKEN });
hearsay.on("disconnect", ({ message }) => console.error(message));
await hearsay.ready();

const run = `${process.pid} ${Date.now()}`;
const nextTick = () => new Promise((resolve) => hearsay.once("update", resolve));
const distanceTo = ({ place }) => Math.hypot(place.x - hero.place.x, place.y - hero.place.y);

const puppet = await hearsay.spawn({ kind: "hero", at: hero.place, puppet: true }, `${run}: the hero`);
await hearsay.watch({ low: { x: 0, y: 0 }, high: { x: 24, y: 24 } });
await nextTick();
const wolves = new Map([...hearsay.view].filter(({ kind }) => kind.name === "wolf").map((it) => [it, wolf.hitPoints]));

// A wolf has closed in and finished its wind-up. Whether the bite lands, and what it does, is for the game to say.
async function judge({ id, actor, target }) {
  if (target?.id !== puppet) return;
  const lands = ++hero.bitesFaced % 3 !== 0;
  try {
    // With a key, the answer survives a reconnect. It is refused if it comes too late, and then nothing has happened.
    await hearsay.answerIntent(id, lands, `${run}: intent ${id}`);
  } catch (error) {
    if (error instanceof Refused) return;
    throw error;
  }
  if (lands) hero.hitPoints -= wolf.damage;
  console.log(`wolf ${actor.id} ${lands ? `bites: the hero has ${hero.hitPoints}` : "is dodged"}`);
}

// An intent that still waits is sent again after a reconnect, so each is judged only the first time.
let lastIntent = 0n;
let judging = Promise.resolve();
hearsay.on("intent", (intent) => {
  if (intent.id <= lastIntent) return;
  lastIntent = intent.id;
  judging = Promise.all([judging, judge(intent)]);
});
await hearsay.watchIntents();

// The game has judged the hero's own blow already. Hearsay is told, so that the pack sees it and the wolf feels it.
async function slash(prey) {
  const left = wolves.get(prey) - hero.damage;
  wolves.set(prey, left);
  console.log(`the hero slashes wolf ${prey.id}, which has ${left}`);
  const key = `${run}: wolf ${prey.id} at ${left}`;
  await hearsay.puppetAct({ entity: puppet, action: "slash", target: prey.id }, `${key}, slashed`);
  if (left > 0) return hearsay.setStats(prey.id, { wounds: 1 - left / wolf.hitPoints }, `${key}, wounded`);
  wolves.delete(prey);
  await hearsay.remove(prey.id, `${key}, dead`);
}

function walkTowards(prey, seconds) {
  const share = Math.min((hero.speed * seconds) / distanceTo(prey), 0.5);
  hero.place.x += (prey.place.x - hero.place.x) * share;
  hero.place.y += (prey.place.y - hero.place.y) * share;
  // One that is lost is made good by the next.
  hearsay.movePuppets([{ entity: puppet, place: hero.place }]).catch(() => {});
}

for (let readyAt = 0; wolves.size > 0 && hero.hitPoints > 0; await nextTick()) {
  const { tickRate } = hearsay.welcome;
  const [prey] = wolves.keys();
  if (distanceTo(prey) > hero.reachM) {
    walkTowards(prey, 1 / tickRate);
  } else if (hearsay.view.tick >= readyAt) {
    readyAt = hearsay.view.tick + hero.swingS * tickRate;
    await slash(prey);
  }
}

await hearsay.watchIntents(false);
await judging;
console.log(hero.hitPoints > 0 ? `the hero wins, with ${hero.hitPoints} hit points` : "the wolves win");
await hearsay.remove(puppet, `${run}: the end`);
hearsay.close();
