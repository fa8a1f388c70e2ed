/** Line icons on a 24-unit grid. Each verdict has its own shape, so that colour is never the only cue. */

const RING = "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18z";
const PATHS = {
  reliable: "M7 17V5h13v12a2 2 0 0 1-2 2H5.5a1.5 1.5 0 0 1-1.5-1.5V10h3M7 17a2 2 0 0 1-1.5 2M11 9h5M11 12h5M11 15h3",
  unreliable: "M12 4L2.8 19.5h18.4zM12 10v4M12 16.8v.1",
  satire: `${RING}M8 13.5h8a4 4 0 0 1-8 0zM9 9.2v.6M14 9.5h2`,
  unsure: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.6v.1`,
  info: `${RING}M12 11v5.5M12 7.7v.1`,
  page: "M6 3h8l4 4v14H6zM14 3v4h4M9 12h6M9 16h4",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3M12 14.5v2",
  server: "M4 5h16v6H4zM4 13h16v6H4zM7.5 8h.1M7.5 16h.1",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13zM15.3 15.3L20 20",
  list: "M9 7h11M9 12h11M9 17h11M4.5 7h.1M4.5 12h.1M4.5 17h.1",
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
