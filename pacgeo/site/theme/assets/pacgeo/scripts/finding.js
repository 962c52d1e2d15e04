// Where a term stands in a section, and how well it fits there. A span has a start and an end in
// the section's folded text, a fit, and says whether it is `exact`: the term as it was typed.
const FIT = { inside: 1, start: 2, whole: 3 };
const SHORTEST_LINE = 4; // Han characters; fewer meet across a comma by chance
const CUT = "\0"; // stands for the place that is asked about
const WITHIN_A_WORD = new RegExp(String.raw`${SPACED}${CUT}${SPACED}|\d${CUT}(?:\.\d|\^)|\d(?:\.|\^-?)${CUT}\d`, "u");
const NUMERALS = new RegExp(NUMERAL, "gu");
const ONE_NUMERAL = new RegExp(`^${NUMERAL}$`, "u");
const GREEK_LETTER = /^\p{sc=Greek}$/u;
const BETWEEN_TERMS = /(?:'s\b)?[^\p{L}\p{N}\n]*/uy;

function isEdge(plain, at) {
  const before = plain.slice(Math.max(0, at - 3), at);
  return !WITHIN_A_WORD.test(before + CUT + plain.slice(at, at + 2));
}

function fitOf(plain, start, end) {
  if (!isEdge(plain, start)) return FIT.inside;
  return isEdge(plain, end) ? FIT.whole : FIT.start;
}

function spansOf(pattern, plain) {
  return [...plain.matchAll(pattern)].map(({ 0: text, index: start }) => {
    const end = start + text.length;
    return { text, start, end, fit: fitOf(plain, start, end) };
  });
}

const wholeSpansOf = (pattern, plain) => spansOf(pattern, plain).filter(({ fit }) => fit === FIT.whole);

// Fifteen digits are kept, so that 0.07 is 7% in spite of binary fractions.
const comparable = (value) => Number(value.toPrecision(15));

function amountOf([, digits, tens = 0, power = 1, percent]) {
  const value = Number(`${digits}e${tens}`) ** Number(power);
  return comparable(percent ? value / 100 : value);
}

// The numbers in digits, and those whose ties gave the index their values.
function numbersIn(section) {
  const { text, plain, numbers = [] } = section;
  const inPlain = (offset) => fold(text.slice(0, offset)).length;
  if (!section.amounts) {
    const tied = numbers.map(([start, end, value]) => ({ start: inPlain(start), end: inPlain(end), value: comparable(value) }));
    const written = [...plain.matchAll(NUMERALS)]
      .filter(({ index }) => isEdge(plain, index))
      .map((match) => ({ start: match.index, end: match.index + match[0].length, value: amountOf(match) }));
    section.amounts = [...tied, ...written];
  }
  return section.amounts;
}

function sameValueFinder(term) {
  const sought = amountOf(term.match(ONE_NUMERAL));
  if (!Number.isFinite(sought)) return () => [];
  return (section) => numbersIn(section).filter(({ value }) => value === sought).map((span) => ({ ...span, fit: FIT.whole }));
}

function sameLineFinder(term) {
  const characters = [...term];
  const pattern = new RegExp(characters.join(String.raw`[^\p{L}\p{N}\n]*`), "gu");
  const fit = characters.length < SHORTEST_LINE ? FIT.inside : FIT.whole;
  return ({ plain }) => spansOf(pattern, plain).map((span) => ({ ...span, fit }));
}

function typedFinder(term) {
  const pattern = anyOf([term]);
  return ({ plain }) => spansOf(pattern, plain).map((span) => ({ ...span, exact: span.fit === FIT.whole }));
}

function sameWordFinder(term, sections) {
  const isWritten = (word) => sections.some(({ plain }) => plain.includes(word) && wholeSpansOf(anyOf([word]), plain).length);
  const spellings = spellingsOf(term);
  const others = formsOf(term, isWritten);
  const forms = anyOf([...spellings, ...others]);
  // Few keyboards have ε, so its name is as good as typing it, and finds it in 2ε too.
  const letter = others.find((form) => GREEK_LETTER.test(form));
  const asLetter = letter ? typedFinder(letter) : () => [];
  // Reviewer 2, non-vacuous and i.i.d., typed as one word. Digits stay together, or 15 would be 1.5.
  const pieces = term.match(/[\d.]+|[^_]/gu).map(literally);
  const parted = new RegExp(pieces.join("[-–.'_^ ]?"), "gu");
  return ({ plain }) => [
    ...wholeSpansOf(forms, plain).map((span) => ({ ...span, exact: spellings.includes(span.text) })),
    ...wholeSpansOf(parted, plain),
    ...asLetter({ plain }),
  ];
}

// A function that gives a section's spans for `term`.
function finderOf(term, sections) {
  const asTyped = typedFinder(term);
  let otherwise;
  if (ONE_NUMERAL.test(term)) otherwise = sameValueFinder(term);
  else if (/^\p{sc=Han}/u.test(term)) otherwise = sameLineFinder(term);
  else otherwise = sameWordFinder(term, sections);
  return (section) => [...asTyped(section), ...otherwise(section)];
}

// The spans in which the terms follow one another, given each term's own.
function phrasesOf([first, ...others], plain) {
  let phrases = first;
  for (const spans of others) {
    const byStart = new Map(bestFirst(spans).reverse().map((span) => [span.start, span]));
    phrases = phrases.flatMap(({ start, end, exact }) => {
      BETWEEN_TERMS.lastIndex = end;
      const next = byStart.get(end + BETWEEN_TERMS.exec(plain)[0].length);
      return next ? [{ start, end: next.end, fit: fitOf(plain, start, next.end), exact: exact && next.exact }] : [];
    });
  }
  return phrases;
}

const exactFirst = (a, b) => (b.exact ? 1 : 0) - (a.exact ? 1 : 0);
const bestFirst = (spans) => [...spans].sort((a, b) => b.fit - a.fit || exactFirst(a, b));

// Those that fit best, one for each place.
function fittest(spans) {
  const sorted = bestFirst(spans);
  const best = sorted.filter(({ fit }) => fit === sorted[0].fit);
  return [...new Map(best.reverse().map((span) => [span.start, span])).values()];
}
