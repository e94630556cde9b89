// Puts what a page shows before its wasm into the reader's language, chosen as in `src/ui/language.rs`.

/** From `scripts/pages`. @type {Record<string, { files: string[], words: Record<string, string> }>} */
const languages = JSON.parse(document.getElementById("first-words")?.textContent ?? "");

const CHOICE = "loopscope.language";

/** A link's `?lang=`, as the article's links have. It leaves the address, so that a later choice outlives a reload. */
function takeFromAddress() {
  const address = new URL(location.href);
  const asked = address.searchParams.get("lang");
  if (!asked) return;
  sessionStorage.setItem(CHOICE, asked);
  address.searchParams.delete("lang");
  history.replaceState(history.state, "", address);
}

function chosen() {
  try {
    takeFromAddress();
    return sessionStorage.getItem(CHOICE);
  } catch {
    // The reader has blocked storage.
    return null;
  }
}

const [wanted] = (chosen() ?? navigator.language).split("-");
const language = wanted in languages ? wanted : "en";
const { files, words } = languages[language];

document.documentElement.lang = language;
for (const element of document.querySelectorAll("[data-say]")) {
  element.textContent = words[element.getAttribute("data-say") ?? ""];
}

// The newest things that the site needs, as in loopscope.js. Without them the wasm leaves the first words in place.
if (!(window.WebAssembly && CSS.supports("(color: light-dark(red, red)) and selector(:has(a))"))) {
  document.documentElement.classList.add("old-browser");
  document.getElementById("old-browser")?.removeAttribute("hidden");
}

// The wasm will ask for these, and would otherwise wait a round trip for them.
for (const href of files) {
  const hint = { rel: "preload", as: "fetch", crossOrigin: "anonymous", href };
  document.head.append(Object.assign(document.createElement("link"), hint));
}

// What only the front page has makes way for the loading message once the address names another.
function showFrontIfThere() {
  for (const element of document.querySelectorAll("[data-front]")) {
    element.toggleAttribute("hidden", location.hash !== "");
  }
}
showFrontIfThere();
addEventListener("hashchange", showFrontIfThere);

export {};
