import { v1 } from "@hearsay/client";

import { h, type Child } from "../dom.js";
import { isUsable } from "../draw/points.js";
import { ink } from "../palette.js";
import { toggle, type Viewer } from "../viewer.js";
import { isSomebody, formatNumber, formatWho } from "../format.js";
import { beliefRow, memoryRow } from "./knowledge.js";
import { bar, figure, heading, note } from "./pieces.js";

const deedOf = ({ does, target }: v1.OptionScore) => (isSomebody(target) ? `${does} ${formatWho(target)}` : does);

function factorRow({ name, input, output }: v1.Factor): HTMLElement {
  const label = h("span.grow", { title: name }, name);
  return h(".row", {}, label, figure(formatNumber(input)), bar(output), figure(output.toFixed(2)));
}

function formatWeight({ weight, weightRule }: v1.OptionScore): string {
  return `weight ${formatNumber(weight)}${weightRule && `, from \`${weightRule}\``}`;
}

/** How an option came by its score, and what it read. */
function workings(viewer: Viewer, option: v1.OptionScore): HTMLElement {
  const facts = [
    formatWeight(option),
    option.candidates > 1 && `best of ${option.candidates} targets`,
    option.points.length > 0 && `${option.points.filter(isUsable).length} of ${option.points.length} points usable`,
    option.running && "× 1.25 while it runs",
  ];
  return h(
    ".workings",
    {},
    option.verdict !== v1.Verdict.CHOSEN && h("p", {}, `Not ${deedOf(option)}: ${option.reason}`),
    note(facts.filter(Boolean).join(", ")),
    option.factors.map(factorRow),
    option.beliefs.map((belief) => beliefRow(viewer, belief)),
    option.memories.map((memory) => memoryRow(viewer, memory)),
  );
}

function optionRow(viewer: Viewer, level: v1.Level, option: v1.OptionScore, topScore: number): HTMLElement {
  const chosen = option.verdict === v1.Verdict.CHOSEN;
  const competed = chosen || option.verdict === v1.Verdict.OUTSCORED;
  const key = `${level.behavior}.${option.name}`;
  const isOpen = viewer.flipped.has(key);
  const scoreBar = bar(option.score / topScore, chosen ? ink.accent : ink.quiet);
  const brief = [...(option.weightRule ? [note(formatWeight(option))] : []), ...option.factors.map(factorRow)];
  return h(
    ".option",
    { is: { chosen, out: !competed } },
    h(
      "button.row",
      { onclick: () => toggle(viewer.flipped, key), title: chosen ? "" : option.reason },
      h("span.name", {}, option.name),
      h("span.grow", { is: { quiet: competed, faint: !competed } }, competed ? deedOf(option) : option.reason),
      option.score > 0 && [scoreBar, figure(option.score.toFixed(2))],
    ),
    isOpen && workings(viewer, option),
    !isOpen && chosen && brief.length > 0 && h(".workings", {}, brief),
  );
}

function levelBlock(viewer: Viewer, level: v1.Level): HTMLElement {
  const topScore = Math.max(...level.options.map(({ score }) => score));
  const remark = level.secondary ? " (secondary)" : !level.onStack && " (tried, with nothing to do)";
  return h(
    ".level",
    {},
    h(".behavior", {}, level.behavior, h("span.faint", {}, remark)),
    level.options.map((option) => optionRow(viewer, level, option, topScore)),
  );
}

/** Each behavior from the root down, with the score of each option or the reason that it has none. */
export function stack(viewer: Viewer, { levels, ordered }: v1.Explanation): Child {
  return h(
    ".part",
    {},
    heading("Why", levels.length > 0 && figure("click an option for its workings")),
    ordered && note("It is under orders. Left to itself, it would choose as below. A secondary behavior goes on."),
    levels.length > 0 ? levels.map((level) => levelBlock(viewer, level)) : note("It has no behavior."),
  );
}
