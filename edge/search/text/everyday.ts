/** Everyday English, for telling what a shopper meant from what a shopper mistyped. */
import { list } from "../../text/list.ts";
import { synonymsOf } from "./synonyms.ts";

/** Short words that are meant as typed, though one letter makes another: a skirt is no shirt. */
const MEANT = list(`
  ale arm art axe bag bar bat bed bee bib bin bit bow box boy bra bud bug bun bus cab cap car cat
  cod cot cow cup dip dog dry dye ear egg eye fan fat fig fin fit fly fog fox fur gas gel gem gin
  gum gun gym ham hat hen hip hoe hot hub hut ice ink jam jar jet jig jug key kid kit lab leg lid
  lip log map mat mix mop mud mug net nut oak oar oat oil owl pad pan pea peg pen pet pie pig pin
  pod pot ram rat rib rim rod rug rum rye saw sea ski soy spa sun tab tag tan tap tea tee tie tin
  tip toe top toy tub urn van wax wet wig yam zip
  baby back ball band bank base bath bead beam bean bear beef beer bell belt bike bird boat bolt
  bone book boot bowl bulb cage cake cane cape card care cart case cast chip clay clip coal coat
  coil coin cola cold comb cone cook cord cork corn crib cube dart deck desk dice disc dish dock
  doll door drum duck dust face farm felt file film fire fish flag foam foil food fork fuel fuse
  game gate gear gift glue goat golf gown grip hair hall hand harp head heat heel herb hood hook
  hoop horn hose iron jack kilt kite knit knob lace lamb lamp lawn lead leaf lens lime line lock
  malt mask meal meat milk mint nail neck nest note oven pail pain park pear pile pill pine pink
  pipe plug pole polo pond pool pork port post pump rack rail rain rake reel rice ring road robe
  rock roll roof rope rose sack safe sail salt sand seal seat seed shed shoe sign silk sink skin
  sled slip soap sock soda sofa soil sole soup star suit tank tape teak tent tile tire tool tote
  trap tray tree trim tube tuna tyre vase vent vest wall wand wash wine wipe wire wood wool wrap
  yard yarn
  beach beard bench blade block board booth bread brick broom brush cable chain chair chalk chart
  chest clamp clock cloth coach crate cream dress drill drink drone fence float floor flour flute
  frame glass globe glove grape grass grill horse house juice knife lemon light linen melon mouse
  paint pants paper pasta paste patch peach phone piano plane plant plate pouch purse scale scarf
  screw sheet shelf shell shirt short skate skirt slate snack spice spoon stamp stand steak steel
  stick stone stool stove strap straw strip sugar swing table toner torch towel tower track train
  truck trunk watch water wheel
  batter bottle butter button candle handle heater jacket kettle kitten ladder leather letter
  litter locker locket mitten packet pocket poster powder printer racket rocker saddle socket tablet
`);

export function isMeantAsTyped(text: string): boolean {
  return MEANT.has(text) || MEANT.has(text.replace(/s$/, "")) || synonymsOf(text) !== undefined;
}
