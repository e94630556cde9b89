// embed.html: the fragment is a share link's or a built-in id, and the query holds the element's attributes.
(() => {
  const figure = /** @type {HTMLElement} */ (document.querySelector("loop-scope"));
  const query = new URLSearchParams(location.search);
  for (const name of ["theme", "at", "speed", "autoplay", "controls", "faults", "panels"]) {
    const value = query.get(name);
    if (value !== null) figure.setAttribute(name, value);
  }
  figure.lang = query.get("lang") ?? navigator.language;
  figure.style.setProperty("margin", "0");
  document.documentElement.style.setProperty("color-scheme", query.get("theme") ?? "");

  const follow = () => {
    const fragment = location.hash.slice(1);
    const [used, unused] = fragment.includes(".") ? ["link", "scenario"] : ["scenario", "link"];
    figure.removeAttribute(unused);
    figure.setAttribute(used, fragment || "control-loop");
  };
  addEventListener("hashchange", follow);
  follow();
})();
