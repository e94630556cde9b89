import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./course-page.js";
import { packed, resultCode } from "./result-codes.js";
import { ROOT, serve } from "./serve.js";
import { accessibilityFaults, cli } from "./support.js";

const fixture = (name) => join(ROOT, "tests/fixtures/format-1", name);
const lesson = JSON.parse(readFileSync(fixture("lesson.json"), "utf8"));

/** Each row of the grid, with a sign as its meaning. */
const grid = (page, part = ".learners") =>
  page
    .locator(`${part} tr`)
    .evaluateAll((rows) =>
      rows.map((row) => [...row.cells].map((cell) => cell.querySelector("[role=img]")?.ariaLabel ?? cell.textContent)),
    );

async function writeWorkshop(course, site) {
  const { page } = course;
  await page.goto(`${site.url}#zone-failure`);
  await course.button("Share").click();
  await course.link("Write a lesson from this moment").click();
  await page.getByLabel("Title of the sequence").fill("Tuesday");
  await page.getByLabel("Title of the lesson").fill("One <i>crash</i>");
  await page.getByLabel("What the learner reads").fill("Look at `web`. <img src=x>");
  await course.button("Add a question").click();
  await page.getByLabel("Question", { exact: true }).fill("Who brings it back?");
  await page.getByLabel("Option", { exact: true }).first().fill("An operator");
  await page.getByLabel("Option", { exact: true }).last().fill("The loop");
  await page.getByLabel("The right one").last().check();
  await course.button("Add a check").click();
  await course.button("Add a check").click();
  await page.getByLabel("At most").fill("");
  await page.getByLabel("At least").fill("99");
  await course.button("3. Hand out").click();
  await expect(page.locator(".missed")).toContainText("“Every task is healthy again” never happens");
  await course.button("Undo").click();
  await course.button("Undo").click();

  await course.button("New exercise").click();
  await course.button("2. Try it").click();
  await page.getByLabel("Desired count").fill("9");
  await course.button("Check").click();
  await expect(page.getByText("That answer is now")).toBeVisible();
  await page.getByLabel("Add a built-in one").selectOption("lost-instance");
  await course.button("3. Hand out").click();
  await expect(page.locator(".ticked")).toHaveCount(3);
  return page.getByLabel("Link for learners").inputValue();
}

/** Gives their result code after each count that they try. */
async function attend(course, link, name, prediction, counts) {
  const { page } = course;
  await page.clock.install();
  await course.open(link);
  await course.link("One <i>crash</i>").click();
  await expect(page.locator(".telling .prose")).toHaveText("Look at web. <img src=x>");
  await page.getByLabel(prediction).check();
  await course.walkStep(() => course.prompt.click());
  await course.link("Next: Exercise 2").click();
  await page.getByLabel("Your name").fill(name);
  const box = page.getByLabel("Your result code");
  const codes = [await box.inputValue()];
  for (const count of counts) {
    await page.getByLabel("Desired count").fill(count);
    await course.button("Check").click();
    await expect(box).not.toHaveValue(codes.at(-1));
    codes.push(await box.inputValue());
  }
  await page.context().close();
  return codes;
}

test("a workshop goes from writing to the room's grid", async ({ course, page, site }) => {
  test.slow();
  const link = await writeWorkshop(course, site);
  const file = await course.download("Download as a file");
  const first = await attend(await course.inAFreshBrowser(), link, "A", "The loop", ["9"]);
  const second = await attend(await course.inAFreshBrowser(), link, "=B <b>", "An operator", ["3", "10"]);
  const third = await attend(await course.inAFreshBrowser(), link, "学習者", "An operator", ["3"]);
  const chat = [
    "10:00 Host: paste your LS1/ code here",
    `10:02 B: ${second[1]} is that right?`,
    `10:02 A: ${first[1]}`,
    "10:03 A: is there a break soon",
    `10:04 D: ${first[1].replace("/A/", "/D/").slice(0, -12)}`,
    `10:04 C:${third[1]}`,
    `10:05 B: second go \`${second[2]}\``,
  ].join("\n");

  await course.link("See the room").click();
  await page.getByLabel("The chat").fill(chat);
  await expect
    .poll(() => grid(page))
    .toEqual([
      ["=B <b>", "1/1", "Solved after a wrong answer", "No answer", "1"],
      ["A", "1/1", "Solved", "No answer", "1"],
      ["学習者", "1/1", "Not yet", "No answer", "0"],
    ]);
  expect(await grid(page, ".totals")).toEqual([
    ["Done, of 3", "3", "2", "0", ""],
    ["At the first attempt", "", "1", "0", ""],
  ]);
  await expect(page.getByRole("alert")).toContainText("The code of D, on line 5, is skipped");
  await expect(page.locator(".welcome p")).toHaveText(/^3 learners, with 2 exercises each\. They have solved 2 in all, 1 at/);
  await expect(page.locator(".poll li")).toHaveText(["An operator2", "The loop ✓1"]);
  await expect(page.locator(".mistakes li")).toHaveText("2×Desired count: 3Play");
  expect(await accessibilityFaults(page)).toEqual([]);
  const csv = readFileSync(await course.download("Save as CSV"), "utf8").split("\n");
  expect(csv[1]).toBe("'=B <b>,1,0,1,An operator,pass,fail,missing,missing");
  const graded = () => cli(["grade", file, "-"], chat);
  expect(graded).toThrow(expect.objectContaining({ stdout: expect.stringContaining("Total: 3 learners, 2 of 6 solved") }));

  await course.button("Play: Desired count: 3").click();
  await expect(page.getByLabel("Desired count", { exact: true })).toHaveValue("3");
  await expect(page.locator(".replay .notice")).toContainText("Not yet");
  await expect(course.button("Pause")).toBeInViewport();

  await page.getByLabel("Hide names").check();
  await page.reload();
  await expect(page.locator(".learners th")).toHaveText(["Learner 1", "Learner 2", "Learner 3"]);
  expect(await page.locator("main").innerText()).not.toMatch(/学習者|=B|code of D/);
});

test("the room takes files, and with no link it is about the built-in course", async ({ course, page }) => {
  await course.open("room");
  await page.getByLabel("The chat").fill(resultCode("A", { "lost-instance": [{ option: 1 }, 1] }));
  await page.getByLabel("Add files").setInputFiles(["result-code.json", "scenario.json"].map(fixture));
  await expect(page.getByRole("alert")).toContainText("scenario.json");
  await expect
    .poll(() => grid(page))
    .toEqual([
      ["A", "Not yet", "No answer", "No answer", "0"],
      ["Learner 一", "Solved after a wrong answer", "Solved", "Solved", "3"],
    ]);
});

test("a lesson opens from a file, with steps of words alone and a plain question", async ({ course, page }) => {
  await course.open();
  await page.getByLabel("Open a file").setInputFiles(fixture("lesson.json"));
  await expect(course.title).toHaveText("Before we start");
  await course.link("Next step").click();
  await expect(course.link("Step 1, done")).toBeVisible();
  await course.link("Skip").click();
  await page.getByLabel("4", { exact: true }).check();
  await page.reload();
  await course.button("Show the answer").click();
  await expect(course.explanation).toContainText("Not what you predicted. The answer: 3");
  await course.link("Back to the list").click();
  await expect(course.link("One crash")).toContainText("2 of 3 steps");
});

test("a link names a file by its URL, and says what is wrong with one that it cannot use", async ({ course, page }) => {
  const pages = {
    "/a/b.yaml": "version: 1\ntitle: Far away\nitems: [loop, rounding]\n",
    "/page.html": "<!doctype html><p>Hello",
    "/huge.json": " ".repeat(4_100_000),
  };
  const [open, closed] = [await serve({ pages, headers: { "access-control-allow-origin": "*" } }), await serve({ pages })];
  await course.open(`set/url=${open.origin}/a/b.yaml`);
  await expect(course.title).toHaveText("Far away");
  await course.link("The deployment that does nothing").click();
  await page.reload();
  await expect(course.title).toHaveText("The deployment that does nothing");
  for (const [url, complaint] of [
    [`${open.origin}/none.json`, "HTTP 404"],
    [`${open.origin}/page.html`, "a web page"],
    [`${open.origin}/huge.json`, "4,000,000"],
    [`${closed.origin}/a/b.yaml`, "CORS"],
    ["data:,hello", "only by an https or http address"],
  ]) {
    await course.open(`set/url=${encodeURIComponent(url)}`);
    await expect(page.getByRole("alert")).toContainText(complaint);
  }

  await course.open("build");
  await course.button("As text").click();
  await page.getByLabel("The whole sequence").fill(pages["/a/b.yaml"]);
  await course.button("3. Hand out").click();
  await page.getByLabel("For a short link").fill(`${open.origin}/late.yaml`);
  await course.button("Make the link").click();
  await expect(page.getByRole("alert")).toContainText("HTTP 404");
  await expect(page.locator(".handout-link")).toHaveCount(1);
  pages["/late.yaml"] = "version: 1\nitems: [loop]\n";
  await course.button("Make the link").click();
  await expect(page.getByRole("alert")).toContainText("differs from this draft");
  await expect(page.locator(".handout-link")).toHaveCount(2);
  await page.getByLabel("For a short link").fill(`${open.origin}/a/b.yaml`);
  await page.keyboard.press("Enter");
  await expect(page.getByText("The file at that address is this sequence.")).toBeVisible();
  await expect(page.locator(".qr")).toHaveCount(2);
  await course.button("Fill the screen").first().click();
  expect((await page.locator(".qr.large svg").boundingBox()).height).toBeGreaterThan(page.viewportSize().height * 0.9);
  await page.keyboard.press("Escape");
  await expect(page.locator(".qr.large")).toHaveCount(0);
  for (const server of [open, closed]) server.close();
});

test("a built-in item of a sequence comes in the learner's language, and one's own as it is", async ({ course, page }) => {
  await course.open(`set/${packed({ version: 1, items: ["loop", lesson] })}`);
  await page.getByRole("button", { name: "日本語" }).click();
  await expect(page.locator(".lessons strong")).toHaveText(["制御ループ", "One crash"]);
});

test("an embed shows a mixed sequence", async ({ page, site }) => {
  site.pages["/mixed.json"] = JSON.stringify({ version: 1, items: [{ ...lesson, steps: [lesson.steps[0]] }, "rounding"] });
  site.pages["/host.html"] =
    `<!doctype html><html lang="en"><script src="${site.url}loopscope.js"></script><loop-scope lesson src="mixed.json"></loop-scope>`;
  await page.goto(`${site.origin}/host.html`);
  await page.getByRole("button", { name: "Next: The deployment that does nothing" }).click();
  await expect(page.getByLabel("Maximum percent")).toBeVisible();
});

test("a paste in the room never lands inside a code", async ({ course, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await course.open("room");
  await page.getByLabel("The chat").fill(resultCode("A", { "lost-instance": [{ option: 1 }, 1] }));
  await page.getByLabel("Hide names").check();
  await page.evaluate((code) => navigator.clipboard.writeText(code), resultCode("B", { "lost-instance": [{ option: 2 }, 1] }));
  await page.getByLabel("The chat").click({ position: { x: 150, y: 12 } });
  await page.keyboard.press("ControlOrMeta+V");
  await expect(page.locator(".learners th")).toHaveText(["Learner 1", "Learner 2"]);
});

test("a moment is added once, however often its button is clicked, or replaces a step's figure", async ({ course, page, site }) => {
  const bring = async (scenario) => {
    await page.goto(`${site.url}#${scenario}`);
    await course.button("Share").click();
    await course.link("Write a lesson from this moment").click();
  };
  const steps = page.getByRole("group", { name: "Steps" }).getByRole("button");
  await bring("binpack");
  await expect(steps).toHaveCount(1);
  await bring("binpack");
  await course.button("Add it to “My lesson”").dblclick();
  await expect(steps).toHaveCount(2);
  await bring("zone-failure");
  await page.getByLabel("Replace a step’s figure").selectOption({ label: "My lesson: Step 1" });
  await expect(page.locator(".placed")).toContainText("“A zone loses its instances” is now the figure of step 1");
  await expect(page.locator(".placed")).toBeInViewport();
  await expect(page.locator(".builder strong", { hasText: "A zone loses its instances" })).toBeVisible();
  await expect(page.getByText("fail zone c at second")).toBeVisible();
  await expect(steps).toHaveCount(2);
});
