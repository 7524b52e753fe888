// Matching a query as --query does. This follows folding.py, phrases.py and queries.py in persian/, takes their word
// lists from SPELLING, and is held to the same answers by a test.
//
// A text is folded to one spelling, and each word of the query is inflected into a regular expression. So «بانک مرکزی»
// finds «بانك‌هاي مركزي», while «هند» does not find «خواهند».

// In folded text, these letters stand for the half-space and for the end of a sentence.
const JOINT = "ǂ";
const STOP = "ǁ";

const GAP = `[ ${JOINT}]`;
const SENTENCE_END = /[.!؟?:؛](?=\p{Cf}*\s)|\n/gu;

// The steps of folding, in order: what to find, and what to put in its place.
const FOLDING = [
  [SENTENCE_END, () => ` ${STOP} `],
  [/\u200c/g, () => JOINT],
  // Between two letters, a direction mark was typed for a half-space.
  [/(?<=[ء-يٱ-ۓ])[\u200e\u200f]+(?=[ء-يٱ-ۓ])/g, () => " "],
  [/[^ ابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی]/gu, foldCharacter],
  // Marks that part thousands go, a decimal point stays, and any other comma or point parts words.
  [/(?<=(?<!\d)\d{1,3}),(?=\d{3}(?!\d))/g, () => ""],
  [/(?<=(?<!\d)\d{1,3})\.(?=\d{3}\.\d{3}(?!\d))|(?<=(?<!\d)\d{1,3}\.\d{3})\.(?=\d{3}(?!\d))/g, () => ""],
  [/,|(?<!\d)\.|\.(?!\d)/g, () => " "],
  [new RegExp(Object.keys(SPELLING.hamzaSeats).join("|"), "g"), (written) => SPELLING.hamzaSeats[written]],
];

// Decomposing turns presentation forms into letters, and madda and hamza into marks.
function foldCharacter(character) {
  return [...character.normalize("NFKD").toLowerCase().normalize("NFKD")].map(foldPart).join("");
}

function foldPart(part) {
  if (/[\p{Mn}\p{Me}\u200e\u200f]/u.test(part)) return "";
  if (part in SPELLING.sameLetters) return SPELLING.sameLetters[part];
  if (/\p{Cf}/u.test(part)) return "";
  if (/[۰-۹٠-٩]/.test(part)) return String(part.charCodeAt(0) % 16);
  return /[\p{L}\p{N}\p{M}]/u.test(part) ? part : " ";
}

function fold(text) {
  return FOLDING.reduce((folded, [pattern, replacement]) => folded.replace(pattern, replacement), text);
}

// Fold a text, and also give where each folded character came from in it. One more place stands for the text's end.
function foldWithPlaces(text) {
  let folded = text;
  let places = Array.from({ length: text.length + 1 }, (_, place) => place);
  for (const [pattern, replacement] of FOLDING) {
    const kept = [];
    let copied = 0;
    folded = folded.replace(pattern, (found, start) => {
      const replaced = replacement(found);
      while (copied < start) kept.push(places[copied++]);
      kept.push(...Array(replaced.length).fill(places[start]));
      copied += found.length;
      return replaced;
    });
    places = kept.concat(places.slice(copied));
  }
  return { folded, places };
}

const without = (word, ending) => (word.endsWith(ending) ? word.slice(0, -ending.length) : word);
const onlyLooksPlural = (word) => SPELLING.noPlurals.includes(word);
const takesAnimatePlural = (noun) => noun.length >= SPELLING.longNoun || SPELLING.shortAnimates.includes(noun);

// Give the plural in ان, as in معلمان, نمایندگان and دانشجویان.
function animatePlural(noun) {
  if (noun.endsWith("ه")) return `${without(noun, "ه")}گان`;
  return /[او]$/.test(noun) ? `${noun}یان` : `${noun}ان`;
}

// Give a word without its plural ending, or as it is if it has none.
function singular(word) {
  if (onlyLooksPlural(word)) return word;
  const plural = SPELLING.plurals.find((ending) => word.endsWith(ending) && word.length - ending.length > 1);
  if (plural) return without(word, plural);
  for (const [ending, restored] of [["گان", "ه"], ["ویان", "و"], ["ان", ""]]) {
    const base = without(word, ending) + restored;
    if (word.endsWith(ending) && takesAnimatePlural(base)) return base;
  }
  return without(word, "ات").length >= SPELLING.longNoun ? without(word, "ات") : word;
}

// List a folded word's singular, its ezafe and its plurals.
function forms(word) {
  const base = singular(word);
  const inflected = SPELLING.plurals.map((plural) => base + plural);
  if (word === `${base}ات`) inflected.push(`${base}ه`);
  if (/[اوه]$/.test(base)) inflected.push(`${base}ی`);
  if (takesAnimatePlural(base) && !onlyLooksPlural(animatePlural(base))) {
    inflected.push(animatePlural(base), `${animatePlural(base)}ی`);
  }
  const shortestWithAt = base.endsWith("ه") ? SPELLING.longNoun - 1 : SPELLING.longNoun;
  if (base.length >= shortestWithAt) inflected.push(`${without(base, "ه")}ات`);
  return [word, base, ...inflected.filter((form) => !onlyLooksPlural(form))];
}

// Write a pattern for one form. A half-space may stand anywhere in it, and a space before its plural ending.
function spelled(form) {
  const letters = (word) => [...word].map((letter) => (letter === "." ? "\\." : letter)).join(`${JOINT}?`);
  const plural = SPELLING.plurals.find((ending) => form.slice(1).endsWith(ending));
  return plural ? `${letters(without(form, plural))}${GAP}*${letters(plural)}` : letters(form);
}

// List a phrase's folded words, with a plural ending joined to its noun, and without an ezafe that stands apart.
function wordsOf(phrase) {
  const words = [];
  for (const piece of fold(phrase).split(new RegExp(`[ ${JOINT}${STOP}]`)).filter(Boolean)) {
    if (words.length && SPELLING.plurals.includes(piece)) words[words.length - 1] += piece;
    else if (!words.length || piece !== "ی") words.push(piece);
  }
  return words;
}

// Make a pattern for a phrase's whole words in a row, each in any of its forms.
function phrasePattern(phrase) {
  // The longest form is tried first, so that a hit takes in the plural ending.
  const anyForm = (word) => `(?:${forms(word).sort((a, b) => b.length - a.length).map(spelled).join("|")})`;
  const crossesStops = fold(phrase.trim()).includes(STOP);
  const between = `${crossesStops ? `[ ${JOINT}${STOP}]` : GAP}*(?:ی${GAP}+)?`;
  const start = `(?<![^ ${JOINT}])`;
  // A comparative is another word: «ظریف‌تر» is no one's name.
  const end = `(?![^ ${JOINT}]|${JOINT}تر)`;
  return new RegExp(start + wordsOf(phrase).map(anyForm).join(between) + end, "g");
}

// Read a query. An article needs a pattern from each list in `needed`, and none of `excluded`. With no word, give null.
function parseQuery(typed) {
  const alternatives = (text) => text.split("|").filter((phrase) => wordsOf(phrase).length).map(phrasePattern);
  const needed = [];
  const excluded = [];
  // The & of an abbreviation such as S&P is part of the name, and a hyphen is an operator only where it opens a word.
  for (const part of typed.split(/(?<![A-Z])&|&(?![A-Z]\b)/)) {
    const [wanted, ...unwanted] = part.split(/(?<![^\s|&])\p{Cf}*[-‐‑–−](?=[\p{Cf}«"#]*\p{L})/u).map(alternatives);
    if (wanted.length) needed.push(wanted);
    excluded.push(...unwanted.flat());
  }
  return needed.length || excluded.length ? { needed, excluded } : null;
}

// Say whether a folded article answers a query.
function matches(query, folded) {
  const hasAny = (patterns) => patterns.some((pattern) => folded.search(pattern) !== -1);
  return query.needed.every(hasAny) && !hasAny(query.excluded);
}

// List where a query's phrases start and end in a text as it is written, in order and without overlaps.
function findHits(query, text) {
  const { folded, places } = foldWithPlaces(text);
  const found = query.needed.flat().flatMap((pattern) => [...folded.matchAll(pattern)]);
  const hits = [];
  for (const match of found.sort((a, b) => a.index - b.index)) {
    const hit = { start: places[match.index], end: places[match.index + match[0].length] };
    const last = hits.at(-1);
    if (last && hit.start <= last.end) last.end = Math.max(last.end, hit.end);
    else hits.push(hit);
  }
  return hits;
}
