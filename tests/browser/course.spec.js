import { readFileSync } from "node:fs";
import { join } from "node:path";
import { data, expect, test } from "./course-page.js";
import { ROOT } from "./serve.js";
import { accessibilityFaults, cli } from "./support.js";

const KEY = "loopscope.progress";
const stored = (page) => page.evaluate((key) => localStorage.getItem(key), KEY);

async function predictRightly(course) {
  await course.open("exercise/lost-instance");
  await course.page.getByRole("radio").nth(1).check();
  await course.button("Check").click();
  await expect(course.verdict).toHaveText("Solved.");
}

test("a whole lesson, by keyboard alone", async ({ course, page }) => {
  await page.clock.install();
  await course.open();
  await course.reach(course.link("Start the first lesson"));
  await page.keyboard.press("Enter");
  for (const step of data("lessons/loop.json").steps) {
    await expect(course.title).toHaveText(step.title);
    await expect(course.title).toBeFocused();
    await course.reach(page.getByRole("radio").first());
    for (let down = 1; down < step.question.answer; down += 1) await page.keyboard.press("ArrowDown");
    await course.reach(course.prompt);
    await course.walkStep(() => page.keyboard.press("Enter"));
    await expect(course.explanation).toBeFocused();
    await expect(course.explanation.locator("h2").first()).toHaveText("As you predicted");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
  }
  await expect(course.title).toHaveText("Start before you stop");
  await course.open();
  await page.reload();
  await expect(course.link(/The loop/)).toContainText("Done");
  await expect(course.link("Carry on: Replace first")).toBeVisible();
});

test("an exercise by keyboard: a miss jumps to its moment, and a degenerate answer is refused", async ({
  course,
  page,
}) => {
  const type = async (label, value) => {
    await course.reach(page.getByLabel(label));
    await page.keyboard.type(value);
  };
  const check = async () => {
    await course.reach(course.button("Check"));
    await page.keyboard.press("Enter");
  };
  await course.open("exercise/rounding");
  await type("Minimum healthy percent", "0");
  await check();
  await expect(page.locator(".missed")).toHaveText(/A task is healthy at every moment.*At 01:15, 0 tasks were healthy/);
  await expect(course.clock).toHaveText("01:15");
  await type("Minimum healthy percent", "100");
  await type("Desired count", "0");
  await check();
  await expect(course.verdict).toHaveText("Desired count must be a whole number from 1 to 4.");
  await type("Desired count", "1");
  await type("Maximum percent", "200");
  await check();
  await expect(course.verdict).toHaveText("Solved.");
  await expect(course.explanation).toContainText("rounds down to 1");
});

test.describe("in Japanese, by touch at 360 px", () => {
  test.use({ locale: "ja-JP", viewport: { width: 360, height: 740 }, hasTouch: true });
  const japanese = data("locales/ja/content.json");
  const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

  test("a whole lesson", async ({ course, page, site }) => {
    await page.clock.install();
    await course.open("lesson/daemon");
    for (const step of [0, 1, 2]) {
      await expect(course.title).toHaveText(japanese.lessons.daemon[`/steps/${step}/title`]);
      await page.getByRole("radio").last().tap();
      await course.walkStep(() => course.prompt.tap(), "一時停止");
      await expect(page.locator(".to-why")).toBeInViewport({ ratio: 1 });
      await page.locator(".to-why").tap();
      await expect(course.explanation).toBeInViewport();
      expect(await overflow(page)).toBe(0);
      await course.explanation.locator(".primary").tap();
    }
    for (const place of [1, 1, 2, 3, 1, 3, 4]) {
      await expect(page.locator(".ticked")).toHaveCount(0);
      await page
        .locator("button.crate")
        .nth(place - 1)
        .tap();
    }
    for (const name of ["binpackを見る", "最適解を見る"]) {
      await expect(course.button(name)).toBeInViewport({ ratio: 1 });
      await course.button(name).tap();
      await expect(page.locator(".packing .pair .card").last()).toBeInViewport({ ratio: 1 });
    }
    await expect(page.locator(".packing .pair h2")).toHaveText(["binpack：4台", "最適な詰め方：3台"]);
    await expect(course.explanation).toContainText("ビンパッキング問題");
    expect([...site.sent.keys()].filter((path) => path.includes("/locales/en/"))).toEqual([]);
  });

  test("an exercise, whose moves outlast a change of language", async ({ course, page }) => {
    await course.open("exercise/one-move");
    await page
      .locator(".stage [role=button][aria-label*='b1']")
      .first()
      .tap({ position: { x: 8, y: 4 } });
    await page.locator(".action-bar .danger").first().tap();
    await expect(page.locator(".allowance")).toHaveText("手数：1 / 1");
    await course.button("答え合わせ").tap();
    await expect(course.verdict).toHaveText("正解です。");
    expect(await overflow(page)).toBe(0);
    await course.button("English").tap();
    await expect(course.title).toHaveText("One move to an outage");
    await expect(page).toHaveTitle("One move to an outage · Loopscope");
    await expect(page.locator(".allowance")).toHaveText("Moves: 1 of 1");
  });
});

test("a prediction hides the run until it is checked", async ({ course, page }) => {
  await course.open("exercise/lost-instance");
  await expect(page.getByRole("table", { name: "The cluster now" })).toContainText(/c1.*web-\d \(web:1, healthy\)/);
  await expect(course.button("Play")).toHaveCount(0);
  await page.getByRole("radio").first().check();
  await course.button("Check").click();
  await expect(page.locator(".missed")).toContainText("At 01:10, 4 tasks were healthy.");
  await expect(course.button("Play")).toBeVisible();
});

test("exported progress is graded, and comes back after erasing", async ({ course, page }) => {
  await predictRightly(course);
  await course.open();
  await page.getByLabel("Your name").fill("Learner 1");
  const file = await course.download("Export");
  expect(cli(["grade", "lost-instance", file, "--csv"])).toContain(",Learner 1,lost-instance,An instance is lost,pass,");
  page.once("dialog", (dialog) => dialog.accept());
  await course.button("Erase").click();
  await expect(course.link(/An instance is lost/)).not.toContainText("Solved");
  await page.getByLabel("Import").setInputFiles(file);
  await expect(course.link(/An instance is lost/)).toContainText("Solved");
});

for (const [trouble, sabotage] of Object.entries({
  blocked: () => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("") }),
  full: () => Object.assign(Storage.prototype, { setItem: () => JSON.parse("") }),
})) {
  test(`a ${trouble} store breaks nothing`, async ({ course, page }) => {
    await page.addInitScript(sabotage);
    await predictRightly(course);
    await expect(page.getByRole("alert")).toContainText("blocked or full");
    await course.link("Course").last().click();
    await expect(course.link(/An instance is lost/)).toContainText("Solved");
  });
}

test("progress from a later release is left as it is", async ({ course, page }) => {
  await page.addInitScript((key) => localStorage.setItem(key, '{"version":2}'), KEY);
  await predictRightly(course);
  await expect(page.getByRole("alert")).toContainText("cannot read");
  expect(await stored(page)).toBe('{"version":2}');
});

test("what is done in another tab is exported, and what is erased there stays so", async ({ course, page }) => {
  await course.open();
  const other = await course.inAnotherTab();
  await predictRightly(other);
  await expect(course.link(/An instance is lost/)).toContainText("Solved");
  expect(cli(["grade", "lost-instance", await course.download("Export")])).toContain("pass");
  await other.open();
  other.page.once("dialog", (dialog) => dialog.accept());
  await other.button("Erase").click();
  await expect(course.link(/An instance is lost/)).not.toContainText("Solved");
  await page.getByLabel("Your name").fill("Learner 2");
  await expect.poll(async () => JSON.parse(await stored(page))).toMatchObject({ learner: "Learner 2", solved: [] });
});

test("another name on a shared computer does not inherit the work", async ({ course, page }) => {
  await predictRightly(course);
  await course.open();
  const name = page.getByLabel("Your name");
  await name.fill("Learner 1");
  await name.blur();
  await name.fill("Learner 2");
  await expect(page.getByRole("alert")).toContainText("under the name Learner 1");
  await expect(course.button("Export")).toBeDisabled();
  await course.button("Start afresh").click();
  await expect.poll(async () => JSON.parse(await stored(page))).toMatchObject({ learner: "Learner 2", solved: [] });
});

test("a handed-out link says whose work is here, and another's file is never mixed with it", async ({ course, page }) => {
  const saved = (name) => readFileSync(join(ROOT, "tests/fixtures/format-1", name), "utf8");
  const progress = { ...JSON.parse(saved("progress.json")), learner: "Learner 1" };
  const choose = (record) =>
    page
      .getByLabel("Import")
      .setInputFiles({ name: "progress.json", mimeType: "text/plain", buffer: Buffer.from(JSON.stringify(record)) });
  await course.open(`set/1/${saved("exercise-link.txt").trim()}`);
  await expect(page.locator(".hand-in")).toContainText("Exercises tried so far: 0 of");
  await expect(course.button("Export")).toBeDisabled();
  await choose(progress);
  await expect(page.locator(".whose")).toContainText("Working as Learner 1");

  const other = { version: 1, learner: "Learner 2", steps: ["loop/kill"], solved: [], answers: [] };
  page.once("dialog", (dialog) => dialog.dismiss());
  await choose(other);
  await expect(page.locator(".hand-in")).toContainText("Nothing was imported");
  expect(JSON.parse(await stored(page))).toMatchObject({ learner: "Learner 1", solved: progress.solved });
  page.on("dialog", (dialog) => dialog.accept());
  await choose(other);
  await expect.poll(async () => JSON.parse(await stored(page))).toMatchObject(other);
  await course.button("Somebody else? Start afresh").click();
  await expect(page.locator(".whose")).toBeHidden();
  expect(await stored(page)).toBeNull();
});

test("a fault button aims at what is selected", async ({ course, page }) => {
  await course.open("exercise/one-move");
  await page.locator(".stage [role=button][aria-label*='a1']").first().click();
  await course.button("Lose an instance").click();
  await expect(page.locator(".allowance + ol")).toHaveText(/^[^(]*a1$/);
  await course.button("Check").click();
  await expect(page.locator(".missed")).toBeVisible();
});

test("a lesson's button plays the loss curve", async ({ course, page }) => {
  await course.open("lesson/agent");
  await expect(page.locator(".figure .transport")).toBeVisible();
  await course.prompt.click();
  await expect(course.button("Pause")).toBeVisible();
  await expect(page.locator(".ticked")).toHaveCount(1);
});

test("on a phone, a lesson keeps its button and its figure in sight, and leads on to the explanation", async ({
  course,
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.clock.install();
  await course.open("lesson/loop");
  for (const part of [course.prompt, page.locator(".slot").first()]) await expect(part).toBeInViewport({ ratio: 1 });
  await course.prompt.click();
  for (const part of [course.prompt, page.locator(".deck")]) await expect(part).toBeInViewport({ ratio: 1 });
  await course.walkStep(() => course.prompt.click());
  await page.getByRole("button", { name: "Read why" }).click();
  await expect(course.explanation).toBeInViewport({ ratio: 0.9 });
});

test("a common setting is added from a menu, at the scenario's value", async ({ course, page }) => {
  await course.open("build");
  const menus = page.getByLabel("Add a setting…");
  await menus.selectOption("Grace period (seconds)");
  await page.getByText("Trials: variants").click();
  await course.button("Add a trial").click();
  await menus.last().selectOption("Desired count");
  const [exercise] = JSON.parse(await page.evaluate(() => localStorage.getItem("loopscope.draft"))).exercises;
  const [service] = exercise.scenario.services;
  expect([exercise.settings[1].label, service.healthCheckGracePeriodSeconds]).toEqual(["Grace period (seconds)", 0]);
  expect(exercise.trials[0].set).toEqual({ "/services/0/desiredCount": service.desiredCount });
});

test("an instructor writes an exercise, proves it and hands it out", async ({ course, page }) => {
  await course.open("build");
  await page.getByLabel("What the learner is asked").fill("**Bold** <img src=x> [a](javascript:void(0)) `web`");
  await course.button("3. Hand out").click();
  await expect(page.locator(".missed")).toContainText("no solution yet");
  await course.button("2. Try it").click();
  await page.getByLabel("Desired count").fill("9");
  await course.button("Check").click();
  await expect(page.getByText("That answer is now")).toBeVisible();
  await page.getByLabel("Copy a built-in one").selectOption("rounding");
  await page.reload();
  await course.button("3. Hand out").click();
  await expect(page.locator(".ticked")).toHaveCount(2);
  const link = await page.getByLabel("Link for learners").inputValue();
  expect(cli(["grade", await course.download("Download as a file"), "--solution"]).match(/pass/g)).toHaveLength(2);
  await page.getByLabel("Include the solutions").uncheck();
  await page.reload();
  await course.button("3. Hand out").click();
  await expect(page.getByLabel("Include the solutions")).not.toBeChecked();

  await course.open(link);
  await course.link(/Get through a zone failure/).click();
  await expect(page.locator(".telling .prose")).toHaveText("Bold <img src=x> a web");
  await expect(page.locator(".prose :is(img, a)")).toHaveCount(0);
  await expect(page.getByRole("heading", { name: "Hand in" })).toBeVisible();
  await course.open(link.slice(0, -40));
  await expect(page.getByRole("alert")).toContainText("cut off");
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious in ${colorScheme}`, async ({ course, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await predictRightly(course);
    expect(await accessibilityFaults(page)).toEqual([]);
    for (const fragment of ["", "lesson/placement", "lesson/watchdog/fix", "build", "exercise/slow-start"]) {
      const before = await course.title.textContent();
      await course.open(fragment);
      await expect(course.title).not.toHaveText(before);
      if (fragment.startsWith("exercise")) await course.button("Check").click();
      expect(await accessibilityFaults(page), fragment).toEqual([]);
    }
  });
}

test("an exercise runs in an embed, and a plain figure never pays for that", async ({ page, site }) => {
  const host = (figure) => `<!doctype html><html lang="en"><script src="${site.url}loopscope.js"></script>${figure}`;
  site.pages["/plain.html"] = host('<loop-scope scenario="binpack"></loop-scope>');
  site.pages["/work.html"] = host('<loop-scope exercise="rounding"></loop-scope><loop-scope exercise src="no.json">');
  await page.goto(`${site.origin}/plain.html`);
  await page.evaluate(() => document.querySelector("loop-scope").ready);
  expect([...site.sent.keys()].filter((path) => /exercise|sections|course/.test(path))).toEqual([]);

  await page.goto(`${site.origin}/work.html`);
  await page.evaluate(() => addEventListener("loopscope-solved", (event) => Object.assign(window, event.detail)));
  await page.getByLabel("Maximum percent").fill("200");
  await page.getByRole("button", { name: "Check" }).click();
  await expect.poll(() => page.evaluate(() => window.id)).toBe("rounding");
  expect(cli(["grade", "rounding", "-"], JSON.stringify(await page.evaluate(() => window.answer)))).toContain("pass");
  await page.evaluate(() => document.documentElement.setAttribute("lang", "ja"));
  await expect(page.getByLabel("最大率")).toHaveValue("200");
  await expect(page.locator("loop-scope").last().getByRole("alert")).toContainText("HTTP 404", { timeout: 40_000 });
});
