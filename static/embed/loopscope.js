// The <loop-scope> element. It fetches the player when a figure first nears the viewport.
(() => {
  if (customElements.get("loop-scope")) return;

  /** @typedef {import("./player").Figure} Figure */
  /** @typedef {import("./loopscope").LoopScopeElement} Api */

  const base = /** @type {HTMLScriptElement | null} */ (document.currentScript)?.src || location.href;
  const TRANSLATIONS = ["ja"];
  const SOURCES = ["scenario", "src", "link"];
  const OWN_STYLES = `:host{display:block;margin:1em 0}:host([hidden]){display:none}
    .error{margin:0 0 8px;padding:8px 12px;border:1px solid #c2381f;border-radius:8px;overflow-wrap:anywhere}
    .error:empty,slot[hidden]{display:none}`;

  /** @param {string} css */
  const sheet = (css) => {
    const made = new CSSStyleSheet();
    made.replaceSync(css);
    return made;
  };
  const ownSheet = sheet(OWN_STYLES);

  /** @param {string | URL} url */
  const get = async (url) => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return response;
  };

  /** @type {Promise<{ player: typeof import("./player"), styles: CSSStyleSheet }> | undefined} */
  let loading;
  const loadPlayer = () =>
    (loading ??= (async () => {
      // Both requests start at once, which saves a round trip.
      const [player, wasm] = await Promise.all([
        import(new URL("loopscope-embed.js", base).href),
        get(new URL("loopscope-embed_bg.wasm", base)),
      ]);
      const streams = wasm.headers.get("content-type") === "application/wasm";
      await player.default({ module_or_path: streams ? wasm : await wasm.arrayBuffer() });
      return { player, styles: sheet(player.styles()) };
    })().catch((error) => {
      loading = undefined;
      throw error;
    }));

  /** @type {Map<string, Promise<string>>} */
  const translations = new Map();
  /** English stands in for a language that we lack or cannot fetch. @param {string} tag */
  const translation = (tag) => {
    const code = tag.toLowerCase().split("-")[0];
    if (TRANSLATIONS.includes(code) && !translations.has(code)) {
      const text = get(new URL(`locales/${code}/figure.json`, base)).then((response) => response.text());
      translations.set(code, text.catch(() => ""));
    }
    return translations.get(code) ?? "";
  };

  /** @param {Element} element @returns {Element | null} */
  const parentOf = (element) => element.parentElement ?? /** @type {ShadowRoot} */ (element.getRootNode()).host ?? null;

  /** @type {Set<LoopScope>} */
  const attached = new Set();
  const followHost = () => attached.forEach((element) => element.restyle());
  const hostWatcher = new MutationObserver(followHost);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", followHost);
  // Some themes fade from light to dark, and only then is the colour known.
  addEventListener("transitionend", (event) => event.propertyName === "color" && followHost());

  /** @param {(element: LoopScope, visible: boolean) => void} handle @param {string} rootMargin */
  const observer = (handle, rootMargin) =>
    new IntersectionObserver(
      (entries) => entries.forEach((entry) => handle(/** @type {LoopScope} */ (entry.target), entry.isIntersecting)),
      { rootMargin },
    );
  const nearing = observer((element, near) => near && element.ready, "400px");
  const onScreen = observer((element, visible) => element.setVisible(visible), "0px");
  document.addEventListener("visibilitychange", () => attached.forEach((element) => element.setVisible()));

  /** @type {OffscreenCanvasRenderingContext2D | null | undefined} */
  let pixel;
  /** Light text means a dark page, whichever way the host switches its theme. @param {Element} element */
  const hasLightText = (element) => {
    pixel ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!pixel) return false;
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = getComputedStyle(element).color;
    pixel.fillRect(0, 0, 1, 1);
    const [red, green, blue] = pixel.getImageData(0, 0, 1, 1).data;
    return 0.3 * red + 0.59 * green + 0.11 * blue > 140;
  };

  /** @implements {Api} */
  class LoopScope extends HTMLElement {
    static observedAttributes = [...SOURCES, "lang", "theme", "at", "speed", "controls", "faults", "panels"];

    #error = document.createElement("p");
    #fallback = document.createElement("slot");
    #mount = document.createElement("div");
    #shadow = this.attachShadow({ mode: "open" });
    /** @type {Promise<Figure> | undefined} */
    #opening;
    /** @type {Figure | undefined} */
    #figure;
    /** @type {Promise<void> | undefined} */
    #ready;
    /** Calls run one after another, in the order that they were made. @type {Promise<unknown>} */
    #queue = Promise.resolve();
    #configured = "";
    #visible = false;

    constructor() {
      super();
      this.#error.className = "error";
      this.#error.role = "alert";
      this.#mount.className = "loopscope";
      this.#shadow.adoptedStyleSheets = [ownSheet];
      this.#shadow.append(this.#error, this.#fallback, this.#mount);
      // Docs themes take arrow and letter keys for their own navigation.
      for (const type of ["keydown", "keyup", "keypress"]) {
        this.#mount.addEventListener(type, (event) => event.stopPropagation());
      }
    }

    connectedCallback() {
      attached.add(this);
      for (const watched of [document.documentElement, document.body]) {
        if (watched) hostWatcher.observe(watched, { attributes: true });
      }
      nearing.observe(this);
      onScreen.observe(this);
    }

    disconnectedCallback() {
      // An element that is only being moved keeps its run.
      queueMicrotask(() => {
        if (this.isConnected) return;
        attached.delete(this);
        nearing.unobserve(this);
        onScreen.unobserve(this);
        this.#figure?.destroy();
        this.#figure = this.#opening = this.#ready = undefined;
        this.#configured = "";
        this.#fallback.hidden = false;
      });
    }

    /** @param {string} name @param {string | null} before @param {string | null} value */
    attributeChangedCallback(name, before, value) {
      if (!this.#ready || before === value) return;
      if (SOURCES.includes(name)) this.#reload();
      else if (name === "at" && value) this.seek(Number(value));
      else if (name === "speed") this.#command("speed", Number(value ?? 1));
      else this.restyle();
    }

    get ready() {
      return this.#ready ?? this.#reload();
    }

    #reload() {
      if (this.#figure) this.#error.textContent = "";
      return (this.#ready = this.#call((figure) => this.#loadSource(figure)));
    }

    /** @param {object | string} scenario */
    load(scenario) {
      const loaded = this.#call((figure) => this.#show(figure, "value", scenario));
      this.#ready ??= loaded;
      return loaded;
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

    /** @param {object} action */
    inject(action) {
      return this.#whenReady((figure) => figure.inject(action));
    }

    report() {
      return this.#whenReady((figure) => figure.report());
    }

    /** @param {boolean} [visible] */
    setVisible(visible = this.#visible) {
      this.#visible = visible;
      if (this.#fallback.hidden) this.#figure?.command("visible", Number(visible && !document.hidden));
    }

    /** Takes in the attributes, and the host's theme and language. */
    async restyle() {
      const figure = this.#figure;
      if (!figure) return;
      const [theme, ...lists] = ["theme", "controls", "faults", "panels"].map((name) => this.getAttribute(name) ?? undefined);
      const scheme = theme === "dark" || (theme !== "light" && hasLightText(this)) ? "dark" : "light";
      this.#mount.style.setProperty("color-scheme", scheme);
      /** @type {Element | null} */
      let speaker = this;
      while (speaker && !speaker.getAttribute("lang")) speaker = parentOf(speaker);
      const language = speaker?.getAttribute("lang") ?? "en";
      const wanted = JSON.stringify([scheme, language, lists]);
      if (wanted === this.#configured) return;
      this.#configured = wanted;
      const words = await translation(language);
      if (figure !== this.#figure || wanted !== this.#configured) return;
      this.#mount.lang = words ? language : "en";
      figure.configure(lists[0], lists[1], lists[2], words);
    }

    /** @param {string} name */
    #command(name, number = 0) {
      return this.#whenReady((figure) => figure.command(name, number));
    }

    /** @template T @param {(figure: Figure) => T} use */
    #whenReady(use) {
      void this.ready;
      return this.#call(use);
    }

    /**
     * Runs `use` after the calls before it, and resolves once the figure has got where it was sent.
     * @template T @param {(figure: Figure) => T | Promise<T>} use @returns {Promise<T>}
     */
    #call(use) {
      const called = this.#queue.then(async () => {
        try {
          const figure = await (this.#opening ??= this.#open());
          const result = await use(figure);
          while (figure === this.#figure && figure.busy()) await new Promise((next) => setTimeout(next));
          this.#error.textContent = "";
          return result;
        } catch (cause) {
          const message = cause instanceof Error ? cause.message : String(cause);
          if (!this.#figure) this.#opening = undefined;
          // With nothing loaded, the reason for that says more than each call that fails after it.
          else if (this.#fallback.hidden || !this.#error.textContent) this.#error.textContent = message;
          this.#emit("loopscope-error", { message });
          throw new Error(message, { cause });
        }
      });
      this.#queue = called.catch(() => {});
      return called;
    }

    async #open() {
      const { player, styles } = await loadPlayer();
      if (!this.isConnected) throw new Error("<loop-scope> is not in a document.");
      this.#shadow.adoptedStyleSheets = [styles, ownSheet];
      const figure = new player.Figure(this.#mount, (detail) => queueMicrotask(() => this.#emit("loopscope-step", detail)));
      this.#figure = figure;
      await this.restyle();
      return figure;
    }

    /** @param {Figure} figure */
    async #loadSource(figure) {
      if (document.readyState === "loading") await new Promise((parsed) => addEventListener("DOMContentLoaded", parsed));
      const [id, src, link] = SOURCES.map((name) => this.getAttribute(name));
      const inline = this.querySelector('script[type="application/json"]')?.textContent;
      if (link) this.#show(figure, "link", link);
      else if (src) {
        const bytes = await get(src).then((response) => response.arrayBuffer(), (error) => {
          throw new Error(figure.fetchFailure(src, error.message));
        });
        this.#show(figure, "bytes", bytes);
      } else if (inline && !id) this.#show(figure, "value", inline);
      else this.#show(figure, "id", id ?? "control-loop");
      const [at, speed] = ["at", "speed"].map((name) => this.getAttribute(name));
      if (at) figure.command("seek", Number(at));
      if (speed) figure.command("speed", Number(speed));
      const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
      if (this.hasAttribute("autoplay") && !still) figure.command("play", 0);
    }

    /** @param {Figure} figure @param {string} kind @param {unknown} source */
    #show(figure, kind, source) {
      figure.load(kind, source);
      this.#fallback.hidden = true;
      Object.assign(this.#mount, { role: "group", ariaLabel: figure.label(), tabIndex: -1 });
      this.setVisible();
    }

    /** @param {string} type @param {object} detail */
    #emit(type, detail) {
      this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
    }
  }

  customElements.define("loop-scope", LoopScope);
})();
