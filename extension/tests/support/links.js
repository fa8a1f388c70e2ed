/** A page with links in the usual kinds of markup, and a rating list for them. */

const RATINGS = {
  "hoax.example": "unreliable",
  "jokes.example": "satire",
  "party.example": "partisan",
  "sound.example": "credible",
};

export const ratingLists = [
  {
    name: "Media Watch",
    entries: Object.fromEntries(Object.entries(RATINGS).map(([site, says]) => [site, [["", says]]])),
  },
];

const PICTURE = `src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'><rect width='999' height='99' fill='cadetblue'/></svg>" width="120" height="60" alt="A picture"`;

export const FEED = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Feed</title><link rel="icon" href="data:,">
  <style>
    :root { color-scheme: light dark } body { width: 640px; margin: 24px; font: 16px/1.3 Arial, sans-serif }
    body > * { margin: 0 0 14px } h3 { margin: 0; font-size: 20px; font-weight: 400 }
    #result, #cut { display: block; text-decoration: none } #cut { width: 200px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
    #card { display: flex; gap: 12px; align-items: center } #tile { display: grid; place-items: center; width: 150px; border: 1px solid }
    #thumb img { display: block } #bullet::before { content: "→ " } .reader { position: absolute; width: 1px; height: 1px; overflow: hidden }
  </style>
  <a id="result" href="https://www.google.com/url?sa=t&url=https%3A%2F%2Fwww.hoax.example%2Fwater&usg=1"><cite>hoax.example › water</cite><h3>What they put in the water</h3></a>
  <p>A comment with <a id="inline" href="https://jokes.example/moon">a funny story</a>, <a id="sound" href="https://sound.example/">a sound one</a> and <a id="unknown" href="https://unknown.example/">a stranger</a>.
  <p><a id="short" href="https://t.co/abc">https://party.example/vote…</a> and <a id="impostor" href="https://spiegel.ltd/politik">a look-alike</a>
  <a id="card" href="https://party.example/rally"><img ${PICTURE}><span class="reader">Story</span><span>A card with a picture</span></a>
  <a id="cut" href="https://hoax.example/long">A headline too long for the room that it has been given</a>
  <div><a id="thumb" href="https://hoax.example/thumb"><img ${PICTURE}></a></div>
  <p>Before <a id="icon" href="https://jokes.example/icon"><img ${PICTURE}></a> after</p>
  <a id="tile" href="https://hoax.example/tile">A tile</a>
  <p><a id="bullet" href="https://hoax.example/bullet">A link with its own arrow</a>
  <p contenteditable>My draft has <a id="draft" href="https://hoax.example/draft">a link</a>
  <div id="widget"><template shadowrootmode="open"><a id="shadow" href="https://hoax.example/shadow">In a shadow root</a></template></div>
  <div id="more"></div>`;

export const FEED_MARKS = {
  result: "!",
  inline: "HA",
  short: "?",
  impostor: "!",
  card: "?",
  cut: "!",
  thumb: "!",
  icon: "HA",
  tile: "!",
  bullet: "!",
  shadow: "!",
};

/** Runs in the page. The mark that the browser draws on each link, by the link's id. */
export function drawnMarks() {
  const roots = [document, document.querySelector("#widget")?.shadowRoot].filter(Boolean);
  const marks = {};
  for (const part of roots.flatMap((root) => [...root.querySelectorAll("a, a *")])) {
    for (const side of ["::before", "::after"]) {
      const [, mark] = /^"(.+)" \/ "Sniff Test/.exec(getComputedStyle(part, side).content) ?? [];
      if (mark) marks[part.closest("a").id] = (marks[part.closest("a").id] ?? "") + mark;
    }
  }
  return marks;
}
