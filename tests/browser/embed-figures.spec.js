import { button, errors, FIGURE, hostPage, inline, native, POLICY, ready, requests, test } from "./embed-page.js";
import { serve } from "./serve.js";
import { accessibilityFaults, cli, expect } from "./support.js";

const COUNT = "/services/0/desiredCount";
const strategy = (type, field) => ({ label: type, set: { "/services/0/placementStrategy": [{ type, field }] } });
const SIDES = {
  version: 1,
  scenario: "control-loop",
  variants: [strategy("random"), strategy("spread", "instanceId"), strategy("binpack", "memory")],
  knobs: [{ path: COUNT, label: "Tasks", min: 1, max: 9 }],
  score: ["instancesUsed"],
};
const STORY = {
  version: 1,
  scenario: "zone-failure",
  speed: 1600,
  captions: [
    { when: [{ measure: "instances", atMost: 2 }], text: "`web` <i>lost</i> **c**", pause: true, highlight: "c" },
  ],
};
const figure = (document, attributes = "") =>
  `<loop-scope ${attributes}>${inline(JSON.stringify(document).replaceAll("<", "\\u003c"))}</loop-scope>`;
const hear = (page, name) =>
  page.evaluate((name) => {
    heard[name] = [];
    addEventListener(`loopscope-${name}`, (event) => heard[name].push(event.detail));
  }, name);
const tops = (lanes) => lanes.evaluateAll((all) => new Set(all.map((each) => each.getBoundingClientRect().top)).size);

test("three variants stand side by side in a column, and stack on a phone", async ({ page, open }) => {
  await page.setViewportSize({ width: 716, height: 900 });
  const element = await open(figure(SIDES));
  await expect(element.locator(".task")).toHaveCount(9);
  expect(await tops(element.locator(".lane"))).toBe(1);
  expect((await element.boundingBox()).height).toBeLessThanOrEqual(620);
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.setViewportSize({ width: 360, height: 640 });
  await expect.poll(() => tops(element.locator(".lane"))).toBe(3);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("each variant reports its own run, on one clock", async ({ open }) => {
  const element = await open(figure(SIDES, 'at="600"'));
  for (const variant of [0, 1, 2]) {
    const { digest } = await element.evaluate((it, variant) => it.report(variant), variant);
    expect(digest).toBe(native(["-", "--variant", String(variant)], SIDES).digest);
  }
  expect(await element.evaluate((it) => outcome(it.report(3)))).toContain("from 0 to 2");
});

test("the picture follows a knob while it is dragged", async ({ page, open }) => {
  const element = await open(figure(SIDES));
  await hear(page, "change");
  const { x, y, width, height } = await element.getByRole("slider", { name: "Tasks" }).boundingBox();
  await page.mouse.move(x + width / 4, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2, { steps: 6 });
  await expect(element.locator(".task")).toHaveCount(27);
  await page.mouse.up();
  await expect(element.locator(".clock")).toHaveText("01:00");
  expect(await page.evaluate(() => heard.change.at(-1))).toEqual({ kind: "knob", path: COUNT, value: 9 });
});

test("a caption pauses, points, stays text, and moves nothing", async ({ page, open }) => {
  const element = await open(figure(STORY));
  const before = await button(element, "Play").boundingBox();
  await button(element, "Play").click();
  await expect(element.locator(".told")).toHaveText("web <i>lost</i> c");
  await expect(element.locator(".told :is(.chip, strong, i)")).toHaveText(["web", "c"]);
  await expect(element.locator(".zone.down .halo")).toBeVisible();
  await expect(element.locator(".clock")).toHaveText("01:10");
  expect(await button(element, "Play").boundingBox()).toEqual(before);
  const { kind, caption } = await page.evaluate(() => heard.step.at(-1)[1]);
  expect([kind, caption]).toEqual(["happening", "web <i>lost</i> c"]);
});

test("playUntil resolves on arrival, or when a later call ends it", async ({ open }) => {
  const element = await open(figure(STORY));
  const times = await element.evaluate(async (it) => {
    await it.playUntil(72);
    const arrived = (await it.report()).time;
    await Promise.all([it.playUntil(190), it.reset()]);
    return [arrived, (await it.report()).time];
  });
  expect(times).toEqual([72, 65]);
});

test("prose drives a plain figure under the strict policy, with the plain player", async ({ page }) => {
  const server = await serve({ headers: { "content-security-policy": POLICY } });
  server.pages["/"] = hostPage(
    server.url,
    `<p><span data-loopscope="f" data-highlight="web">tasks</span>
    <button data-loopscope="f" data-do="set ${COUNT} 4; crash; playUntil 62">Break</button>
    <button data-loopscope="f" data-do='reset; inject {"do": "failZone", "zone": "b"}'>Fail</button></p>
    <loop-scope id="f" scenario="control-loop" faults="none"></loop-scope>`,
  );
  await page.goto(server.origin);
  await expect(page.getByText("tasks", { exact: true })).toHaveCSS("color", "rgb(31, 111, 208)");
  await page.keyboard.press("Tab");
  await expect(page.locator(".task .halo")).toHaveCount(3);
  await button(page, "Break").click();
  await expect(page.locator(".halo")).toHaveCount(0);
  await expect(page.locator(".clock")).toHaveText("01:02");
  await expect(page.locator(".task.dead")).toHaveCount(1);
  await expect(page.locator(".task:not(.dead)")).toHaveCount(3);
  await button(page, "Fail").click();
  await expect(page.locator(".zone.down")).toHaveCount(1);
  server.close();
  expect([...server.sent.keys()].filter((path) => /figures|site\.json/.test(path))).toEqual([]);
});

test("a button whose fault cannot happen says which can", async ({ page, open }) => {
  await open('<button data-loopscope="f" data-do="crsh">Go</button><loop-scope id="f"></loop-scope>');
  await ready(page);
  await page.waitForFunction(() => document.adoptedStyleSheets.length);
  await button(page, "Go").click();
  await expect.poll(async () => (await errors(page))[0]?.[1].message).toMatch(/crsh.*kill, crash/);
});

test("a double click on a button in the prose presses it once", async ({ page, open }) => {
  const figure = await open('<button data-loopscope="f" data-do="crash">Go</button><loop-scope id="f"></loop-scope>');
  await ready(page);
  await page.waitForFunction(() => document.adoptedStyleSheets.length);
  await button(page, "Go").dblclick();
  await figure.evaluate((element) => element.seek(200));
  const { tasks } = await figure.evaluate((element) => element.report());
  expect(tasks).toHaveLength(4);
});

test("highlighting a name that the scenario lacks says which is nearest", async ({ page, open }) => {
  const figure = await open("<loop-scope></loop-scope>");
  await ready(page);
  const refusal = await figure.evaluate((element) => element.highlight("zone b").catch((error) => error.message));
  expect(refusal).toBe("There is no “zone b”. The nearest is “b”.");
});

test("a plain element moves to the larger player for a figure, and stays if that is refused", async ({ page, open }) => {
  const urls = requests(page);
  const element = await open(FIGURE);
  await ready(page);
  expect(urls.filter((url) => /figures|prose/.test(url))).toEqual([]);
  const load = (document) => element.evaluate((it, document) => outcome(it.load(document)), document);
  expect(await load({ ...SIDES, variants: [strategy("random")] })).toContain("two or three");
  await expect(element.locator(".task")).toHaveCount(3);
  expect(await load(SIDES)).toBe("done");
  await expect(element.locator(".task")).toHaveCount(9);
  await expect(element.locator(".loopscope")).toHaveCount(1);
});

test("a page of figures in Japanese downloads at most 530,000 bytes of gzip", async ({ page }) => {
  const server = await serve({ encoding: "gzip" });
  server.pages["/"] = hostPage(server.url, figure(SIDES) + figure(STORY), { lang: "ja" });
  await page.goto(server.origin);
  await ready(page);
  server.close();
  expect(server.weight()).toBeLessThanOrEqual(530_000);
});

test("compare, detail and the why panel are attributes", async ({ open }) => {
  const elements = await open(`<loop-scope scenario="rebalancing" compare="rebalancing" panels="all"></loop-scope>
    <loop-scope scenario="binpack" at="60" panels="stage why" detail="low"></loop-scope>`);
  await expect(elements.first().locator(".timeline")).toContainText("Skew between zones");
  await expect(elements.first().locator(".scoreboard tbody tr")).toHaveCount(2);
  await expect(elements.last().locator(".unit")).toHaveCount(3);
  await expect(elements.last().locator(".unit:visible, .small-print:visible")).toHaveCount(0);
  await elements.last().locator(".task").last().click();
  await expect(elements.last().locator(".why table")).toContainText("a3");
});

test("a figure's link opens whole in a frame and in the playground", async ({ page, site }) => {
  const { hash } = new URL(cli(["link", "-"], JSON.stringify(SIDES)));
  for (const path of ["embed.html", ""]) {
    await page.goto(site.url + path + hash);
    await page.getByRole("slider", { name: "Tasks" }).fill("2");
    await expect(page.locator(".task")).toHaveCount(6);
  }
});

test("a lesson is walked in the page, and tells of each answer", async ({ page, open }) => {
  const element = await open('<loop-scope lesson="replacement"></loop-scope>');
  await hear(page, "attempt");
  await element.getByText("It is stopped").click();
  for (let press = 0; press < 3; press++) await element.locator("button.speed").click();
  await element.locator(".prompt").click();
  await button(element, "Next step").click();
  await expect(element.locator("h1")).toHaveText("No room to start first");
  expect(await page.evaluate(() => heard.attempt)).toEqual([
    { id: "replacement", step: "first", passed: false, answer: 1 },
  ]);
  expect(new URL(page.url()).hash).toBe("");
});
