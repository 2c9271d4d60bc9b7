import { part, show, type Child } from "./dom.js";
import { Stage } from "./draw/stage.js";
import { Keys } from "./keys.js";
import { arrivingPlayer, logIn } from "./login.js";
import { banners } from "./panels/banners.js";
import { actionBar, layerChips, scaleBar, storeyChips } from "./panels/dock.js";
import { Feed } from "./panels/feed.js";
import { inspector } from "./panels/inspector.js";
import { kindsPanel, rumoursPanel, terrainPanel } from "./panels/legend.js";
import { Search } from "./panels/search.js";
import { problemsPanel, serverPanel } from "./panels/server.js";
import { Slider } from "./panels/slider.js";
import { statementsPanel } from "./panels/statements.js";
import { controls, state } from "./panels/top_bar.js";
import { listenToPointer } from "./pointer.js";
import { Viewer } from "./viewer.js";

const viewer = new Viewer(logIn());
viewer.client.once("welcome", () => arrivingPlayer && !viewer.player && viewer.join(arrivingPlayer));
const stage = new Stage(viewer);
const keys = new Keys(viewer);
const feed = new Feed(viewer);
const search = new Search(viewer);
const slider = new Slider(viewer);
listenToPointer(part("#map"), viewer, (at) => stage.pick(at));

const panels: Record<string, (viewer: Viewer) => Child> = {
  "#state": state,
  "#suggestions": () => search.suggestions(),
  "#controls": controls,
  "#kinds": kindsPanel,
  "#terrain": terrainPanel,
  "#rumours": rumoursPanel,
  "#problems": problemsPanel,
  "#server": () => serverPanel(viewer, stage.drawingMs),
  "#banners": banners,
  "#statements": statementsPanel,
  "#actions": actionBar,
  "#layers": layerChips,
  "#scale": scaleBar,
  "#storeys": storeyChips,
  "#inspector": inspector,
  "#feed": () => feed.panel(),
};

// Text is hard to read when it changes faster than this. What the user does shows at the next frame.
const panelsEveryMs = 200;
let panelsDueMs = 0;
for (const name of ["click", "keydown", "input", "wheel"]) addEventListener(name, () => (panelsDueMs = 0));

let lastFrameMs = performance.now();
function frame(nowMs: number): void {
  requestAnimationFrame(frame);
  const elapsedS = Math.min(Math.max(nowMs - lastFrameMs, 0) / 1000, 0.25);
  lastFrameMs = nowMs;
  keys.animate(elapsedS);
  viewer.animate(elapsedS);
  stage.draw();
  if (nowMs < panelsDueMs) return;
  panelsDueMs = nowMs + panelsEveryMs;
  for (const [selector, panel] of Object.entries(panels)) show(part(selector), panel(viewer));
  slider.update();
}
requestAnimationFrame(frame);
