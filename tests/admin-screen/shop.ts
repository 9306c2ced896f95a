export const MARKUP = `Teapot <img src=x onerror="console.error('lintel ran markup')">`;
export const AGENT = `<img src=x onerror="console.error('agent')">`;
export const SEARCH = `<svg onload=console.error(404)>`;

export const STOCK_THE_SHOP = `
  update_option( 'woocommerce_cheque_settings', [ 'enabled' => 'yes' ] );
  $kitchen = wp_insert_term( 'Kitchen & dining', 'product_cat' )['term_id'];
  $mugs = wp_insert_term( 'Mugs', 'product_cat', [ 'parent' => $kitchen ] )['term_id'];
  foreach ( [ 'LAMP' => 'Brass lamp', 'MUG' => 'Enamel mug', 'POT' => $input ] as $sku => $name ) {
    $product = new WC_Product_Simple();
    $product->set_props( [ 'name' => $name, 'sku' => $sku, 'regular_price' => '12.50' ] );
    $product->set_virtual( true );
    $product->set_category_ids( 'MUG' === $sku ? [ $mugs ] : [] );
    $product->save();
  }`;

export const cardOf = (shop) => fetch(`${shop.url}/.well-known/mcp/server-card.json`);
export const endpointOf = async (shop) => (await (await cardOf(shop)).json()).remotes[0].url;
export const skusOf = ({ products }) => products.map(({ sku }) => sku).sort();
