// `settled()` resolves once a page has nothing left to do.

(() => {
  const LONGEST_PAUSE = 300; // Debounced fields, throttled hovers and fades. A longer timer is a poll or a toast.
  const pending = new Set();
  const track = (target, ...endings) => {
    pending.add(target);
    for (const ending of endings) target.addEventListener(ending, () => pending.delete(target));
  };

  const { setTimeout, clearTimeout } = window;
  window.setTimeout = (run, delay, ...rest) => {
    const timer = setTimeout(() => (pending.delete(timer), run(...rest)), delay);
    if (!(delay > LONGEST_PAUSE)) pending.add(timer);
    return timer;
  };
  window.clearTimeout = (timer) => (pending.delete(timer), clearTimeout(timer));

  const { send } = XMLHttpRequest.prototype; // Uploads.
  XMLHttpRequest.prototype.send = function (body) {
    track(this, "loadend");
    send.call(this, body);
  };

  // Dash fetches a component's code when it is first drawn.
  document.addEventListener("DOMContentLoaded", () =>
    new MutationObserver((changes) => {
      for (const node of changes.flatMap((change) => [...change.addedNodes])) if (node.src) track(node, "load", "error");
    }).observe(document.head, { childList: true }),
  );

  const still = new CSSStyleSheet();
  still.replaceSync("*, ::before, ::after { transition: none !important; animation-duration: 0s !important }");
  document.adoptedStyleSheets = [still];

  function dashIsBusy() {
    if (!document.getElementById("react-entry-point")) return false; // The sign-in pages are plain.
    const state = window.store?.getState();
    if (state?.appLifecycle !== "HYDRATED") return true;
    const { stored, completed, ...queues } = state.callbacks;
    // A background callback is a worker, and lasts as long as its job.
    return Object.values(queues).some((queue) => queue.some(({ callback }) => !callback.background));
  }

  window.unsettled = () =>
    Object.entries({
      loading: document.readyState !== "complete" || document.fonts.status === "loading",
      "timers, uploads or scripts": pending.size,
      callbacks: dashIsBusy(),
      charts: document.querySelector(".dash-graph--pending"),
    }).flatMap(([what, isBusy]) => (isBusy ? [what] : []));

  window.settled = async () => {
    // React hands work on within a frame, so a few quiet frames in a row mean that there is none.
    for (let quiet = 0; quiet < 3; ) {
      quiet = unsettled().length ? 0 : quiet + 1;
      await new Promise((next) => (quiet ? requestAnimationFrame(next) : setTimeout(next, 25)));
    }
    return !unsettled().length || settled();
  };
})();
