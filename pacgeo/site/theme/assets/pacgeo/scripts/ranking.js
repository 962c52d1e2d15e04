// Which sections of the index answer a query, and in what order.
// A section has a location, a title, a text that starts with the title, and `plain`, that text folded.
const MOST_COUNTED = 10; // matches in a section
const TITLE_WORTH = { page: 40, section: 20 }; // in matches

// Compares lists of numbers: the first that differs decides, and more is better.
function byMerit(a, b) {
  const at = a.merit.findIndex((each, index) => each !== b.merit[index]);
  return at < 0 ? 0 : Number(b.merit[at]) - Number(a.merit[at]);
}

// `found` has each term's spans. The answer has those to show, as one list for each term or for the phrase.
function answerOf(section, terms, found, fromAside) {
  const present = found.filter((spans) => spans.length);
  const scattered = present.map(fittest);
  const phrases = present.length > 1 ? fittest(phrasesOf(present, section.plain)) : [];
  const weakest = Math.min(...scattered.map(([{ fit }]) => fit));
  const isPhrase = phrases.length > 0 && phrases[0].fit >= weakest;
  const shown = isPhrase ? [phrases] : scattered;

  const titleEnd = fold(section.title).length;
  const titled = scattered.filter((spans) => spans.some(({ end }) => end <= titleEnd)).length / terms.length;
  const titleWorth = section.location.includes("#") ? TITLE_WORTH.section : TITLE_WORTH.page;
  const count = Math.min(MOST_COUNTED, ...scattered.map((spans) => spans.length));
  const boost = section.boost ?? 1;

  const fit = isPhrase ? phrases[0].fit : weakest;
  const isNear = Boolean(section.aside) === fromAside;
  const isExact = shown.every((spans) => spans.some(({ exact }) => exact));
  return {
    section,
    shown,
    missing: terms.filter((_, at) => !found[at].length),
    merit: [fit, isPhrase, isNear, isExact],
    score: boost * (titled ** 2 * titleWorth + count),
  };
}

// A page has the merit of its best answer, and a score to which each further answer adds less.
function pagesOf(answers, sections) {
  const pageOf = ({ location }) => location.split("#")[0];
  const pages = new Map();
  for (const section of sections) {
    if (!pages.has(pageOf(section))) pages.set(pageOf(section), { title: section.title, answers: [] });
  }
  const inOrder = (a, b) => byMerit(a, b) || b.score - a.score;
  for (const answer of answers.sort(inOrder)) pages.get(pageOf(answer.section)).answers.push(answer);
  const found = [...pages.values()].filter((page) => page.answers.length);
  for (const page of found) {
    page.merit = page.answers[0].merit;
    const peers = page.answers.filter((answer) => byMerit(answer, page) === 0);
    page.score = peers.reduce((sum, { score }, at) => sum + score / 2 ** at, 0);
  }
  return found.sort(inOrder);
}

// The pages on which a section has all the terms.
function rank(sections, terms, fromAside) {
  if (!terms.length) return [];
  const finders = terms.map((term) => finderOf(term, sections));
  const answers = sections.flatMap((section) => {
    const found = [];
    for (const find of finders) {
      found.push(find(section));
      if (!found.at(-1).length) return [];
    }
    return [answerOf(section, terms, found, fromAside)];
  });
  return pagesOf(answers, sections);
}

// Chinese is typed without spaces, so a line that stands nowhere is taken apart. One character says too little.
function wordsOfTerm(term) {
  if (!/^\p{sc=Han}/u.test(term) || !Intl.Segmenter) return [term];
  const segments = [...new Intl.Segmenter("zh", { granularity: "word" }).segment(term)];
  const words = segments.map(({ segment }) => segment).filter((word) => [...word].length > 1);
  return words.length ? words : [term];
}

// The pages on which a section has the most terms, and first those that have the rarest.
function rankPartly(sections, typed, fromAside) {
  const standsSomewhere = (term) => {
    const find = finderOf(term, sections);
    return sections.some((section) => find(section).length);
  };
  const terms = [...new Set(typed.flatMap((term) => (standsSomewhere(term) ? [term] : wordsOfTerm(term))))];
  const finders = terms.map((term) => finderOf(term, sections));
  // A piece of another word is no reason to offer a section.
  const table = sections.map((section) => finders.map((find) => find(section).filter(({ fit }) => fit === FIT.whole)));
  const rarities = terms.map((_, at) => Math.log(sections.length / table.filter((found) => found[at].length).length));
  const counts = table.map((found) => found.filter((spans) => spans.length).length);
  const most = counts.reduce((a, b) => Math.max(a, b), 1);
  const answers = sections.flatMap((section, row) => {
    if (counts[row] < most) return [];
    const answer = answerOf(section, terms, table[row], fromAside);
    const rarity = rarities.filter((_, at) => table[row][at].length).reduce((a, b) => a + b);
    return [{ ...answer, merit: [rarity, ...answer.merit] }];
  });
  return pagesOf(answers, sections);
}
