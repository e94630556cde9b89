// Stands in front of wasm-bindgen's module, with the same exports, and unpacks the wasm on its way in.
import init from "bindings";
import { unpack } from "./streams.js";

export * from "bindings";

/**
 * `source` is a URL, a response or its bytes. Once started, it needs none and gives the instance's exports.
 * @param {{ module_or_path?: string | Response | ArrayBuffer }} options
 */
export default async function start({ module_or_path: source } = {}) {
  if (source === undefined) return init();
  const fetched = typeof source === "string" ? await fetch(source) : source;
  if (fetched instanceof Response && !fetched.ok) throw new Error(`HTTP ${fetched.status}`);
  const bytes = fetched instanceof Response ? await fetched.arrayBuffer() : fetched;
  return init({ module_or_path: unpack(new Uint8Array(bytes)) });
}
