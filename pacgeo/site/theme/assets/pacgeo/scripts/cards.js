// A tie's card: its value, where that came from in words, and then the code.
const MARGIN = 8, GAP = 6, SMALLEST = 120, LINE = 40; // pixels
const card = element("div", { id: "pg-card", role: "tooltip", hidden: true });
document.body.append(card);
let current = null; // the tie whose card is open
let pinned = false; // by a tap or by the keyboard, so that the pointer may leave
let leaving;

function contents({ tie, origin, label, reading, story, grounds, operands, steps, sources, kept }) {
  const { words } = about();
  const lead = words[origin === "formula" ? "held to" : "rests on"];
  const account = (story ?? words[`${origin} card`]) + (grounds ? lead : "");
  const value = [label && element("span", {}, label), reading && element("strong", {}, reading)];
  const set = origin === "formula" ? withScripts : (text) => [text];
  return [
    element("button", { type: "button", ariaLabel: words.close, onclick: hide }, "×"),
    element("p", {}, element("b", {}, words[origin]), ...value),
    element("p", {}, ...set(account)),
    grounds && element("ul", {}, ...lines(grounds).map((each) => element("li", {}, ...set(each)))),
    ...lines(sources).map((source) => element("cite", {}, source)),
    kept !== undefined && element("p", {}, words["kept card"]),
    foldedCode(tie, steps, [...lines(operands), kept && words.kept.replace("{}", () => kept)]),
  ].filter(Boolean);
}

const lines = (text) => text?.split("\n") ?? [];

// Lowers the c of N_c and the ∞ of L_(∞). The split gives text, a sign and a script by turns.
function withScripts(text) {
  const pieces = text.split(/([_^])(\([^()]*\)|[\p{L}\p{N}]+)/u);
  return pieces.map((piece, at) => {
    if (at % 3 < 2) return at % 3 ? "" : piece;
    return element(pieces[at - 1] === "_" ? "sub" : "sup", {}, piece.replace(/[()]/g, ""));
  });
}

// The only part of a card in which Python's names appear.
function foldedCode(expression, steps, notes) {
  const isInTheSteps = steps && /^\w+$/.test(expression);
  const asked = expression && !isInTheSteps && `>>> ${expression}`;
  const comments = notes.filter(Boolean).map((note) => `# ${note}`);
  const code = [steps, asked, ...comments].filter(Boolean).join("\n");
  const summary = element("summary", {}, about().words.code);
  return code && element("details", { ontoggle: place }, summary, element("pre", {}, code));
}

function show(tie, pin) {
  clearTimeout(leaving);
  if (tie === current) {
    pinned ||= pin;
    return;
  }
  hide();
  current = tie;
  pinned = pin;
  card.lang = about().language;
  card.hidden = false;
  card.replaceChildren(...contents(tie.dataset));
  tie.setAttribute("aria-describedby", card.id);
  place();
  card.scrollTop = 0;
}

function hide() {
  current?.removeAttribute("aria-describedby");
  current = null;
  pinned = false;
  card.hidden = true;
}

// Below the tie or above it, wholly on the screen. What does not fit scrolls inside the card.
function place() {
  if (!current) return;
  const tie = current.getBoundingClientRect();
  const screen = visiblePart();
  card.style.maxWidth = `${screen.right - screen.left}px`;
  const [above, below] = [tie.top - GAP - screen.top, screen.bottom - tie.bottom - GAP];
  const under = below >= Math.min(card.scrollHeight + 2, above);
  const within = (least, wanted, most) => `${Math.max(least, Math.min(wanted, most))}px`;
  const tallest = screen.bottom - screen.top;
  card.style.maxHeight = within(Math.min(SMALLEST, tallest), under ? below : above, tallest);
  const { offsetWidth: width, offsetHeight: height } = card;
  const column = current.closest("article")?.getBoundingClientRect().left ?? 0;
  const left = Math.max(column, tie.left + (tie.width - width) / 2);
  card.style.left = within(screen.left, left, screen.right - width);
  card.style.top = within(screen.top, under ? tie.bottom + GAP : tie.top - GAP - height, screen.bottom - height);
}

// What the reader can see below the header, which under a pinch zoom is only part of the window.
function visiblePart() {
  const { offsetLeft, offsetTop, width, height } = visualViewport;
  const header = document.querySelector(".md-header")?.getBoundingClientRect().bottom ?? 0;
  return {
    left: offsetLeft + MARGIN,
    right: offsetLeft + width - MARGIN,
    top: Math.max(header, offsetTop) + MARGIN,
    bottom: offsetTop + height - MARGIN,
  };
}

// The focus stays on the tie, so its keys scroll a card that is too long to show whole.
function scrollCard(event) {
  const distances = { ArrowDown: LINE, ArrowUp: -LINE, PageDown: card.clientHeight, PageUp: -card.clientHeight };
  if (event.key in distances && card.scrollHeight > card.clientHeight + 1) {
    event.preventDefault();
    card.scrollBy(0, distances[event.key]);
  }
}

const tieAt = ({ target }) => target.closest?.("[data-tie]");

document.addEventListener("click", (event) => {
  const tie = tieAt(event);
  if (card.contains(event.target)) pinned = Boolean(current);
  else if (tie && !(tie === current && pinned)) show(tie, true);
  else hide();
});
document.addEventListener("focusin", ({ target }) => {
  // A tap focuses before it clicks, and a card that opened in between would take the click.
  if (card.contains(target) || !target.matches(":focus-visible")) return;
  const tie = target.closest("[data-tie]") ?? target.closest("a, summary")?.querySelector("[data-tie]");
  if (tie) show(tie, true);
  else hide();
});
document.addEventListener("pointerover", (event) => {
  if (event.pointerType === "touch" || pinned) return;
  clearTimeout(leaving);
  if (tieAt(event) && !event.buttons) show(tieAt(event), false);
  else if (!card.contains(event.target)) leaving = setTimeout(hide, 200);
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") hide();
  else if (event.key === "Enter" && tieAt(event)) {
    if (tieAt(event) === current) card.querySelector("details")?.toggleAttribute("open");
    show(tieAt(event), true);
  } else if (current && (document.activeElement.contains(current) || card.contains(event.target))) {
    scrollCard(event);
  }
});

function follow({ target }) {
  if (!current || target === card) return;
  const { top, bottom } = current.getBoundingClientRect();
  if (bottom < 0 || top > innerHeight) hide();
  else place();
}
addEventListener("scroll", follow, { capture: true, passive: true });
addEventListener("resize", place);
visualViewport.addEventListener("resize", place);
visualViewport.addEventListener("scroll", place);
onEachPage(hide);
