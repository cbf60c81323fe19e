import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import * as web from "./browser.js";

const { choose, copiedLink, play, playing, report, until } = web;
const stage = await web.openStage();
after(stage.close);

const sceneIs = (page, name) =>
  until(page, (name) => hausgeist.report()?.scenes.at(-1)?.name === name, name);

test("a film's house is there after a reload, and its link shows it to a stranger", async (t) => {
  const home = await stage.profile();
  t.after(() => home.close());
  const page = await home.visit("#quality=low");
  await play(page);
  await page.keyboard.press("o");
  await until(page, () => hausgeist.report().speed === "fast");
  const { seed } = await report(page);
  const filmLink = await copiedLink(page, "Copy link to this film");
  assert.equal(new URLSearchParams(new URL(filmLink).hash.slice(1)).get("seed"), String(seed));
  await sceneIs(page, "street");
  const { house } = await report(page);
  await web.untilStored(page, (houses) => houses.length === 1);

  await page.reload();
  await play(page);
  assert.notEqual((await report(page)).seed, seed);
  await page.keyboard.press("b");
  await until(page, () => "street" in document.body.dataset && "house" in document.body.dataset);
  const link = await copiedLink(page, "Copy link to this house");
  await page.close();

  const stranger = await stage.profile();
  t.after(() => stranger.close());
  const guest = await stranger.visit(`${link}&quality=low`);
  const keep = guest.getByRole("button", { name: "Keep this house" });
  await keep.waitFor();
  assert.deepEqual(await web.storedHouses(guest), []);
  await keep.click();
  const [kept] = await web.untilStored(guest, (houses) => houses.length === 1);
  assert.deepEqual([kept.id, kept.visitor], [house.id, true]);
  await keep.waitFor({ state: "hidden" });

  await choose(guest, "More");
  const [file] = await Promise.all([guest.waitForEvent("download"), choose(guest, "Download")]);
  const path = join(stage.folder, file.suggestedFilename());
  await file.saveAs(path);
  stage.native("houses", "import", path);
  assert.match(stage.native("houses", "list", "--json"), new RegExp(house.id));
  assert.deepEqual([...home.faults, ...stranger.faults], []);
});

test("three seeds have the desktop's digests, and save nothing", async (t) => {
  const profile = await stage.profile();
  t.after(() => profile.close());
  const page = await profile.visit("#seed=1&scene=title&quality=low");
  for (const seed of ["0", "4242", "18446744073709551615"]) {
    const native = JSON.parse(stage.native("simulate", "--seed", seed, "--no-save"));
    const unseen = await page.evaluate((seed) => hausgeist.simulate({ seed }), seed);
    assert.deepEqual([unseen.digest, unseen.house.id], [native.digest, native.house.id]);
  }
  assert.deepEqual(await web.storedHouses(page), []);
});

test("a wallpaper starts by itself, and survives a resize, a hidden tab and lost graphics", async (t) => {
  const profile = await stage.profile();
  t.after(() => profile.close());
  await web.runInWorkers(profile, () => {
    addEventListener("message", ({ data }) => (self.caught ??= data.canvas));
  });
  // Software would take minutes to warm up every world and place.
  const film = "&film.world=paper&film.place=moon";
  const page = await profile.visit(`#loop&mute&clean&seed=7&scene=walls&quality=low${film}`);
  await playing(page);
  const goesOn = async () => {
    const { seconds } = await report(page);
    await until(page, (then) => hausgeist.report().seconds > then + 1, seconds);
  };
  await page.setViewportSize({ width: 240, height: 400 });
  await goesOn();
  assert.deepEqual(await page.workers()[0].evaluate(() => self.caught.width), 240);

  const hide = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  await page.evaluate(hide, true);
  await page.waitForTimeout(3000);
  const hidden = await report(page);
  await page.waitForTimeout(2000);
  assert.equal((await report(page)).seconds, hidden.seconds);
  await page.evaluate(hide, false);
  await goesOn();

  const before = await report(page);
  const lose = () => {
    self.caught.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  };
  await Promise.all([page.waitForEvent("worker"), page.workers()[0].evaluate(lose)]);
  await until(page, (count) => hausgeist.report().frames.count < count, before.frames.count);
  await goesOn();
  assert.equal((await report(page)).last_seed, before.last_seed);
  assert.ok((await web.colours(page)) > 1000);
  assert.deepEqual(profile.faults, []);
});

test("a dropped picture is the plan, and a finished film offers another", async (t) => {
  const profile = await stage.profile({ hasTouch: true });
  t.after(() => profile.close());
  const plan = join(web.root, "tests/fixtures/plans/one-bit.png");
  const film = ["--seed", "7", "--scene", "fill", "--no-save"];
  const page = await profile.visit("#seed=7&scene=fill&speed=fast&quality=low");
  await web.drop(page, "plan.png", readFileSync(plan));
  await web.notice(page, "trace this picture");
  await page.getByRole("button", { name: "Play" }).tap();
  await until(page, () => document.body.dataset.phase === "over");
  const regions = (...more) => JSON.parse(stage.native("simulate", ...film, ...more)).regions;
  assert.notEqual(regions("--plan", plan), regions());
  assert.equal((await report(page)).regions, regions("--plan", plan));
  await play(page);
  assert.deepEqual(profile.faults, []);
});
