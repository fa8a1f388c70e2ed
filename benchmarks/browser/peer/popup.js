/** The usual way to build this extension: Readability in the page, and the full TF.js bundle in the popup. */

import * as tf from "@tensorflow/tfjs";

import { loadSequenceFeaturiser } from "../../../extension/src/classifier/sequence";

async function read() {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  await chrome.scripting.executeScript({ target: { tabId: tab.id }, files: ["Readability.js"] });
  const func = () => {
    const { title, textContent } = new globalThis.Readability(document.cloneNode(true)).parse();
    return { title, text: textContent };
  };
  return (await chrome.scripting.executeScript({ target: { tabId: tab.id }, func }))[0].result;
}

async function check() {
  const [article, model, vocabulary] = await Promise.all([
    read(),
    // For a network this small, the CPU backend starts and runs faster than the default, WebGL.
    tf.setBackend("cpu").then(() => tf.loadGraphModel("model/model.json")),
    fetch("model/vocabulary.json").then((response) => response.json()),
  ]);
  const encoded = Object.entries(loadSequenceFeaturiser(vocabulary).read(article.title, article.text).inputs);
  const inputs = Object.fromEntries(encoded.map(([name, ids]) => [name, tf.tensor2d(ids, [1, ids.length], "int32")]));
  const [reliable] = await model.execute(inputs).data();
  const shown = document.createElement("p");
  shown.dataset.verdict = reliable > 0.5 ? "reliable" : "unreliable";
  shown.append(shown.dataset.verdict);
  document.body.append(shown);
}

check();
