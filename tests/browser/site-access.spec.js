import { expect, test } from "./site-page.js";
import { accessibilityFaults } from "./support.js";

/** Visits the first screen, the unfolded one, each dialog and a comparison. */
async function tour(app, check) {
  const unfoldAll = () =>
    app.page.locator("dialog details").evaluateAll((groups) => {
      for (const group of groups) group.open = true;
    });
  await app.open();
  await check("the first screen");
  await app.openPaused("throttle", 400);
  await app.pick("Task web-2");
  await check("the unfolded screen");
  for (const path of [["Settings"], ["Edit"], ["Share"], ["Share", "Embed this"], ["Compare"]]) {
    await app.click(...path);
    await unfoldAll();
    await check(path.join(", "));
    await app.click("Close");
  }
  await app.click("Edit", "JSON");
  await app.field("The scenario as text").fill(`{ "version": 1,\n"${"long".repeat(40)}": 1 }`);
  await expect(app.dialog.locator("mark")).toBeVisible();
  await check("an error in the editor");
  await app.click("Close", "Compare");
  await app.dialog.getByRole("button", { name: "The throttle against" }).click();
  await app.seek(400);
  await check("a comparison");
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await tour(app, async (screen) => expect.soft(await accessibilityFaults(page), screen).toEqual([]));
  });
}

test("nothing scrolls sideways at 360 px", async ({ app, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const overflow = (all) => Math.max(...all.map((each) => each.scrollWidth - each.clientWidth));
  const check = (screen) => expect.poll(() => page.locator("html, dialog").evaluateAll(overflow), screen).toBe(0);
  await tour(app, check);
  for (const id of ["playground", "managed-scaling", "member-of", "fargate", "large-cluster"]) {
    await app.open(id);
    await check(id);
  }
});
