import { join } from "node:path";
import type { GeneratedProduct } from "./generate.ts";
import type { Shop } from "./native.ts";
import { SCRIPTS } from "./site.ts";

export { generateProducts } from "./generate.ts";

/** Adds products in bulk, and gives their ids. No hook reports them, so seed before connecting. */
export function seedProducts(
  shop: Shop,
  products: GeneratedProduct[],
): Promise<number[]> {
  return shop.php(
    `require $input['script']; return Lintel\\Tests\\Seed\\seed( $input['products'] );`,
    { script: join(SCRIPTS, "seed.php"), products },
  );
}
