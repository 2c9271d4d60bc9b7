import { h, type Child } from "../dom.js";
import { colourOfField } from "../draw/fields.js";
import { roundStep } from "../draw/ground.js";
import { layerOfQuery, queriesOf } from "../draw/points.js";
import { ink } from "../palette.js";
import { toggle, type Viewer } from "../viewer.js";
import { formatNumber, formatPosition, formatWho, whoIs } from "../format.js";
import { figure } from "./pieces.js";

/** What is drawn of the selected mind. Each chip explains its layer, and hides or shows it. */
export function layerChips({ selection, hiddenLayers }: Viewer): Child {
  const { mind } = selection;
  if (!mind || selection.isGone) return undefined;
  const chip = (name: string, colour: string, title: string, key = name) => {
    const traits = { onclick: () => toggle(hiddenLayers, name), is: { off: hiddenLayers.has(name) }, title };
    return h("button.chip", traits, h(`span.key.${key}`, { colour }), name);
  };
  return [
    mind.sightRangeM > 0 && chip("sight", ink.accent, "Its cone of sight, less what walls and shut doors hide"),
    mind.rays.length > 0 && chip("rays", ink.accent, "Each ray, in the colour of what it hits"),
    chip("beliefs", ink.quiet, "A ring: in sight. A dashed ghost: where it believes one is, tied to where it is"),
    mind.beliefs.some(({ trail }) => trail.length > 1) &&
      chip("trails", ink.quiet, "Dots where it has seen one before"),
    chip("target", ink.text, "An arrow to where it believes its target is"),
    chip("path", ink.path, "The way that it means to walk"),
    chip("memories", ink.memory, "A flag where each of its strongest memories happened"),
    queriesOf(mind).map((query) =>
      chip(layerOfQuery(query), ink.good, "Green: usable, and larger if better. Red: its `if` is false", "points"),
    ),
    mind.fields.map((field) =>
      chip(field.name, colourOfField(field, mind.fields), "A map that its options read", "field"),
    ),
  ];
}

/** On a 3D level, the height above which it is cut away. */
export function storeyChips(viewer: Viewer): Child {
  const { storeys } = viewer;
  if (!storeys.mesh) return undefined;
  const chip = (level: number) => {
    const onclick = () => {
      viewer.stopFollowing();
      storeys.level = level;
    };
    return h(
      "button.chip",
      { onclick, is: { on: storeys.level === level } },
      level === Infinity ? "all" : `${formatNumber(level)} m`,
    );
  };
  return [
    h("span.faint", {}, "Storey"),
    [...new Set([Infinity, storeys.level, ...storeys.levels])].sort((a, b) => b - a).map(chip),
  ];
}

export function actionBar({ player, selection }: Viewer): Child {
  if (!player) return undefined;
  const { client } = player;
  if (!client.avatar) return h("span.quiet", {}, client.isConnected ? "Waiting for your avatar to spawn…" : "Joining…");
  const buttons = player.actions.map((action, index) => {
    const target = player.targetFor(action, selection.who?.id);
    return h(
      "button.button",
      { onclick: () => player.act(action, selection.who?.id), is: { on: client.avatar?.action === action.name } },
      index < 9 && h("kbd", {}, String(index + 1)),
      action.name,
      h("span.faint", {}, target ? formatWho(whoIs(target)) : "nothing in range"),
    );
  });
  return [h("span.quiet", {}, h("kbd", {}, "WASD"), " or right-click to walk"), buttons];
}

export function scaleBar({ camera, client, pointer, storeys }: Viewer): Child {
  if (!client.map) return undefined;
  const metres = roundStep(50 / camera.scale);
  const place = pointer && camera.toWorld(pointer);
  return [
    h("span.ruler", { style: { width: `${Math.round(metres * camera.scale)}px` } }),
    figure(`${formatNumber(metres)} m`),
    place && figure(formatPosition(place, storeys.groundAt(place))),
  ];
}
