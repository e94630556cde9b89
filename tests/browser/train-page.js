import { expect } from "./support.js";

/** Waits until the worker has answered. */
export async function settled(page) {
  await page.locator(".sentence").waitFor();
  await expect(page.locator("progress")).toHaveCount(0, { timeout: 60_000 });
}

export async function open(page, site, fragment = "") {
  await page.goto(`${site.url}train.html#${fragment}`);
  await settled(page);
}

export const press = (page, name) => page.getByRole("button", { name }).first().click();

/** The figures on the four cards. */
export const gaps = (page) => page.locator(".phase .headline");

/** Puts requests to one fresh worker. Each answer has the reply, and the milliseconds to each piece of news and to it. */
export function ask(page, requests) {
  return page.evaluate(async (requests) => {
    const TRAIN = 2;
    const worker = new Worker("./loopscope-worker_loader.js", { type: "module" });
    await new Promise((ready) => worker.addEventListener("message", ready, { once: true }));
    const answers = [];
    for (const request of requests) {
      const [start, news] = [performance.now(), []];
      const reply = await new Promise((resolve) => {
        worker.onmessage = ({ data }) => (Array.isArray(data) ? resolve(data[0]) : news.push(performance.now() - start));
        worker.postMessage([TRAIN, JSON.stringify(request)]);
      });
      answers.push({ reply: JSON.parse(reply), news, ms: performance.now() - start });
    }
    worker.terminate();
    return answers;
  }, requests);
}
