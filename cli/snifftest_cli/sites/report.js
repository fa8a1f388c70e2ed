// Sorts the report's table, and opens a site to its stories.

const table = document.querySelector("table");
const collator = new Intl.Collator("en");

function compare(left, right) {
  return Number.isNaN(left - right) ? collator.compare(left, right) : left - right;
}

function sortBy(heading, button) {
  const other = { ascending: "descending", descending: "ascending" };
  const order = other[heading.getAttribute("aria-sort")] ?? button.dataset.first;
  table.querySelector("[aria-sort]").removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order);
  const sites = [...table.tBodies].map((body) => [body.rows[0].cells[heading.cellIndex].dataset.key, body]);
  // Empty cells come last either way.
  sites.sort(([a], [b]) => (a && b ? compare(a, b) * (order === "ascending" ? 1 : -1) : !a - !b));
  for (const [, body] of sites) table.append(body);
}

table.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  if (button.dataset.first) return sortBy(button.parentElement, button);
  const stories = button.closest("tr").nextElementSibling;
  stories.hidden = !stories.hidden;
  button.setAttribute("aria-expanded", !stories.hidden);
});
