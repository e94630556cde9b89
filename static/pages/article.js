// The article has a page for each language. The site's other pages follow the one that the reader went to.

/** Where `src/ui/language.rs` looks. @param {string} language */
function choose(language) {
  try {
    sessionStorage.setItem("loopscope.language", language);
  } catch {
    // The reader has blocked storage.
  }
}

// Anybody may be sent a link to the English page, so being there is no choice.
if (document.documentElement.lang !== "en") choose(document.documentElement.lang);

for (const link of document.querySelectorAll("a[hreflang]")) {
  link.addEventListener("click", () => choose(link.getAttribute("hreflang") ?? "en"));
}

export {};
