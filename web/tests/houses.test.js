import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import * as web from "./browser.js";

const { drop, notice, playing, untilStored } = web;
const stage = await web.openStage();
after(stage.close);

const [first, second] = [1, 2].map((version) =>
  readFileSync(join(web.root, `tests/fixtures/house-v${version}.json.gz`)),
);
const STREET = "#browse&quality=low&mute";
const edited = (file, edit) => gzipSync(edit(gunzipSync(file).toString()));

test("two tabs keep a house each, and a removed one can be brought back", async (t) => {
  const profile = await stage.profile();
  t.after(() => profile.close());
  const tabs = [await profile.visit("#scene=title&quality=low"), await profile.visit(STREET)];
  await Promise.all([drop(tabs[0], "old.json.gz", first), drop(tabs[1], "new.json.gz", second)]);
  const [one, other] = await untilStored(tabs[0], (houses) => houses.length === 2);
  assert.equal(other.number, one.number + 1);
  await tabs[0].close();

  const page = tabs[1];
  await page.reload();
  await playing(page);
  await web.until(page, () => "house" in document.body.dataset);
  await page.keyboard.press("Delete");
  await untilStored(page, (houses) => houses.filter((house) => house.removed).length === 1);
  await web.choose(page, "More");
  await web.choose(page, "Bring back");
  const back = await untilStored(page, (houses) => houses.every((house) => !house.removed));
  assert.deepEqual(back, [one, other]);
  assert.deepEqual(profile.faults, []);
});

test("with storage refused there is one notice, and a dog's name stays text", async (t) => {
  const profile = await stage.profile();
  t.after(() => profile.close());
  await profile.addInitScript(() => {
    IDBFactory.prototype.open = Storage.prototype.getItem = () => {
      throw new DOMException("denied", "SecurityError");
    };
    self.notices = [];
    new MutationObserver((changes) => {
      const said = changes.filter(({ target }) => target.id === "notice");
      self.notices.push(...said.flatMap((it) => [...it.addedNodes].map((it) => it.textContent)));
    }).observe(document, { childList: true, subtree: true });
  });
  const page = await profile.visit(STREET);
  await playing(page);
  const name = "<b>Rex</b>";
  const rename = (json) => json.replace(/("dog":\{[^}]*?"name":)"[^"]*"/, `$1"${name}"`);
  await drop(page, "rex.json.gz", edited(second, rename));
  await notice(page, `${name} is in your street`);
  await page.getByRole("button", { name: "Keep this house" }).waitFor();
  await drop(page, "notes.txt", Buffer.from("milk, eggs"));
  await notice(page, "notes.txt: it is neither a house nor");
  const notices = await page.evaluate(() => self.notices);
  assert.equal(notices.filter((text) => text.includes("storage")).length, 1);
  assert.deepEqual(profile.faults, []);
});

test("a bad link says what is wrong with it, and leads on", async (t) => {
  const profile = await stage.profile();
  t.after(() => profile.close());
  const linkTo = (file) => `#house=${file.toString("base64url")}`;
  const newer = edited(second, (json) => json.replace(/"version":2/, '"version":99'));
  const faults = [
    [linkTo(second).slice(0, 2001), /cut short/],
    [linkTo(second).slice(0, 2003), /cut short/],
    [linkTo(gzipSync(Buffer.alloc(50 << 20, " "))), /2 MiB/],
    [linkTo(newer), /newer/],
    ["#sead=7", /“sead”.*no such option/],
    ["#seed=-1", /“seed”/],
    ["#film.place=mars", /mars.*moon/],
    ["#speed=<i>quick</i>", /<i>quick<\/i>.*fastest/],
  ];
  for (const [link, cause] of faults) {
    const page = await profile.visit(link);
    await page.getByRole("alert").waitFor();
    assert.match(await page.getByRole("alert").textContent(), cause);
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "Play" }).waitFor();
    await page.close();
  }
  assert.deepEqual(profile.faults, []);
});

test("with no WebGL2 there is a plain message and no Play", async (t) => {
  const old = await web.openStage(["--disable-gpu", "--disable-software-rasterizer"]);
  t.after(old.close);
  const page = await (await old.profile()).visit("");
  await page.getByRole("alert").getByText("needs WebGL2").waitFor();
  assert.equal(await page.getByRole("button", { name: "Play" }).count(), 0);
});
