// Buttons and words in a page that drive a <loop-scope>. The loader imports this only when the page has some.

/** @typedef {import("./loopscope").LoopScopeElement} LoopScope */

const COLOURS = 6;
const styles = new CSSStyleSheet();
// In :where(), so that any rule of the page's own wins.
styles.replaceSync(`:where([data-loopscope][data-highlight]:not(button,a)) {
  color: var(--loopscope-word); font-weight: 600; cursor: pointer;
  text-decoration: underline dotted; text-underline-offset: 0.22em;
}`);

/** What each word of `data-do` does with the text after it. Any other is a fault's. @type {Record<string, (figure: LoopScope, rest: string) => Promise<unknown>>} */
const COMMANDS = {
  play: (figure) => figure.play(),
  pause: (figure) => figure.pause(),
  step: (figure) => figure.step(),
  back: (figure) => figure.back(),
  reset: (figure) => figure.reset(),
  seek: (figure, second) => figure.seek(Number.parseFloat(second)),
  playUntil: (figure, second) => figure.playUntil(Number.parseFloat(second)),
  highlight: (figure, target) => figure.highlight(target),
  inject: (figure, action) => figure.inject(action),
  set(figure, rest) {
    const [pointer, value] = firstWord(rest);
    return figure.set(pointer, jsonOrWord(value));
  },
};

/** @param {string} text */
function firstWord(text) {
  const [word] = text.split(/\s/, 1);
  return [word, text.slice(word.length).trim()];
}

/** @param {string} text */
function jsonOrWord(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The element's error lists only faults, and the word may have been meant as a command. @param {LoopScope} figure @param {string} word */
const pressFault = (figure, word) =>
  figure.press(word).catch((error) => {
    const commands = Object.keys(COMMANDS).join("; ");
    console.warn(`data-do has no command "${word}", so it was pressed as a fault. The commands are: ${commands}`);
    throw error;
  });

/** The last press for each figure. A newer one ends what is left of it. @type {WeakMap<LoopScope, object>} */
const presses = new WeakMap();

/** @param {LoopScope} figure @param {string} script Commands set apart by semicolons. */
async function perform(figure, script) {
  const press = {};
  presses.set(figure, press);
  const commands = script.match(/(?:"(?:\\.|[^"\\])*"|[^;])+/g) ?? [];
  for (const [word, rest] of commands.map((command) => firstWord(command.trim()))) {
    if (presses.get(figure) !== press) return;
    if (word) await (Object.hasOwn(COMMANDS, word) ? COMMANDS[word](figure, rest) : pressFault(figure, word));
  }
}

/** The element of the prose that an event is for, and the figure that it names. @param {Event} event @param {string} attribute */
function addressed({ type, target, currentTarget }, attribute) {
  const part = /** @type {Element} */ (target).closest?.(`[data-loopscope][${attribute}]`);
  const id = part?.getAttribute("data-loopscope") ?? "";
  const figure = /** @type {LoopScope | null} */ (/** @type {Document} */ (currentTarget).getElementById(id));
  if (part && figure?.localName === "loop-scope") return { figure, value: part.getAttribute(attribute) ?? "" };
  if (part && type === "click") console.warn(`data-loopscope: there is no <loop-scope id="${id}">`);
  return null;
}

/** The element has told of the error already. */
const told = () => {};

/** One that is taller than the screen shows its top, where the caption is. @param {HTMLElement} figure */
function bringIntoSight(figure) {
  const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "auto" : "smooth";
  figure.scrollIntoView({ block: figure.offsetHeight > innerHeight ? "start" : "nearest", behavior });
}

/** The second click of a double one, unless its button is one that people press quickly. @param {Event} click @param {string} script */
const isSlip = (click, script) => /** @type {UIEvent} */ (click).detail === 2 && !/^\s*(step|back)\s*$/.test(script);

/** @param {Event} event */
function onClick(event) {
  const button = addressed(event, "data-do");
  const word = addressed(event, "data-highlight");
  const figure = (button ?? word)?.figure;
  if (figure) bringIntoSight(figure);
  word?.figure.highlight(word.value).catch(told);
  if (button && !isSlip(event, button.value)) perform(button.figure, button.value).catch(told);
}

/** @param {Event} event */
function onEnter(event) {
  const word = addressed(event, "data-highlight");
  word?.figure.highlight(word.value).catch(told);
}

/** A word that was tapped has the focus, and points for as long as it keeps it. @param {Event} event */
function onLeave(event) {
  const isHeld = event.type === "pointerout" && /** @type {Element} */ (event.target).matches(":focus");
  if (!isHeld) addressed(event, "data-highlight")?.figure.highlight(null).catch(told);
}

/**
 * It may be called again at any time, and then brings the colours up to date.
 * @param {Element} figure
 * @param {Document | ShadowRoot} root
 * @param {(element: Element) => boolean} isOnDark
 * @param {import("./player").View} [view] Once it is on show.
 */
export function bind(figure, root, isOnDark, view) {
  if (!root.adoptedStyleSheets.includes(styles)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, styles];
  root.addEventListener("click", onClick);
  for (const type of ["pointerover", "focusin"]) root.addEventListener(type, onEnter);
  for (const type of ["pointerout", "focusout"]) root.addEventListener(type, onLeave);

  /** @type {NodeListOf<HTMLElement>} */
  const words = root.querySelectorAll(`[data-loopscope="${CSS.escape(figure.id)}"][data-highlight]`);
  for (const word of words) {
    if (!word.hasAttribute("tabindex")) word.tabIndex = 0;
    const service = view?.figure.serviceOf(word.dataset.highlight ?? "");
    if (!view || service === undefined) continue;
    word.style.setProperty("color-scheme", isOnDark(figure) ? "dark" : "light");
    word.style.setProperty("--loopscope-word", getComputedStyle(view.mount).getPropertyValue(`--s${service % COLOURS}`));
  }
}
