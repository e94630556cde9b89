import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import {
  button,
  consoleLines,
  controls,
  errors,
  FIGURE,
  GAP,
  hold,
  hostPage,
  inline,
  native,
  POLICY,
  ready,
  report,
  requests,
  SCENARIO,
  scheme,
  test,
  WASM,
} from "./embed-page.js";
import { DIST, serve } from "./serve.js";
import { expect } from "./support.js";

test.describe("weight", () => {
  test("the loader is at most 8,000 bytes of gzip", () => {
    expect(gzipSync(readFileSync(join(DIST, "loopscope.js")), { level: 9 }).length).toBeLessThanOrEqual(8000);
  });

  for (const lang of ["en", "ja"]) {
    test(`a page of figures in ${lang} downloads at most 450,000 bytes of gzip`, async ({ page }) => {
      const server = await serve({ encoding: "gzip" });
      const full = '<loop-scope scenario="throttle" controls="all" faults="all" panels="all"></loop-scope>';
      server.pages["/"] = hostPage(server.url, FIGURE + full, { lang });
      await page.goto(server.origin);
      await ready(page);
      server.close();
      server.sent.delete("/");
      const files = ["loopscope.js", "loopscope-embed.js", WASM, `locales/${lang}/figure.json`];
      files.push("scenarios/control-loop.json", "scenarios/throttle.json");
      expect.soft(server.weight()).toBeLessThanOrEqual(450_000);
      const sent = [...server.sent.keys()].filter((path) => !path.includes("/posters/"));
      expect(sent.sort()).toEqual(files.map((file) => `/sub/path/${file}`).sort());
    });
  }
});

test.describe("loading", () => {
  test("the player is fetched once, when a figure nears the viewport", async ({ page, open, site }) => {
    const urls = requests(page);
    const release = await hold(page, WASM);
    const figures = await open(`${GAP}${FIGURE}${FIGURE}${GAP}${FIGURE}<script src="/sub/path/loopscope.js"></script>`);
    // The posters settle where each figure stands.
    await expect(figures.locator(".poster")).toHaveCount(3);
    await page.evaluate(() => drawn());
    expect(urls.filter((url) => url.includes("loopscope-embed"))).toEqual([]);

    const asked = page.waitForRequest(site.url + WASM);
    await figures.first().evaluate((element) => scrollTo(0, element.offsetTop - innerHeight - 200));
    await asked;
    await expect(figures.first().locator(".poster")).toBeVisible();
    await figures.nth(1).scrollIntoViewIfNeeded();
    release();
    await expect(button(figures.nth(1), "Play")).toBeVisible();
    await expect(figures.first().locator(".poster")).toHaveCount(0);
    await expect(figures.last().locator(".poster")).toBeVisible();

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
      await expect(page.locator(".deck").first()).toHaveCSS("border-radius", "14px");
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
    await page.goto(`${site.url}#control-loop`);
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
