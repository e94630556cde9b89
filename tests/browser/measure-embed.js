// Prints what a page with one figure downloads, and how long it takes to become interactive on a slow connection.
// After `make dist`: CHROMIUM=$(scripts/find-chromium) node tests/browser/measure-embed.js
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import config from "./playwright.config.js";
import { DIST, serve } from "./serve.js";

const RUNS = 7;
const FILES = ["loopscope.js", "loopscope-embed.js", "loopscope-embed_bg.wasm", "scenarios/binpack.json"];
FILES.push("locales/en/figure.json", "locales/ja/figure.json");
const NETWORK = { offline: false, latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };
const PRELOAD = `<link rel="preload" href="/sub/path/loopscope-embed_bg.wasm" as="fetch" crossorigin>
  <link rel="modulepreload" href="/sub/path/loopscope-embed.js">`;
const PAGES = {
  English: { lang: "en", head: "" },
  "English, preloaded": { lang: "en", head: PRELOAD },
  Japanese: { lang: "ja", head: "" },
};

/** Milliseconds from the start of navigation to the first frame with a Play button, with nothing cached. */
async function timeToInteractive(browser, url) {
  const page = await browser.newPage();
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", NETWORK);
  await page.addInitScript(() => {
    window.interactive = new Promise((resolve) => {
      const look = () =>
        document.querySelector("loop-scope")?.shadowRoot?.querySelector(".icon-play")
          ? setTimeout(() => resolve(performance.now()))
          : requestAnimationFrame(look);
      look();
    });
  });
  await page.goto(url);
  const milliseconds = await page.evaluate(() => window.interactive);
  await page.close();
  return Math.round(milliseconds);
}

// Compressed beforehand, so that the server's work is no part of the time.
const packed = (content) => gzipSync(content, { level: 9 });
const pages = Object.fromEntries(FILES.map((file) => [`/sub/path/${file}`, packed(readFileSync(join(DIST, file)))]));
const browser = await chromium.launch(config.use.launchOptions);
const rows = {};
for (const [name, { lang, head }] of Object.entries(PAGES)) {
  const server = await serve({ pages, headers: { "content-encoding": "gzip" } });
  pages["/"] = packed(`<!doctype html><html lang="${lang}"><title>Host</title><link rel="icon" href="data:,">
    <script src="/sub/path/loopscope.js" defer></script>${head}<loop-scope scenario="binpack"></loop-scope>`);
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await timeToInteractive(browser, server.origin));
  times.sort((a, b) => a - b);
  server.sent.delete("/");
  rows[name] = { "bytes (gzip)": server.weight(), "median ms": times[RUNS >> 1], least: times[0], most: times.at(-1) };
  server.close();
}
await browser.close();
console.table(rows);
