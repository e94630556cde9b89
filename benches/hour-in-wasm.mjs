// Times the `hour` example, built for wasm32. Usage: node benches/hour-in-wasm.mjs PATH_TO_WASM
import { readFileSync } from "node:fs";

const module = new WebAssembly.Module(readFileSync(process.argv[2]));
// The core calls nothing outside itself. These only satisfy the imports that wasm-bindgen declares.
const unused = new Proxy({}, { get: () => () => process.abort() });
const times = Array.from({ length: 5 }, () => {
  const { exports } = new WebAssembly.Instance(module, new Proxy({}, { get: () => unused }));
  const start = performance.now();
  /** @type {(count: number, values: number) => number} */ (exports.main)(0, 0);
  const megabytes = /** @type {WebAssembly.Memory} */ (exports.memory).buffer.byteLength / 1e6;
  return `${(performance.now() - start).toFixed(0)} ms (${megabytes.toFixed(0)} MB)`;
});
console.log(times.join(", "));
