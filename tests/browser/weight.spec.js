import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pack, unpack } from "../../scripts/pack/streams.js";
import { hostPage } from "./embed-page.js";
import { DIST, serve } from "./serve.js";
import { expect, test } from "./support.js";

const WATCHDOG = '<loop-scope scenario="watchdog" controls="all" faults="all" panels="all"></loop-scope>';

test.use({ locale: "ja" });

test("the watchdog's figure in Japanese downloads at most 250,000 bytes of gzip", async ({ page }) => {
  const server = await serve({ gzip: true });
  server.pages["/"] = hostPage(server.url, WATCHDOG, { lang: "ja" });
  await page.goto(server.origin);
  await expect(page.locator(".gauges").first()).toContainText("実際のメモリ使用量");
  server.close();
  expect(server.weight()).toBeLessThanOrEqual(250_000);
});

test("the playground's first screen in Japanese downloads at most 400,000 bytes of gzip", async ({ page }) => {
  const server = await serve({ gzip: true });
  await page.goto(server.url);
  await expect(page.getByRole("button", { name: "再生" })).toBeVisible();
  server.close();
  expect(server.weight()).toBeLessThanOrEqual(400_000);
});

test("packing loses nothing, even of a file that is cut short or is not wasm", () => {
  const module = unpack(readFileSync(join(DIST, "loopscope-embed_bg.wasm")));
  expect(WebAssembly.Module.exports(new WebAssembly.Module(module)).map((each) => each.name)).toContain("styles");
  const scrambled = module.slice(0, 60_000).map((byte, at) => (at > 20_000 ? byte * at : byte));
  for (const bytes of [module, module.slice(0, 99_999), scrambled, new Uint8Array()]) {
    const packed = pack(bytes);
    expect([WebAssembly.validate(packed), Buffer.from(unpack(packed)).equals(bytes)]).toEqual([true, true]);
  }
});
