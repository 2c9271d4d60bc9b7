import { colourOfHolding } from "../palette.js";
import type { Viewer } from "../viewer.js";
import type { Figure } from "./figures.js";
import { arrow, circle, fill, stroke, withAlpha, type Pen } from "./pen.js";

/** More would bury the map. The holders keep their colours. */
const maxHalos = 600;

/** A halo on each holder of the watched concept, as wide as it is strong, and an arrow from whoever told them. */
export function drawTellings(pen: Pen, { rumour, client, camera }: Viewer, figures: Figure[], tick: number): void {
  if (rumour.holders.size === 0) return;
  const holding = figures.filter(({ entity }) => rumour.holders.has(entity.id));
  if (holding.length > maxHalos) return;
  for (const { entity, x, y, radius } of holding) {
    const holder = rumour.holders.get(entity.id)!;
    const { strength, informant } = holder;
    const colour = colourOfHolding(holder);
    circle(pen, [x, y], radius * (1.5 + 2.2 * Math.min(strength, 1)));
    fill(pen, withAlpha(colour, 0.2));
    const teller = client.view.find(informant);
    if (!teller) continue;
    arrow(pen, camera.toScreen(teller.placeAt(tick)), [x, y], radius + 3);
    stroke(pen, withAlpha(colour, 0.5), 1.2);
  }
}
