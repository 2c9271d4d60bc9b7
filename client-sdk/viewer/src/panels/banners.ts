import { v1 } from "@hearsay/client";

import { h, type Child } from "../dom.js";
import { askForToken } from "../login.js";
import { ink } from "../palette.js";
import type { Viewer } from "../viewer.js";
import { formatCount } from "../format.js";

/** How long the report of a reload that had nothing to warn of stays, in the world's seconds. */
const goodNewsS = 6;

function banner(colour: string, title: string, text: string, button?: Child, ...below: Child[]): HTMLElement {
  return h(
    ".banner",
    { colour },
    h(".row", {}, h("span", {}, h("b", {}, title), " ", text), h(".grow", {}), button),
    below,
  );
}

function outageBanner({ outage }: Viewer): Child {
  if (!outage) return undefined;
  if (outage.willReconnect) {
    const why = outage.reason === v1.DisconnectReason.UNSPECIFIED ? "" : `The server said: ${outage.message}. `;
    return banner(ink.bad, "The connection is down.", `${why}Trying again…`);
  }
  const button =
    outage.reason === v1.DisconnectReason.BAD_LOGIN
      ? h("button.button", { onclick: () => askForToken() }, "Enter a token")
      : h("button.button", { onclick: () => location.reload() }, "Connect again");
  return banner(ink.bad, "Disconnected:", outage.message, button);
}

function reloadBanner(viewer: Viewer): Child {
  const { client, status } = viewer;
  const report = status?.lastReload;
  if (!report || report.number === viewer.dismissedReload) return undefined;
  const ageS = Number(status.tick - report.tick) / (client.welcome?.tickRate ?? 1);
  if (report.ok && report.diagnostics.length === 0 && ageS > goodNewsS) return undefined;
  const dismiss = h("button.chip", { onclick: () => (viewer.dismissedReload = report.number) }, "Dismiss");
  const lines = [...report.diagnostics.map(({ text }) => text.trimEnd()), ...report.changes];
  const details = lines.length > 0 && h("pre", {}, lines.join("\n"));
  if (!report.ok) return banner(ink.bad, "The reload was refused.", "The old rules still run.", dismiss, details);
  const hasWarnings = report.diagnostics.length > 0;
  const title = hasWarnings ? "Reloaded, with warnings." : "Reloaded.";
  return banner(hasWarnings ? ink.accent : ink.good, title, "", dismiss, details);
}

function fullViewBanner({ client }: Viewer): Child {
  const most = client.welcome?.limits?.viewEntities ?? Infinity;
  if (client.view.size < most || client.welcome?.role === v1.Role.PLAYER) return undefined;
  const advice = "Zoom in, or raise --max-spectator-view-entities.";
  return banner(ink.quiet, `Only the ${formatCount(most)} nearest the middle are shown.`, advice);
}

export function banners(viewer: Viewer): Child {
  const { client, complaint, isHost } = viewer;
  const { replay } = viewer.timeline;
  const isPaused = client.isConnected && client.isPaused && !replay;
  return [
    outageBanner(viewer),
    isPaused && banner(ink.accent, "Paused", isHost ? "for everyone. Space resumes." : "by a host."),
    replay?.warning && banner(ink.bad, "The replay is at fault:", replay.warning),
    reloadBanner(viewer),
    fullViewBanner(viewer),
    complaint && h(".banner", { colour: ink.bad }, complaint),
  ];
}
