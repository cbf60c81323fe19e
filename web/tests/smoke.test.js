import assert from "node:assert/strict";
import { after, test } from "node:test";
import { colours, openStage, play, playing, report, runInWorkers, until } from "./browser.js";

const stage = await openStage();
after(stage.close);

test("the page draws, and a film has the desktop's digest", async () => {
  const profile = await stage.profile();
  const page = await profile.visit("#seed=7&scene=title&from=5&speed=normal&quality=low");
  await page.getByText("with sound and flashing light").waitFor();
  assert.equal(await report(page), null);
  await play(page);
  await page.keyboard.press("Space");
  await until(page, () => hausgeist.report().frames.count > 3);
  assert.ok((await colours(page)) > 2000);
  await page.keyboard.press("Escape");

  const native = JSON.parse(stage.native("simulate", "--seed", "7", "--no-save"));
  const unseen = await page.evaluate(() => hausgeist.simulate({ seed: "7" }));
  assert.match(native.digest, /^[0-9a-f]{16}$/);
  assert.equal(unseen.digest, native.digest);
  assert.deepEqual(profile.faults, []);
});

// WebGL refuses some things that GLSL ES allows, such as `?:` between structures.
test("the shaders of every world and place compile", async () => {
  const profile = await stage.profile({ viewport: { width: 64, height: 36 } });
  // Software takes minutes over the first draws, which compiling does not need.
  await runInWorkers(profile, () => {
    WebGL2RenderingContext.prototype.drawElementsInstanced = () => {};
  });
  const page = await profile.visit("#loop&mute&clean&scene=title");
  await playing(page);
  await profile.close();
  assert.deepEqual(profile.faults, []);
});
