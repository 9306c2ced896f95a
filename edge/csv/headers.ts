/**
 * The columns that are read, under the headers WooCommerce writes in English, French, German,
 * Spanish, Italian and Dutch. English comes first. Translations change between releases, so some
 * languages have several. "#" stands for an attribute's number.
 */
export const HEADERS = {
  id: "ID",
  type: "Type | Typ | Tipo",
  sku: "SKU | UGS | Artikelnummer | Art.-Nr. | COD",
  gtin: `GTIN, UPC, EAN, or ISBN | GTIN, UPC, EAN ou ISBN | GTIN, UPC, EAN oder ISBN
    | GTIN, UPC, EAN o ISBN | GTIN, UPC, EAN of ISBN`,
  name: "Name | Nom | Nombre | Nome | Naam",
  published: "Published | Publié | Veröffentlicht | Publicado | Pubblicato | Gepubliceerd",
  visibility: `Visibility in catalog | Visibility in catalogue | Visibilité dans le catalogue
    | Sichtbarkeit im Katalog | Visibilidad en el catálogo | Visibilità nel catalogo
    | Zichtbaarheid in catalogus`,
  summary: `Short description | Description courte | Kurzbeschreibung | Descripción corta
    | Breve descrizione | Korte omschrijving | Korte beschrijving`,
  description: "Description | Beschreibung | Descripción | Descrizione | Beschrijving",
  saleStarts: `Date sale price starts | Date de début de promo | Datum, an dem Angebotspreis beginnt
    | Día en que empieza el precio rebajado | Data di partenza del prezzo in saldo
    | Startdatum actieprijs`,
  saleEnds: `Date sale price ends | Date de fin de promo | Datum, an dem Angebotspreis endet
    | Día en que termina el precio rebajado | Termine data del prezzo di vendita
    | Einddatum actieprijs`,
  inStock: "In stock? | En stock ? | Vorrätig? | ¿Existencias? | ¿En inventario? | Op voorraad?",
  stock: "Stock | Lager | Bestand | Inventario | Magazzino | Voorraad",
  backorders: `Backorders allowed? | Autoriser les commandes de produits en rupture ?
    | Lieferrückstande erlaubt? | Lieferrückstände erlaubt? | Rückstände erlaubt?
    | ¿Permitir reservas de productos agotados? | Abilita gli ordini arretrati?
    | Nabestellingen toestaan?`,
  soldIndividually: `Sold individually? | Vendre individuellement ? | Nur einzeln verkaufen?
    | ¿Vendido individualmente? | Venduto singolarmente? | Wordt individueel verkocht?`,
  salePrice: `Sale price | Tarif promo | Angebotspreis | Precio rebajado | Prezzo in offerta
    | Actieprijs | Kortingsprijs`,
  regularPrice: `Regular price | Tarif régulier | Regulärer Preis | Precio normal
    | Prezzo di listino | Reguliere prijs`,
  categories: "Categories | Kategorien | Categorías | Categorie | Categorieën",
  tags: "Tags | Étiquettes | Schlagwörter | Etiquetas | Etichette",
  brands: "Brands | Marques | Marken | Marcas | Marchi | Merken",
  images: "Images | Bilder | Imágenes | Immagine | Immagini | Afbeeldingen",
  parent: "Parent | Übergeordnetes Produkt | Superior | Genitore | Hoofd",
  grouped: `Grouped products | Groupes de produits | Produits groupés | Gruppierte Produkte
    | Productos agrupados | Prodotti raggruppati | Gegroepeerde producten`,
  upsells: `Upsells | Produits suggérés | Montée en gamme | Zusatzverkäufe | Ventas dirigidas
    | Up-sell`,
  crossSells: `Cross-sells | Ventes croisées | Cross-Sells (Querverkäufe) | Ventas cruzadas
    | Cross-sell`,
  externalUrl: "External URL | URL externe | Externe URL | URL externa | URL esterna",
  attributeName: `Attribute # name | Nom de l’attribut # | Attribut # Name | Nombre del atributo #
    | Attributo # nome | Naam eigenschap #`,
  attributeValues: `Attribute # value(s) | Valeur(s) de l’attribut # | Attribut # Wert(e)
    | Valor(es) del atributo # | Attributo # valuta(e) | Waarde eigenschap #`,
  attributeVisible: `Attribute # visible | Attribut # visible | Attribut # Sichtbar
    | Atributo visible # | Attributo # visibile | Zichtbare eigenschap #`,
};

export type Field = keyof typeof HEADERS;
