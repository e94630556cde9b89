// A panic leaves the wasm unable to draw, so the page says so from here. The address always holds the run.

/** @param {string} language @returns {Promise<Record<string, string>>} */
const catalogue = (language) => fetch(`locales/${language}/site.json`).then((response) => response.json());

let told = false;

/** @param {unknown} error */
async function tell(error) {
  if (told || !(error instanceof WebAssembly.RuntimeError)) return;
  told = true;
  const words = await catalogue(document.documentElement.lang).catch(() => undefined);
  const say = (/** @type {string} */ key) => words?.[key] ?? key;
  const box = Object.assign(document.createElement("div"), { className: "loopscope crash", role: "alert" });
  const link = Object.assign(document.createElement("a"), { href: location.href, textContent: say("crash.link") });
  // Following a link to the same page would load nothing.
  link.addEventListener("click", () => location.reload());
  box.append(`${say("crash.message")} `, link);
  document.body.prepend(box);
}

addEventListener("error", (event) => tell(event.error));
addEventListener("unhandledrejection", (event) => tell(event.reason));

export {};
