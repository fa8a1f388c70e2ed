/* global Plotly */

/** Draws a figure in the look that all reports share. */
function draw(element, { data, layout }) {
  const look = {
    height: 340 + 12 * Math.max(0, data.length - 4), // Room for a long legend.
    font: { family: "system-ui, sans-serif", size: 12, color: "#1c2127" },
    margin: { l: 10, r: 22, t: 28, b: 10 },
    legend: { orientation: "h", x: 0, y: 1.01, yanchor: "bottom" },
    hoverlabel: { namelength: -1 },
  };
  const settings = { responsive: true, displaylogo: false, modeBarButtons: [["toImage", "resetViews"]] };
  const legend = { ...look.legend, ...layout.legend };
  return Plotly.react(element, data, { ...look, ...layout, legend }, settings);
}

for (const source of document.querySelectorAll("script.figure")) {
  draw(source.previousElementSibling, JSON.parse(source.textContent));
}
