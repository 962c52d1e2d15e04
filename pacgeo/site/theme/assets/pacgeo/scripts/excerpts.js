// The sentences that show why a section answers a query.
const SENTENCE_ENDINGS = /\n|[。！？][”’）]?(?![”’）])|[.!?][”’)]? (?![a-z\d(])|$/g;
const EXCERPT_REACH = 40; // characters kept before a match; twice as many follow it

// An answer's spans in order, as offsets in the section's own text, each with the term that it is of.
function writtenSpans(answer) {
  const { section, shown } = answer;
  section.offsets ??= Uint32Array.from(folded(section.text).offsets);
  const spans = shown.flatMap((each, term) =>
    each.map(({ start, end, exact }) => ({ start: section.offsets[start], end: section.offsets[end], exact, term })),
  );
  spans.sort((a, b) => a.start - b.start || b.end - a.end);
  const apart = [];
  for (const span of spans) {
    if (span.start >= (apart.at(-1)?.end ?? 0)) apart.push(span);
  }
  return apart;
}

const titleSpans = (answer) => writtenSpans(answer).filter(({ end }) => end <= answer.section.title.length);

// The sentences that hold a span. One span may join two of them.
function sentencesWith(spans, text) {
  const sentences = [];
  let start = 0;
  let next = 0; // the first span of the sentence
  for (const { 0: ending, index } of text.matchAll(SENTENCE_ENDINGS)) {
    const end = index + ending.trimEnd().length;
    let after = next;
    while (spans[after]?.start < end) after++;
    if (spans[after - 1]?.end > end) continue;
    if (after > next) sentences.push({ start, end, spans: spans.slice(next, after) });
    start = index + ending.length;
    next = after;
  }
  return sentences;
}

// A sentence cut down to its longest match, and to the first match of every other term.
function excerptOf(sentence, text) {
  const length = ({ start, end }) => end - start;
  const [longest] = [...sentence.spans].sort((a, b) => exactFirst(a, b) || length(b) - length(a));
  const isFirstOfAnother = (span) => span.term !== longest.term && span === sentence.spans.find(({ term }) => term === span.term);
  const needed = sentence.spans.filter((span) => span === longest || isFirstOfAnother(span));
  const [first, last] = [needed[0], needed.at(-1)];
  let start = Math.max(sentence.start, first.start - EXCERPT_REACH);
  let end = Math.min(sentence.end, Math.max(last.end + EXCERPT_REACH / 2, first.start + 2 * EXCERPT_REACH));
  const splitsWord = (at) => at > 0 && /^(\w\w|.[\udc00-\udfff])$/.test(text.slice(at - 1, at + 1));
  const furthest = Math.min(sentence.end, end + EXCERPT_REACH);
  while (start < first.start && splitsWord(start)) start++;
  while (end < furthest && splitsWord(end)) end++;
  const opening = start > sentence.start ? "…" : "";
  const closing = end < sentence.end ? "…" : "";
  const shift = opening.length - start;
  const within = sentence.spans.filter((span) => span.start >= start && span.end <= end);
  return {
    text: opening + text.slice(start, end) + closing,
    spans: within.map((span) => ({ start: span.start + shift, end: span.end + shift })),
    exact: longest.exact,
  };
}

// Those of the sentences that have the most of the query, and first where it stands as typed.
function excerptsOf(answer) {
  const { text } = answer.section;
  const sentences = sentencesWith(writtenSpans(answer), text);
  const termsIn = ({ spans }) => new Set(spans.map(({ term }) => term)).size;
  const most = sentences.reduce((count, sentence) => Math.max(count, termsIn(sentence)), 0);
  const excerpts = sentences.filter((each) => termsIn(each) === most).map((each) => excerptOf(each, text));
  return [...new Map(excerpts.map((each) => [each.text, each])).values()].sort(exactFirst);
}
