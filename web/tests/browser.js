// A real Chromium, and the built page in a sub-folder of a plain static host on loopback.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
/** Software draws slowly, so films are small and plain. */
export const SMALL = { width: 480, height: 270 };
const PATIENCE = 400_000;
const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];

export async function openStage(flags = []) {
  const serve = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "-d", join(root, "dist"), "0"];
  const host = spawn("python3", serve, { stdio: ["ignore", "pipe", "ignore"] });
  const [greeting] = await once(host.stdout, "data");
  const address = `http://127.0.0.1:${/port (\d+)/.exec(greeting)[1]}/web/`;
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: [...FLAGS, ...flags] });
  const folder = mkdtempSync(join(tmpdir(), "hausgeist-web-"));

  return {
    address,
    browser,
    folder,
    /** A fresh profile. Its `faults` are console errors, WebGL's warnings and foreign requests. */
    async profile(options = {}) {
      const permissions = ["clipboard-read", "clipboard-write"];
      const profile = await browser.newContext({ viewport: SMALL, permissions, ...options });
      const faults = [];
      profile.setDefaultTimeout(PATIENCE);
      profile.on("weberror", (fault) => faults.push(String(fault.error())));
      profile.on("console", (line) => {
        if (line.type() === "error" || /GL_INVALID|WebGL: INVALID/.test(line.text())) {
          faults.push(line.text());
        }
      });
      profile.on("request", (request) => {
        if (!request.url().includes(address.slice(0, -5))) faults.push(request.url());
      });
      const visit = async (link) => {
        const page = await profile.newPage();
        await page.goto(new URL(link, address).href);
        return page;
      };
      return Object.assign(profile, { faults, visit });
    },
    /** Runs the desktop's executable, with houses of its own. */
    native(...words) {
      const executable = process.env.HAUSGEIST ?? join(root, "target/debug/hausgeist");
      const env = { ...process.env, HAUSGEIST_SAVES: join(folder, "saves") };
      return execFileSync(executable, words, { env, encoding: "utf8", stdio: "pipe" });
    },
    async close() {
      await browser.close();
      host.kill();
      rmSync(folder, { recursive: true });
    },
  };
}

/** The worker is out of a test's reach, unless something runs in it before its own code. */
export function runInWorkers(profile, first) {
  return profile.route("**/worker.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${first})();${await response.text()}` });
  });
}

export const report = (page) => page.evaluate(() => hausgeist.report());
export const until = (page, test, value) => page.waitForFunction(test, value, { polling: 100 });
export const notice = (page, text) => page.getByRole("status").getByText(text).waitFor();

export async function playing(page) {
  await until(page, () => ["playing", "stopped"].includes(document.body.dataset.phase));
  assert.equal(await page.locator("#message").textContent(), "");
}

export async function play(page) {
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await playing(page);
}

/** With the keyboard, for which the tools are always there. */
export async function choose(page, name) {
  await page.getByRole("button", { name }).press("Enter");
}

export async function copiedLink(page, name) {
  await choose(page, name);
  await notice(page, "is copied");
  return page.evaluate(() => navigator.clipboard.readText());
}

/** How many different colours the screen has, with the poster gone. */
export async function colours(page) {
  await page.locator("#curtain").waitFor({ state: "hidden" });
  const decode = ["-v", "error", "-i", "-", "-f", "rawvideo", "-pix_fmt", "rgba", "-"];
  const input = await page.screenshot();
  const rgba = execFileSync("ffmpeg", decode, { input, maxBuffer: 1e8 });
  return new Set(new Uint32Array(Uint8Array.from(rgba).buffer)).size;
}

export function storedHouses(page) {
  return page.evaluate(async () => {
    const answer = (request) => new Promise((done) => (request.onsuccess = done));
    const database = (await answer(indexedDB.open("hausgeist"))).target.result;
    const all = database.transaction("records").objectStore("records").getAll();
    return (await answer(all)).target.result.sort((a, b) => a.number - b.number);
  });
}

export async function untilStored(page, test) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline;) {
    const houses = await storedHouses(page);
    if (test(houses)) return houses;
    await page.waitForTimeout(200);
  }
  throw new Error(`the store still holds ${JSON.stringify(await storedHouses(page))}`);
}

export async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const files = new DataTransfer();
      files.items.add(new File([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))], name));
      return files;
    },
    [name, Buffer.from(bytes).toString("base64")],
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}
