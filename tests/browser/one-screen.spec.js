// On a small phone a figure is one screen, and nothing covers a task.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { data, expect, test } from "./course-page.js";
import { ROOT } from "./serve.js";

const HEIGHT = 640;

test.use({ viewport: { width: 360, height: HEIGHT }, hasTouch: true, reducedMotion: "reduce" });

/** Scrolls each task through the window, and gives what was found on top of one. */
const covering = (page) =>
  page.evaluate(() => {
    const found = new Set();
    for (let top = 0; top < document.body.scrollHeight; top += 40) {
      scrollTo(0, top);
      for (const block of document.querySelectorAll(".task .block")) {
        const { x, y, width, height } = block.getBoundingClientRect();
        const over = document.elementFromPoint(x + width / 2, y + height / 2);
        if (over && !over.closest(".stage")) found.add(over.outerHTML.slice(0, 80));
      }
    }
    return [...found];
  });

async function expectOneScreen(page, first, last) {
  await expect(page.locator(".task .block").or(page.locator(".host .box")).first()).toBeVisible();
  expect(await covering(page)).toEqual([]);
  const [top, bottom] = await Promise.all([first, last].map((part) => page.locator(part).first().boundingBox()));
  expect(bottom.y + bottom.height - top.y).toBeLessThanOrEqual(HEIGHT);
}

for (const file of readdirSync(join(ROOT, "static/lessons"))) {
  const lesson = data(`lessons/${file}`);
  const steps = lesson.steps.filter(({ figure }) => figure.scenario && !/narration score/.test(figure.panels));
  if (steps.length === 0) continue;
  test(`each step of the lesson ${lesson.id}, as it opens and as it ends`, async ({ course, page }) => {
    await page.clock.install();
    for (const { id, title, figure } of steps) {
      await course.open(`lesson/${lesson.id}/${id}`);
      await expect(course.title).toHaveText(title);
      // The runs of a comparison fill the screen by themselves, and the step's own button works them.
      const isCompared = figure.variants || figure.compare;
      await expectOneScreen(page, ".prompt", isCompared ? ".lane:last-child .picture" : ".controls");
      await course.walkStep(() => course.prompt.tap());
      expect(await covering(page)).toEqual([]);
    }
  });
}

test("the one goal above a lesson's figure is marked as still to come", async ({ course, page }) => {
  await course.open("lesson/loop");
  const leadIn = await page.locator(".checklist .current").evaluate((goal) => getComputedStyle(goal, "::before").content);
  expect(leadIn).toBe('"Next:"');
});

test("the first screen, and each scenario that is offered up front", async ({ page, site }) => {
  await page.goto(site.url);
  await expectOneScreen(page, "header", ".controls");
  await page.getByRole("button", { name: "Scenarios" }).tap();
  const upFront = page.locator(".experiments a.scenario, .shelf:first-of-type a");
  const addresses = new Set(await upFront.evaluateAll((links) => links.map((link) => link.href)));
  expect(addresses.size).toBe(10);
  for (const address of addresses) {
    await page.goto("about:blank");
    await page.goto(address);
    await expect(page.locator(".controls .primary"), address).toBeInViewport({ ratio: 1 });
    await expectOneScreen(page, ".narration", ".controls");
  }
});

test("an experiment opens with its controls in sight, and ends by offering the next", async ({ page, site }) => {
  await page.clock.install();
  await page.goto(site.url);
  await page.getByRole("link", { name: /^Lose a zone/ }).tap();
  await expect(page.locator(".zone")).toHaveCount(3);
  await expect(page.locator("h1")).toBeFocused();
  await page.getByRole("button", { name: "Play", exact: true }).tap();
  const before = await page.locator(".controls").boundingBox();
  const offer = page.locator(".offered").getByRole("link", { name: "Ship a bad release" });
  await expect(async () => {
    await page.clock.runFor(5000);
    expect(await offer.count()).toBe(1);
  }).toPass({ intervals: [0] });
  await expect(page.locator(".offered")).toContainText("The other zones take over");
  expect(await page.locator(".controls").boundingBox()).toEqual(before);
  await offer.tap();
  await expect(page.locator("h1")).toHaveText("The circuit breaker rolls back");
  await expect(page.locator(".controls .primary")).toBeInViewport({ ratio: 1 });
});

test("the figure stays in sight when a step ends", async ({ course, page }) => {
  await page.clock.install();
  await course.open("lesson/loop/host");
  await page.getByRole("radio").first().tap();
  await course.walkStep(() => course.prompt.tap());
  await expect(page.locator(".to-why")).toBeFocused();
  await expect(page.locator(".tally")).toBeInViewport({ ratio: 1 });
});
