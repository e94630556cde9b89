import { expect, test } from "./site-page.js";
import { accessibilityFaults } from "./support.js";

test("a comparison, a knob, a caption and a poster are made by pointing, and work", async ({ app, page, site }) => {
  await app.open("zone-failure");
  await app.click("Share", "Embed this");
  const preview = app.dialog.getByRole("region", { name: "Preview" });
  await app.select("Comparison").selectOption("Values of: Placement strategy");
  await expect(preview.locator(".lane")).toHaveCount(3);
  await app.dialog.getByRole("checkbox", { name: "Desired count" }).check();
  await preview.getByRole("slider", { name: "Go to a moment" }).fill("75");
  await app.click("Add a caption at this moment");
  await app.field("What it says").fill("Gone </script>");
  await app.select("It appears when").selectOption("01:10 · Instances: 2 or fewer");
  await app.field("Pause there").check();
  await preview.locator(".zone.down").first().click({ position: { x: 14, y: 14 } });
  expect(await accessibilityFaults(page)).toEqual([]);
  await app.click("Add");
  await expect(preview.locator(".told")).toHaveText("Gone </script>");

  // The draft outlives a reload.
  await page.reload();
  await app.click("Share", "Embed this");
  const poster = await app.download("Use this moment as the poster");
  expect(poster.bytes.toString()).toContain(">Binpack<");
  const snippets = await app.dialog.getByRole("textbox").evaluateAll((boxes) => boxes.map((box) => box.value));
  expect(snippets[0]).toContain(`poster="${poster.name}"`);

  site.pages["/docs.html"] = `<!doctype html>${snippets.join("")}`;
  await page.goto(`${site.origin}/docs.html`);
  for (const figure of [page, page.frameLocator("iframe")]) {
    await figure.locator("loop-scope").scrollIntoViewIfNeeded();
    await figure.getByRole("slider", { name: "Desired count" }).fill("3");
    await expect(figure.locator(".task")).toHaveCount(9);
    await app.button("Play", figure).click();
    await expect(figure.locator(".told")).toHaveText("Gone </script>");
    await expect(figure.locator(".zone.down .halo")).toHaveCount(3);
    await expect(app.button("Play", figure)).toBeVisible();
  }
});

test("a built-in comparison is an attribute, and values that cannot run are refused", async ({ app }) => {
  await app.open("rebalancing");
  await app.click("Share", "Embed this");
  await app.select("Comparison").selectOption({ index: 2 });
  await expect(app.field("As an element")).toHaveValue(/scenario="rebalancing" compare="rebalancing web">/);
  await app.select("Comparison").selectOption("Values of: Maximum percent");
  await app.field("Its two or three values").fill("50, 200");
  await app.field("Its two or three values").press("Enter");
  await expect(app.error).toContainText("maximumPercent");
  await expect(app.dialog.locator(".lane-title")).toHaveText(["Maximum percent: 100", "Maximum percent: 200"]);
});

test("a knob that a comparison pushes out comes back, and an added fault is named", async ({ app }) => {
  await app.open("zone-failure");
  await app.click("Share", "Embed this");
  const knob = app.dialog.getByRole("checkbox", { name: "Desired count" });
  await knob.check();
  await app.select("Comparison").selectOption("Values of: Desired count");
  await expect(knob).toHaveCount(0);
  await app.select("Comparison").selectOption("Spread against binpack");
  await expect(knob).toBeChecked();
  await expect(app.dialog.locator(".composing > .hint")).toContainText("Added to the scenario: terminate an instance");
});

test("the dialog keeps its ticks and a half-written caption, which is for the moment on show", async ({ app, page }) => {
  await app.open("zone-failure");
  await app.click("Share", "Embed this");
  const timeline = app.dialog.getByRole("checkbox", { name: "timeline" });
  await timeline.check();
  await page.keyboard.press("Escape");
  await app.click("Share", "Embed this");
  await expect(timeline).toBeChecked();

  const slider = app.dialog.getByRole("slider", { name: "Go to a moment" });
  const end = await slider.getAttribute("max");
  await slider.fill(end);
  await app.click("Add a caption at this moment");
  await expect(app.field("What it says")).toBeFocused();
  await page.keyboard.type("Later");
  await page.keyboard.press("Escape");
  await expect(app.field("What it says")).toHaveValue("Later");
  await expect(app.select("It appears when").locator("option:checked")).toContainText(`${end} or more`);
});

test("a saved caption is edited in its place, and moves only with a new condition", async ({ app }) => {
  const rows = app.dialog.locator(".composing li");
  const slider = app.dialog.getByRole("slider", { name: "Go to a moment" });
  const add = async (second, text) => {
    await slider.fill(second);
    await app.click("Add a caption at this moment");
    await app.field("What it says").fill(text);
    await app.field("Pause there").check();
    await app.click("Add");
  };
  const editFirst = () => app.button("Edit", rows.first()).click();
  await app.open("zone-failure");
  await app.click("Share", "Embed this");
  await add("75", "Frist");
  await add("150", "Second");
  const condition = await rows.first().locator(".hint").textContent();

  await editFirst();
  await expect(app.field("What it says")).toHaveValue("Frist");
  await expect(app.field("Pause there")).toBeChecked();
  await app.field("What it says").fill("Never saved");
  await app.click("Cancel");
  await expect(rows).toContainText(["Frist", "Second"]);

  await editFirst();
  await app.field("What it says").fill("First");
  await app.click("Save");
  await expect(rows).toContainText([`First${condition}`, "Second"]);
  await expect(app.field("As an element")).toHaveValue(/"First"/);

  await slider.fill(await slider.getAttribute("max"));
  await editFirst();
  const appears = app.select("It appears when");
  await appears.selectOption({ index: (await appears.locator("option").count()) - 1 });
  await app.click("Save");
  await expect(rows).toHaveCount(2);
  await expect(rows).toContainText(["Second", "First"]);
});

test("a knob that the comparison overrides is taken out, and not offered", async ({ app }) => {
  const knob = app.dialog.getByRole("checkbox", { name: "Placement strategy" });
  await app.open("zone-failure");
  await app.click("Share", "Embed this");
  for (const comparison of ["Spread against binpack", "Values of: Placement strategy"]) {
    await knob.check();
    await expect(app.field("As an element")).toHaveValue(/"knobs"/);
    await app.select("Comparison").selectOption(comparison);
    await expect(knob).toHaveCount(0);
    await expect(app.field("As an element")).not.toHaveValue(/"knobs"/);
    await app.select("Comparison").selectOption("None: one run");
  }
});

test("the front page's snippet is in sight, and has the fault that is on show", async ({ app, page, site }) => {
  await page.goto(site.url);
  await app.click("Share", "Embed this");
  await expect(app.field("As an element")).toBeInViewport();
  await expect(app.field("As an element")).toHaveValue(/faults="crash"/);
  await expect(app.button("Crash a task", app.dialog.getByRole("region", { name: "Preview" }))).toBeVisible();
});
