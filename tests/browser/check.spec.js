import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inflateSync } from "node:zlib";
import { accessibilityFaults, expect, HEADING, test } from "./support.js";

const box = (page) => page.locator("#check-box");
const verdict = (page) => page.locator(".check-verdict");

test.beforeEach(async ({ page, site }) => {
  await page.goto(`${site.url}check.html`);
  await expect(box(page)).toBeVisible();
});

test("an example gets its verdict, plays, and is cured by an edit", async ({ page }) => {
  await page.getByRole("button", { name: "One task, in Terraform" }).click();
  await expect(verdict(page)).toContainText("150% of 1 rounds down to 1");
  await expect(verdict(page)).toContainText("deployment_maximum_percent = 200");
  await expect(page.locator(".check-unresolved")).toContainText("var.cpu");
  await verdict(page).getByRole("button", { name: "Play it", exact: true }).click();
  await expect(verdict(page).getByRole("button", { name: "Pause" })).toBeInViewport();
  await page.setViewportSize({ width: 360, height: 700 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.getByText("The values that were used").click();
  await page.getByLabel("deployment_maximum_percent").fill("200");
  await page.keyboard.press("Enter");
  await expect(page.locator(".check-drill > summary").nth(1)).toContainText("okDeploy");
  await expect(page.locator(".check-ticker")).toBeInViewport();
  await expect(page.locator(".check-ticker b")).toHaveText(await verdict(page).locator("h2").first().innerText());
  await page.getByRole("button", { name: "See why" }).click();
  await expect(verdict(page).locator("h2").first()).toBeInViewport();
});

test("a fix is in view after a paste, and a drill that repeats another says so", async ({ page, context }) => {
  await page.setViewportSize({ width: 1366, height: 680 });
  await context.grantPermissions(["clipboard-write"]);
  const source = `resource "aws_autoscaling_group" "ecs" { desired_capacity = 2 }
resource "aws_ecs_service" "web" {
  desired_count = 3
  placement_constraints { type = "distinctInstance" }
}`;
  await box(page).click();
  await page.evaluate((text) => navigator.clipboard.writeText(text), source);
  await page.keyboard.press("ControlOrMeta+V");
  await expect(verdict(page).locator("pre").first()).toBeInViewport({ ratio: 1 });
  await expect(verdict(page).locator(".check-warning").first()).toContainText("Deploy is still “stuck”");
  await expect(box(page)).toBeInViewport();
  await expect(page.locator(".check-drill > summary").filter({ hasText: "Blocked by the same problem" })).toHaveCount(6);
  await page.keyboard.type(" ");
  await expect(page.locator(".check-text .code")).toHaveCSS("height", "166px");
});

test("events alone get their meaning and the commands to run, and no verdict", async ({ page }) => {
  await box(page).fill("service web port 80 is unhealthy in target-group tg due to (reason codes: [503]).");
  await expect(page.locator(".check-events code")).toContainText("[503]");
  await expect(page.locator(".check-needed")).toContainText("--services web");
  await expect(page.locator(".check-verdict, .check-drills, .check-values")).toHaveCount(0);
  expect(await accessibilityFaults(page)).toEqual([]);
});

test("trouble that no drill shows is the headline, and leads to the field that it asks for", async ({ page }) => {
  const events = [{ message: "(service web) (port 80) is unhealthy in (target-group tg) due to (reason 502)." }];
  await box(page).fill(JSON.stringify({ serviceName: "web", desiredCount: 2, launchType: "FARGATE", events }));
  const gaps = page.locator(".check-results > .check-gaps:first-child");
  await expect(gaps).toContainText("readyAfter");
  await expect(gaps).not.toContainText("--set");
  await expect(verdict(page)).not.toContainText("broken revision");
  await expect(page.locator(".check-drill > summary").nth(2)).toContainText("What if · Deploy a broken revision");
  expect(await accessibilityFaults(page)).toEqual([]);
  await gaps.getByRole("button", { name: "readyAfter" }).click();
  await expect(page.getByLabel("readyAfter")).toBeFocused();
  await page.keyboard.type("900");
  await page.keyboard.press("Enter");
  await expect(verdict(page)).toContainText("looping");
  await expect(gaps).toHaveCount(0);
});

test("a replay says why a shared instance is drawn smaller", async ({ page }) => {
  const memory = (integerValue) => [{ name: "MEMORY", integerValue }];
  const instance = { registeredResources: memory(4000), remainingResources: memory(1000) };
  const service = { serviceName: "web", desiredCount: 1, runningCount: 1 };
  await box(page).fill(JSON.stringify([service, { family: "web", memory: 2000 }, instance]));
  await verdict(page).getByRole("button", { name: "Play it", exact: true }).click();
  await expect(verdict(page).locator(".check-replay").first()).toContainText("other services' tasks hold");
});

test("a broken paste gets its position and stays in the box", async ({ page }) => {
  const text = '{\n"desiredCount": 2\n"password": "hunter2" }';
  await box(page).fill(text);
  await expect(page.getByRole("alert")).toContainText("line 2, column 18");
  await expect(page.getByRole("alert")).not.toContainText("hunter2");
  await expect(box(page)).toHaveValue(text);
});

test("a paste and a dropped UTF-16 file merge, and no secret leaves the box", async ({ page, site }) => {
  const requests = [];
  page.on("request", (request) => requests.push(request));
  const events = [{ message: "(service web) is unable to consistently start tasks successfully." }];
  const taskDefinition = "arn:aws:ecs:eu-west-1:210987654321:task-definition/web:3";
  await box(page).fill(JSON.stringify({ serviceName: "web", desiredCount: 2, taskDefinition, events }));
  const containerDefinitions = [{ memory: 333, environment: [{ name: "A", value: "hunter2" }] }];
  const buffer = Buffer.from(`\ufeff${JSON.stringify({ family: "web", containerDefinitions })}`, "utf16le");
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], "task.json"));
      return data;
    },
    [...buffer],
  );
  await page.locator(HEADING).dispatchEvent("drop", { dataTransfer });
  await expect(page.getByLabel(/sum\(.*memory/)).toHaveValue("333");
  await expect(page.locator(".check-events a")).toHaveAttribute("href", "learn.html#lesson/throttle");
  await expect(page.locator(".check-results > .check-gaps:first-child")).toContainText("Read a stopped task's reason");
  expect(await accessibilityFaults(page)).toEqual([]);
  await verdict(page).getByRole("button", { name: "Play it", exact: true }).click();
  const link = await page.getByRole("link", { name: "Open in the playground" }).getAttribute("href");
  const shared = inflateSync(Buffer.from(link.split("#v1.")[1], "base64url")).toString();
  expect(shared).toContain('"memory":333');
  const kept = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage, location.href]));
  const shown = await page.locator(".check-results").innerHTML();
  expect([shared, kept, shown, requests.map((each) => each.url())].join()).not.toMatch(/hunter2|210987654321/);
  expect(requests.filter((each) => each.method() !== "GET" || !each.url().startsWith(site.url))).toEqual([]);
});

const REPOSITORY = {
  "main.tf": `variable "maximum" {}
module "web" {
  source  = "./modules/service"
  name    = "web"
  maximum = var.maximum
}
module "api" {
  source  = "./modules/service"
  name    = "api"
  maximum = 200
}`,
  "modules/service/main.tf": `variable "name" {}
variable "maximum" {}
resource "aws_ecs_service" "this" {
  name                       = var.name
  launch_type                = "FARGATE"
  desired_count              = 1
  deployment_maximum_percent = var.maximum
}`,
  ".terraform/modules/old/main.tf": 'resource "aws_ecs_service" "old" {}',
};

function writeRepository(folder) {
  for (const [name, text] of Object.entries(REPOSITORY)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

async function drop(page, folder) {
  const input = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) await input.send("Input.dispatchDragEvent", { type, x: 300, y: 200, data });
}

const choose = (page, folder) => page.getByLabel("Add a folder").setInputFiles(folder);

for (const [way, give] of Object.entries({ dropped: drop, chosen: choose })) {
  test(`a folder that is ${way} is read with its modules, and asks for its variable`, async ({ page }, info) => {
    await give(page, writeRepository(info.outputPath("infra")));
    await expect(page.locator(".check-input button:first-child")).toHaveText(["infra/main.tf", "infra/modules/service/main.tf"]);
    await expect(verdict(page)).toContainText("No verdict yet");
    await page.locator(".check-missing").getByLabel("maximum").fill("150");
    await page.keyboard.press("Enter");
    await expect(verdict(page).locator("h2")).toHaveText("Deploy: stuck");
    await expect(page.locator(".check-service > summary")).toHaveText([/web · Deploy: stuck/, /api · Deploy: ok/]);
    expect(await accessibilityFaults(page)).toEqual([]);
  });
}

test("a default that decides the answer is named, and can be changed to a value that is allowed", async ({ page }) => {
  await box(page).fill(`Parameters:
  Env: { Type: String, AllowedValues: [dev, prod], Default: dev }
Conditions:
  IsProd: !Equals [!Ref Env, prod]
Resources:
  Web:
    Type: AWS::ECS::Service
    Properties:
      LaunchType: FARGATE
      DesiredCount: !If [IsProd, 4, 1]
      DeploymentConfiguration: { MaximumPercent: 150 }`);
  const card = page.locator(".check-missing");
  await expect(verdict(page).locator("h2")).toHaveText("Deploy: stuck");
  await expect(card).toContainText("the default of Env (dev)");
  await card.getByLabel("Env").fill("Prod");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("“dev”, “prod”");
  await card.getByLabel("Env").fill("prod");
  await page.keyboard.press("Enter");
  await expect(page.locator(".check-drill > summary").nth(1)).toContainText("okDeploy");
  await expect(card).not.toContainText("the default of");
});

test("a default's box keeps its place and the focus while its neighbour's value is drilled", async ({ page }) => {
  await box(page).fill(`variable "a_tasks" { default = 1 }
variable "b_maximum" { default = 150 }
resource "aws_ecs_service" "web" {
  launch_type                = "FARGATE"
  desired_count              = var.a_tasks
  deployment_maximum_percent = var.b_maximum
}`);
  const card = page.locator(".check-missing");
  await card.getByLabel("a_tasks").fill("3");
  await page.keyboard.press("Tab");
  await page.keyboard.type("20");
  await expect(card).toContainText("the default of b_maximum");
  await page.keyboard.type("0");
  await expect(card.getByLabel("b_maximum")).toHaveValue("200");
  await expect(card.locator(".check-variables code")).toHaveText(["a_tasks", "b_maximum"]);
});
