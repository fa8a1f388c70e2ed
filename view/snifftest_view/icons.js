/** Line icons on a 24-unit grid. Each piece of advice has its own shape, so that colour is never the only cue. */

const RING = "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18z";
const PATHS = {
  warning: "M12 4L2.8 19.5h18.4zM12 10v4M12 16.8v.1",
  satire: `${RING}M8 13.5h8a4 4 0 0 1-8 0zM9 9.2v.6M14 9.5h2`,
  caution: "M12 2.8l9.2 9.2l-9.2 9.2L2.8 12zM12 8v4.6M12 15.7v.1",
  credible: "M12 3l7 2.8v5.4c0 4.4-2.8 7.8-7 9.8c-4.2-2-7-5.4-7-9.8V5.8zM9 12l2.2 2.2L15.2 10",
  none: "M7 17V5h13v12a2 2 0 0 1-2 2H5.5a1.5 1.5 0 0 1-1.5-1.5V10h3M7 17a2 2 0 0 1-1.5 2M11 9h5M11 12h5M11 15h3",
  info: `${RING}M12 11v5.5M12 7.7v.1`,
  page: "M6 3h8l4 4v14H6zM14 3v4h4M9 12h6M9 16h4",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3M12 14.5v2",
  server: "M4 5h16v6H4zM4 13h16v6H4zM7.5 8h.1M7.5 16h.1",
  chevron: "M7 10l5 5l5-5",
};
const SVG = "http://www.w3.org/2000/svg";

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}
