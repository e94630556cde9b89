// A panic leaves the wasm unable to draw, so the page says so from here. The address holds the run, but never a paste.

/** @param {string} language @returns {Promise<Record<string, string>>} */
const catalogue = (language) => fetch(`locales/${language}/site.json`).then((response) => response.json());

let told = false;

/** A worker's error arrives as its text alone. @param {unknown} error */
async function tell(error) {
  if (told || !/^(Uncaught )?RuntimeError\b/.test(String(error))) return;
  told = true;
  const words = await catalogue(document.documentElement.lang).catch(() => undefined);
  const say = (/** @type {string} */ key) => words?.[key] ?? key;
  const box = Object.assign(document.createElement("div"), { className: "loopscope crash", role: "alert" });
  const link = Object.assign(document.createElement("a"), { href: location.href, textContent: say("crash.link") });
  // Following a link to the same page would load nothing.
  link.addEventListener("click", () => location.reload());
  const hasPaste = document.querySelector("[data-section=check]");
  box.append(`${hasPaste ? say("crash.paste") : say("crash.message")} `, link);
  document.body.prepend(box);
}

addEventListener("error", (event) => tell(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => tell(event.reason));

export {};
