import { test as base, cli, expect } from "./support.js";

export const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
export const WASM = "loopscope-embed_bg.wasm";
export const FIGURE = '<loop-scope scenario="control-loop"><p>Fallback</p></loop-scope>';
export const GAP = '<div style="height: 4000px"></div>';
export const SCENARIO = {
  version: 1,
  title: "Nine tasks",
  seed: 7,
  until: 1200,
  instances: ["a1", "b1", "c1"].map((id) => ({ id, zone: id[0], cpu: 2048, memory: 4096 })),
  taskDefinitions: { "web:1": { cpu: 256, memory: 512 } },
  services: [{ serviceName: "web", taskDefinition: "web:1", desiredCount: 9, placementStrategy: [{ type: "random" }] }],
  actions: [{ at: 300, do: "failZone", zone: "c" }],
};

export const inline = (text) => `<script type="application/json">${text}</script>`;
export const hostPage = (loader, body, { lang = "en", head = "", loading = "defer" } = {}) =>
  `<!doctype html><html lang="${lang}"><title>Host</title><meta name="viewport" content="width=device-width">
  <script src="${loader}loopscope.js" ${loading}></script>${head}<main><h1>Host</h1>${body}</main></html>`;

/** `open` shows a page that loads the element from a sub-path. `heard` holds its events, as [id, detail]. */
export const test = base.extend({
  open: async ({ page, site }, use) => {
    await page.addInitScript(() => {
      window.heard = { step: [], error: [] };
      for (const [name, list] of Object.entries(heard)) {
        addEventListener(`loopscope-${name}`, (event) => list.push([event.target.id, event.detail]));
      }
      window.all = () => [...document.querySelectorAll("loop-scope")];
      window.outcome = (promise) => promise.then(() => "done").catch((error) => `${error.name}: ${error.message}`);
      window.drawn = () => new Promise((next) => requestAnimationFrame(() => requestAnimationFrame(next)));
    });
    await use(async (body, options) => {
      site.pages["/guide/host.html"] = hostPage(site.url, body, options);
      await page.goto(`${site.origin}/guide/host.html`);
      return page.locator("loop-scope");
    });
  },
});

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const controls = (figure) => figure.locator(".transport button");
export const ready = (page) =>
  page.evaluate(() => Promise.all([...document.querySelectorAll("loop-scope")].map((e) => e.ready)));
export const report = (figure) => figure.evaluate((element) => element.report());
export const errors = (page) => page.evaluate(() => heard.error);
export const steps = (page, id) => page.evaluate((id) => heard.step.filter(([source]) => source === id).length, id);
export const scheme = (figure) => expect.poll(() => figure.locator(".loopscope").evaluate((e) => e.style.colorScheme));
export const native = (args, input) => JSON.parse(cli(["run", ...args, "--json"], input && JSON.stringify(input)));

export function requests(page) {
  const urls = [];
  page.on("request", (request) => urls.push(request.url()));
  return urls;
}

export function consoleLines(page, type) {
  const lines = [];
  page.on("console", (message) => message.type() === type && lines.push(message.text()));
  return lines;
}

/** Holds back the requests for a file until the function that it gives is called. */
export async function hold(page, name) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(`**/${name}`, (route) => released.then(() => route.continue()));
  return release;
}

/** Keeps `timers`, the ids of the timers and frame requests that are waiting. */
export const watchTimers = (page) =>
  page.addInitScript(() => {
    window.timers = new Set();
    for (const [start, stop] of [
      ["setTimeout", "clearTimeout"],
      ["setInterval", "clearInterval"],
      ["requestAnimationFrame", "cancelAnimationFrame"],
    ]) {
      const [realStart, realStop] = [window[start], window[stop]];
      window[start] = (then, delay) => {
        const id = realStart((time) => {
          if (start !== "setInterval") timers.delete(start + id);
          then(time);
        }, delay);
        timers.add(start + id);
        return id;
      };
      window[stop] = (id) => {
        timers.delete(start + id);
        realStop(id);
      };
    }
  });

/** How many timers and animations are under way. */
export const activity = (page) =>
  expect.poll(() =>
    page.evaluate(() => {
      const animations = all().flatMap((element) => element.shadowRoot.getAnimations());
      return timers.size + animations.filter((each) => each.playState === "running").length;
    }),
  );
