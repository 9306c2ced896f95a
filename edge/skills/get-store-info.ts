import { z } from "zod";
import { minorUnitExponent } from "../../shared/money.ts";
import { siteName, siteTagline } from "../sites/naming.ts";
import { plainName } from "../text/plain.ts";
import { defineSkill, READS_THE_SHOP } from "./skill.ts";

const MAX_CATEGORIES = 200;

const Countries = z.array(z.string()).optional().describe('ISO 3166 codes, or ["*"] for all');

function countries(served: "everywhere" | string[] | undefined): string[] | undefined {
  return served === "everywhere" ? ["*"] : served;
}

export const getStoreInfo = defineSkill({
  id: "get_store_info",
  title: "Learn about the shop",
  description: "Get this shop's categories, currency, countries served, payment methods, and " +
    "policy and contact pages. For products use browse_catalog.",
  annotations: READS_THE_SHOP,
  backing: "catalog",
  input: z.strictObject({}),
  output: z.object({
    name: z.string(),
    description: z.string().optional(),
    url: z.string().optional(),
    language: z.string().optional(),
    currency: z.string().optional(),
    minor_unit_digits: z.int().optional().describe("2 means that amount 1999 is 19.99"),
    prices_include_tax: z.boolean().optional(),
    country: z.string().optional(),
    sells_to: Countries,
    ships_to: Countries,
    payment_methods: z.array(z.string()).optional(),
    policies: z.array(z.object({ kind: z.string(), url: z.string() })).optional(),
    contact_url: z.string().optional(),
    categories: z.array(z.object({ path: z.string(), products: z.int() })),
    categories_omitted: z.int().optional().describe("The smallest, in a shop with very many"),
  }),

  async run(_input, { site, catalog }) {
    const { pricing, facts } = site.catalog;
    const all = (await catalog()).categories();
    const largest = new Set(
      all.toSorted((a, b) => b.products - a.products).slice(0, MAX_CATEGORIES),
    );
    return {
      name: siteName(site),
      description: siteTagline(site),
      url: site.shop?.home,
      language: site.profile.language || undefined,
      currency: pricing?.currency.code,
      minor_unit_digits: pricing && minorUnitExponent(pricing.currency),
      prices_include_tax: pricing?.includes_tax,
      country: facts?.country,
      sells_to: countries(facts?.sells_to),
      ships_to: countries(facts?.ships_to),
      payment_methods: facts?.payment_methods.map((title) => plainName(title)),
      policies: facts?.pages.filter(({ kind }) => kind !== "contact"),
      contact_url: facts?.pages.find(({ kind }) => kind === "contact")?.url,
      categories: all.filter((one) => largest.has(one)).map(({ path, products }) => ({
        path,
        products,
      })),
      categories_omitted: all.length - largest.size || undefined,
    };
  },
});
