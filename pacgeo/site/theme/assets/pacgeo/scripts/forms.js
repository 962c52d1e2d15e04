// A word's other forms: its British or American spelling, its Latin or Greek plural, and the words
// that share its stem.
const SHORTEST_STEM = 3;
const stemOfWord = new Map();
const wordsOfStem = new Map();
const stemEndings = new Map(); // a word's ending, and what the stemmer has been seen to put for it

// British, American, and what must come before and after, lest "four" be "for" or "filled" "filed".
const SPELLINGS = [
  ["is", "iz", "[a-z]{3}", "(?:e|ing|ation|abl|abil)"],
  ["ys", "yz", "l", "(?:e|ing)"],
  ["our", "or", "(?:[a-z]{3}|^od)", ""],
  ["re", "er", "[a-z]{2}[bt]", "s?$"],
  ["red", "ered", "[a-z]{2}[bt]", "$"],
  ["ring", "ering", "[a-z]{2}[bt]", "$"],
  ["ll", "l", "[aeiou][a-z]*[aeo]", "(?:ed|ing|ers?|ous)$"],
  ["l", "ll", "(?:fulfi|enro|disti|insti|ski|insta)", "(?:s?$|ment|ful)"],
  ["ence", "ense", "(?:def|off|lic|pret)", ""],
  ["ogue", "og", "[a-z]{2}l", "s?$"],
  ["mme", "m", "gra", "s?$"],
  ["ae", "e", "(?:^an|^h|p|^arch)", "(?:mi|mo|di|ol|sth)"],
  ["dge", "dg", "", "ment"],
  ...["grey gray", "sceptic skeptic", "artefact artifact", "maths math", "ageing aging", "practis practic", "aluminium aluminum", "manoeuvre maneuver", "mould mold", "learnt learned", "spelt spelled"]
    .map((pair) => [...pair.split(" "), "^", "(?:s|e|es|ed|ing|al|ism)?$"]),
];
// Singular, plural, and what must come before, lest "common" be "comma" or "minus" "mini".
const PLURALS = [
  ["um", "a", "[a-z]{3}"],
  ["on", "a", "ri|men|dr|mat"],
  ["is", "es", "[sx]"],
  ["ix", "ices", "[a-z]{3}"],
  ["ex", "ices", "[a-z]{2}"],
  ["us", "i", "[a-z]{2}[bceilr]"],
  ["us", "ora", "p"],
  ["a", "ae", "[a-z]{3}"],
  ["a", "ata", "[a-z]{2}m"],
];

// Each is a pattern and its replacement.
const bothWays = ([one, other, before, after = "$"]) => [
  [new RegExp(`(${before})${one}(?=${after})`), `$1${other}`],
  [new RegExp(`(${before})${other}(?=${after})`), `$1${one}`],
];
const RESPELLINGS = SPELLINGS.flatMap(bothWays);
const RENUMBERINGS = PLURALS.flatMap(bothWays);

// `word` first. Those that are no word of any English find nothing, and so do no harm.
function spellingsOf(word) {
  const spellings = new Set([word]);
  for (const [pattern, other] of RESPELLINGS) {
    for (const each of [...spellings]) spellings.add(each.replace(pattern, other));
  }
  return [...spellings];
}

function addTo(map, key, value) {
  if (!map.has(key)) map.set(key, new Set());
  map.get(key).add(value);
}

// Takes in a table of site/backmatter/stems.py.
function learnStems(table) {
  for (const [stem, endings] of Object.entries(table)) {
    for (const ending of endings.split(" ")) {
      const added = ending.replaceAll("-", "");
      const kept = stem.length - (ending.length - added.length);
      const word = fold(stem.slice(0, kept) + added);
      stemOfWord.set(word, fold(stem));
      addTo(wordsOfStem, fold(stem), word);
      addTo(stemEndings, fold(added), fold(stem.slice(kept)));
    }
  }
}

// The table lists no bare stem, so `isWritten` is asked whether the book has a word as it stands.
function stemFor(word, isWritten) {
  if (stemOfWord.has(word)) return stemOfWord.get(word);
  const isKnown = (stem) => wordsOfStem.has(stem) || isWritten(stem);
  if (isKnown(word)) return word;
  // The book never uses this form, so the shortest ending comes off that leaves a stem of the book's.
  for (let kept = word.length - 1; kept > 0; kept--) {
    const stems = [...(stemEndings.get(word.slice(kept)) ?? [])].map((ending) => word.slice(0, kept) + ending);
    const stem = stems.find((each) => each.length >= SHORTEST_STEM && isKnown(each));
    if (stem) return stem;
  }
  return word;
}

function formsOf(word, isWritten) {
  const stems = spellingsOf(word).map((each) => stemFor(each, isWritten));
  const forms = stems.flatMap((stem) => [...(wordsOfStem.get(stem) ?? [])]);
  // These are not stemmed, or "thesis" would find "these".
  const renumbered = spellingsOf(word).flatMap((each) => RENUMBERINGS.map((rule) => each.replace(...rule)));
  // A stem may be spelt like a word that has another stem.
  return [...forms, ...new Set(renumbered), ...stems.filter((stem) => !stemOfWord.has(stem))];
}
