import assert from "node:assert/strict";
import { escapeText } from "entities";
import fc from "fast-check";
import { MAX_NESTING } from "./html.ts";
import { plainName, plainText } from "./plain.ts";
import { shorten } from "./shorten.ts";
import { visibleText } from "./visible.ts";

const SEEDED = { seed: 3, numRuns: 500 };

function gives(clean, examples) {
  for (const [stored, plain = stored] of examples) assert.equal(clean(stored), plain);
}

Deno.test("names keep what the owner typed", () => {
  gives(plainName, [
    [`Salt & Pepper "Duo" - Mum's 5x7 <3 set > rest`],
    ["Cable <USB-C> 2m"],
    ["Shirt <S> <Small>"],
    ["Hose <L=2m> <size d=12>"],
    ["a<b and c>d"],
    ["抹茶碗 🍵 Café"],
    ["Lamp [new] [sale_2027]"],
    ["R&D, Cut&copy, Salt&not"],
    ["👩‍🍳 می‌خواهم"],
  ]);
});

Deno.test("names lose tags, and entities are decoded once", () => {
  gives(plainName, [
    ["<b>Bold</b><br>Mug", "Bold Mug"],
    ['<SPAN class="x">Mug</SPAN><BR/>Set', "Mug Set"],
    ["Tea &amp; Coffee&#8217;s&nbsp;&lt;b&gt;", "Tea & Coffee’s <b>"],
    ["&amp;amp;", "&amp;"],
    [" Two\n\tlines ", "Two lines"],
  ]);
});

Deno.test("descriptions put each block on its own line", () => {
  gives(plainText, [
    ["<p>One</p><p>Two<br>Three</p><ul><li>A<li>B</ul>", "One\nTwo\nThree\nA\nB"],
    ["One\r\n\r\nTwo", "One\nTwo"],
    ["Un<em>broken</em> <o:p>word</o:p>", "Unbroken word"],
    ["<table><tr>\n<th>S</th>\n<td>90 cm</td>\n</tr><tr><td>M<td>96</table>", "S | 90 cm\nM | 96"],
    ["Fits <USB-C> ports <5 W"],
  ]);
});

Deno.test("descriptions lose what a shopper cannot see", () => {
  gives(plainText, [
    ["<!-- wp:paragraph -->A<!-- never closed", "A"],
    ["A<script>if (a<b) x = '</p>';</script><style>p{color:red}</style>B", "AB"],
    ["A<script>never closed", "A"],
    ['<div style="color:red; DISPLAY : none"><div>x</div>y</div>A', "A"],
    ["<p hidden>x<p>A", "A"],
    ['A<span class="a" style="visibility:hidden">x', "A"],
    ['A<img hidden alt="x > y">B<svg><path d="M0"/><text>x</text></svg>', "AB"],
    ['<p style="backface-visibility:hidden">A</p>', "A"],
  ]);
});

Deno.test("descriptions lose shortcodes but not remarks in brackets", () => {
  gives(plainText, [
    ['Soft&nbsp;&amp; dry. [unknown_badge color="red"]', "Soft & dry."],
    ["[vc_row][vc_column_text]A[/vc_column_text][/vc_row][caption]B[/caption]", "A\nB"],
    ['[tab title="<b>x</b>"]A[/tab] [gallery] [contact-form-7 id=4] [divider /]B', "A B"],
    ["[vc_raw_html]JTNDcCUzRQ==[/vc_raw_html]A[embed]https://video.example/1[/embed]", "A"],
    ["Fits [30 cm] rails [sic] [XL] [see size chart] [pre-order] [1] [A/B] [L = 30]"],
  ]);
});

Deno.test("text is read to the nesting limit and no deeper", () => {
  assert.equal(plainText(`A${"<div>".repeat(MAX_NESTING)}B`), "A\nB");
  assert.equal(plainText(`A${"<div>".repeat(MAX_NESTING + 1)}B`), "A");
});

Deno.test("invisible characters go, also when written as entities", () => {
  assert.equal(visibleText("a\0\x1b\u202e\u2066\u200b\u{e0041}b\r\nc\td\ud83c"), "ab\nc\td\ufffd");
  assert.equal(plainName("a&#x202e;&#xe0041;b"), "ab");
});

Deno.test("text is shortened at a word, or anywhere in a script without spaces", () => {
  assert.equal(shorten("one two three", 13), "one two three");
  assert.equal(shorten("one two three", 12), "one two…");
  assert.equal(shorten("one, two, three", 12), "one, two…");
  assert.equal(shorten("抹茶碗抹茶碗", 4), "抹茶碗…");
  assert.equal(shorten("🍵🍵🍵", 4), "🍵…");
});

const FRAGMENTS =
  "< > </ <p> </p> <b <script> <!-- --> & &amp; &# x202e ; [ ] [/a] [a] = \ud83c \n";
const soup = fc.array(
  fc.oneof(
    fc.constantFrom(" ", "\udf75", "\u202e", "\u{e0041}", ...FRAGMENTS.split(" ")),
    fc.string({ unit: "binary", maxLength: 3 }),
  ),
  { maxLength: 40 },
).map((pieces) => pieces.join(""));

Deno.test("whatever is stored comes out well formed, visible and tidy", () => {
  fc.assert(
    fc.property(soup, (stored) => {
      for (const text of [plainName(stored), plainText(stored).replaceAll("\n", " ")]) {
        assert(text.isWellFormed());
        assert.doesNotMatch(text, /\p{Cc}|[\u202a-\u202e\u{e0000}-\u{e007f}]|^\s|\s\s|\s$/u);
      }
    }),
    SEEDED,
  );
});

Deno.test("any clean name survives being escaped", () => {
  fc.assert(
    fc.property(soup.map(plainName), (name) => assert.equal(plainName(escapeText(name)), name)),
    SEEDED,
  );
});

Deno.test("wrappers keep their words and hiders lose them, however they nest", () => {
  const keep = [["<div>", "</div>"], ["<b>", "</b>"], ["[row]", "[/row]"], ['[a_b c="d"]', ""]];
  const hide = [["<div hidden>", "</div>"], ['<i style="display:none">', "</i>"]];
  const { nodes } = fc.letrec((tie) => ({
    nodes: fc.array(tie("node"), { maxLength: 3 }).map((all) => ({
      html: all.map(({ html }) => html).join(" "),
      words: all.flatMap(({ words }) => words),
    })),
    node: fc.oneof(
      { maxDepth: 4 },
      fc.stringMatching(/^[a-z]{1,6}$/).map((word) => ({ html: word, words: [word] })),
      fc.tuple(fc.constantFrom(...keep, ...hide), tie("nodes")).map(([pair, inner]) => ({
        html: pair.join(inner.html),
        words: keep.includes(pair) ? inner.words : [],
      })),
    ),
  }));
  fc.assert(
    fc.property(nodes, ({ html, words }) => {
      assert.deepEqual(plainText(html).match(/\S+/g) ?? [], words);
    }),
    SEEDED,
  );
});

Deno.test("shortened text is within its limit and a beginning of the whole", () => {
  fc.assert(
    fc.property(soup.map(plainText), fc.integer({ min: 1, max: 60 }), (text, limit) => {
      const short = shorten(text, limit);
      assert(short.length <= limit && short.isWellFormed());
      assert(text.startsWith(short.replace(/…$/, "")));
    }),
    SEEDED,
  );
});
