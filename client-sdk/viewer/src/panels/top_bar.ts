import { v1 } from "@hearsay/client";

import { h, type Child } from "../dom.js";
import { joinOrLeave, showHelp } from "../keys.js";
import { askForToken } from "../login.js";
import { ink } from "../palette.js";
import type { Viewer } from "../viewer.js";
import { formatClock, formatCount } from "../format.js";
import { dot, figure } from "./pieces.js";

function condition({ client, outage, timeline }: Viewer): [word: string, colour: string] {
  if (client.isConnected && timeline.replay) return [timeline.isSeeking ? "Seeking" : "Replay", ink.accent];
  if (client.isConnected) return client.isPaused ? ["Paused", ink.accent] : ["Live", ink.good];
  if (!outage) return ["Connecting", ink.quiet];
  return [outage.willReconnect ? "Reconnecting" : "Disconnected", ink.bad];
}

export function state(viewer: Viewer): Child {
  const { welcome, view } = viewer.client;
  const [word, colour] = condition(viewer);
  return [
    welcome && h("span.quiet", {}, welcome.world),
    h("span.pill", { colour }, dot(colour), word),
    welcome && h("span.figure", { title: "The hour of the world's day" }, formatClock(welcome, view.tick)),
    welcome && h("span.faint", {}, "tick ", figure(formatCount(view.tick))),
  ];
}

export function controls(viewer: Viewer): Child {
  const { client, isHost, player } = viewer;
  const role = client.welcome?.role;
  const button = (label: string, key: string, onclick: () => void, disabled = !isHost) =>
    h("button.button", { onclick, disabled }, label, h("kbd", {}, key));
  return [
    role === v1.Role.HOST &&
      !viewer.timeline.replay && [
        button(client.isPaused ? "Resume" : "Pause", "Space", () => viewer.togglePause()),
        button("Step", ".", () => viewer.step(1)),
        button("Reload", "R", () => viewer.reload()),
        button(player ? "Leave" : "Play", "P", () => joinOrLeave(viewer)),
      ],
    client.token !== "" &&
      role !== undefined &&
      h(
        "button.button",
        { onclick: () => askForToken(), title: "Log in with another token" },
        client.welcome?.name,
        h("span.faint", {}, v1.Role[role].toLowerCase()),
      ),
    h("button.button", { onclick: showHelp, title: "Keys" }, "?"),
  ];
}
