// Text as search compares it, shared by the search box and by the page on which a result lands.
// Case, accents, width and the commas in a number make no difference.
const RAISED = "[⁰¹²³⁴-⁹⁻]+";
const RAISED_RUNS = new RegExp(RAISED, "g");
const DIGIT_AND_COMMA = /(\d),(?=\d{3}(?!\d))/g;
const FOLDED_UNITS = new RegExp(`${DIGIT_AND_COMMA.source}|${RAISED}|.`, "gsu");
const PLAINER = { "’": "'", ς: "σ", "−": "-" };

// A letter or digit of a script that puts spaces between its words.
const SPACED = String.raw`(?:(?!\p{sc=Han})[\p{L}\p{M}\p{N}])`;
// 12.5, 1e4, 3×10^4, 2^10 or 5%, with the digits, a power of ten, any other power and the sign.
const NUMERAL = String.raw`(\d+(?:\.\d+)?)(?:(?:e| ?[×x*·] ?10\^)([-+]?\d+)|\^(-?\d+))?( ?%)?(?!${SPACED}|\.\d)`;
const IN_A_TERM = String.raw`(?:\d\.(?=\d)|${SPACED})`;
const TERMS = new RegExp(String.raw`\p{sc=Han}+|${NUMERAL}|${IN_A_TERM}(?:${IN_A_TERM}|_)*`, "gu");

const fold = (text) =>
  text
    .replace(DIGIT_AND_COMMA, "$1")
    .replace(RAISED_RUNS, "^$&") // or 10⁴ would be 104
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .replace(/[’ς−]/g, (char) => PLAINER[char]);

// `text` folded, with the offset in `text` of each character and of the end.
function folded(text) {
  let plain = "";
  const offsets = [];
  for (const { 0: whole, 1: digit, index } of text.matchAll(FOLDED_UNITS)) {
    const unit = digit ?? whole;
    const simple = unit < "\x80" ? unit.toLowerCase() : fold(unit); // ASCII is most of the work
    plain += simple;
    for (let count = simple.length; count--; ) offsets.push(index);
  }
  return { plain, offsets: [...offsets, text.length] };
}

// Punctuation only parts terms, and a possessive is none. "PAC界" is two, as the page puts a space between them.
const termsOf = (query) => fold(query).replace(/([a-z])'s\b/g, "$1").match(TERMS) ?? [];

const lettersOf = (text) => fold(text).replace(/[^\p{L}\p{N}]/gu, "");

const literally = (text) => text.replace(/[.*+^]/g, "\\$&"); // the only signs that a term can hold

const anyOf = (terms) => new RegExp([...terms].sort((a, b) => b.length - a.length).map(literally).join("|"), "g");
