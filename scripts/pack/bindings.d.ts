// wasm-bindgen's module, which `index.js` bundles under this name.
declare module "bindings" {
  export default function init(options?: { module_or_path: Uint8Array }): Promise<unknown>;
}
