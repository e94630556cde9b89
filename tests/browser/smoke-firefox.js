// Opens each page in a stock Firefox, over WebDriver BiDi. Usage: node smoke-firefox.js PATH_TO_FIREFOX
import { deepStrictEqual } from "node:assert";
import { expect, firefox } from "@playwright/test";
import { serve } from "./serve.js";
import { cli } from "./support.js";

if (!process.argv[2]) throw new Error("Firefox is missing. On Debian: sudo apt-get install firefox-esr");
const site = await serve();
site.pages["/host.html"] =
  `<!doctype html><script src="${site.url}loopscope.js"></script><loop-scope scenario="rebalancing" at="300"></loop-scope>`;
const browser = await firefox.launch({ channel: "moz-firefox", executablePath: process.argv[2] });
const errors = [];
try {
  const page = await browser.newPage();
  page.on("pageerror", (error) => errors.push(error.message));
  const click = (name) => page.getByRole("button", { name }).first().click();
  const shows = (text) => expect(page.getByText(text).first()).toBeVisible({ timeout: 60_000 });

  await page.goto(site.url);
  await click("Kill a task");
  await shows("Launch 1");

  await page.goto(`${site.url}learn.html#exercise/rounding`);
  await page.getByLabel("Maximum percent").fill("200");
  await click("Check");
  await shows("Solved.");

  for (const name of ["check", "train"]) {
    await page.goto(`${site.url}${name}.html`);
    await page.locator("main button").first().click();
    await expect(page.locator("main h1").first()).toBeVisible();
  }

  await page.goto(`${site.origin}/host.html`);
  const { digest } = await page.evaluate(() => document.querySelector("loop-scope").report());
  deepStrictEqual(digest, JSON.parse(cli(["run", "rebalancing", "--until", "300", "--json"])).digest);
  deepStrictEqual(errors, []);
  console.log(`Firefox ${browser.version()}: passed`);
} finally {
  await browser.close();
  site.close();
}
