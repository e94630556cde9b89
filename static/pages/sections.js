// The module is made by the build, so its address is not a literal for the type checker to follow.
const address = new URL("loopscope-sections.js", import.meta.url).href;
/** @type {{ default: () => Promise<unknown>, showSection: () => void }} */
const sections = await import(address);
await sections.default();
sections.showSection();

export {};
