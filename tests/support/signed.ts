import { SIGNATURE_HEADER, signRequest } from "../../shared/signature.ts";

/** The plugin's stored connection: `edge`, `site_key`, `secret` and `home`. */
export function connectionOf(shop) {
  return shop.php("return get_object_vars( Lintel\\Connection::stored() );");
}

/**
 * A signed request to a site's shop or edge, to send as often as wanted. `signed` replaces what is
 * signed without changing what is sent.
 */
export function signedRequest(connection, direction, operation, input, signed = {}) {
  const { home, edge, site_key: site, secret } = connection;
  const body = typeof input === "string" ? input : JSON.stringify(input);
  const message = { direction, site, operation, body, ...signed };
  const { signature, nonce } = signRequest(
    signed.secret ?? secret,
    message,
    signed.now ?? Date.now(),
  );
  const url = direction === "to-shop"
    ? `${home}/index.php?rest_route=/lintel/v1/connector/${operation}`
    : `${edge}/v1/plugin/${site}/${operation}`;
  return async (headers = { [SIGNATURE_HEADER]: signature }) => {
    const response = await fetch(url, { method: "POST", headers, body });
    return {
      status: response.status,
      headers: response.headers,
      text: await response.text(),
      nonce,
    };
  };
}
