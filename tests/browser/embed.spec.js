import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST, ROOT, serve } from "./serve.js";
import { accessibilityFaults, test as base, cli, expect } from "./support.js";

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const WASM = "loopscope-embed_bg.wasm";
const FIGURE = '<loop-scope scenario="control-loop"><p>Fallback</p></loop-scope>';
const GAP = '<div style="height: 4000px"></div>';
const SCENARIO = {
  version: 1,
  title: "Nine tasks",
  seed: 7,
  until: 1200,
  instances: ["a1", "b1", "c1"].map((id) => ({ id, zone: id[0], cpu: 2048, memory: 4096 })),
  taskDefinitions: { "web:1": { cpu: 256, memory: 512 } },
  services: [{ serviceName: "web", taskDefinition: "web:1", desiredCount: 9, placementStrategy: [{ type: "random" }] }],
  actions: [{ at: 300, do: "failZone", zone: "c" }],
};

const inline = (text) => `<script type="application/json">${text}</script>`;
const hostPage = (loader, body, { lang = "en", head = "", loading = "defer" } = {}) =>
  `<!doctype html><html lang="${lang}"><title>Host</title><meta name="viewport" content="width=device-width">
  <script src="${loader}loopscope.js" ${loading}></script>${head}<main><h1>Host</h1>${body}</main></html>`;

/** `open` shows a page that loads the element from a sub-path. `heard` holds its events, as [id, detail]. */
const test = base.extend({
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

const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const controls = (figure) => figure.locator(".transport button");
const ready = (page) =>
  page.evaluate(() => Promise.all([...document.querySelectorAll("loop-scope")].map((e) => e.ready)));
const report = (figure) => figure.evaluate((element) => element.report());
const errors = (page) => page.evaluate(() => heard.error);
const steps = (page, id) => page.evaluate((id) => heard.step.filter(([source]) => source === id).length, id);
const scheme = (figure) => expect.poll(() => figure.locator(".loopscope").evaluate((e) => e.style.colorScheme));
const native = (args, input) => JSON.parse(cli(["run", ...args, "--json"], input && JSON.stringify(input)));

function requests(page) {
  const urls = [];
  page.on("request", (request) => urls.push(request.url()));
  return urls;
}

function consoleLines(page, type) {
  const lines = [];
  page.on("console", (message) => message.type() === type && lines.push(message.text()));
  return lines;
}

/** Holds back the requests for a file until the function that it gives is called. */
async function hold(page, name) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(`**/${name}`, (route) => released.then(() => route.continue()));
  return release;
}

/** Keeps `timers`, the ids of the timers and frame requests that are waiting. */
const watchTimers = (page) =>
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
const activity = (page) =>
  expect.poll(() =>
    page.evaluate(() => {
      const animations = all().flatMap((element) => element.shadowRoot.getAnimations());
      return timers.size + animations.filter((each) => each.playState === "running").length;
    }),
  );

test.describe("weight", () => {
  test("the loader is at most 5,000 bytes of gzip", () => {
    expect(gzipSync(readFileSync(join(DIST, "loopscope.js")), { level: 9 }).length).toBeLessThanOrEqual(5000);
  });

  for (const lang of ["en", "ja"]) {
    test(`a page of figures in ${lang} downloads at most 250,000 bytes of gzip`, async ({ page }) => {
      const server = await serve({ gzip: true });
      const full = '<loop-scope scenario="throttle" controls="all" faults="all" panels="all"></loop-scope>';
      server.pages["/"] = hostPage(server.url, FIGURE + full, { lang });
      await page.goto(server.origin);
      await ready(page);
      server.close();
      server.sent.delete("/");
      const files = ["loopscope.js", "loopscope-embed.js", WASM, `locales/${lang}/figure.json`];
      files.push("scenarios/control-loop.json", "scenarios/throttle.json");
      const total = [...server.sent.values()].reduce((sum, size) => sum + size);
      expect.soft(total).toBeLessThanOrEqual(250_000);
      expect([...server.sent.keys()].sort()).toEqual(files.map((file) => `/sub/path/${file}`).sort());
    });
  }
});

test.describe("loading", () => {
  test("the player is fetched once, when a figure nears the viewport", async ({ page, open, site }) => {
    const urls = requests(page);
    const release = await hold(page, WASM);
    const figures = await open(`${GAP}${FIGURE}${FIGURE}${GAP}${FIGURE}<script src="/sub/path/loopscope.js"></script>`);
    await page.evaluate(() => drawn());
    expect(urls.filter((url) => url.includes("loopscope-embed"))).toEqual([]);

    const asked = page.waitForRequest(site.url + WASM);
    await figures.first().evaluate((element) => scrollTo(0, element.offsetTop - innerHeight - 200));
    await asked;
    await expect(figures.first().getByText("Fallback")).toBeVisible();
    release();
    await expect(button(figures.nth(1), "Play")).toBeVisible();
    await expect(figures.first().getByText("Fallback")).toBeHidden();
    await expect(figures.last().getByText("Fallback")).toBeVisible();

    await figures.last().scrollIntoViewIfNeeded();
    await expect(button(figures.last(), "Play")).toBeVisible();
    expect(urls.filter((url) => url.includes("loopscope-embed")).sort()).toEqual([
      `${site.url}loopscope-embed.js`,
      site.url + WASM,
    ]);
  });

  test("the fallback stays if the player cannot be had, and a later load tries again", async ({ page, open }) => {
    await page.route(`**/${WASM}`, (route) => route.fulfill({ status: 503 }), { times: 1 });
    const figure = await open("<loop-scope><p>Fallback</p></loop-scope>");
    await expect.poll(() => errors(page)).toHaveLength(1);
    expect(await figure.evaluate((element) => outcome(element.step()))).toContain("HTTP 503");
    expect(await errors(page)).toHaveLength(1);
    await expect(page.getByText("Fallback")).toBeVisible();
    await expect(figure.getByRole("alert")).toHaveCount(0);

    await figure.evaluate((element, scenario) => element.load(scenario).then(() => element.ready), SCENARIO);
    await expect(button(figure, "Play")).toBeVisible();
    await expect(page.getByText("Fallback")).toBeHidden();
  });

  test("a scenario comes from an id, a URL or a child script", async ({ page, open, site }) => {
    site.pages["/guide/nine.json"] = JSON.stringify(SCENARIO);
    // With no `defer`, the element exists before its children are parsed.
    const figures = await open(
      `<loop-scope scenario="binpack" at="150"></loop-scope><loop-scope src="nine.json" at="1200"></loop-scope>
      <loop-scope at="1200"><script>all()[2].ready</script>${inline(JSON.stringify(SCENARIO))}</loop-scope>`,
      { loading: "" },
    );
    const digests = await page.evaluate(() => Promise.all(all().map(async (each) => (await each.report()).digest)));
    const nine = native(["-"], SCENARIO).digest;
    expect(digests).toEqual([native(["binpack"]).digest, nine, nine]);
    await expect(figures.last().getByRole("group", { name: "Nine tasks" }).first()).toBeVisible();
  });

  test("a scenario's URL and a translation are fetched alongside the player", async ({ page, open }) => {
    const urls = requests(page);
    await hold(page, WASM);
    await open('<loop-scope src="/sub/path/scenarios/binpack.json"></loop-scope>', { lang: "ja" });
    await expect.poll(() => urls.filter((url) => /(binpack|figure)\.json$/.test(url))).toHaveLength(2);
  });

  test("a bad scenario shows its error once, in its own figure", async ({ page, open }) => {
    const figures = await open(`<loop-scope id="id" scenario="binpak"><p>Fallback</p></loop-scope>
      <loop-scope id="url" src="missing.json"></loop-scope>
      <loop-scope id="syntax">${inline('{"version": 1,')}</loop-scope>
      <loop-scope id="field">${inline(JSON.stringify({ ...SCENARIO, sede: 1 }))}</loop-scope>
      <loop-scope id="link" link="1.nonsense"></loop-scope>${FIGURE}`);
    await expect(button(figures.last(), "Play")).toBeVisible();
    for (const [index, text] of [/binpak.*binpack/, /missing\.json.*404/, /line 1/i, /sede/, /link/].entries()) {
      await expect(figures.nth(index).getByRole("alert")).toHaveText(text);
    }
    await expect(figures.last().getByRole("alert")).toHaveCount(0);
    await expect(figures.first().getByText("Fallback")).toBeVisible();

    expect(await figures.first().evaluate((element) => outcome(element.play()))).toContain("binpak");
    await expect(figures.first().getByRole("alert")).toHaveText(/binpak/);
    expect((await errors(page)).map(([id]) => id).sort()).toEqual(["field", "id", "link", "syntax", "url"]);
  });

  test("a failed load leaves the scenario on show, and its error until one succeeds", async ({ page, open }) => {
    const figure = await open(FIGURE);
    const before = await report(figure);
    expect(await figure.evaluate((element) => outcome(element.load({ version: 1, sede: 1 })))).toContain("sede");
    expect(await report(figure)).toEqual(before);
    await expect(figure.getByRole("alert")).toHaveText(/sede/);
    await figure.evaluate((element) => element.setAttribute("scenario", "binpack"));
    await expect(figure.getByRole("alert")).toHaveCount(0);
    expect(await errors(page)).toHaveLength(1);
  });
});

test.describe("many figures", () => {
  test("twenty are independent", async ({ page, open }) => {
    const figures = await open(FIGURE.repeat(20));
    await page.evaluate(() => Promise.all(all().map((each, index) => each.seek(100 + index))));
    const reports = () => page.evaluate(() => Promise.all(all().map((each) => each.report())));
    const before = await reports();
    expect(before.map((each) => each.time)).toEqual(before.map((_, index) => 100 + index));
    await button(figures.nth(7), "Kill a task").click();
    await figures.nth(7).evaluate((element) => element.pause());
    const changed = (await reports()).flatMap((each, index) => (each.digest === before[index].digest ? [] : [index]));
    expect(changed).toEqual([7]);
  });

  test("nothing plays unless asked, and a paused figure has no timer or animation", async ({ page, open }) => {
    await watchTimers(page);
    const figure = await open('<loop-scope id="a" scenario="binpack" at="22" speed="8" panels="all"></loop-scope>');
    await expect(button(figure, "Play")).toBeVisible();
    await activity(page).toBe(0);
    expect((await report(figure)).time).toBe(22);
    await button(figure, "Play").click();
    await activity(page).toBeGreaterThan(0);
    await expect.poll(async () => (await report(figure)).time).toBeGreaterThan(22);
    await figure.evaluate((element) => element.pause());
    await activity(page).toBe(0);
  });

  test("one that plays waits while it is off screen or its tab is hidden", async ({ page, open }) => {
    await watchTimers(page);
    const figure = await open(`<loop-scope id="a" scenario="throttle" autoplay></loop-scope>${GAP}`);
    const setHidden = (value) =>
      page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
      }, value);
    await expect(button(figure, "Pause")).toBeVisible();
    for (const hide of [(away) => page.evaluate((top) => scrollTo(0, top), away ? 3000 : 0), setHidden]) {
      await hide(true);
      await activity(page).toBe(0);
      const before = await steps(page, "a");
      await hide(false);
      await expect.poll(() => steps(page, "a")).toBeGreaterThan(before);
    }
  });

  test("autoplay gives way to a wish for less motion", async ({ page, open }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    const figure = await open("<loop-scope autoplay></loop-scope>");
    await ready(page);
    await expect(button(figure, "Play")).toBeVisible();
  });

  test("removal frees a figure's memory and its element", async ({ page, open, site }) => {
    await watchTimers(page);
    await open("");
    const churn = (rounds) =>
      page.evaluate(
        async ([rounds, glue]) => {
          window.removed ??= [];
          for (let round = 0; round < rounds; round++) {
            document.body.innerHTML = '<loop-scope scenario="throttle" at="900" panels="all" autoplay></loop-scope>';
            await all()[0].ready;
            removed.push(new WeakRef(all()[0]));
            all()[0].remove();
            await drawn();
          }
          // The module is the loader's own, and initialising it again gives the exports that it has.
          return (await (await import(glue)).default()).memory.buffer.byteLength;
        },
        [rounds, `${site.url}loopscope-embed.js`],
      );
    const settled = await churn(10);
    expect(await churn(150)).toBe(settled);
    await activity(page).toBe(0);
    const alive = async () => {
      await page.requestGC();
      return page.evaluate(() => removed.filter((each) => each.deref()).length);
    };
    await expect.poll(alive, { timeout: 5000 }).toBe(0);
  });
});

test.describe("coming and going", () => {
  test("removal during a load aborts its calls quietly, and the element works again later", async ({ page, open }) => {
    for (const held of [WASM, "binpack.json"]) {
      const release = await hold(page, held);
      const asked = page.waitForRequest(`**/${held}`);
      const figure = await open('<loop-scope src="/sub/path/scenarios/binpack.json"></loop-scope>');
      await asked;
      // With the player's styles in, only the scenario is still awaited.
      if (held !== WASM) await page.waitForFunction(() => all()[0].shadowRoot.adoptedStyleSheets.length > 1);
      await page.evaluate(async () => {
        const [element] = all();
        window.calls = [element.ready, element.seek(50)].map(outcome);
        element.remove();
        await drawn();
        document.body.append(element);
      });
      release();
      for (const each of await page.evaluate(() => Promise.all(calls))) expect(each).toContain("AbortError");
      await expect(button(figure, "Play")).toHaveCount(1);
      expect((await report(figure)).time).toBeLessThan(50);
      expect(await errors(page)).toEqual([]);
    }
  });

  test("a move keeps the run, and a return starts it again", async ({ page, open }) => {
    await open(FIGURE);
    const seen = await page.evaluate(async () => {
      const [element] = all();
      await element.seek(200);
      document.body.append(element);
      const moved = (await element.report()).time;
      element.remove();
      const away = await outcome(element.report());
      document.body.append(element);
      return [moved, away.split(":")[0], (await element.report()).time];
    });
    expect(seen).toEqual([200, "AbortError", 60]);
  });

  test("a new figure has nothing of one that was removed", async ({ page, open }) => {
    const figure = await open(
      '<loop-scope scenario="binpack" speed="4" theme="dark" panels="all" autoplay></loop-scope>',
    );
    await figure.getByText("Rules and sources").click();
    await page.evaluate(() => {
      document.body.innerHTML = '<loop-scope id="new" scenario="nothing" controls="play speed"></loop-scope>';
    });
    await expect(figure.getByRole("alert")).toBeVisible();
    await expect(figure.locator(".player")).toHaveCount(0);
    await figure.evaluate((element) => element.setAttribute("scenario", "control-loop"));
    await expect(controls(figure)).toHaveText(["Play", "1×", "Kill a task"]);
    await expect(figure.locator("details[open], .timeline, .backed")).toHaveCount(0);
    expect(await steps(page, "new")).toBe(1);
  });

  test("attributes can change, and a new source is loaded once", async ({ page, open }) => {
    const figure = await open('<loop-scope src="/sub/path/scenarios/daemon.json" controls="speed"></loop-scope>');
    const set = (attributes) =>
      figure.evaluate((element, attributes) => {
        for (const [name, value] of Object.entries(attributes)) {
          if (value === null) element.removeAttribute(name);
          else element.setAttribute(name, value);
        }
      }, attributes);
    await ready(page);
    await set({ src: null, scenario: "nothing" });
    await expect(figure.getByRole("alert")).toBeVisible();
    await set({ scenario: "binpack", at: "150" });
    expect((await report(figure)).digest).toBe(native(["binpack"]).digest);
    expect(await errors(page)).toHaveLength(1);
    await set({ at: "40", speed: "4", controls: "back speed", faults: "none" });
    expect((await report(figure)).time).toBe(40);
    await expect(controls(figure)).toHaveText(["Back", "4×"]);
  });
});

test.describe("options", () => {
  test("the author picks the controls, faults and panels", async ({ page, open }) => {
    const figures = await open(`${FIGURE}<loop-scope controls="next, BACK" faults="crash zone" panels="stage timeline">
      </loop-scope><loop-scope controls="" faults="none" panels="events"></loop-scope>`);
    await ready(page);
    const panels = (figure) =>
      figure.evaluate((element) =>
        ["loop", "sentence", "stage", "timeline", "events"].filter((name) =>
          element.shadowRoot.querySelector(`.${name}`),
        ),
      );
    await expect(controls(figures.nth(0))).toHaveText(["Reset", "Play", "Step", "Kill a task"]);
    expect(await panels(figures.nth(0))).toEqual(["loop", "sentence", "stage"]);
    await expect(controls(figures.nth(1))).toHaveText(["Back", "Next event", "Crash a task", "Fail zone c"]);
    expect(await panels(figures.nth(1))).toEqual(["stage", "timeline"]);
    await expect(controls(figures.nth(2))).toHaveCount(0);
    expect(await panels(figures.nth(2))).toEqual(["events"]);
  });

  test("`service` picks whose loop the cards show, and YAML is named as the fault", async ({ open }) => {
    const figure = await open('<loop-scope scenario="playground" service="api"></loop-scope>');
    await expect(figure.locator(".sentence")).toContainText("api wants 3");
    await figure.evaluate((element) => element.setAttribute("service", "web"));
    await expect(figure.locator(".sentence")).toContainText("web wants 6");
    await figure.evaluate((element) => element.load("version: 1").catch(() => {}));
    await expect(figure.getByRole("alert")).toContainText("reads only JSON");
  });

  test("an unknown word gets a warning, and no fault that the player has does", async ({ page, open }) => {
    const offers = readFileSync(join(ROOT, "src/playback/offers.rs"), "utf8");
    const faults = [...offers.matchAll(/(?:::new|\bdeploy)\(\s*"([a-z-]+)"/g)].map((match) => match[1]);
    expect(faults).toContain("bad-deploy");
    const warnings = consoleLines(page, "warning");
    await open(`<loop-scope controls="play stpe" faults="${faults.join(" ")}"></loop-scope>`);
    await ready(page);
    await expect.poll(() => warnings).toEqual([expect.stringContaining('controls has no "stpe"')]);
  });

  test("a bad `at` or `speed` is told of, and the figure opens without it", async ({ page, open }) => {
    const figure = await open('<loop-scope at="soon" speed="0"></loop-scope>');
    expect((await report(figure)).time).toBe(60);
    expect((await errors(page)).map(([, detail]) => detail.message).join()).toMatch(/A speed.*A time/);
  });
});

test.describe("the host page", () => {
  test("keys work only in the figure that has focus, and stay there", async ({ page, open }) => {
    const figures = await open(
      `<button>Outside</button><loop-scope id="a"></loop-scope><loop-scope id="b"></loop-scope>`,
    );
    await ready(page);
    await page.evaluate(() => {
      heard.step.length = 0;
      window.keys = [];
      for (const type of ["keydown", "keypress", "keyup"]) document.addEventListener(type, (e) => keys.push(e.key));
    });
    await button(page, "Outside").press("ArrowRight");
    expect(await page.evaluate(() => [keys.splice(0), heard.step])).toEqual([["ArrowRight", "ArrowRight"], []]);

    await figures.first().locator(".sentence").click();
    // Back and Next are not on show, so their keys do nothing.
    for (const key of ["ArrowLeft", "n", "s", "/", "ArrowRight"]) await page.keyboard.press(key);
    await expect.poll(() => steps(page, "a")).toBe(1);
    await page.keyboard.press("Space");
    await expect(button(figures.first(), "Pause")).toBeVisible();
    expect(await page.evaluate(() => keys)).toEqual([]);
    expect(await steps(page, "b")).toBe(0);
  });

  test("the theme follows the host's, however it is switched, unless one is given", async ({ page, open }) => {
    const head = `<style>:root { color-scheme: light dark } .night { color: oklch(0.9 0 0); background: #111 }
      .fading { transition: color 0.1s }</style>`;
    const figures = await open(`${FIGURE}<loop-scope theme="dark"></loop-scope>`, { head });
    const [following, fixed] = [figures.first(), figures.last()];
    await scheme(following).toBe("light");
    await scheme(fixed).toBe("dark");
    await page.emulateMedia({ colorScheme: "dark" });
    await scheme(following).toBe("dark");
    await page.emulateMedia({ colorScheme: "light" });
    await scheme(following).toBe("light");
    for (const [selector, className] of [
      ["html", "night"],
      ["main", "night"],
      ["body", "night fading"],
    ]) {
      await page.locator(selector).evaluate((element, name) => element.setAttribute("class", name), className);
      await scheme(following).toBe("dark");
      await expect(following.locator(".transport")).toHaveCSS("background-color", "rgb(26, 32, 41)");
      await page.locator(selector).evaluate((element) => element.removeAttribute("class"));
      await scheme(following).toBe("light");
    }
    await fixed.evaluate((element) => element.setAttribute("theme", "light"));
    await scheme(fixed).toBe("light");
  });

  test("the language follows the nearest `lang`, and English stands in", async ({ page, open, site }) => {
    site.pages["/sub/path/locales/ja/figure.json"] = '{"ui.play": "再生"}';
    const urls = requests(page);
    const figures = await open(`${FIGURE}<div lang="fr">${FIGURE}</div>`, { lang: "ja-JP" });
    await expect(button(figures.first(), "再生")).toBeVisible();
    await expect(figures.first().locator(".loopscope")).toHaveAttribute("lang", "ja");
    await expect(button(figures.last(), "Play")).toBeVisible();
    await expect(figures.last().locator(".loopscope")).toHaveAttribute("lang", "en");
    await page.evaluate(() => {
      document.documentElement.lang = "en";
      all()[1].parentElement.lang = "ja";
    });
    await expect(button(figures.first(), "Play")).toBeVisible();
    await expect(button(figures.last(), "再生")).toBeVisible();
    expect(
      urls
        .filter((url) => url.includes("locales"))
        .map((url) => url.split("/").at(-2))
        .sort(),
    ).toEqual(["en", "ja"]);

    await page.route("**/ja/figure.json", (route) => route.fulfill({ status: 404 }));
    await expect(button(await open(FIGURE, { lang: "ja" }), "Play")).toBeVisible();
  });

  test("CSS variables style it, and the host's rules do not", async ({ open }) => {
    const head = `<style>main { --loopscope-surface: rgb(1, 2, 3); --loopscope-radius: 3px; --loopscope-font: monospace;
      --loopscope-service-1: rgb(4, 5, 6) } button, .card { display: none }</style>`;
    const figure = await open(FIGURE, { head });
    await expect(figure.locator(".transport")).toHaveCSS("background-color", "rgb(1, 2, 3)");
    await expect(figure.locator(".transport")).toHaveCSS("border-radius", "3px");
    await expect(figure.locator(".task .block").first()).toHaveCSS("fill", "rgb(4, 5, 6)");
    await expect(button(figure, "Play")).toHaveCSS("font-family", "monospace");
    await expect(button(figure, "Play")).toBeVisible();
  });

  test("it fits a column of 360 px", async ({ page, open }) => {
    await page.setViewportSize({ width: 360, height: 800 });
    const ids = ["daemon", "rebalancing", "fargate", "managed-scaling", "rolling-deployment", "large-cluster"];
    const full = (id) => `<loop-scope scenario="${id}" controls="all" faults="all" panels="all"></loop-scope>`;
    await open(FIGURE + ids.map(full).join(""));
    await ready(page);
    const spills = () => all().filter((each) => each.scrollWidth > each.clientWidth);
    await expect.poll(() => page.evaluate(`(${spills})().map((each) => each.getAttribute("scenario"))`)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  for (const colorScheme of ["light", "dark"]) {
    test(`axe finds nothing grave on a ${colorScheme} page`, async ({ page, open }) => {
      await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      await open(
        `<loop-scope theme="light"></loop-scope><loop-scope theme="dark"></loop-scope><loop-scope scenario="none"></loop-scope>
        <loop-scope scenario="throttle" at="200" controls="all" faults="all" panels="all"></loop-scope>`,
        { head: "<style>:root { color-scheme: light dark; background: Canvas }</style>" },
      );
      await page.evaluate(() => Promise.allSettled(all().map((each) => each.ready)));
      expect(await accessibilityFaults(page)).toEqual([]);
    });
  }
});

test.describe("methods and events", () => {
  test("calls made before it is ready run in order, and the report is the command line's", async ({ page, open }) => {
    await open(GAP);
    const reports = await page.evaluate((scenario) => {
      const element = document.createElement("loop-scope");
      element.load(scenario);
      document.body.append(element);
      const reportAt = (second) => {
        element.seek(second);
        return element.report();
      };
      return Promise.all([1200, 100, 1200].map(reportAt));
    }, SCENARIO);
    const whole = native(["-"], SCENARIO);
    expect(reports).toEqual([whole, native(["-", "--until", "100"], SCENARIO), whole]);
  });

  test("step and back move one phase, and each fires loopscope-step", async ({ page, open }) => {
    const figure = await open(FIGURE);
    const details = await figure.evaluate(async (element) => {
      await element.ready;
      heard.step.length = 0;
      for (const name of ["step", "step", "back"]) await element[name]();
      return heard.step.map(([, detail]) => detail);
    });
    const first = { time: expect.any(Number), service: "web", phase: "observe", narration: expect.any(String) };
    expect(details).toEqual([first, { ...first, phase: "diff" }, details[0]]);
    await expect(figure.locator(".sentence")).toHaveText(details[0].narration);
    await figure.evaluate((element) => element.play());
    await expect(button(figure, "Pause")).toBeVisible();
    await figure.evaluate((element) => element.pause());
    await expect(button(figure, "Play")).toBeVisible();
    expect(await errors(page)).toEqual([]);
  });

  test("an injected action gives the run that a written one does", async ({ open }) => {
    const figure = await open(FIGURE);
    const digest = await figure.evaluate(async (element, scenario) => {
      await element.load(JSON.stringify({ ...scenario, actions: [] }));
      await element.seek(299);
      await element.inject({ do: "failZone", zone: "c" });
      await element.seek(1200);
      return (await element.report()).digest;
    }, SCENARIO);
    expect(digest).toBe(native(["-"], SCENARIO).digest);
  });

  test("a bad call rejects, fires loopscope-error and changes nothing", async ({ page, open }) => {
    const figure = await open(FIGURE);
    const before = await report(figure);
    const outcomes = await figure.evaluate((element) => {
      const circle = {};
      circle.self = circle;
      const calls = [
        ...[-1, Number.NaN, 1e12].map((second) => element.seek(second)),
        ...[{ do: "explode" }, { do: "failZone", zone: "z" }, undefined].map((action) => element.inject(action)),
        ...[null, circle, "{"].map((scenario) => element.load(scenario)),
      ];
      return Promise.all(calls.map(outcome));
    });
    expect(outcomes).toHaveLength(9);
    expect((await errors(page)).map(([, detail]) => `Error: ${detail.message}`)).toEqual(outcomes);
    expect(await report(figure)).toEqual(before);
  });
});

test.describe("hosting", () => {
  test("under a strict policy it breaks no rule, sets no cookie and calls no third party", async ({ page }) => {
    const server = await serve({ headers: { "content-security-policy": POLICY } });
    const full = '<loop-scope scenario="large-cluster" controls="all" faults="all" panels="all"></loop-scope>';
    server.pages["/"] = hostPage("/sub/path/", FIGURE + full);
    const [urls, complaints] = [requests(page), consoleLines(page, "error")];
    for (const url of [server.origin, `${server.url}embed.html?panels=all#throttle`]) {
      await page.goto(url);
      await ready(page);
      await button(page, "Kill a task").first().click();
      await expect(page.locator(".transport").first()).toHaveCSS("border-radius", "10px");
    }
    expect(await page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
    server.close();
    expect(complaints).toEqual([]);
    expect(urls.filter((url) => !url.startsWith(server.origin))).toEqual([]);
    expect(await page.context().cookies()).toEqual([]);
  });

  test("it loads from another origin with CORS, and falls back without", async ({ page, site }) => {
    const open = await serve({ headers: { "access-control-allow-origin": "*" } });
    const closed = await serve();
    site.pages["/open.html"] = hostPage(open.url, `<loop-scope src="${open.url}scenarios/binpack.json"></loop-scope>`);
    site.pages["/closed.html"] = hostPage(closed.url, "<loop-scope><p>Fallback</p></loop-scope>");
    await page.goto(`${site.origin}/open.html`);
    await expect(button(page, "Play")).toBeVisible();
    await page.goto(`${site.origin}/closed.html`);
    await expect(ready(page)).rejects.toThrow("could not be loaded");
    await expect(page.getByText("Fallback")).toBeVisible();
    for (const server of [open, closed]) server.close();
  });

  test("it loads when the wasm has the wrong MIME type", async ({ page, open }) => {
    const contentType = "application/octet-stream";
    await page.route(`**/${WASM}`, (route) => route.fulfill({ path: join(DIST, WASM), contentType }));
    await expect(button(await open(FIGURE), "Play")).toBeVisible();
  });

  test("embed.html takes an id in its fragment and attributes in its query", async ({ page, open, site }) => {
    const urls = requests(page);
    const src = `${site.url}embed.html?controls=back+next&faults=none&theme=dark&at=150#binpack`;
    await open(`<iframe title="Figure" width="700" height="600" src="${src}"></iframe>`);
    const figure = page.frameLocator("iframe").locator("loop-scope");
    await expect(controls(figure)).toHaveText(["Back", "Next event"]);
    await scheme(figure).toBe("dark");
    expect((await report(figure)).digest).toBe(native(["binpack"]).digest);
    expect(urls.filter((url) => url.endsWith(WASM))).toHaveLength(1);
    await figure.evaluate(() => location.replace("#1.nonsense"));
    await expect(figure.getByRole("alert")).toBeVisible();
    await figure.evaluate(() => location.replace("#daemon"));
    await expect(figure.getByRole("alert")).toHaveCount(0);
  });

  test("embed.html shows the moment of a share link", async ({ page, site }) => {
    await page.goto(site.url);
    await button(page, "Kill a task").click();
    await button(page, "Pause").click();
    const sentence = await page.locator(".sentence").textContent();
    await button(page, "Share").click();
    const link = await page.getByLabel("A link to this moment").inputValue();
    await page.goto(`${site.url}embed.html?controls=step&faults=none${new URL(link).hash}`);
    await expect(controls(page)).toHaveText(["Step"]);
    await expect(page.locator(".sentence")).toHaveText(sentence);
  });
});
