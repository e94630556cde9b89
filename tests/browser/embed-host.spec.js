import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  button,
  consoleLines,
  controls,
  errors,
  FIGURE,
  ready,
  report,
  requests,
  scheme,
  steps,
  test,
} from "./embed-page.js";
import { ROOT } from "./serve.js";
import { accessibilityFaults, expect } from "./support.js";

test.describe("options", () => {
  test("the author picks the controls, faults and panels", async ({ page, open }) => {
    const figures = await open(`${FIGURE}<loop-scope controls="next, BACK" faults="crash zone" panels="stage timeline">
      </loop-scope><loop-scope controls="" faults="none" panels="events"></loop-scope>`);
    await ready(page);
    const panels = (figure) =>
      figure.evaluate((element) =>
        ["dial", "sentence", "host", "timeline", "events"].filter((name) =>
          element.shadowRoot.querySelector(`.${name}`),
        ),
      );
    await expect(controls(figures.nth(0))).toHaveText(["Reset", "Play", "Step", "Kill a task"]);
    expect(await panels(figures.nth(0))).toEqual(["dial", "sentence", "host"]);
    await expect(controls(figures.nth(1))).toHaveText(["Back", "Next event", "Crash a task", "Fail zone c"]);
    expect(await panels(figures.nth(1))).toEqual(["host", "timeline"]);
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
    const table = readFileSync(join(ROOT, "src/playback/fault.rs"), "utf8");
    const faults = [...table.matchAll(/^ +\w+ = "([a-z-]+)",$/gm)].map((match) => match[1]);
    expect(faults).toContain("bad-deploy");
    const warnings = consoleLines(page, "warning");
    await open(`<loop-scope controls="play stpe" faults="${faults.join(" ")}"></loop-scope>`);
    await ready(page);
    await expect.poll(() => warnings).toEqual([expect.stringContaining('controls has no "stpe"')]);
  });

  test("a mistyped attribute, theme or command gets a warning", async ({ page, open }) => {
    const warnings = consoleLines(page, "warning");
    await open(`<loop-scope id="it" senario="binpack" theme="drak"></loop-scope>
      <button data-loopscope="it" data-do="playuntil 90">Go</button>`);
    await ready(page);
    await expect(async () => {
      await page.getByRole("button", { name: "Go", exact: true }).click();
      expect(warnings.join("\n")).toMatch(/no "drak".*no attribute "senario".*no command "playuntil".*playUntil/s);
    }).toPass();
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
    await expect(figure.locator(".deck")).toHaveCSS("border-radius", "3px");
    await expect(figure.locator(".task .block").first()).toHaveCSS("fill", "rgb(4, 5, 6)");
    await expect(button(figure, "Play")).toHaveCSS("font-family", "monospace");
    await expect(button(figure, "Play")).toBeVisible();
  });

  test("on a phone, stepping moves neither the Step button nor the text under the figure", async ({ page, open }) => {
    await page.setViewportSize({ width: 360, height: 1400 });
    const figure = await open('<loop-scope scenario="rolling-deployment" panels="narration stage events"></loop-scope>');
    const step = figure.getByRole("button", { name: "Step", exact: true });
    const places = async () => [(await step.boundingBox()).y, (await figure.boundingBox()).height];
    await step.click();
    const first = await places();
    for (let press = 0; press < 8; press += 1) {
      await step.click();
      expect(await places()).toEqual(first);
    }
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
