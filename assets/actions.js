// Small pieces of behaviour that need no server.

const setProps = (id, props) => window.dash_clientside.set_props(id, props);

let lastTyped = -Infinity;
document.addEventListener("input", () => (lastTyped = performance.now()));

// A button made by `action` puts its value in a Store.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-store]");
  if (!button || (button.dataset.confirm && !window.confirm(button.dataset.confirm))) return;
  document.getElementById(button.dataset.reveal)?.scrollIntoView({ behavior: "smooth", block: "nearest" });
  const { store, value } = button.dataset;
  // A text field tells Dash its value a moment after the key press, and the action must not overtake it.
  const wait = Math.max(0, lastTyped + 250 - performance.now());
  setTimeout(() => document.contains(button) && setProps(store, { data: JSON.parse(value) }), wait);
});

document.addEventListener("click", ({ target }) => document.getElementById(target.dataset?.skip)?.focus());

// A button is often drawn again by its own answer, which would drop a keyboard user at the top of the page.
let lastPressed = null;
document.addEventListener("click", ({ target }) => {
  if (!target.closest('[role="dialog"]')) lastPressed = target.closest("button[data-store]");
});
new MutationObserver(() => {
  if (!lastPressed || lastPressed.isConnected || document.activeElement !== document.body) return;
  const alike = [...document.querySelectorAll(`[data-store="${lastPressed.dataset.store}"]`)];
  const named = alike.filter((each) => each.textContent === lastPressed.textContent);
  const twin = named.length === 1 ? named[0] : named.find((each) => each.dataset.value === lastPressed.dataset.value);
  twin?.focus({ preventScroll: true });
}).observe(document.documentElement, { childList: true, subtree: true });

// Enter in a one-line form presses its button.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) {
    event.target.closest(".inline-form")?.querySelector("[data-store]").click();
  }
});

// The address changes without telling Dash, which would draw the whole page again.
function putInLink(parameters) {
  const address = new URL(window.location);
  for (const [name, value] of Object.entries(parameters)) {
    if (value === null || value === undefined || value === "") address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  window.history.replaceState(null, "", address);
}

document.addEventListener(
  "toggle",
  ({ target }) => target.dataset?.link && putInLink({ [target.dataset.link]: target.open ? "open" : null }),
  true,
);

window.dashMantineFunctions = { keepAll: ({ options }) => options };

window.dash_clientside = {
  ...window.dash_clientside,
  clientlens: {
    keepInLink(state, place) {
      // An answer can arrive after the reader has left the page that asked for it.
      if (state.path === window.location.pathname) putInLink({ book: place?.book, ...state.parameters });
    },

    navigate({ href, once }) {
      if (href) {
        window.history.pushState(null, "", href);
        window.scrollTo(0, 0);
      }
      window.dispatchEvent(new PopStateEvent("popstate")); // Dash reads the address again.
      setProps("redraw", { data: once });
    },

    markCategory({ category }) {
      for (const button of document.querySelectorAll("button.category")) {
        button.setAttribute("aria-pressed", JSON.parse(button.dataset.value).category === category);
      }
    },

    revealTransactions(click) {
      // Only far enough to show the first rows, so that the heatmap stays in sight.
      const hidden = document.getElementById("transactions").getBoundingClientRect().top + 260 - window.innerHeight;
      if (click && hidden > 0) window.scrollBy({ top: hidden, behavior: "smooth" });
    },

    followPointer(hover) {
      const skip = window.dash_clientside.no_update;
      const point = hover?.points[0];
      if (point?.customdata === undefined) return [false, skip, skip, skip];
      return [true, point.bbox, point.x > 0 ? "left" : "right", point.customdata];
    },

    lassoedKeys: (selection) => (selection?.points ?? []).map((point) => point.customdata).filter(Boolean),
  },
};
