// Plotly's charts. Its script is large, so it is fetched when the first chart has room to show.
const NARROW = 480; // pixels
// The colours of Plotly's usual templates, and the theme's that stand for them in the dark.
const IN_THE_DARK = new Map(Object.entries({
  "#2a3f5f": "ink", "#e5ecf6": "shade", "white": "rule", "#ebf0f8": "rule",
  "#c8d4e3": "rule", "#dfe8f3": "rule", "#a2b1c6": "faint",
}));
// What was coloured to stand on white, by the author or by Plotly.
const NEEDS_ITS_GROUND =
  /"(black|#000|#000000|rgba?\(0, ?0, ?0\b[^"]*|paper_bgcolor|plot_bgcolor|bgcolor|updatemenus|rangeselector)"|font":\{[^{}]*"color"/i;

let loading;
let count = 0;
const started = new WeakSet();
const drawn = new Map(); // each chart of this page, by its element

function library() {
  loading ??= new Promise((onload, onerror) => {
    const before = all('head > style:not([id^="plotly"])');
    const script = element("script", { src: new URL("assets/pacgeo/plotly.min.js", ROOT), charset: "utf-8", onload, onerror });
    script.addEventListener("load", () => all("head > style").filter((each) => !before.includes(each)).forEach(keep));
    script.addEventListener("error", () => (loading = undefined));
    document.body.append(script);
  });
  return loading;
}

// Instant navigation clears the head, where Plotly puts its styles.
function keep(style) {
  const textContent = [...style.sheet.cssRules].map((rule) => rule.cssText).join("\n");
  document.body.append(element("style", { textContent }));
}

const unpacked = (node) => JSON.parse(atob(node.dataset.chart.replaceAll("-", "+").replaceAll("_", "/")));

// The page shows through Plotly's usual templates. Any other keeps its ground.
function inThemeColours(template, ownSettings, node) {
  const isUsual = template.layout?.font?.color === "#2a3f5f" && template.layout.paper_bgcolor === "white";
  const isDark = document.body.dataset.mdColorScheme === "slate";
  if (!isUsual || (isDark && NEEDS_ITS_GROUND.test(JSON.stringify(ownSettings)))) return template;
  if (!isDark) return { ...template, layout: { ...template.layout, paper_bgcolor: "rgba(255,255,255,0)" } };
  const theme = getComputedStyle(node);
  return JSON.parse(JSON.stringify(template), (key, value) => {
    if (value === "white" && key.endsWith("bgcolor")) return "rgba(0,0,0,0)";
    const name = typeof value === "string" && IN_THE_DARK.get(value.toLowerCase());
    return name ? theme.getPropertyValue(`--pg-${name}`) : value;
  });
}

// Plotly's margins and a legend at the side would leave a phone no room for the plot.
function narrowed(template, own) {
  const layout = { ...template.layout };
  const side = own.xaxis && layout.yaxis?.automargin ? 10 : 40; // such axes make their own room
  layout.margin = { l: side, r: side, t: 70, b: 40, ...layout.margin };
  layout.title = { ...layout.title, font: { size: 14, ...layout.title?.font } };
  const isPlaced = ["x", "y", "orientation"].some((key) => key in (own.legend ?? {}));
  if (!isPlaced && !own.sliders) {
    const below = { orientation: "h", yref: "container", y: 0, yanchor: "bottom", title: { side: "top" } };
    layout.legend = { ...layout.legend, ...below };
  }
  return { ...template, layout };
}

// Colours and margins change in the template alone, so whatever the author has set still holds.
function fitted(chart, node) {
  const { template = {}, ...own } = chart.layout;
  const coloured = inThemeColours(template, [own, chart.data], node);
  return {
    template: node.clientWidth < NARROW ? narrowed(coloured, own) : coloured,
    height: parseFloat(node.style.minHeight),
    width: Math.min(own.width ?? Infinity, node.clientWidth),
  };
}

async function draw(node) {
  const chart = unpacked(node);
  const { data, layout, frames } = unpacked(node); // a copy, since Plotly writes in what it is given
  await library();
  if (!node.isConnected) return; // the reader has gone on to another page
  node.id ||= `pg-chart-${++count}`;
  node.replaceChildren();
  if (matchMedia("(pointer: coarse)").matches) layout.dragmode = false; // no tool is shown as taken
  // Its button for sharing would send the figure to another host.
  const config = { showSendToCloud: false, displaylogo: false, ...chart.config, responsive: false };
  const plot = Plotly.newPlot(node, { data, layout: { ...layout, ...fitted(chart, node) }, config, frames });
  drawn.set(node, chart);
  if (chart.then) new Function("plot", `plot${chart.then.replaceAll("{plot_id}", node.id)}`)(plot);
  node.classList.add("pg-at-rest");
  await plot;
  node.on("plotly_relayout", (changes) => {
    if (Object.keys(changes).some((key) => key.endsWith("dragmode"))) node.classList.remove("pg-at-rest");
  });
}

// A swipe scrolls the page until the reader takes a tool. A tap still reaches Plotly, as a click.
function keepFromPlotly(touch) {
  const isControl = touch.target.closest?.(".infolayer, .menulayer"); // such as a slider
  if (!isControl && touch.target.closest?.(".pg-at-rest")) touch.stopPropagation();
}
for (const type of ["touchstart", "touchmove", "touchend"]) addEventListener(type, keepFromPlotly, { capture: true });

function refit(node) {
  if (drawn.has(node) && node.clientWidth) Plotly.relayout(node, fitted(drawn.get(node), node));
}

// In a closed fold or tab a chart has no width, and Plotly would guess one.
function watch(node) {
  let width = 0;
  const observer = new ResizeObserver(() => {
    const before = width;
    width = node.clientWidth;
    if (!width || width === before) return;
    if (started.has(node)) return refit(node);
    started.add(node);
    draw(node).catch((error) => {
      if (!("remote" in node.dataset)) throw error;
      observer.disconnect();
      offerAgain(node);
    });
  });
  observer.observe(node);
}

// A map needs another host, which is asked only if the reader wishes it.
function offer(node) {
  const button = element("button", { className: "md-button" }, about().words["load chart"]);
  button.onclick = () => watch(node);
  node.append(button);
}

// Plotly leaves a blank where that host did not answer.
function offerAgain(node) {
  window.Plotly?.purge(node);
  node.classList.remove("js-plotly-plot");
  node.replaceChildren();
  started.delete(node);
  drawn.delete(node);
  offer(node);
  node.append(element("p", { role: "alert" }, about().words["no chart"]));
}

onEachPage(() => {
  for (const node of drawn.keys()) Plotly.purge(node); // a browser has few WebGL contexts
  drawn.clear();
  all(".pg-chart[data-chart]").forEach((node) => ("remote" in node.dataset ? offer(node) : watch(node)));
});
new MutationObserver(() => [...drawn.keys()].forEach(refit)).observe(document.body, { attributeFilter: ["data-md-color-scheme"] });
