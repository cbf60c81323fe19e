// `scripts/test --web-bench [ROUNDS]`: how long the page is ever held, and a wallpaper's memory.

import { readFileSync } from "node:fs";
import { openStage, play, playing, report, until } from "./browser.js";

const rounds = Number(process.argv[2] ?? 6);

/** Runs in the page. A task is long from 50 ms. A gap between timers includes waits for a core. */
function watch() {
  let last = performance.now();
  self.held = { longTasks: 0, longestTask: 0, longestGap: 0 };
  setInterval(() => {
    const now = performance.now();
    self.held.longestGap = Math.max(self.held.longestGap, Math.round(now - last));
    last = now;
  }, 4);
  new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries()) {
      self.held.longTasks += 1;
      self.held.longestTask = Math.max(self.held.longestTask, duration);
    }
  }).observe({ type: "longtask" });
}

async function timeThePage(stage) {
  const profile = await stage.profile();
  const held = (page) => page.evaluate(() => self.held);
  const idle = await profile.visit("licences.txt");
  await idle.evaluate(watch);
  await idle.waitForTimeout(5000);
  const rows = { "an idle page": await held(idle) };

  const page = await profile.visit("#seed=7&speed=fast&quality=low");
  await page.evaluate(watch);
  const began = Date.now();
  await play(page);
  const wait = Date.now() - began;
  rows["from Play to the first frame"] = await held(page);
  await until(page, () => document.body.dataset.phase === "over");
  rows["from Play to the end"] = await held(page);
  console.table(rows);
  console.log(`The worker took ${wait} ms to stage the film and warm up.`);
  console.log(`A frame's steps took it ${(await report(page)).frames.cpu_p99_ms} ms at p99.`);
  await profile.close();
}

async function weighAWallpaper(stage) {
  const profile = await stage.profile({ viewport: { width: 320, height: 180 } });
  // Software would take minutes to warm up every world and place.
  const film = "seed=1&film.world=neon&film.place=suburb";
  const page = await profile.visit(`#loop&mute&clean&speed=fastest&quality=low&${film}`);
  const system = await stage.browser.newBrowserCDPSession();
  await playing(page);
  for (let round = 2; round <= rounds + 1; round++) {
    await until(page, (round) => hausgeist.report().rounds >= round, round);
    const megabytes = { renderer: 0, GPU: 0 };
    for (const { type, id } of (await system.send("SystemInfo.getProcessInfo")).processInfo) {
      const kilobytes = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1];
      if (type in megabytes) megabytes[type] += Math.round(kilobytes / 1024);
    }
    console.log(`After round ${round - 1}, resident MB:`, megabytes, profile.faults);
  }
}

const stage = await openStage();
try {
  await timeThePage(stage);
  await weighAWallpaper(stage);
} finally {
  await stage.close();
}
