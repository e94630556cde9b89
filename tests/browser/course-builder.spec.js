import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./course-page.js";
import { ROOT } from "./serve.js";
import { accessibilityFaults } from "./support.js";

const KEY = "loopscope.draft";
const released = (name) => join(ROOT, "tests/fixtures/format-1", name);
const stored = async (page) => JSON.parse(await page.evaluate((key) => localStorage.getItem(key), KEY));
const listed = (page) => page.locator(".builder .card .tabs:not([role=group]) > button");

async function paste(page, address) {
  await page.getByLabel("Or paste a playground link").fill(address);
  await page.keyboard.press("Enter");
}

test("a second tab's exercises are taken in, and a removal can be undone", async ({ course, page }) => {
  await course.open("build");
  await page.getByLabel("Title of the sequence").fill("Week 1");
  const other = await course.inAnotherTab();
  await other.open("build");
  await other.button("New exercise").click();
  await other.button("New exercise").click();
  await other.page.close();
  await expect(page.getByRole("alert")).toContainText("Another tab has changed the draft");
  await course.button("1. Write").click();
  await page.reload();
  await expect(listed(page)).toHaveCount(3);

  page.once("dialog", (dialog) => dialog.accept());
  await course.button("Remove it").click();
  await expect(listed(page)).toHaveCount(2);
  await course.link("Course").last().click();
  await course.link("Build a workshop").click();
  await course.button("Undo").click();
  await expect(listed(page)).toHaveCount(3);
  await expect(page.getByLabel("Title of the sequence")).toHaveValue("Week 1");
});

test("a look at another kind loses nothing, and neither does text that cannot be read", async ({ course, page }) => {
  await course.open("build");
  await page.getByLabel("Copy a built-in one").selectOption("two-of-four");
  const [before] = (await stored(page)).exercises;
  await page.getByLabel("Kind").press("ArrowDown");
  await expect(page.getByText("Moves allowed", { exact: true })).toBeVisible();
  await page.getByLabel("Kind").press("ArrowUp");
  await expect(page.getByLabel("Option", { exact: true })).toHaveCount(4);
  expect((await stored(page)).exercises[0]).toMatchObject(before);

  await course.button("As text").click();
  const box = page.getByLabel("The whole sequence");
  const broken = (await box.inputValue()).replace("Only two", "Just two").trimEnd().slice(0, -1);
  await box.fill(broken);
  await expect(page.locator(".code mark")).toHaveCount(1);
  expect(await accessibilityFaults(page)).toEqual([]);
  await course.button("3. Hand out").click();
  await expect(page.getByRole("alert")).toContainText("is kept, but cannot be read yet");
  await expect(page.getByLabel("Link for learners")).toHaveCount(0);
  await page.reload();
  await course.button("Discard the text").click();
  await expect(listed(page).last()).toContainText("Only two of four");
  await course.button("Undo").click();
  await page.getByRole("button", { name: "Go to line" }).click();
  await expect(box).toBeFocused();
  await expect(box).toHaveValue(broken);
  await box.fill(`${broken}}`);
  await course.button("1. Write").click();
  await expect(listed(page).last()).toContainText("Just two of four");

  await course.button("As text").click();
  await box.fill("# Mine\ntitle: In YAML\nbrief: Hello");
  await page.reload();
  await expect(listed(page)).toHaveText(["1. In YAML"]);
});

test("settings fit their scenario, and outlast pasting it again", async ({ course, page }) => {
  await course.open("build");
  const menu = page.getByLabel("Add a setting…");
  const link = await course.link("Change it in the playground").getAttribute("href");
  await paste(page, link);
  await page.getByLabel("Opens at second").fill("68");
  await menu.selectOption("Grace period (seconds)");
  await paste(page, link);
  await expect(page.getByLabel("Or paste a playground link")).toHaveValue("");
  await expect(page.getByLabel("Opens at second")).toHaveValue("68");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await page.getByLabel("Use a built-in scenario").selectOption("fargate");
  await expect(menu).not.toContainText(/Instances like the first|Placement strategy/);
  const scenario = async () => (await stored(page)).exercises[0].scenario;
  const before = await scenario();
  await menu.selectOption("Circuit breaker with rollback");
  await course.button("Remove").nth(2).click();
  expect(await scenario()).toEqual(before);

  await page.getByLabel("Add from a file").setInputFiles(released("exercise.json"));
  const { title } = JSON.parse(readFileSync(released("exercise.json"), "utf8"));
  await expect(page.getByLabel("Title of the sequence")).toHaveValue(title);
});

test("a fault is told in the form's words, and a link to exercises is taken for one", async ({ course, page }) => {
  await course.open("build");
  await page.getByLabel("Opens at second").fill("");
  await expect(page.getByRole("alert")).toContainText(/Goal 1: .*Set “Opens at second”/);
  await page.getByLabel("Label", { exact: true }).fill("");
  await expect(page.getByRole("alert")).toHaveText("Setting 1: Label: It must not be blank.");
  await paste(page, `${course.url}#set/${readFileSync(released("exercise-link.txt"), "utf8").trim()}`);
  await expect(page.getByRole("alert")).toContainText("added to the sequence");
  await expect(listed(page)).not.toHaveCount(1);
});

test("a draft of the released version opens and is handed out", async ({ course, page }) => {
  const draft = JSON.parse(readFileSync(released("exercise.json"), "utf8"));
  await page.addInitScript(([key, text]) => localStorage.setItem(key, text), [KEY, JSON.stringify(draft)]);
  await course.open("build");
  await course.button("3. Hand out").click();
  await expect(page.locator(".ticked")).toHaveCount(draft.exercises.length);
});

test("the untouched sample gives way to a first lesson, and Undo brings it back", async ({ course, page }) => {
  await course.open("build");
  await course.button("New lesson").click();
  await expect(listed(page)).toHaveText(["1. My lesson"]);
  await course.button("Undo").click();
  await expect(listed(page)).toHaveText(["1. Get through a zone failure"]);
});

test("a check's text follows its button until its author writes one", async ({ course, page }) => {
  await course.open("build");
  await course.button("New lesson").click();
  await course.button("Add a check").click();
  const text = page.getByLabel("On the checklist");
  await page.getByLabel("Its button").selectOption("deploy");
  await expect(text).toHaveValue("Deploy a new revision");
  await text.fill("Ship it");
  await page.getByLabel("Its button").selectOption("crash");
  await expect(text).toHaveValue("Ship it");
});

test("the builder's tabs stay where they are", async ({ course }) => {
  await course.open("build");
  const before = await course.button("2. Try it").boundingBox();
  await course.button("2. Try it").click();
  await expect(course.button("Check")).toBeVisible();
  expect((await course.button("2. Try it").boundingBox()).x).toBe(before.x);
});
