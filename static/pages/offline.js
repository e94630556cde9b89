// Keeps the site for use offline, and moves to a new release when that cannot disturb anybody.

/** @param {ServiceWorkerContainer} container */
async function keep(container) {
  const registration = await container.register("service-worker.js");
  let replacing = false;
  // Once somebody is at work, a release waits for their next load.
  const replace = () => {
    if (!container.controller || !registration.waiting || navigator.userActivation?.hasBeenActive) return;
    replacing = true;
    registration.waiting.postMessage("replace");
  };
  container.addEventListener("controllerchange", () => replacing && location.reload());
  const follow = () => registration.installing?.addEventListener("statechange", replace);
  registration.addEventListener("updatefound", follow);
  follow();
  replace();
  await registration.update();
}

// There is no worker under `trunk serve`, or where the page is not served securely. The site works without one.
addEventListener("load", () => keep(navigator.serviceWorker).catch(() => {}));

export {};
