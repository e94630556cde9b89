import { consoleLines, POLICY, ready } from "./embed-page.js";
import { serve } from "./serve.js";
import { accessibilityFaults, expect, HEADING, test } from "./support.js";

const PAGES = [
  ["en", "Article", "How the ECS scheduler thinks"],
  ["ja", "解説", "ECSスケジューラーはどう考えるか"],
];

for (const [locale, link, title] of PAGES) {
  test.describe(locale, () => {
    test.use({ locale, viewport: { width: 360, height: 640 } });
    const file = locale === "en" ? "article.html" : `article-${locale}.html`;

    test("it is one click from the front", async ({ page, site }) => {
      await page.goto(site.url);
      await expect(page.locator(HEADING)).toBeVisible();
      await page.getByRole("link", { name: link, exact: true }).click();
      await expect(page.locator("h1")).toHaveText(title);
    });

    test("under the strict policy every button works, and every word points at something", async ({ page }) => {
      const server = await serve({ headers: { "content-security-policy": POLICY } });
      const complaints = [consoleLines(page, "error"), consoleLines(page, "warning")];
      await page.emulateMedia({ reducedMotion: "reduce" });
      await page.goto(server.url + file);
      await ready(page);
      expect(await accessibilityFaults(page)).toEqual([]);
      for (const word of await page.locator("[data-highlight]").all()) {
        await word.focus();
        await expect(page.locator(`#${await word.getAttribute("data-loopscope")} .halo`).first()).toBeAttached();
      }
      for (const button of await page.locator("[data-do]").all()) {
        const figure = page.locator(`#${await button.getAttribute("data-loopscope")}`);
        await figure.evaluate((it) => it.seek(61));
        await button.click();
        await expect(figure.locator(".clock")).not.toHaveText("01:01");
        await expect(figure.locator(".sentence").first()).toBeInViewport();
      }
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
      server.close();
      expect(complaints.flat()).toEqual([]);
    });

    test.describe("without JavaScript", () => {
      test.use({ javaScriptEnabled: false });

      test("each figure is a picture", async ({ page, site }) => {
        await page.goto(site.url + file);
        const pictures = page.locator("loop-scope img");
        await expect(pictures).toHaveCount(8);
        for (const picture of await pictures.all()) await expect(picture).toHaveJSProperty("naturalWidth", 342);
      });
    });
  });
}

test("watching the strategies choose shows the tasks land one at a time", async ({ page, site }) => {
  await page.clock.install();
  await page.goto(`${site.url}article.html`);
  await ready(page);
  await page.getByRole("button", { name: "Watch them choose" }).click();
  const counts = new Set();
  await expect(async () => {
    await page.clock.runFor(100);
    counts.add(await page.locator("#placement .lane:last-child .task").count());
    expect([...counts]).toEqual(expect.arrayContaining([1, 2, 3, 4, 5]));
  }).toPass({ intervals: [0], timeout: 30_000 });
  await page.clock.runFor(5000);
  await expect(page.locator("#placement .clock")).toHaveText("01:00");
});

test("the rest of the site follows the language that is chosen in the article", async ({ page, site }) => {
  await page.goto(`${site.url}article.html`);
  await page.getByRole("link", { name: "日本語" }).click();
  await page.getByRole("link", { name: "コース", exact: true }).first().click();
  await expect(page).toHaveURL(/learn/);
  await expect(page.locator("html")).toHaveAttribute("lang", "ja");
  await page.goBack();
  await page.getByRole("link", { name: "English" }).click();
  await page.getByRole("link", { name: "Playground", exact: true }).first().click();
  await expect(page.locator("h1")).toHaveText("Break it. Watch it heal.");
});
