// Small pieces of behaviour that need no server.

const setProps = (id, props) => window.dash_clientside.set_props(id, props);

let lastTyped = -Infinity;
document.addEventListener("input", () => (lastTyped = performance.now()));

// By the second half of a double click, the first may have drawn another button under the pointer.
let redrawnSinceClick = false;

// A button made by `action` puts its value in a Store.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && redrawnSinceClick) return;
  redrawnSinceClick = false;
  const button = event.target.closest("[data-store]");
  if (!button || (button.dataset.confirm && !window.confirm(button.dataset.confirm))) return;
  document.getElementById(button.dataset.reveal)?.scrollIntoView({ behavior: "smooth", block: "nearest" });
  const { store, value } = button.dataset;
  // A text field tells Dash its value a moment after the key press, and the action must not overtake it.
  const wait = Math.max(0, lastTyped + 250 - performance.now());
  setTimeout(() => document.contains(button) && setProps(store, { data: JSON.parse(value) }), wait);
});

// An export takes its filters from the controls as it is used, since the server's answer to them may be on its way.
function followControls({ target }) {
  const link = target.closest?.("a[data-follows]");
  if (!link) return;
  const address = new URL(link.href);
  for (const [name, id] of Object.entries(JSON.parse(link.dataset.follows))) {
    const { props } = window.dash_component_api.getLayout(id);
    const typed = document.querySelector(`#${id}.mantine-TextInput-input`); // Dash hears of it only after a pause.
    const value = typed ? typed.value : Array.isArray(props.data) ? props.value : props.data;
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  link.href = address;
}
for (const use of ["pointerover", "pointerdown", "focusin", "click"]) document.addEventListener(use, followControls, true);

// A browser's list of downloads keeps their addresses, so an export of a typed search is fetched and then saved.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-follows]");
  if (!link || !new URL(link.href).searchParams.has("search")) return;
  event.preventDefault();
  const answer = await fetch(link.href).catch(() => null);
  const name = answer?.ok && answer.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
  if (!name) return window.alert("The export could not be made. Reload the page, and try again.");
  const href = URL.createObjectURL(await answer.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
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

// Suggestions lag behind the typing, so Enter takes one only if the arrow keys chose it. Otherwise it sends the text.
let hasChosenSuggestion = false;
document.addEventListener("input", () => (hasChosenSuggestion = false));
document.addEventListener(
  "keydown",
  (event) => {
    if (event.target.id !== "client-search" || event.isComposing) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") hasChosenSuggestion = true;
    if (event.key !== "Enter" || (hasChosenSuggestion && event.target.getAttribute("aria-activedescendant"))) return;
    event.stopPropagation();
    setProps("client-search-enter", { data: event.target.value });
  },
  true,
);

// What has been typed since the page was drawn is not thrown away unasked: by closing its dialog, or by a job's end.
document.addEventListener("input", ({ target }) => {
  const isText = target.matches('textarea, input:not([role="combobox"], [type="file"], [type="radio"], [type="checkbox"])');
  if (isText && target.closest('#main, [role="dialog"]')) target.dataset.typed = true;
});
const typedFields = () => [...document.querySelectorAll("[data-typed]")];
const TYPING_KEPT = "There are new results. This page will show them once you save, reload or leave it.";
function askBeforeDiscarding(event) {
  const isEscape = event.key === "Escape" && !event.target.dataset?.mantineStopPropagation;
  if (!isEscape && !(event.type === "click" && event.target.closest(".mantine-Modal-close"))) return;
  const typed = [...document.querySelectorAll('[role="dialog"] [data-typed]')].some((field) => field.value.trim());
  if (typed && !window.confirm("Discard what you have typed?")) event.stopImmediatePropagation();
}
window.addEventListener("keydown", askBeforeDiscarding, true);
window.addEventListener("click", askBeforeDiscarding, true);

// Dash ignores a move to the address that it last drew, though filters may since have changed the page.
let lastDrawn = window.location.href;
function drawIfIgnored(event) {
  const isOwn = event.type === "popstate" && !event.isTrusted; // `navigate` redraws for itself.
  if (window.location.href === lastDrawn && !isOwn) setProps("redraw", { data: performance.now() });
  lastDrawn = window.location.href;
}
window.addEventListener("_dashprivate_pushstate", drawIfIgnored);
window.addEventListener("popstate", drawIfIgnored);

// A browser looks for an address's #part at once, before Dash has drawn the page and the chart or table that gives it its height.
function scrollOnceDrawn(hash) {
  const chart = () => document.querySelector(`${hash} :is(.main-svg, table)`);
  const old = chart();
  new MutationObserver((_, observer) => {
    if (window.location.hash !== hash) return observer.disconnect();
    if (!chart() || chart() === old) return;
    observer.disconnect();
    document.querySelector(hash).scrollIntoView({ block: "nearest" });
  }).observe(document.body, { childList: true, subtree: true });
}
window.addEventListener("_dashprivate_pushstate", () => window.location.hash && scrollOnceDrawn(window.location.hash));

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

    navigate({ href, once, unlessTyping }) {
      if (unlessTyping && typedFields().some((field) => field.value.trim())) {
        const toast = { action: "show", id: once, message: TYPING_KEPT, color: "navy", autoClose: 15000 };
        return setProps("toasts", { sendNotifications: [{ ...toast, closeButtonProps: { "aria-label": "Close" } }] });
      }
      for (const field of typedFields()) delete field.dataset.typed;
      redrawnSinceClick = true;
      if (href) {
        document.getElementById("client-search").blur(); // Its list would cover the new page.
        window.history.pushState(null, "", href);
        window.scrollTo(0, 0);
        if (window.location.hash) scrollOnceDrawn(window.location.hash);
      }
      window.dispatchEvent(new PopStateEvent("popstate")); // Dash reads the address again.
      setProps("redraw", { data: once });
    },

    markCategory({ category }) {
      for (const button of document.querySelectorAll("button.category")) {
        button.setAttribute("aria-pressed", JSON.parse(button.dataset.value).category === category);
      }
    },

    // A chart's point, or a choice from a list, holds its focus as a link's parameters.
    openFocus(click) {
      const parameters = click?.points ? click.points[0].customdata : click;
      if (typeof parameters !== "string") return;
      setProps("focus", { data: Object.fromEntries(new URLSearchParams(parameters)) });
      // Emptied, so that the same choice or point works a second time.
      const { triggered_id: id } = window.dash_clientside.callback_context;
      setTimeout(() => setProps(id, click.points ? { clickData: null } : { value: null }));
      document.getElementById("explorer").scrollIntoView({ behavior: "smooth", block: "nearest" });
    },

    // The same for a portfolio's line. On another tab, its points hold whole links.
    openActivity(click) {
      const address = click?.points[0].customdata;
      if (typeof address !== "string") return;
      if (address.startsWith("/")) return setProps("navigation", { data: { href: address, once: performance.now() } });
      if (!document.getElementById("activity")) return;
      setProps("activity-focus", { data: Object.fromEntries(new URLSearchParams(address)) });
      setTimeout(() => setProps("value-chart", { clickData: null }));
      document.getElementById("activity").scrollIntoView({ behavior: "smooth", block: "nearest" });
    },

    // A contour's label is named by its first date.
    pickContour(click, { day, page, ...focus }) {
      if (!click) return;
      setProps("focus", { data: { ...focus, contour: click.annotation.name } });
      setTimeout(() => setProps("heatmap", { clickAnnotationData: null }));
      window.dash_clientside.clientlens.revealTransactions(click);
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

    isPhone: () => matchMedia("(width < 40rem)").matches,

    joinOptions: (...lists) => lists.flatMap((options) => options ?? []),

    lassoedKeys: (selection) => (selection?.points ?? []).map((point) => point.customdata).filter(Boolean),
  },
};
