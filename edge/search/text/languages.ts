/** What search knows of languages other than English. All is in folded form. */
import { list } from "../../text/list.ts";

export interface Language {
  /** Common words of its own, which show that a catalog is written in it. */
  markers: Set<string>;
  /** Endings that turn a singular into its plural, or back. */
  endings: [string, string][];
  /** Whether it writes a compound as one word, with the kind of thing last. */
  compounds?: boolean;
}

/** Reads "z/ces /es" as the pairs of endings z and ces, nothing and es. */
function endings(pairs: string): Language["endings"] {
  return [...list(pairs)].flatMap((pair): Language["endings"] => {
    const [singular = "", plural = ""] = pair.split("/");
    return [[singular, plural], [plural, singular]];
  });
}

/** "Doos" and "dozen", "fles" and "flessen": Dutch respells a word to keep the sound of its vowel. */
const DUTCH_RESPELLINGS = [
  ...[..."aeou"].flatMap((vowel) =>
    [..."dfgklmnprst"].map((last) => `${vowel}${vowel}${last}/${vowel}${voiced(last)}en`)
  ),
  ...[..."bdfgklmnprst"].map((last) => `${last}/${last}${last}en`),
].join(" ");

function voiced(consonant: string): string {
  return consonant.replace("f", "v").replace("s", "z");
}

/** Few German nouns take "er". As a rule for all, it would make "Leder" the plural of "LED". */
const GERMAN_ER_PLURALS = [...list(`
  bad band bild blatt brett buch dach fach fass glas haus holz kind kleid korn kraut licht mann rad
  schild schloss tuch
`)].map((noun) => `${noun}/${noun}er`).join(" ");

export const LANGUAGES = Object.values<Language>({
  spanish: {
    markers: list("de el para con del por muy una que tiene este"),
    endings: endings("/es z/ces"),
  },
  french: {
    markers: list("de et pour avec dans une votre vous sur qui cette"),
    endings: endings("u/ux al/aux ail/aux"),
  },
  italian: {
    markers: list("di da della che sono nel questo alla anche gli"),
    endings: endings("a/e o/i e/i io/i ca/che ga/ghe co/chi go/ghi"),
  },
  portuguese: {
    markers: list("de para em uma nao voce seu sua que muito"),
    endings: endings("/es ao/oes ao/aes l/is il/is m/ns"),
  },
  german: {
    markers: list("mit und aus ist auf eine oder sind sie nicht wird auch zum"),
    endings: endings(`/e /en /s e/en l/ln r/rn ${GERMAN_ER_PLURALS}`),
    compounds: true,
  },
  dutch: {
    markers: list("voor een het zijn ook deze niet wordt naar uit"),
    endings: endings(`/en /s /eren f/ven s/zen ${DUTCH_RESPELLINGS}`),
    compounds: true,
  },
  nordic: {
    markers: list("och og att som fra fran ikke eller har det"),
    endings: endings("/e /er /ar e/er e/ar a/or"),
    compounds: true,
  },
});

/** For a catalog that shows no sign of its language: endings that make no English word of another. */
const UNMISTAKABLE = endings(`
  z/ces eau/eaux eu/eux ou/oux al/aux ao/oes ao/aes el/eis ol/ois go/ghi ga/ghe cca/cche
`);

const SHORTEST_FORM = 3;

/** The singulars or plurals that a word might have. Most are no words; the catalog tells which are. */
export function otherNumbers(text: string, languages: Language[]): string[] {
  return UNMISTAKABLE.concat(...languages.map(({ endings }) => endings))
    .filter(([from]) => text.endsWith(from))
    .map(([from, to]) => text.slice(0, text.length - from.length) + to)
    .filter((form) => form.length >= SHORTEST_FORM);
}

/** "Stuehle" is typed for "Stühle", which the index holds as "stuhle". */
export function withoutSpeltUmlauts(text: string): string {
  return text.replace(/(?<![aeq])([aou])e(?=.)/g, "$1");
}

/** In these, 子 has a meaning of its own. */
const WHOLE_NOUNS = list(
  "电子 電子 男子 女子 亲子 親子 王子 分子 原子 离子 量子 瓜子 松子 婴儿 嬰兒 幼儿 幼兒 女儿 女兒",
);

/** A Chinese noun of one character takes a suffix when alone (杯子), and not in a name (咖啡杯). */
export function bareNoun(gram: string): string | undefined {
  return WHOLE_NOUNS.has(gram) ? undefined : /^(\p{sc=Han})[子儿兒]$/u.exec(gram)?.[1];
}
