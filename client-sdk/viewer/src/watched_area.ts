import type { Client } from "@hearsay/client";

import { boundsOf, type Camera, type Spot } from "./camera.js";
import { poll } from "./polling.js";

type Area = { low: Spot; high: Spot };

/** A world up to this size is watched whole, so that the feed and the search cover all of it. */
const maxWatchedWhole = 2000;

const holds = (outer: Area, inner: Area) =>
  outer.low.x <= inner.low.x &&
  outer.low.y <= inner.low.y &&
  outer.high.x >= inner.high.x &&
  outer.high.y >= inner.high.y;

/** Keeps the server sending what is on the screen, and enough around it that a pan seldom has to wait. */
export function watchWhatIsShown(client: Client, camera: Camera, population: () => number | undefined): void {
  let watched: Area | undefined;
  poll(client, 80, async () => {
    const map = client.map;
    const entities = population();
    if (!map || entities === undefined) return;
    const { low, high } = boundsOf(map);
    const whole = { low, high };
    const [least, wanted, most] =
      entities <= maxWatchedWhole ? [whole, whole, whole] : [camera.area(0.05), camera.area(0.2), camera.area(0.5)];
    if (watched && holds(watched, least) && holds(most, watched)) return;
    await client.watch(wanted);
    watched = wanted;
  });
}
