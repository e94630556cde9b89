// Prints how fast the training cluster is in a browser: `node measure-train.js`, after `make dist`, on a quiet machine.
import { chromium } from "@playwright/test";
import { print } from "./percentiles.js";
import config from "./playwright.config.js";
import { serve } from "./serve.js";
import { ask } from "./train-page.js";

const SEEDS = [1, 2, 3, 4, 5];
const OPENING_PROBES = 10;

const site = await serve();
const browser = await chromium.launch(config.use.launchOptions);
const page = await browser.newPage();
await page.goto(`${site.url}train.html#part=surrogate`);

for (const method of ["gp-ei", "rf-ei"]) {
  // The first request of each pair finds the reference, which the second then reuses.
  const pairs = SEEDS.flatMap((seed) => [[], [method]].map((methods) => ({ race: { setup: { seed }, methods } })));
  const answers = await ask(page, pairs);
  const [references, runs] = [0, 1].map((side) => answers.filter((_, index) => index % 2 === side));
  const intervals = ({ news }) => news.slice(OPENING_PROBES + 1).map((at, index) => at - news[OPENING_PROBES + index]);
  print(`${method}, a suggestion`, runs.flatMap(intervals));
  print(`${method}, 60 probes`, runs.map(({ ms }) => ms));
  print("the reference", references.map(({ ms }) => ms));
}
const trainings = await ask(page, SEEDS.map((seed) => ({ train: { seed, senses: "encoding", updates: 500, episodes: 200 } })));
print("training and testing the agent", trainings.map(({ ms }) => ms));

await browser.close();
site.close();
