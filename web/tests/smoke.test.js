import assert from "node:assert/strict";
import { after, test } from "node:test";
import { colours, openStage, play, report, until } from "./browser.js";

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
