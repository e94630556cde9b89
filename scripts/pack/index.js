// The last step of `make dist`: makes lighter the files that have a weight budget, the embed's and the playground's.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { pack, unpack } from "./streams.js";

const esbuild = createRequire(new URL("../../tests/browser/", import.meta.url))("esbuild");
const dist = resolve(process.argv[2]);
const minified = { minify: true, allowOverwrite: true, logLevel: "warning" };

/**
 * wasm-bindgen's names hold hashes, which do not compress. A count of the same length tells them apart as well.
 * @param {string} bindings
 * @param {string} wasm
 */
function countHashes(bindings, wasm) {
  const NAME = /\b(__wbg|wasm_bindgen)_\w+/g;
  const [HASH, hashes] = [/(?<=_)[0-9a-f]{16}(?=_|$)/g, new Map()];
  /** @param {string} hash @returns {string} */
  const count = (hash) => hashes.get(hash) ?? hashes.set(hash, String(hashes.size).padStart(16, "0")).get(hash);
  const script = readFileSync(bindings, "utf8");
  let module = readFileSync(wasm, "latin1");
  for (const name of new Set(script.match(NAME))) module = module.replaceAll(name, name.replace(HASH, count));
  writeFileSync(
    bindings,
    script.replace(NAME, (name) => name.replace(HASH, count)),
  );
  writeFileSync(wasm, module, "latin1");
}

/** @param {string} path */
function packWasm(path) {
  const module = readFileSync(path);
  const packed = pack(module);
  if (!module.equals(unpack(packed))) throw new Error(`${path} does not unpack to what it was`);
  writeFileSync(path, packed);
}

for (const file of readdirSync(dist).filter((name) => /^loopscope-(embed|site-\w+)_bg\.wasm$/.test(name))) {
  const bindings = join(dist, file.replace("_bg.wasm", ".js"));
  countHashes(bindings, join(dist, file));
  const entryPoints = [fileURLToPath(new URL("start.js", import.meta.url))];
  esbuild.buildSync({ ...minified, entryPoints, alias: { bindings }, bundle: true, format: "esm", outfile: bindings });
  packWasm(join(dist, file));
}

for (const script of ["loopscope.js", "crash.js", "offline.js"].map((file) => join(dist, file))) {
  esbuild.buildSync({ ...minified, entryPoints: [script], outfile: script });
}

const page = join(dist, "index.html");
/** @param {string} css */
const minifiedStyle = (css) => esbuild.transformSync(css, { loader: "css", minify: true }).code;
writeFileSync(page, readFileSync(page, "utf8").replace(/(?<=<style[^>]*>).*?(?=<\/style>)/gs, minifiedStyle));

for (const language of readdirSync(join(dist, "locales"))) {
  for (const file of ["figure.json", "site.json"]) {
    const path = join(dist, "locales", language, file);
    writeFileSync(path, JSON.stringify(JSON.parse(readFileSync(path, "utf8"))));
  }
}
