// What scrolls inside itself shows on which side it goes on, and can be reached by keyboard.
const BOXES = "div.pg-math, span.pg-display, .pg-long, .md-typeset__scrollwrap, .md-typeset pre > code";

function showSides(box) {
  const passed = Math.abs(box.scrollLeft);
  box.classList.toggle("pg-more-before", passed > 1);
  box.classList.toggle("pg-more-after", box.scrollWidth - box.clientWidth - passed > 1);
}

const observer = new ResizeObserver((changes) => {
  const boxes = changes.map(({ target }) => target);
  // The arrow takes room, so each is measured without it; all at once, which is one layout.
  const passed = boxes.map((box) => box.scrollLeft);
  for (const box of boxes) box.classList.remove("pg-scrolls");
  const scrolling = new Set(boxes.filter((box) => box.scrollWidth > box.clientWidth));
  for (const box of boxes) {
    box.classList.toggle("pg-scrolls", scrolling.has(box));
    if (scrolling.has(box)) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
  boxes.forEach((box, at) => {
    if (!scrolling.has(box)) return;
    box.scrollLeft = passed[at];
    showSides(box);
  });
});

function measureAll() {
  observer.disconnect();
  for (const box of all(BOXES)) observer.observe(box, { box: "border-box" });
}

onEachPage(measureAll);
document.fonts.addEventListener("loadingdone", measureAll); // a formula grows, and its box does not
addEventListener("load", () => document.fonts.ready.then(measureAll)); // WebKit sends no such event
document.addEventListener("scroll", ({ target }) => target.matches?.(".pg-scrolls") && showSides(target), { capture: true });
