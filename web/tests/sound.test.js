import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import { openStage, play, until } from "./browser.js";

const stage = await openStage();
after(stage.close);

const [RATE, SECONDS] = [48_000, 12];

/** Runs in the page: whatever is connected to the speakers is recorded too, its left channel. */
function record() {
  const source = `registerProcessor("recorder", class extends AudioWorkletProcessor {
    process([[left]]) { if (left) this.port.postMessage(left); return true; }
  });`;
  const { connect } = AudioNode.prototype;
  self.recorded = [];
  AudioNode.prototype.connect = function (to) {
    if (to instanceof AudioDestinationNode) {
      const file = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
      this.context.audioWorklet.addModule(file).then(() => {
        const recorder = new AudioWorkletNode(this.context, "recorder", { numberOfOutputs: 0 });
        recorder.port.onmessage = ({ data }) => {
          if (self.recorded.length || data.some(Boolean)) self.recorded.push(...data);
        };
        connect.call(this, recorder);
      });
    }
    return connect.call(this, to);
  };
}

function captured(seed) {
  const file = join(stage.folder, `${seed}.wav`);
  stage.native("capture", "--audio", file, "--seed", seed, "--to", String(SECONDS + 3));
  const left = ["-v", "error", "-i", file, "-af", "pan=mono|c0=c0", "-f", "f32le", "-"];
  return new Float32Array(Uint8Array.from(execFileSync("ffmpeg", left, { maxBuffer: 1e8 })).buffer);
}

function dot(a, b) {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}

/** The delay that best suits a short piece from this second. */
function delayAt(second, heard, meant) {
  const start = second * RATE;
  const piece = heard.subarray(start, start + 2048);
  let best = { score: -Infinity };
  for (let delay = -RATE / 2; delay < 1.5 * RATE; delay++) {
    const other = meant.subarray(start + delay, start + delay + piece.length);
    const score = dot(piece, other) / Math.sqrt(dot(other, other));
    if (score > best.score) best = { score, delay };
  }
  return best.delay;
}

/** The correlation and the ratio of levels, with one delay for the whole recording. */
function likeness(heard, meant) {
  const ours = heard.subarray(RATE, SECONDS * RATE);
  const at = (delay) => {
    const theirs = meant.subarray(RATE + delay, SECONDS * RATE + delay);
    const [a, b] = [dot(ours, ours), dot(theirs, theirs)];
    return { correlation: dot(ours, theirs) / Math.sqrt(a * b), decibels: 10 * Math.log10(a / b) };
  };
  // A held note fits at any whole number of its periods, so one piece alone can mislead.
  const fits = [2, 6, 10].map((second) => at(delayAt(second, heard, meant)));
  return fits.reduce((best, fit) => (fit.correlation > best.correlation ? fit : best));
}

test("the page sounds as the desktop's capture does", async (t) => {
  const profile = await stage.profile({ bypassCSP: true, viewport: { width: 320, height: 240 } });
  await profile.addInitScript(record);
  const page = await profile.visit("#seed=7&speed=normal&quality=low");
  await play(page);
  await until(page, (count) => self.recorded.length > count, SECONDS * RATE);
  await page.keyboard.press("Escape");
  const heard = Float32Array.from(await page.evaluate(() => self.recorded));
  await page.close();

  const [same, other] = ["7", "8"].map((seed) => likeness(heard, captured(seed)));
  t.diagnostic(JSON.stringify({ same, other }));
  // Late letters still give about 0.95, so this needs their sounds to land on their samples.
  assert.ok(same.correlation > 0.99 && Math.abs(same.decibels) < 0.5);
  assert.ok(other.correlation < 0.5, "another film's sound is told apart");
  assert.deepEqual(profile.faults, []);
});
