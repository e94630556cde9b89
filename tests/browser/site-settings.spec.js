import { expect, test } from "./site-page.js";

test.describe("settings", () => {
  test.beforeEach(async ({ app }) => {
    await app.openPaused("control-loop");
    await app.click("Settings");
  });

  test("the count changes now, or from the start", async ({ app }) => {
    await app.field("Desired count").fill("5");
    await app.click("Update now");
    await app.seek(200);
    await app.expectLoads([1, 2, 2]);
    await app.logged("has started 2 tasks");
    await app.click("Undo", "Settings");
    await app.field("Desired count").fill("6");
    await app.click("Apply from the start");
    await expect(app.tasks("healthy")).toHaveCount(6);
    await expect(app.events.last()).toContainText("has started 6 tasks");
  });

  test("percentages set the floor and the ceiling, and bad ones are refused in place", async ({ app, page }) => {
    await app.field("Minimum healthy %").fill("many");
    await app.click("Update now");
    await expect(app.error).toContainText("Minimum healthy % (minimumHealthyPercent):");
    await expect(app.field("Minimum healthy %")).toBeFocused();
    await app.field("Minimum healthy %").fill("50");
    await app.field("Maximum %").fill("100");
    await app.click("Update now");
    await page.locator(".faults summary").click();
    await app.click("Deploy a new revision");
    await expect(page.locator(".services")).toContainText("floor 2 · ceiling 3");
  });

  test("the strategy and the constraints decide where tasks go", async ({ app }) => {
    await app.select("Placement strategy").selectOption({ label: "binpack memory" });
    await app.click("Apply from the start");
    await app.expectLoads([0, 0, 3]);
    await app.click("Settings");
    await app.field("distinctInstance").check();
    await app.click("Apply from the start");
    await app.expectLoads([1, 1, 1]);
    await app.click("Settings");
    await app.field("memberOf expression").fill("attribute:ecs.availability-zone ==");
    await app.click("Apply from the start");
    await expect(app.error).toContainText(/column/i);
    await app.field("memberOf expression").fill("attribute:ecs.availability-zone == a");
    await app.click("Apply from the start");
    await app.expectLoads([0, 0, 1]);
    await app.logged("was unable to place a task");
  });

  test("rebalancing moves a task back to a restored zone", async ({ app }) => {
    await app.field("AZ rebalancing").check();
    await app.click("Update now", "Fail zone c");
    await app.seek(250);
    await app.expectLoads([0, 1, 2]);
    await app.click("Restore zone c");
    await app.seek(550);
    await app.expectLoads([1, 1, 1]);
  });

  test("the circuit breaker rolls back a task definition that fails", async ({ app }) => {
    await app.unfold("Circuit breaker");
    await app.field("Use the breaker").check();
    await app.field("Roll back").check();
    await expect(app.select("Threshold type")).toHaveValue("BOUNDED_PERCENT");
    await app.unfold("Task definition");
    await expect(app.select("Network mode")).toHaveValue("bridge");
    await app.field("Fails to start").check();
    await app.click("Update now");
    await app.seek(500);
    await app.logged("rolling back");
  });

  test("a load balancer and auto scaling come and go", async ({ app, page }) => {
    for (const on of [true, false]) {
      await app.unfold("Load balancer");
      await app.field("Behind a load balancer").setChecked(on);
      await app.unfold("Auto scaling");
      await app.field("Track CPU").setChecked(on);
      await app.click("Apply from the start");
      await expect(app.events.filter({ hasText: "registered 3 targets" })).toHaveCount(Number(on));
      await expect(page.getByText("auto scaling aims for 60%")).toHaveCount(Number(on));
      await app.click("Settings");
    }
  });

  test("a list keeps its commas while it is typed, and a new definition is a new revision", async ({ app }) => {
    await app.unfold("Task definition");
    await app.field("Host ports").pressSequentially("80, 443");
    await expect(app.field("Host ports")).toHaveValue("80, 443");
    await app.click("Update now");
    await app.seek(400);
    await expect(app.tasks("healthy").last().getByRole("button")).toHaveAccessibleName(/of web:2/);
    await app.click("Settings");
    await expect(app.field("Host ports")).toHaveValue("80,443");
  });

  test("old settings are compared with new", async ({ app, page }) => {
    await expect(app.button("Compare", app.dialog)).toBeDisabled();
    await app.field("Desired count").fill("5");
    await app.click("Compare");
    await expect(page.locator(".lane .lane-title")).toHaveText(["Before: desired count 3", "After: desired count 5"]);
    await expect(page.locator(".lane").first().locator(".task")).toHaveCount(3);
    await expect(page.locator(".lane").last().locator(".task")).toHaveCount(5);
    await expect(page.locator(".lane").first()).toBeInViewport({ ratio: 1 });
    const tops = await page
      .locator(".chart")
      .evaluateAll((all) => all.map((it) => it.querySelectorAll("text")[1].textContent));
    expect(tops).toEqual(["5", "5"]);
  });

  test("an update says what it set, and its warning is in sight", async ({ app, page }) => {
    await page.setViewportSize({ width: 1280, height: 500 });
    await app.field("Maximum %").fill("100");
    await app.field("AZ rebalancing").check();
    await app.click("Update now");
    await expect(app.sentence).toHaveText("web is updated: maximum 100%, AZ rebalancing on.");
    await expect(page.locator(".warnings")).toContainText("availabilityZoneRebalancing (update web at 01:01)");
    await expect(page.locator(".warnings")).toBeInViewport();
  });
});

test("a capacity provider's weight can be changed", async ({ app }) => {
  await app.openPaused("fargate-spot");
  await expect(app.tasks().filter({ hasText: "Spot" })).toHaveCount(3);
  await app.click("Settings");
  await app.unfold("Auto scaling");
  await app.field("Base of FARGATE").fill("3");
  await app.click("Apply from the start");
  await expect(app.tasks().filter({ hasText: "Spot" })).toHaveCount(1);
});

test("the forms put a service on Fargate Spot, and on a new capacity provider", async ({ app, page }) => {
  await app.openPaused("fargate");
  await app.click("Settings");
  await app.unfold("Auto scaling");
  await app.field("Weight of FARGATE_SPOT").fill("1");
  await app.click("Apply from the start");
  await expect(app.tasks().filter({ hasText: "Spot" })).toHaveCount(3);

  await app.openPaused("control-loop");
  await app.click("Edit", "Add a capacity provider", "Apply", "Settings");
  await app.unfold("Auto scaling");
  await app.field("Weight of pool").fill("1");
  await app.click("Apply from the start");
  await app.seek(500);
  await expect(page.locator(".services")).toContainText("Provider pool: 2 instances");
});

test("a comparison has each run's panels and pictures, and counts instance-hours", async ({ app, page }) => {
  await app.open("managed-scaling");
  await app.click("Compare");
  await app.dialog.getByRole("button", { name: "Spread against binpack" }).click();
  await app.seek(1320);
  await expect(page.locator(".scoreboard thead th").nth(6)).toHaveText("Instance-hours");
  await expect(page.locator(".scoreboard td:nth-of-type(n+6)")).toHaveClass(["", "", "better", "better"]);
  for (const panel of [".services", ".events"]) {
    await expect(page.locator(`${panel} .lane-title`)).toHaveText(["Spread", "Binpack"]);
  }
  await page.locator(".events").last().getByRole("button").first().click();
  await expect(app.why.locator(".lane-title")).toHaveText("Binpack");
  await app.click("Share");
  const save = app.button("This moment (SVG)", app.dialog.getByRole("group", { name: "Binpack" }));
  const [download] = await Promise.all([page.waitForEvent("download"), save.click()]);
  expect(download.suggestedFilename()).toBe("binpack-releases-instances.binpack.svg");
});

test("the form sets traffic, and the scoreboard counts the requests that fail", async ({ app, page }) => {
  await app.openPaused("zone-failure");
  await app.click("Settings");
  await app.unfold("Users and their requests");
  await app.field("Requests a second").fill("many");
  await app.click("Update now");
  await expect(app.error).toContainText("requestsPerSecond");
  await app.field("Requests a second").fill("120");
  await app.click("Compare");
  await app.seek(190);
  await expect(page.locator(".scoreboard tbody td:nth-of-type(1)")).toHaveText(["700", "1,400"]);
});

test("the three comparisons keep score", async ({ app, page }) => {
  await app.open();
  const compare = async (name, sides) => {
    await app.click("Compare");
    await app.dialog.getByRole("button", { name }).click();
    await expect(page.locator(".scoreboard tbody th")).toHaveText(sides);
    await app.seek(500);
  };
  const column = (index) => page.locator(`.scoreboard tbody td:nth-of-type(${index})`);

  await compare("Spread against binpack", ["Spread", "Binpack"]);
  await expect(page.locator(".scoreboard thead th").nth(1)).toHaveText("Failed requests");
  await expect(column(1)).toHaveClass(["better", ""]);
  await expect(column(2)).toHaveText(["2", "0"]);
  await expect(column(2)).toHaveClass(["better", ""]);
  await expect(column(5)).toHaveText(["2", "1"]);
  await app.seek(130);
  await expect(page.locator(".scoreboard tbody tr").last().locator(".better")).toHaveCount(0);
  await compare("Rebalancing off against on", ["Rebalancing off", "Rebalancing on"]);
  await expect(column(6)).toHaveText(["2", "0"]);
  await compare("The throttle against a naive loop", ["With the throttle", "A naive loop (not ECS)"]);
  await expect(column(3)).toContainText(["and counting", "and counting"]);
  const [throttled, naive] = (await column(4).allTextContents()).map(Number);
  expect(naive).toBeGreaterThan(2 * throttled);

  const picture = await app.picture();
  await app.open(await app.link());
  await app.expectPicture(picture);
  await app.click("Stop comparing");
  await expect(page.locator(".lane")).toHaveCount(1);
  await expect(app.tasks("healthy")).toHaveCount(3);
});
