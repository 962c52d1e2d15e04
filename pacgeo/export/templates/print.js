// What only the browser can do before it prints. `facts` comes from pdf.py.

function quotePages() {
  for (const link of document.querySelectorAll("a[href]")) {
    const id = link.getAttribute("href").match(/^c\d+\.xhtml#(.*)/)?.[1];
    if (id) {
      link.href = `#${id}`;
      link.dataset.page = facts.pages[id] ?? "";
    }
  }
}

// Whatever is too wide is set smaller, innermost first, or Chromium would shrink every page.
function shrinkToFit() {
  for (const wide of [...document.querySelectorAll("math, table, .pg-chapter > *")].reverse()) {
    let holder = wide.parentElement;
    while (getComputedStyle(holder).display.startsWith("inline")) holder = holder.parentElement;
    const { paddingLeft, paddingRight } = getComputedStyle(holder);
    const room = holder.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    const whole = wide.closest(".pg-glued:not(:has(wbr))") ?? wide;
    const needed = Math.max(whole.getBoundingClientRect().width, wide.scrollWidth);
    if (needed > room + 1) wide.style.zoom = (0.98 * room) / needed;
  }
}

// Each is named by its chapter and its kind, such as c3:table.
function shrunkPastReading() {
  const smallestPoints = 5;
  const kinds = { table: "table", math: "formula" };
  const found = new Set();
  for (const shrunk of document.querySelectorAll('.pg-chapter [style*="zoom"]')) {
    let points = 0.75 * parseFloat(getComputedStyle(shrunk).fontSize);
    for (let each = shrunk; each; each = each.parentElement) points *= each.style.zoom || 1;
    const kind = kinds[shrunk.localName] ?? "block";
    if (points < smallestPoints) found.add(`${shrunk.closest("body > *").id}:${kind}`);
  }
  return found;
}

function keepShortBlocksWhole() {
  for (const block of document.querySelectorAll(".admonition, pre, table")) {
    if (block.offsetHeight < block.offsetWidth / 3) block.style.breakInside = "avoid";
  }
}

// A character that no font has is drawn just as one that Unicode never assigned.
function undrawable(text) {
  const pen = new OffscreenCanvas(32, 32).getContext("2d", { willReadFrequently: true });
  pen.font = '24px serif, "Book Math"';
  const drawn = (char) => {
    pen.clearRect(0, 0, 32, 32);
    pen.fillText(char, 2, 26);
    return pen.getImageData(0, 0, 32, 32).data.join();
  };
  const box = drawn("\u{10fffe}");
  return [...new Set(text.match(/[^\0-\x7f\p{Z}\p{Cf}\p{M}]/gu))].filter((char) => drawn(char) === box);
}

quotePages();
document.body.offsetHeight; // laying out asks for the fonts, and `load` then waits for them
addEventListener("load", () => {
  shrinkToFit();
  keepShortBlocksWhole();
  const missing = undrawable(document.body.innerText + facts.lettering);
  const codes = missing.map((char) => char.codePointAt(0));
  document.title = ["found", ...codes, ...shrunkPastReading()].join(" ");
});
