// The training page is calm at first sight, and its picture can be read.
import { expect, test } from "./support.js";
import { open, press, settled } from "./train-page.js";

const FIVE_ZONES = JSON.stringify({
  version: 1,
  nodes: ["a", "b", "c", "d", "e"].map((zone, index) => ({ id: zone, zone: zone.repeat(40), count: 1 + index, gpus: 2 + 3 * index })),
  jobs: ["one-to-many", "ring", "tree", "butterfly", "hierarchical"].map((pattern) => ({
    name: pattern,
    pattern,
    workers: 14,
    computeSeconds: 1,
    modelGigabytes: 0.5,
    iterations: 1000,
  })),
});

/** The labels and blocks that a line runs over, and how many lines there are. */
function crossings() {
  const boxes = [...document.querySelectorAll(".floor :is(.zone-name, .rack, .title, .trouble, .worker)")].map((label) => {
    const { left, right, top, bottom } = label.getBoundingClientRect();
    return { text: label.textContent, left, right, top, bottom: label.matches(".rack") ? top + 20 : bottom };
  });
  const lines = [...document.querySelectorAll(".traffic path")].filter((path) => path.getTotalLength() > 0);
  const crossed = new Set();
  for (const line of lines) {
    const length = line.getTotalLength();
    for (let along = 0; along < length; along += 8) {
      const { x, y } = line.getPointAtLength(along).matrixTransform(line.getScreenCTM());
      const hit = boxes.find((box) => x > box.left && x < box.right && y > box.top && y < box.bottom);
      if (hit) crossed.add(hit.text);
    }
  }
  return { crossed: [...crossed], lines: lines.length };
}

for (const width of [1280, 360]) {
  test.describe(`at ${width} px`, () => {
    test.use({ viewport: { width, height: 740 }, reducedMotion: "reduce" });

    test("no line crosses a label or a block", async ({ page, site }) => {
      await open(page, site, "method=random&showStragglers=true");
      expect(await page.evaluate(crossings)).toEqual({ crossed: [], lines: 8 });
      const file = { name: "mine.json", mimeType: "text/plain", buffer: Buffer.from(FIVE_ZONES) };
      await page.locator("input[type=file]").setInputFiles(file);
      await expect(page.locator(".node")).toHaveCount(15);
      await settled(page);
      expect(await page.evaluate(crossings)).toEqual({ crossed: [], lines: 5 });
    });

    test("it opens on the picture and one way on, and the panels come when asked for", async ({ page, site }) => {
      await open(page, site);
      await expect(page.locator(".actions button")).toHaveText(["Next: the white box", "Show more"]);
      await expect(page.locator(".phase")).toContainText(["plans with a given model", "learns from trial runs"]);
      await expect(page.locator("main :is(select, .danger, table)")).toHaveCount(0);
      await expect(page.locator(".worker").first()).toBeInViewport();
      await press(page, "Show more");
      await press(page, "Add a straggler");
      await press(page, "Loss curve");
      await press(page, "Placement");
      await press(page, "Repair");
      await press(page, "Show less");
      await expect(page.locator(".side")).toHaveCount(0);
    });
  });
}
