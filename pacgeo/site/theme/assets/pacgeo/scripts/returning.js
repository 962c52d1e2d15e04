// Back, Forward and a reload, as after each save under `pacgeo serve`, keep open folds, sliders and
// the place. Two visits to one page are told apart where the browser names its history's entries.
const key = () => `pacgeo ${location.pathname} ${window.navigation?.currentEntry?.key ?? ""}`;

// Known by their words, since an edit may add another above them.
function named(selector, nameOf) {
  const counts = new Map();
  return all(selector).map((node) => {
    const name = nameOf(node);
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return [`${counts.get(name)} ${name}`, node];
  });
}
const folds = () => named(".md-content details", (fold) => fold.querySelector("summary")?.textContent);
const sliders = () => named(".pg-explorer input", (slider) => slider.ariaLabel);

function remember() {
  const text = textOfPage();
  if (!text?.children.length) return;
  const values = (pairs, property) => Object.fromEntries(pairs.map(([name, node]) => [name, node[property]]));
  const { block, share } = placeIn(text);
  // Behind a phone's search box Material shifts the body, and holds scrollY at 0.
  const isScrolled = document.body.getBoundingClientRect().top < 0;
  const place = isScrolled ? { index: blocksIn(text).indexOf(block), share } : null;
  const state = { open: values(folds(), "open"), positions: values(sliders(), "value"), place };
  sessionStorage.setItem(key(), JSON.stringify(state));
}

function restore() {
  const state = JSON.parse(sessionStorage.getItem(key()));
  if (!state) return;
  for (const [name, fold] of folds()) fold.open = state.open[name] ?? fold.open;
  for (const [name, slider] of sliders()) {
    slider.value = state.positions[name] ?? slider.value;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const block = state.place && blocksIn(textOfPage())[state.place.index];
  if (block) goToPlace({ block, share: state.place.share });
}

let isReturn = ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type);
onEachPage(() => isReturn && restore());
addEventListener("pagehide", remember);

// Instant navigation leaves a page, and comes back to it, without hiding or loading any.
addEventListener("popstate", () => (isReturn = true));
window.navigation?.addEventListener("navigate", (event) => event.navigationType === "traverse" && remember());
document.addEventListener("click", (event) => {
  if (!event.target.closest?.("a[href]")) return;
  isReturn = false;
  remember();
}, { capture: true });
