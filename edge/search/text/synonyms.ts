/** English words for much the same thing. They are not made one term, so the one typed ranks first. */
import { list } from "../../text/list.ts";
import { pairOf } from "./phrases.ts";
import { queryWords, type Word } from "./words.ts";

/** Kinds of product. */
const KINDS = list(`
  sweater,jumper,pullover pants,trousers raincoat,rain-jacket onesie,bodysuit purse,handbag
  backpack,rucksack swimsuit,bathing-suit pajamas,pyjamas,pjs rug,carpet curtains,drapes
  nightstand,bedside-table bookcase,bookshelf wardrobe,armoire duvet,comforter diaper,nappy
  stroller,pushchair,pram wrench,spanner earbuds,earphones smartphone,cell-phone,mobile-phone
  t-shirt,tee sneakers,trainers faucet,tap flashlight,torch crib,cot
`);

/** What a product is made of or meant for. */
const QUALITIES = list(`
  wood,wooden wool,woolen,woollen trash,garbage,rubbish donut,doughnut barbecue,bbq
  eggplant,aubergine zucchini,courgette cilantro,coriander shrimp,prawn
`);

/** These name other products too, so a synonym finds them only after a word that fixes the sense. */
const ONLY_AFTER = new Map(Object.entries({
  tee: "graphic cotton sleeve neck pocket logo unisex",
  trainers: "running leather canvas suede",
  tap: "kitchen mixer basin bath",
  torch: "led head pocket",
  cot: "baby travel",
}));

/** In a query, these have no synonyms. */
const OTHER_SENSES = new Set([...list(`
  golf-tee jumper-cable jumper-wire waist-trainer tap-shoe beer-tap blow-torch camping-cot
`)].map(termOfPhrase));

export interface Synonyms {
  /** Whether they count only where they say what a product is: "Jumper Cables" are no sweater. */
  areKinds: boolean;
  terms: string[];
  /** Those of one word. They may stand before another of the query's: "nappy bag", "diaper bag". */
  words: Word[];
}

const BY_TERM = new Map<string, Synonyms>();
const BY_SPELLING = new Map<string, Synonyms>();
for (const group of KINDS.union(QUALITIES)) {
  const names = group.split(",");
  for (const name of names) {
    const others = names.filter((other) => other !== name);
    const synonyms = {
      areKinds: KINDS.has(group),
      terms: others.flatMap(inOneSense).map(termOfPhrase),
      words: others.filter((other) => !other.includes("-")).flatMap(queryWords),
    };
    BY_TERM.set(termOfPhrase(name), synonyms);
    for (const form of bothNumbers(name.replace("-", ""))) BY_SPELLING.set(form, synonyms);
  }
}

/** By the word as typed, since "rugged" has the stem of "rug", or by a term it forms with another. */
export function synonymsOf(text: string, joined: string[] = []): Synonyms | undefined {
  let synonyms = BY_SPELLING.get(text);
  for (const term of joined) {
    if (OTHER_SENSES.has(term)) return undefined;
    synonyms ??= BY_TERM.get(term);
  }
  return synonyms;
}

function inOneSense(name: string): string[] {
  return ONLY_AFTER.get(name)?.split(" ").map((before) => `${before}-${name}`) ?? [name];
}

function bothNumbers(name: string): string[] {
  if (name.endsWith("s")) return [name, name.slice(0, -1)];
  return [name, name.replace(/y$/, "ie").replace(/ch$/, "che").replace(/f$/, "ve") + "s"];
}

function termOfPhrase(phrase: string): string {
  const [first, second] = queryWords(phrase);
  return pairOf(first!, second) ?? first!.term;
}
