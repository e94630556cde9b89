// The module is made by the build, so its address is not a literal for the type checker to follow.
const address = new URL("loopscope-sections.js", import.meta.url).href;
try {
  /** @type {[{ default: (options: object) => Promise<unknown>, showSection: () => void }, Response]} */
  const [sections, wasm] = await Promise.all([import(address), fetch(address.replace(/\.js$/, "_bg.wasm"))]);
  await sections.default({ module_or_path: wasm });
  sections.showSection();
} catch (error) {
  document.getElementById("wordless")?.removeAttribute("hidden");
  console.error(error);
}

export {};
