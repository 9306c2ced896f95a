/** What search knows of languages other than English. All is in folded form. */
import { list } from "../../text/list.ts";

export interface Language {
  /**
   * Common words of its sentences, which show that a catalog is written in it. None has the stem of
   * an English word ("har", "harness") or comes with borrowed names ("di Parma", "eau de parfum").
   */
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
    markers: list(
      "para por muy una que tiene esta es su sus tus como cada tambien puede nuestro cualquier",
    ),
    endings: endings("/es z/ces"),
  },
  french: {
    markers: list("avec une votre vos vous qui que cette sont etre peut chaque leur ainsi aussi"),
    endings: endings("u/ux al/aux ail/aux"),
  },
  italian: {
    markers: list(
      "che sono nel questo questa anche gli una piu ogni molto suo tuo senza essere viene",
    ),
    endings: endings("a/e o/i e/i io/i ca/che ga/ghe co/chi go/ghi"),
  },
  portuguese: {
    markers: list("para uma nao voce seu sua que muito sao tambem pela possui cada qualquer"),
    endings: endings("/es ao/oes ao/aes l/is il/is m/ns"),
  },
  german: {
    markers: list(
      "mit und aus ist auf eine oder sind sie nicht wird auch zum zur einem einen durch sich",
    ),
    endings: endings(`/e /en /s e/en l/ln r/rn ${GERMAN_ER_PLURALS}`),
    compounds: true,
  },
  dutch: {
    markers: list("voor een het zijn ook deze niet wordt naar uit"),
    endings: endings(`/en /s /eren f/ven s/zen ${DUTCH_RESPELLINGS}`),
    compounds: true,
  },
  nordic: {
    markers: list(
      "och og att som fra ikke eller det til kan ett denna ogsa ocksa mycket meget uden uten utan",
    ),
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
  const forms: string[] = [];
  for (const endings of [UNMISTAKABLE, ...languages.map(({ endings }) => endings)]) {
    for (const [from, to] of endings) {
      if (!text.endsWith(from)) continue;
      const form = text.slice(0, text.length - from.length) + to;
      if (form.length >= SHORTEST_FORM) forms.push(form);
    }
  }
  return forms;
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
