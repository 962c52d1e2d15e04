// What only the browser can do before it prints. `facts` comes from pdf.py.

const POINTS_PER_PIXEL = 0.75;

// The chapters are one document here, so c3.xhtml#c3-12 becomes #c3-12, with its page's number.
function quotePages() {
  for (const link of document.querySelectorAll("a[href]")) {
    const id = link.getAttribute("href").match(/^c\d+\.xhtml#(.*)/)?.[1];
    if (id) {
      link.href = `#${id}`;
      link.dataset.page = facts.pages[id] ?? "";
    }
  }
}

// A box that breaks is drawn to the foot of the page, however little of it is there. So each block
// of a whiteboard, and each stretch of inline text, gets a pane that draws its share of the frame.
function divideIntoPanes() {
  for (const board of document.querySelectorAll(".whiteboard")) {
    let pane = null;
    for (const node of [...board.childNodes]) {
      const isBlock = node instanceof Element && !/^(inline|math)/.test(getComputedStyle(node).display);
      if (!pane && node instanceof Text && !node.data.trim()) continue;
      if (isBlock || !pane) {
        pane = document.createElement("div");
        pane.className = "pg-pane";
        node.before(pane);
      }
      pane.append(node);
      if (isBlock) pane = null;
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
    // A formula that cannot break needs room for the punctuation that is glued to it, too.
    const whole = wide.closest(".pg-glued:not(:has(wbr))") ?? wide;
    const needed = Math.max(whole.getBoundingClientRect().width, wide.scrollWidth);
    if (needed > room + 1) wide.style.zoom = (0.98 * room) / needed;
  }
}

// What shrinkToFit made too small to read, each named by its chapter and kind, such as c3:table.
function shrunkPastReading() {
  const smallestPoints = 5;
  const kinds = { table: "table", math: "formula" };
  const found = new Set();
  for (const shrunk of document.querySelectorAll('.pg-chapter [style*="zoom"]')) {
    let points = POINTS_PER_PIXEL * parseFloat(getComputedStyle(shrunk).fontSize);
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

// Kept whole, a long table would leave the page before it nearly blank.
function letLongFiguresBreak() {
  const long = facts.textHeight / POINTS_PER_PIXEL / 3;
  for (const figure of document.querySelectorAll("figure:not(:has(img))")) {
    if (figure.getBoundingClientRect().height > long) figure.style.breakInside = "auto";
  }
}

// A PDF keeps every soft hyphen, and many readers then find no word that has one. So those within
// a line go, and those that end one become plain hyphens, across which readers join a word again.
function settleHyphens() {
  const soft = "\u00ad";
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const needed = new Map(); // for each text, its data with only the soft hyphens that end a line
  while (walker.nextNode()) {
    const text = walker.currentNode;
    const ifNeeded = (_, at) => (endsLine(text, at) ? soft : "");
    if (text.data.includes(soft)) needed.set(text, text.data.replaceAll(soft, ifNeeded));
  }
  for (const [text, data] of needed) text.data = data.replaceAll(soft, "-");

  // Kerning may now have moved a break. Such a text keeps soft hyphens, which cannot show amiss.
  const hasMoved = ([text, data]) => [...data.matchAll(soft)].some((each) => !endsLine(text, each.index));
  while (true) {
    const moved = [...needed].filter(hasMoved);
    if (!moved.length) return;
    for (const [text, data] of moved) {
      text.data = data;
      needed.delete(text);
    }
  }
}

// Whether the characters on the two sides of `at` stand on different lines.
function endsLine(text, at) {
  if (at === 0 || at + 1 === text.length) return false;
  const boxesOf = (offset) => {
    const range = new Range();
    range.setStart(text, offset);
    range.setEnd(text, offset + 1);
    return [...range.getClientRects()];
  };
  const before = boxesOf(at - 1).at(0);
  const after = boxesOf(at + 1).at(-1);
  return Boolean(before && after) && after.top > before.top + before.height / 2;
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
divideIntoPanes();
document.body.offsetHeight; // laying out asks for the fonts, and `load` then waits for them
addEventListener("load", () => {
  shrinkToFit();
  settleHyphens();
  keepShortBlocksWhole();
  letLongFiguresBreak();
  const missing = undrawable(document.body.innerText + facts.lettering);
  const codes = missing.map((char) => char.codePointAt(0));
  document.title = ["found", ...codes, ...shrunkPastReading()].join(" ");
});
