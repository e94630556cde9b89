// Times the check page from a paste to its verdict: `node tests/browser/measure-check.js`, after `make dist`.
import { chromium } from "@playwright/test";
import { serve } from "./serve.js";

const WORKLOADS = [
  ["typical", 20, 6, 512],
  ["typical-full", 20, 6, 1900],
  ["large", 500, 150, 512],
];

const [site, browser] = [await serve(), await chromium.launch({ executablePath: process.env.CHROMIUM })];
for (const [name, desiredCount, count, memory] of WORKLOADS) {
  const scenario = JSON.stringify({
    version: 1,
    instances: [{ id: "host", count, cpu: 2048, memory: 7680 }],
    taskDefinitions: { "web:1": { cpu: 256, memory } },
    services: [{ serviceName: "web", taskDefinition: "web:1", desiredCount, targetGroup: {} }],
  });
  const times = [];
  for (let run = 0; run < (desiredCount > 100 ? 1 : 5); run++) {
    const page = await browser.newPage();
    await page.goto(`${site.url}check.html`);
    // As for a person, the worker loads between the click in the box and the paste.
    await page.locator("#check-box").focus();
    await page.waitForTimeout(1000);
    const time = await page.locator("#check-box").evaluate((box, text) => {
      const start = performance.now();
      Object.assign(box, { value: text }).dispatchEvent(new InputEvent("input", { bubbles: true }));
      return new Promise((done) => {
        const look = () => document.querySelector(".check-verdict") && done(performance.now() - start);
        new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
      });
    }, scenario);
    times.push(Math.round(time));
    await page.close();
  }
  console.log(name, times.sort((a, b) => a - b).join(", "), "ms");
}
await browser.close();
site.close();
