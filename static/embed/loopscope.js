// The <loop-scope> element. It fetches the player when a figure first nears the viewport.
// All that the first picture needs is in this one file, as an import would cost it a round trip.
(() => {
  if (customElements.get("loop-scope")) return;

  /** @typedef {import("./player").Figure} Figure */
  /** @typedef {import("./player").Module} Module */
  /** @typedef {import("./player").Poster} Poster */
  /** @typedef {import("./player").Source} Source */
  /** @typedef {import("./player").Stay} Stay */
  /** @typedef {import("./player").View} View */
  /** @typedef {import("./loopscope").LoopScopeElement} Api */

  const ownAddress = /** @type {HTMLScriptElement | null} */ (document.currentScript)?.src;
  const base = ownAddress || location.href;
  const LANGUAGES = ["ja"];
  // `link` is for embed.html alone.
  const SOURCES = ["scenario", "src", "link", "exercise", "lesson", "compare"];
  // The widths that a figure is drawn at, as in src/picture/screen.rs.
  const WIDTHS = [280, 320, 342, 400, 480, 580, 700, 840, 958, 1140];
  const WORDS = {
    controls: "play step back next reset speed undo",
    faults:
      "kill crash sicken image instance add zone unreachable deploy bad-deploy drain spot agent load scale job restart reading cooldown gate unhealthy-deploy error-deploy stop-deploy",
    panels: "cards narration stage timeline events score why",
    theme: "light dark auto",
  };
  const OBSERVED = [...SOURCES, "at", "speed", "service"];
  const OTHER_ATTRIBUTES = /-|^(poster|autoplay|detail|lang|id|class|style|title|hidden)$/;

  // The newest things that a player needs, as in first-words.js. Without them a figure keeps its poster.
  const canPlay = window.WebAssembly && CSS.supports("(color: light-dark(red, red)) and selector(:has(a))");

  /** @param {string} css */
  const sheet = (css) => {
    const made = new CSSStyleSheet();
    made.replaceSync(css);
    return made;
  };
  const ownSheet = sheet(`:host{display:block;margin:1em 0}:host([hidden]),.error:empty,slot[hidden]{display:none}
    .error{margin:0 0 8px;padding:8px 12px;border:1px solid #c2381f;border-radius:8px;overflow-wrap:anywhere}
    .transport:not(:has(.timeline)){position:var(--loopscope-controls-position,static);bottom:0}
    .events>:last-child{height:140px}
    :host([detail=low]) :is(.small-print,.unit,.timeline:not(.lines) .legend){display:none}
    .poster img{display:block;max-width:100%}.poster .controls{min-height:38px}.poster .wraps{min-height:80px}.poster summary{visibility:hidden}
    .poster .timeline{height:129px}.poster.blank :is(.sentence,.stage){visibility:hidden}
    .backed{padding:8px;border-radius:8px;background:var(--card)}`);

  /** @param {string | URL} url */
  const get = async (url) => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return response;
  };

  const parsed = () =>
    document.readyState === "loading" && new Promise((next) => addEventListener("DOMContentLoaded", next));

  /** The modules that have panicked. @type {Set<Module>} */
  const crashed = new Set();
  /** @type {(module: Module, cause: string) => void} */
  let crash;

  /** @param {Error} error */
  const notLoaded = (error) => {
    const advice = ownAddress ? "" : ". Load loopscope.js with a plain <script src>, not as a module or in a bundle.";
    return new Error(`The player could not be loaded: ${error.message}${advice}`);
  };

  /** @type {Record<string, Promise<{ player: typeof import("./player"), styles: CSSStyleSheet }>>} */
  const players = {};
  /** @param {Module} module */
  const loadPlayer = (module) =>
    (players[module] ??= (async () => {
      /** @type {[typeof import("./player"), Response]} */
      const [player, wasm] = await Promise.all([
        import(new URL(`loopscope-${module}.js`, base).href),
        get(new URL(`loopscope-${module}_bg.wasm`, base)),
      ]);
      const streams = wasm.headers.get("content-type") === "application/wasm";
      await player.default({ module_or_path: streams ? wasm : await wasm.arrayBuffer() });
      player.onPanic((cause) => crash(module, cause));
      return { player, styles: sheet(player.styles()) };
    })().catch((error) => {
      delete players[module];
      throw notLoaded(error);
    }));

  /** Whether it has a field that a figure or a link to one has, and a bare scenario lacks. @param {Source} source */
  const isFigure = ([kind, value]) => {
    const text = kind === "bytes" ? new TextDecoder().decode(/** @type {ArrayBuffer} */ (value)) : value;
    const fields = kind === "link" ? /"(figure|compare)":/ : /"(scenario|variants|knobs|captions)"\s*:/;
    // The zeros are those of UTF-16.
    return typeof text === "string" ? fields.test(text.replaceAll("\0", "")) : "scenario" in Object(value);
  };

  /** @type {Record<string, Promise<string>>} */
  const catalogues = {};
  /** English stands in for a language that we lack. @param {string} tag */
  const spoken = (tag) => LANGUAGES.find((code) => code === tag.toLowerCase().split("-")[0]) ?? "en";
  /** @param {string} code @param {string} file @returns {Promise<string>} */
  const catalogue = (code, file = "figure") =>
    (catalogues[code + file] ??= get(new URL(`locales/${code}/${file}.json`, base)).then(
      (response) => response.text(),
      (error) => {
        delete catalogues[code + file];
        if (code !== "en") return catalogue("en", file);
        throw notLoaded(error);
      },
    ));
  /** The files of all that a module's player says. @param {string} code @param {Module} module */
  const wordsOf = (code, module) =>
    Promise.all((module === "figures" ? ["figure", "site"] : ["figure"]).map((file) => catalogue(code, file)));

  /** @param {Element | null} element @returns {Element[]} */
  const lineage = (element) =>
    element ? [element, ...lineage(element.parentElement ?? /** @type {ShadowRoot} */ (element.parentNode)?.host)] : [];

  /** @param {Element} element */
  const languageOf = (element) =>
    spoken(
      lineage(element)
        .find((each) => each.getAttribute("lang"))
        ?.getAttribute("lang") ?? "",
    );

  /** @param {Element} element */
  const warnOfUnknownWords = (element) => {
    for (const [name, known] of Object.entries(WORDS)) {
      const given = element.getAttribute(name)?.toLowerCase() ?? "";
      for (const word of given.match(/[^\s,]+/g) ?? []) {
        if (`${known} all none`.split(" ").includes(word)) continue;
        console.warn(`<loop-scope> ${name} has no "${word}". It takes: ${known}`);
      }
    }
    const hasSource = SOURCES.some((name) => element.hasAttribute(name)) || element.querySelector("script");
    /** @param {string} name */
    const isKnown = (name) => name in WORDS || OBSERVED.includes(name) || OTHER_ATTRIBUTES.test(name);
    const strange = element.getAttributeNames().find((name) => !isKnown(name));
    if (strange && !hasSource) console.warn(`<loop-scope> has no attribute "${strange}", and no scenario or src.`);
  };

  /** @type {OffscreenCanvasRenderingContext2D | null} */
  let pixel;
  /** Light text means a dark page. @param {Element} element */
  const hasLightText = (element) => {
    pixel ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!pixel) return false;
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = getComputedStyle(element).color;
    pixel.fillRect(0, 0, 1, 1);
    const [red, green, blue] = pixel.getImageData(0, 0, 1, 1).data;
    return 0.3 * red + 0.59 * green + 0.11 * blue > 140;
  };

  /** Gives a figure's box the theme that its element asks for. @param {HTMLElement} box @param {Element} element */
  const applyTheme = (box, element) => {
    const host = hasLightText(element) ? "dark" : "light";
    const theme = element.getAttribute("theme");
    const scheme = theme === "dark" || theme === "light" ? theme : host;
    box.style.setProperty("color-scheme", scheme);
    box.classList.toggle("backed", scheme !== host);
  };

  /** @type {Promise<CSSStyleSheet> | undefined} */
  let posterStyles;
  /** @param {string} id @param {string} language @param {number} room @returns {Promise<[Poster, CSSStyleSheet]>} */
  const loadPoster = (id, language, room) => {
    const width = WIDTHS.findLast((each) => each <= room) ?? WIDTHS[0];
    const poster = get(new URL(`posters/${language}/${encodeURIComponent(id)}-${width}.json`, base));
    posterStyles ??= get(new URL("posters/styles.css", base)).then(async (response) => sheet(await response.text()));
    return Promise.all([poster.then((response) => response.json()), posterStyles]);
  };

  /** The player's own elements around a poster, so that both take the same room. @param {Poster} poster @param {Element} element */
  const posterMarkup = ({ sentence, picture, width, height, horizon, hasJobs, loading }, element) => {
    /** @param {string} attribute @param {string} usual */
    const named = (attribute, usual) => (element.getAttribute(attribute) ?? usual).toLowerCase().split(/[\s,]+/);
    /** @param {string} panel */
    const has = (panel) => named("panels", "cards narration stage").some((name) => name === panel || name === "all");
    const buttons = [...named("controls", "all"), ...named("faults", "all")].filter((name) => name && name !== "none");
    const wraps = hasJobs && width < 400 && !element.hasAttribute("faults");
    const top = has("cards") ? 0 : horizon;
    const tall = (has("stage") ? height : horizon) - top;
    const parts = [
      has("narration") && `<div class="narration"><p class="sentence">${sentence}</p></div>`,
      tall && `<div class="picture"><svg class="stage" viewBox="0 ${top} ${width} ${tall}" aria-hidden="true">${picture}</svg></div>`,
      (buttons.length || has("timeline")) &&
        `<div class="card transport"><div class="row controls hint${wraps ? " wraps" : ""}">${loading}</div>${has("timeline") ? '<div class="timeline"></div>' : ""}</div>`,
    ];
    const deck = `<div class="deck">${parts.filter(Boolean).join("")}</div>`;
    return `<div class="column">${deck}<details class="small-print"><summary>…</summary></details></div>`;
  };

  /** @param {Element} target @param {string} type @param {object} detail */
  const emit = (target, type, detail) =>
    target.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));

  /** Yew never lets go of an element that it was mounted on, so views are reused. @type {Record<string, View[]>} */
  const spare = { embed: [], figures: [] };

  const newMount = () => {
    const mount = Object.assign(document.createElement("div"), { className: "loopscope", role: "group", tabIndex: -1 });
    // Docs themes use keys to navigate.
    for (const type of ["keydown", "keyup", "keypress"]) mount.addEventListener(type, (key) => key.stopPropagation());
    return mount;
  };

  /** @param {typeof import("./player")} player @param {Module} module @returns {View} */
  const newView = (player, module) => {
    const mount = newMount();
    /** @param {string} type @returns {(detail: object) => void} */
    const relay = (type) => (detail) => queueMicrotask(() => emit(mount, type, detail));
    const figure = new player.Figure(mount, relay("loopscope-step"));
    figure.onChange(relay("loopscope-change"));
    return { figure, mount, module };
  };

  /** @param {View} view */
  const release = (view) => {
    view.mount.remove();
    if (view.module === "course") return view.figure.clear();
    view.figure.configure("", "", "", "", "");
    view.figure.clear();
    for (const each of view.mount.querySelectorAll("details")) each.open = false;
    spare[view.module].push(view);
  };

  /** @param {number} milliseconds */
  const sleep = (milliseconds = 0) => new Promise((next) => setTimeout(next, milliseconds));

  /** @implements {Api} */
  class LoopScope extends HTMLElement {
    static observedAttributes = OBSERVED;

    /** @type {Set<LoopScope>} */
    static #attached = new Set();
    static #followHost = () => {
      for (const element of LoopScope.#attached) element.#follow();
    };
    static #hostWatcher = new MutationObserver(LoopScope.#followHost);
    static #nearing = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) {
          // Far figures get their posters too, or the page would jump as it is scrolled. One that fails is not missed.
          /** @type {LoopScope} */ (target).#showPoster().catch(() => {});
          if (isIntersecting) /** @type {LoopScope} */ (target).ready;
        }
      },
      { rootMargin: "400px" },
    );
    static #onScreen = new IntersectionObserver((entries) => {
      for (const entry of entries) /** @type {LoopScope} */ (entry.target).#setVisible(entry.isIntersecting);
    });

    static {
      crash = (module, cause) => {
        console.error("<loop-scope>", cause);
        crashed.add(module);
        for (const element of LoopScope.#attached) {
          if (element.#stay.view?.module === module) element.#stop();
        }
      };
      matchMedia("(prefers-color-scheme: dark)").addEventListener("change", LoopScope.#followHost);
      // Some themes fade from light to dark.
      addEventListener("transitionend", (event) => event.propertyName === "color" && LoopScope.#followHost());
      addEventListener("visibilitychange", () => {
        for (const element of LoopScope.#attached) element.#setVisible();
      });
    }

    #error = Object.assign(document.createElement("p"), { className: "error", role: "alert" });
    #fallback = document.createElement("slot");
    #poster = Object.assign(document.createElement("div"), { className: "loopscope poster" });
    #shadow = this.attachShadow({ mode: "open" });
    /** @type {Stay} */
    #stay = {};

    constructor() {
      super();
      this.#shadow.adoptedStyleSheets = [ownSheet];
      this.#shadow.append(this.#error, this.#fallback);
    }

    connectedCallback() {
      LoopScope.#attached.add(this);
      for (const each of lineage(this)) LoopScope.#hostWatcher.observe(each, { attributes: true });
      LoopScope.#nearing.observe(this);
      LoopScope.#onScreen.observe(this);
      this.#follow();
      this.#bindProse();
    }

    /** Makes the page's buttons and words that name this figure work, in the colours that it has now. */
    async #bindProse() {
      await parsed();
      const root = /** @type {Document | ShadowRoot} */ (this.getRootNode());
      if (!this.id || !this.isConnected || !root.querySelector("[data-loopscope]")) return;
      /** @type {typeof import("./prose")} */
      const prose = await import(new URL("prose.js", base).href);
      const { view, shown } = this.#stay;
      prose.bind(this, root, hasLightText, shown ? view : undefined);
    }

    disconnectedCallback() {
      // An element that is only being moved keeps its run.
      queueMicrotask(() => this.isConnected || this.#reset());
    }

    #reset() {
      LoopScope.#attached.delete(this);
      LoopScope.#nearing.unobserve(this);
      LoopScope.#onScreen.unobserve(this);
      if (this.#stay.view) release(this.#stay.view);
      this.#stay = {};
      this.#error.textContent = "";
      this.#dropPoster();
    }

    /** A still for the wait: the author's `poster`, or else a child picture, or else a built-in scenario's own. */
    async #showPoster() {
      const stay = this.#stay;
      if (stay.posted || stay.shown || !this.clientWidth) return;
      stay.posted = true;
      await (this.hasAttribute("scenario") || parsed());
      const box = this.#poster;
      const src = this.getAttribute("poster");
      if (src) box.replaceChildren(Object.assign(new Image(), { src, alt: "" }));
      else if (this.querySelector("img, svg") || !this.#isBuiltIn()) return;
      else {
        box.lang = languageOf(this);
        applyTheme(box, this);
        const room = this.clientWidth - (box.classList.contains("backed") ? 18 : 2);
        const [poster, styles] = await loadPoster(this.getAttribute("scenario") || "control-loop", box.lang, room);
        box.innerHTML = posterMarkup(canPlay ? poster : { ...poster, loading: "" }, this);
        // It would be untrue of another moment or service, so there it only keeps the room.
        box.classList.toggle("blank", this.hasAttribute("at") || this.hasAttribute("service"));
        if (!stay.view) this.#shadow.adoptedStyleSheets = [styles, ownSheet];
      }
      if (stay !== this.#stay || stay.shown || (stay.error && canPlay)) return;
      this.#shadow.append(box);
      this.#fallback.hidden = true;
    }

    #isBuiltIn() {
      const hasOwn = SOURCES.slice(1).some((name) => this.getAttribute(name));
      return !hasOwn && (this.getAttribute("scenario") || !this.querySelector("script"));
    }

    /** The lightest that can show a source, unless the page has the larger player already. @param {Source} source @returns {Module} */
    #moduleFor(source) {
      const own = this.#stay.view?.module;
      if (own ? own === "course" : this.hasAttribute("exercise") || this.hasAttribute("lesson")) return "course";
      const asksWhy = /why/i.test(this.getAttribute("panels") ?? "");
      const isPlain = !(asksWhy || this.getAttribute("compare") || isFigure(source));
      return isPlain ? (own ?? ("figures" in players && !("embed" in players) ? "figures" : "embed")) : "figures";
    }

    #dropPoster() {
      this.#poster.remove();
      this.#fallback.hidden = Boolean(this.#stay.shown);
    }

    /** After a panic nothing may call the module, so the figure starts a stay that can only fail. */
    #stop() {
      this.#stay.view?.mount.remove();
      this.#stay = { crashed: true };
      this.#fallback.hidden = false;
      this.ready.catch(() => {});
    }

    /** @param {string} name @param {string | null} before @param {string | null} value */
    attributeChangedCallback(name, before, value) {
      if (!this.#stay.ready || this.#stay.unread || before === value) return;
      if (SOURCES.includes(name)) this.#loadSource();
      else if (name === "speed") this.#command("speed", Number(value || 1));
      else if (value && name === "service") this.#use((figure) => figure.follow(value));
      else if (value) this.#command("open", Number(value));
    }

    get ready() {
      return this.#stay.ready ?? this.#loadSource();
    }

    /** @param {object | string} scenario */
    load(scenario) {
      this.#stay.unread = false;
      return this.#load(Promise.resolve(["value", scenario]), false);
    }

    play() {
      return this.#command("play");
    }

    pause() {
      return this.#command("pause");
    }

    step() {
      return this.#command("step");
    }

    back() {
      return this.#command("back");
    }

    /** @param {number} seconds */
    seek(seconds) {
      return this.#command("seek", Number(seconds));
    }

    /** @param {object | string} action */
    inject(action) {
      return this.#use((figure) => figure.inject(action));
    }

    /** @param {string} fault */
    press(fault) {
      return this.#use((figure) => figure.press(String(fault)));
    }

    /** @param {string} pointer @param {unknown} value */
    set(pointer, value) {
      return this.#use((figure) => figure.set(String(pointer), JSON.stringify(value ?? null)));
    }

    /** @param {string | null} target */
    highlight(target) {
      return this.#use((figure) => figure.highlight(target ? String(target) : undefined));
    }

    reset() {
      return this.#command("reset");
    }

    /** It waits outside the queue, so that a later call can end the play. @param {number} second */
    async playUntil(second) {
      const stay = this.#stay;
      await this.#command("until", Number(second));
      while (this.#check(stay).view?.figure.bound()) await sleep(30);
    }

    report(variant = 0) {
      return this.#use((figure) => figure.report(Number(variant)));
    }

    /** @param {string} name */
    #command(name, number = 0) {
      return this.#use((figure) => figure.command(name, number));
    }

    /** @template T @param {(figure: Figure) => T} use */
    #use(use) {
      const ready = this.ready;
      return this.#call(async (stay) => {
        // With nothing on show, a call fails as the load did.
        if (!stay.shown) await ready;
        return use(/** @type {View} */ (this.#check(stay).view).figure);
      });
    }

    /** Calls run in order. @template T @param {(stay: Stay) => Promise<T>} run */
    #call(run) {
      const stay = this.#stay;
      const called = (async () => {
        await stay.queue;
        if (!this.isConnected && stay === this.#stay) this.#reset();
        try {
          this.#check(stay);
          const result = await run(stay);
          while (this.#check(stay).view?.figure.busy()) await sleep();
          return result;
        } catch (cause) {
          this.#check(stay);
          throw this.#fail(cause);
        }
      })();
      stay.queue = called.catch(() => {});
      return called;
    }

    /** @param {Stay} stay */
    #check(stay) {
      if (stay !== this.#stay) throw new DOMException("The figure is not in a document.", "AbortError");
      return stay;
    }

    /** Tells of an error once. @param {unknown} cause */
    #fail(cause) {
      const error = cause instanceof Error ? cause : new Error(String(cause));
      if (error !== this.#stay.error) {
        this.#stay.error = error;
        if (canPlay) this.#dropPoster();
        console.warn("<loop-scope>", error.message);
        emit(this, "loopscope-error", { message: error.message });
      }
      return error;
    }

    #loadSource() {
      this.#stay.ready = this.#load(this.#readSource(this.#stay), true);
      return this.#stay.ready;
    }

    /** @param {Stay} stay @returns {Promise<Source>} */
    async #readSource(stay) {
      stay.unread = true;
      await parsed();
      stay.unread = false;
      const [id, src, link, exercise, lesson] = SOURCES.map((name) => this.getAttribute(name));
      // MkDocs Material drops a script's type when it swaps pages.
      const inline = (this.querySelector('script[type="application/json"]') ?? this.querySelector("script"))
        ?.textContent;
      if (link) return ["link", link];
      if (exercise || lesson) return ["id", exercise || lesson];
      if (inline && !src && !id) return ["value", inline];
      const url = src || new URL(`scenarios/${encodeURIComponent(id || "control-loop")}.json`, base).href;
      try {
        return ["bytes", await (await get(url)).arrayBuffer()];
      } catch (error) {
        return ["failure", url, /** @type {Error} */ (error).message, src ? "" : (id ?? "")];
      }
    }

    /** @param {Promise<Source>} source @param {boolean} opens Whether it is the attributes' own. */
    #load(source, opens) {
      const loaded = this.#call(async (stay) => {
        // A built-in scenario is no figure, so its player need not wait to see it.
        if (opens && !stay.view && this.getAttribute("scenario") && !this.getAttribute("src")) {
          await this.#open(stay, this.#moduleFor(["id", ""]));
        }
        const [kind, value, detail = "", id = ""] = await source;
        this.#check(stay);
        const module = this.#moduleFor([kind, value]);
        const opened = stay.view?.module === module ? stay.view : await this.#open(stay, module);
        const { figure, mount } = opened;
        try {
          this.#check(stay);
          if (kind === "failure") throw figure.fetchFailure(String(value), detail, id);
          // A plain figure must be in the page before its first event, so only the course is waited for.
          const reading = figure.load(kind, value, (opens && this.getAttribute("compare")) || undefined);
          if (reading) await reading;
        } catch (cause) {
          if (opened !== stay.view) release(opened);
          this.#check(stay);
          this.#error.textContent = String(cause);
          throw cause;
        }
        if (opened !== stay.view) this.#adopt(opened);
        this.#error.textContent = "";
        stay.shown = true;
        this.#dropPoster();
        if (!mount.parentNode) this.#shadow.append(mount);
        mount.ariaLabel = figure.label();
        this.#setVisible();
        this.#bindProse();
        for (const [command, value] of [
          ["speed", this.getAttribute("speed")],
          ["service", opens && this.getAttribute("service")],
          ["open", opens && this.getAttribute("at")],
        ]) {
          try {
            if (value && command === "service") figure.follow(String(value));
            else if (value) figure.command(String(command), Number(value));
          } catch (cause) {
            this.#fail(cause);
          }
        }
        const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
        if (this.hasAttribute("autoplay") && !still) figure.command("play", 0);
      });
      if (!this.#stay.shown) this.#stay.ready = loaded;
      return loaded;
    }

    /** A view that is ready to load. One that is on show keeps its place until this has loaded. @param {Stay} stay @param {Module} module */
    async #open(stay, module) {
      if (!canPlay || stay.crashed || crashed.has(module)) {
        const words = catalogue(languageOf(this));
        this.#error.textContent = canPlay ? JSON.parse(await words)["embed.crash"] : JSON.parse(await words)["embed.old_browser"];
        throw new Error(this.#error.textContent ?? "");
      }
      /** @type {View} */
      let view;
      if (module === "course") {
        /** @type {[typeof import("./exercise"), string]} */
        const [{ open }] = await Promise.all([import(new URL("exercise.js", base).href), catalogue(languageOf(this))]);
        const tell = (/** @type {string} */ type, /** @type {object} */ detail) => emit(this, type, detail);
        view = await open(newMount(), this.hasAttribute("lesson"), tell, (cause) => crash(module, cause));
        this.#check(stay);
      } else {
        const [{ player, styles }] = await Promise.all([loadPlayer(module), wordsOf(languageOf(this), module)]);
        this.#check(stay);
        view = spare[module].pop() ?? newView(player, module);
        Object.assign(view, { styles, settings: "" });
      }
      if (!stay.shown) this.#adopt(view);
      await this.#follow(view);
      return view;
    }

    /** @param {View} view */
    #adopt(view) {
      if (this.#stay.view) release(this.#stay.view);
      this.#stay.view = view;
      this.#shadow.adoptedStyleSheets = [/** @type {CSSStyleSheet} */ (view.styles), ownSheet];
    }

    /** Takes in the attributes, and the host's theme and language. */
    async #follow(view = this.#stay.view) {
      const stay = this.#stay;
      if (this.#poster.parentNode) applyTheme(this.#poster, this);
      if (!view) return;
      const { figure, mount, module } = view;
      applyTheme(mount, this);
      if (stay.shown) this.#bindProse();

      const language = languageOf(this);
      const words = await wordsOf(language, module).catch(() => null);
      const [controls, faults, panels] = ["controls", "faults", "panels"].map((name) => this.getAttribute(name) ?? undefined);
      const settings = JSON.stringify([language, controls, faults, panels]);
      const isCurrent = stay === this.#stay && language === languageOf(this) && !spare[module]?.includes(view);
      if (!words || !isCurrent || settings === view.settings) return;
      view.settings = settings;
      warnOfUnknownWords(this);
      mount.lang = language;
      figure.configure(controls, faults, panels, words[0], words[1] ?? "");
      mount.ariaLabel = figure.label();
      // Only the larger player can say why, so the figure starts again in that.
      if (stay.shown && view === stay.view && this.#moduleFor(["id", ""]) !== module) this.#loadSource();
    }

    #setVisible(visible = this.#stay.visible) {
      const stay = this.#stay;
      stay.visible = visible;
      if (stay.shown) stay.view?.figure.command("visible", visible && !document.hidden ? 1 : 0);
    }
  }

  customElements.define("loop-scope", LoopScope);
})();
