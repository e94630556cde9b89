// The playground loses nobody's work, and claims nothing that did not happen.
import { controls, hostPage } from "./embed-page.js";
import { builtIn, expect, test } from "./site-page.js";

const TEXT = "The scenario as text";

test("a draft belongs to its scenario, and applying it keeps later clicks", async ({ app, page }) => {
  await app.openPaused("binpack", 100);
  await app.click("Edit", "JSON");
  await app.field(TEXT).fill(JSON.stringify({ ...builtIn("binpack"), description: "My own words" }));
  await page.keyboard.press("Escape");
  await app.choose("throttle");
  await app.click("Edit", "Apply");
  await expect(app.title).toHaveText(builtIn("throttle").title);

  await app.choose("binpack");
  await app.seek(100);
  await app.click("Kill a task", "Edit", "Discard the draft", "Undo", "Apply");
  await expect(page.locator(".chart")).toContainText("kill a task");
  await app.click("日本語");
  await expect(page.locator(".introduction p")).toHaveText("My own words");
});

test("comments are owned up to and kept, and Undo outlives a reload", async ({ app, page }) => {
  await app.openPaused("control-loop", 200);
  await app.click("Edit", "YAML");
  await expect(app.field(TEXT)).toHaveValue(/^version/);
  await app.field(TEXT).fill(`# Why seed 9\nseed: 9\n${await app.field(TEXT).inputValue()}`);
  await app.click("Apply");
  await expect(app.notice).toContainText("cannot hold comments");
  await app.click("Kill a task");
  await app.seek(100);
  await app.click("Lose an instance");
  await expect(page.locator(".forked")).toBeVisible();
  await page.reload();
  await app.click("Undo");
  await expect(page.locator(".chart")).toContainText("kill a task");
  await app.click("Edit");
  await expect(app.field(TEXT)).toHaveValue(/^# Why seed 9/);
  await app.click("Form");
  await expect(app.dialog).toContainText("Your comments cannot be carried");
  await app.click("Undo");
  await expect(app.field(TEXT)).toHaveValue(/^# Why seed 9/);
});

test("two clicks in one instant both count, and Reset forgets a deployment", async ({ app, page }) => {
  await app.openPaused("large-cluster");
  await page.locator(".faults").evaluate((panel) => {
    for (const button of [...panel.querySelectorAll("button")].slice(0, 2)) button.click();
  });
  await expect(app.clock).toHaveText("10:57");
  await app.click("Undo", "Undo");
  await expect(app.button("Undo")).toHaveCount(0);

  await app.openPaused("control-loop");
  await page.locator(".faults summary").click();
  for (let round = 0; round < 2; round += 1) {
    await page.getByRole("button", { name: /^Deploy a (new|working)/ }).click();
    await expect(app.sentence).toContainText("web:2");
    await app.click("Reset");
    await expect(page).toHaveURL(/#control-loop$/);
  }
});

test("a comparison keeps its own fault and its own service, and says what a click hit", async ({ app, page }) => {
  await app.open("playground");
  await app.click("Compare");
  await app.dialog.getByRole("button", { name: "Rebalancing off against on" }).click();
  await app.click("Reset");
  await expect(page.locator(".remark")).toContainText("fail zone c");
  await app.thing("Task api-2").first().click();
  await expect(page.locator(".scoreboard th").first()).toHaveText("web, so far");
  await app.thing("Task web-3").first().click();
  await app.button("Kill", page.locator(".action-bar")).click();
  await expect(page.locator(".remark")).toContainText("each side's oldest task");

  await app.open("zone-failure");
  await app.click("Compare");
  await app.dialog.getByRole("button", { name: "Rebalancing off against on" }).click();
  await expect(page.locator(".remark")).toHaveText(/^Added to the scenario: restore zone c at [\d:]+\.$/);
});

test("a double click does not undo itself, a blank count is refused, and a zone says what it holds", async ({
  app,
  page,
}) => {
  await app.openPaused("control-loop");
  await app.pick("Zone a");
  await expect(app.why).toContainText("It has 1 instance and 1 task.");
  await app.click("Close", "Settings");
  await app.field("Desired count").fill("");
  await app.click("Update now");
  await expect(app.error).toContainText("The desired count is empty");
  await app.click("Close");
  await app.button("Fail zone c").dblclick({ delay: 60 });
  await app.seek(70);
  await expect(page.locator(".zone.down")).toHaveCount(1);
});

test("a repair says that an earlier launch will still fail", async ({ app }) => {
  await app.openPaused("throttle", 129);
  await app.click("Step", "Step", "Repair the image");
  await expect(app.sentence).toContainText("1 launched before this will still fail");
});

test("Embed this says what its snippet needs, and its frame fits the watchdog", async ({ app, page, site }) => {
  await app.open("watchdog");
  await app.click("Step", "Share", "Embed this");
  await expect(app.dialog).toContainText("Access-Control-Allow-Origin");
  await expect(app.dialog).toContainText("The iframe opens at this very phase");
  site.pages["/frame.html"] = await app.dialog.getByLabel("As an iframe").inputValue();
  for (const width of [360, 820]) {
    await page.setViewportSize({ width, height: 900 });
    await page.goto(`${site.origin}/frame.html`);
    const frame = page.frameLocator("iframe");
    await expect(frame.locator(".small-print")).toBeVisible();
    await expect.poll(() => frame.locator("html").evaluate((html) => html.scrollHeight - innerHeight)).toBe(0);
  }
});

test("a tab sets words apart, and a frame loads with its top out of sight", async ({ page, site }) => {
  site.pages["/tabs.html"] = hostPage(site.url, '<loop-scope controls="back\tnext" faults="none"></loop-scope>');
  await page.goto(`${site.origin}/tabs.html`);
  await expect(controls(page)).toHaveText(["Back", "Next event"]);

  const frame = `<iframe src="${site.url}embed.html#binpack" height="900" style="margin-top: -500px"></iframe>`;
  site.pages["/high.html"] = frame;
  await page.goto(`${site.origin.replace("127.0.0.1", "localhost")}/high.html`);
  await expect(page.frameLocator("iframe").locator("button.primary")).toBeAttached();
});

test("a double click on Crash crashes one task", async ({ app, page }) => {
  await app.openPaused("control-loop");
  await app.button("Crash a task").dblclick({ delay: 60 });
  await expect(page.locator(".task.dead")).toHaveCount(1);
  await app.click("Undo");
  await expect(app.button("Undo")).toHaveCount(0);
});

test("a double click on Step steps twice", async ({ app, page }) => {
  await app.openPaused("binpack");
  await app.click("Step", "Step");
  const sentence = await app.sentence.textContent();
  await app.click("Back", "Back");
  await expect(app.sentence).not.toHaveText(sentence);
  await page.getByRole("button", { name: "Step", exact: true }).dblclick({ delay: 100 });
  await expect(app.sentence).toHaveText(sentence);
});
