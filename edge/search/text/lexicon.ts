/** The few words that search knows something about. All are in folded form. */
import { list } from "../../text/list.ts";

/** Reads "canonical=variant,variant" entries into a map from each spelling to the canonical one. */
export function spellings(entries: string): Map<string, string> {
  return new Map([...list(entries)].flatMap((entry) => {
    const forms = entry.split(/[=,]/);
    return forms.map((form) => [form, forms[0]!] as const);
  }));
}

/** What follows these names something else: a "case for phones" is not a phone. */
export const ACCESSORY_LINKS = list(`
  for with without fits compatible pour avec sans para con mit ohne voor
`);

/** These end the phrase that says what a thing is: "chair in oak", "table de salon". */
export const PHRASE_LINKS = ACCESSORY_LINKS.union(list(`
  in by of on from that to de du en di da aus von
`));

/** After these, "in" and "on" end nothing: "built-in oven", "slip on shoes". */
export const PARTICLE_VERBS = list(`
  add all built clip drop iron plug pull push ride screw slide slip snap stick walk
`);

/** Words that a product need not contain to match a query. */
export const MINOR_WORDS = PHRASE_LINKS.union(list(`
  a an the and or at is are am it i im me my you your we our do does have has some any please want
  need looking would like something anything who which what can find show buy get best good nice
  le la les un une des et el los las una del y der das ein eine und il het een
  的 の と を は が に で な い
`));

/** Words that end many names without saying what the thing is. */
export const NEVER_HEADS = list(`
  set sets pack packs piece pieces pair pairs pc pcs size small medium large xs xl xxl new
  black white grey gray red blue green yellow orange pink purple brown beige navy gold silver
  wide tall long high deep
`);

/** Terms that the stemmer gets wrong: it parts "knives" from "knife", and cuts "comforter" short. */
export const VARIANTS = spellings(`
  man=men,mens woman=women,womens child=children,childrens foot=feet tooth=teeth mouse=mice,mouses
  knife=knives shelf=shelves bookshelf=bookshelves scarf=scarves leaf=leaves loaf=loaves
  half=halves gray=grey color=colour,colours jewelry=jewellery aluminum=aluminium
  sofa=couch,couches refrigerator=refrigerators,fridge,fridges tv=tvs,television,televisions
  bike=bicycle,bicycles comforter=comforters
  2=two 3=three 4=four 5=five 6=six 7=seven 8=eight 9=nine 10=ten
`);
