// Usage: npm run bench [-- ENTITIES]. Measures the viewer with that many walkers in view, against a page with 100.
import { serve, temporaryFile } from "../../typescript/test/server.js";
import { launchBrowser } from "./browser.js";

const measuredMs = 5000;

const crowd = (count) => `
format: 1
map: {size: [500, 500]}
behaviors: {roam: {stroll: {do: wander}}}
kinds:
  walker: {speed: 2, think_rate: 1, behavior: roam}
  runner: {extends: walker, speed: 4}
spawn: [{kind: walker, count: ${count - Math.ceil(count / 10)}}, {kind: runner, count: ${Math.ceil(count / 10)}}]
`;

/** Runs in the page. */
async function frameGaps(forMs) {
  const nextFrame = () => new Promise(requestAnimationFrame);
  const times = [await nextFrame()];
  while (times.at(-1) - times[0] < forMs) times.push(await nextFrame());
  return times.slice(1).map((time, index) => time - times[index]);
}

async function measure(browser, count, scope) {
  const server = await serve(scope, temporaryFile(scope, "crowd.yaml", crowd(count)));
  const page = await browser.newPage({ viewport: { width: 1600, height: 900 } });
  scope.after(() => page.close());
  await page.goto(server.page);
  await page.getByRole("button", { name: "More" }).click();
  await page.locator("#server .row", { hasText: `view${count.toLocaleString("en")}` }).waitFor();
  await page.evaluate(frameGaps, 1000);

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busyS = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const before = await busyS();
  const gaps = (await page.evaluate(frameGaps, measuredMs)).sort((a, b) => a - b);
  return {
    entities: count,
    "frames a second": Math.round((1000 * gaps.length) / measuredMs),
    "p99 gap, ms": Math.round(gaps[Math.floor(gaps.length * 0.99)]),
    "CPU a frame, ms": Number(((1000 * ((await busyS()) - before)) / gaps.length).toFixed(1)),
  };
}

const browser = await launchBrowser();
const results = [];
try {
  for (const count of [100, Number(process.argv[2] ?? 10_000)]) {
    const endings = [];
    try {
      results.push(await measure(browser, count, { after: (ending) => endings.unshift(ending) }));
    } finally {
      for (const ending of endings) await ending();
    }
  }
} finally {
  await browser.close();
}
console.table(results);
console.log(
  `Frame rate with the crowd: ${(results[1]["frames a second"] / results[0]["frames a second"]).toFixed(2)}x`,
);
