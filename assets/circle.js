// The circle is laid out for one size. Plotly stretches only its axes, so its dots and labels are scaled to match here.
(() => {
  const LARGEST_TYPE = 1.3;
  const watched = new WeakSet();

  function scale(plot) {
    const { meta, annotations } = plot.layout;
    if (!meta?.drawn_for || !plot.clientWidth) return;
    const zoom = Math.min(plot.clientWidth / meta.drawn_for[0], plot.clientHeight / meta.drawn_for[1]);
    if (plot.data.every((trace) => trace.marker.sizeref === 1 / zoom)) return;
    const size = meta.type_size * Math.min(zoom, LARGEST_TYPE);
    const type = (annotations ?? []).map((_, n) => [`annotations[${n}].font.size`, size]);
    Plotly.update(plot, { "marker.sizeref": 1 / zoom }, Object.fromEntries(type));
  }

  new MutationObserver(() => {
    for (const plot of document.querySelectorAll(".js-plotly-plot")) {
      if (!plot.on || !plot.layout?.meta?.drawn_for || watched.has(plot)) continue;
      watched.add(plot);
      plot.on("plotly_afterplot", () => queueMicrotask(() => scale(plot)));
      scale(plot);
    }
  }).observe(document.documentElement, { childList: true, subtree: true });
})();
