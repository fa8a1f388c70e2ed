import { loadClassifier } from "./snifftest.js";

const form = document.querySelector("form");
const output = document.querySelector("pre");
const classifiers = new Map();

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { folder, url, headline, text } = Object.fromEntries(new FormData(form));
  try {
    if (!classifiers.has(folder)) classifiers.set(folder, await loadClassifier(folder));
    const result = await classifiers.get(folder).classify({ title: headline, text, url });
    output.textContent = JSON.stringify(result, null, 2);
  } catch (error) {
    output.textContent = error.message;
  }
});
