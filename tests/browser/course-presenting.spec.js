import { expect, test } from "./course-page.js";
import { packed } from "./result-codes.js";

test("a clicker drives a lesson in presenter mode", async ({ course, page }) => {
  await page.clock.install();
  await course.open("lesson/loop");
  const height = async () => (await course.title.boundingBox()).height;
  const before = await height();
  await course.button("Present").click();
  await expect.poll(height).toBeGreaterThan(before * 1.3);
  await course.walkStep(() => page.keyboard.press("PageDown"));
  await page.keyboard.press("PageDown");
  await expect(course.title).toHaveText("A whole machine is the same thing");
  await page.keyboard.press("PageUp");
  await expect(course.title).toHaveText("Nobody orders the repair");
  await page.keyboard.press("Escape");
  await expect.poll(height).toBe(before);
});

test("a clicker works the training figures", async ({ course, page }) => {
  // A click acts on the checklist as it stands, so each waits for the ticks that it should bring.
  const click = async (shown, ticks) => {
    await page.keyboard.press("PageDown");
    await expect(page.locator(".figure")).toContainText(shown);
    if (ticks === "all") await expect(course.explanation).toBeVisible();
    else await expect(page.locator(".ticked")).toHaveCount(ticks);
  };
  await page.emulateMedia({ reducedMotion: "reduce" });
  await course.open("lesson/learned-placement");
  await course.button("Present").click();
  await click("Binpack knows nothing", 1);
  await click("It cannot see stragglers", 2);
  await click("Probe 1 is a short trial run", 2);
  await click("That beats the white box", "all");

  await click("jobs wait for 12 nodes", 0);
  await click("jobs wait for 12 nodes", 1);
  await click("Binpack knows nothing", 1);
  await click("Here its model is exact", 1);
  await click("Probe 1 is a short trial run", 1);
  await click("With an exact model the white box wins", "all");

  await click("A hidden curve has been probed", 0);
  await click("and the lowest so far is", 1);
  await click("the band holds", "all");

  await click("With 0% of the job seen", 0);
  await click("so the forecast settles", 1);
  await click("so the forecast stays wrong", "all");

  await click("Jobs keep arriving", 0);
  await click("Learning curve", 0);
  await expect(course.explanation).toBeVisible({ timeout: 60_000 });
});

test("Back starts a begun step again, and Space plays without leaving the mode", async ({ course, page }) => {
  await course.open("lesson/loop");
  await course.button("Present").click();
  await page.keyboard.press("PageDown");
  await expect(page.locator(".ticked")).toHaveCount(1);
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator(".ticked")).toHaveCount(0);
  await expect(course.title).toHaveText("Nobody orders the repair");
  await page.keyboard.press("Space");
  await expect(page.locator(".figure").getByRole("button", { name: "Pause" })).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("data-presenting");
});

test("presenting enlarges the figure, and keeps all of it on the screen", async ({ course, page }) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  await course.open("lesson/loop");
  const height = async () => (await page.locator(".picture").boundingBox()).height;
  const before = await height();
  await course.button("Present").click();
  await expect.poll(height).toBeGreaterThan(before * 1.3);
  await expect(page.locator(".figure")).toBeInViewport({ ratio: 1 });
});

test("a clicker packs the tasks one by one", async ({ course, page }) => {
  await course.open("lesson/placement");
  await course.button("Present").click();
  for (let task = 0; task < 7; task += 1) {
    await expect(page.locator(".ticked")).toHaveCount(0);
    const before = await page.locator(".figure").textContent();
    await page.keyboard.press("PageDown");
    await expect(page.locator(".figure")).not.toHaveText(before);
  }
  await expect(page.locator(".ticked")).toHaveCount(1);
});

test("a clicker gets through a long exercise and its solution in five presses", async ({ course, page }) => {
  const playing = page.locator(".figure").getByRole("button", { name: "Pause" });
  const playAndSkip = async () => {
    await page.keyboard.press("PageDown");
    await expect(playing).toBeVisible();
    await page.keyboard.press("PageDown");
    await expect(course.clock).toHaveText("20:00");
    await expect(playing).toBeHidden();
  };
  await course.open("exercise/silent-alarm");
  await course.button("Present").click();
  await playAndSkip();
  await page.keyboard.press("PageUp");
  await expect(course.clock).toHaveText("00:55");

  await playAndSkip();
  await playAndSkip();
  await expect(page).toHaveURL(/silent-alarm/);
  await page.keyboard.press("PageDown");
  await expect(page).not.toHaveURL(/silent-alarm/);
});

test("a step with no checks shows its prose, and the clicker plays its run before it leaves", async ({ course, page }) => {
  const steps = [
    { id: "watch", title: "Watch", text: "Zone c is about to fail.", figure: { scenario: "zone-failure" } },
    { id: "words", title: "Words", text: "That was all." },
  ];
  await course.open(`set/${packed({ version: 1, id: "plain", title: "Plain", steps })}`);
  await course.button("Present").click();
  await expect(page.getByText(steps[0].text)).toBeVisible();
  await page.keyboard.press("PageDown");
  await expect(page.locator(".figure").getByRole("button", { name: "Pause" })).toBeVisible();
  await page.keyboard.press("PageDown");
  await expect(course.clock).toHaveText("03:10");
  await page.keyboard.press("PageDown");
  await expect(page.getByText(steps[1].text)).toBeVisible();
});

test("a presented exercise opens without the answer that was given before", async ({ course, page }) => {
  await course.open("exercise/rounding");
  const field = page.getByLabel(/^Maximum/);
  const start = await field.inputValue();
  await field.fill(String(Number(start) + 10));
  await course.button("Check").click();
  await expect(course.button("Start again")).toBeVisible();
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain("rounding");
  await course.open("lesson/loop");
  await course.button("Present").click();
  await course.open("exercise/rounding");
  await expect(field).toHaveValue(start);
});

test("with a question and no checks, the clicker plays the run before it gives the answer", async ({ course, page }) => {
  const question = { text: "Who is hurt?", options: ["Nobody", "A third"], answer: 2 };
  const step = { id: "ask", title: "Ask", text: "Zone c fails.", question, figure: { scenario: "zone-failure" }, why: "One of three." };
  await course.open(`set/${packed({ version: 1, id: "asked", title: "Asked", steps: [step] })}`);
  await course.button("Present").click();
  await page.keyboard.press("PageDown");
  await expect(page.locator(".figure").getByRole("button", { name: "Pause" })).toBeVisible();
  await page.keyboard.press("PageDown");
  await expect(course.clock).toHaveText("03:10");
  await expect(page.getByText(step.why)).toBeHidden();
  await page.keyboard.press("PageDown");
  await expect(page.getByText(step.why)).toBeVisible();
});
