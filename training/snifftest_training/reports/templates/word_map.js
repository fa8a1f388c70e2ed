/* global draw */

const DRAWN_WORDS = 3000;
const MOST_MATCHES = 40;
const LABEL_GRID = [9, 16];

function showWordMap(root) {
  const { words, axes, variance } = JSON.parse(root.querySelector("script").textContent);
  const search = root.querySelector("[type=search]");
  const everyWord = [...words.keys()];
  const drawn = everyWord.slice(0, DRAWN_WORDS);
  // Plotly reads tags in its labels.
  const literal = (word) => word.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const axis = (n) => ({
    title: { text: `PC${n + 1} (${(100 * variance[n]).toFixed(1)}%)` },
    automargin: true,
    zeroline: false,
  });

  /** Whole words come before those that only contain a term. */
  function matching(query) {
    const terms = query.toLowerCase().split(/[\s,]+/).filter(Boolean);
    const where = (test) => everyWord.filter((i) => terms.some((term) => test(words[i].toLowerCase(), term)));
    return [...new Set([...where((word, term) => word === term), ...where((word, term) => word.includes(term))])];
  }

  /** The first word in each cell of a grid, with gaps between the cells so that labels do not collide. */
  function spreadOut(indices) {
    const bounds = [0, 1].map((n) => [Math.min, Math.max].map((end) => end(...drawn.map((i) => axes[n][i]))));
    const placed = [];
    const apart = (i, j) =>
      bounds.some(([low, high], n) => Math.abs(axes[n][i] - axes[n][j]) * LABEL_GRID[n] > high - low);
    for (const i of indices) if (placed.every((j) => apart(i, j))) placed.push(i);
    return placed;
  }

  function update() {
    const solid = root.querySelector("[name=dimensions]:checked").value === "3";
    const matches = matching(search.value);
    const shown = matches.slice(0, MOST_MATCHES);
    const trace = (indices, mode, color, size) => ({
      type: solid ? "scatter3d" : "scatter",
      mode,
      ...Object.fromEntries([..."xyz"].map((name, n) => [name, indices.map((i) => axes[n][i])])),
      text: indices.map((i) => literal(words[i])),
      textposition: "top center",
      hoverinfo: "text",
      cliponaxis: false,
      marker: { color, size: solid ? size * 0.6 : size },
    });
    const searching = search.value.trim() !== "";
    const traces = [trace(drawn, "markers", searching ? "#c9ced5" : "#7db7d9", 5)];
    traces[0].marker.opacity = solid && searching ? 0.3 : 1; // Or the cloud hides the matches inside it.
    if (searching) traces.push(trace(shown, "markers", "#d55e00", 8));
    traces.push(trace(spreadOut(searching ? shown : drawn), "markers+text", searching ? "#d55e00" : "#0072b2", 8));

    const count = `${matches.length.toLocaleString("en")} ${matches.length === 1 ? "match" : "matches"}`;
    const cut = matches.length > shown.length ? `, ${shown.length} shown` : "";
    root.querySelector("output").textContent = searching ? count + cut : "";
    const flat = { xaxis: axis(0), yaxis: axis(1) };
    const frame = solid ? { scene: { ...flat, zaxis: axis(2), aspectmode: "cube" } } : flat;
    draw(root.querySelector(".plot"), {
      data: traces,
      layout: { ...frame, height: 620, showlegend: false, hovermode: "closest", uirevision: String(solid) },
    });
  }

  root.querySelector(".controls").addEventListener("input", update);
  update();
}

document.querySelectorAll("#word-map").forEach(showWordMap);
