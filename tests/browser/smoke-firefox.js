// Opens each page in a stock Firefox, over WebDriver BiDi. Usage: node smoke-firefox.js PATH_TO_FIREFOX
import { deepStrictEqual } from "node:assert";
// Playwright drives only its own build of Firefox.
import puppeteer from "puppeteer-core";
import { serve } from "./serve.js";
import { cli } from "./support.js";

if (!process.argv[2]) throw new Error("Firefox is missing. On Debian: sudo apt-get install firefox-esr");
const site = await serve();
site.pages["/host.html"] =
  `<!doctype html><script src="${site.url}loopscope.js"></script><loop-scope scenario="rebalancing" at="300"></loop-scope>`;
const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.argv[2] });
const errors = [];
try {
  const page = await browser.newPage();
  page.on("pageerror", (error) => errors.push(error.message));
  page.setDefaultTimeout(120_000);
  const shows = (text) => page.waitForFunction((text) => document.body.textContent.includes(text), {}, text);
  const click = (name) => page.locator(`button::-p-text(${name})`).click();

  await page.goto(site.url);
  await click("Kill a task");
  await shows("Launch 1");

  await page.goto(`${site.url}learn.html#exercise/rounding`);
  await page.locator(".setting:nth-child(2) input").fill("200");
  await click("Check");
  await shows("Solved.");

  await page.goto(`${site.url}check.html`);
  const service = { serviceName: "web", desiredCount: 1, deploymentConfiguration: { maximumPercent: 134 } };
  await page.locator("textarea").fill(JSON.stringify(service));
  await shows("rounds down to 1");

  await page.goto(`${site.url}train.html`);
  await shows("against the best placement known");

  await page.goto(`${site.origin}/host.html`);
  const { digest } = await page.evaluate(() => document.querySelector("loop-scope").report());
  deepStrictEqual(digest, JSON.parse(cli(["run", "rebalancing", "--until", "300", "--json"])).digest);
  deepStrictEqual(errors, []);
  console.log(`${await browser.version()}: passed`);
} finally {
  await browser.close();
  site.close();
}
