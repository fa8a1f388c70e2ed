import { expect, test } from "@playwright/test";

import { loadSequenceFeaturiser } from "../../src/classifier/sequence";
import { stem } from "../../src/classifier/sequence/porter";

const VOCABULARY = {
  inputs: { article: ["title", "text"] },
  text_steps: [{ op: "lower" }, { op: "replace", pattern: "[^a-z0-9]+", by: " " }],
  word_steps: [{ op: "drop", words: ["the"] }, { op: "stem" }],
  longest_word: 20,
  length: 4,
  padded: true,
  words: ["bridg", "close"],
  buckets: 0,
};

const ids = (changes, title, text) => [
  ...loadSequenceFeaturiser({ ...VOCABULARY, ...changes }).read(title, text).inputs.article,
];

test("words are cleaned, looked up, and padded or cut to the length", () => {
  expect(ids({}, "The Bridges", "closed, again")).toEqual([2, 3, 1, 0]);
  expect(ids({}, "", "bridge ".repeat(9))).toEqual([2, 2, 2, 2]);
});

test("unpadded, a text that cleans to nothing still gives a recurrent layer one step", () => {
  expect(ids({ padded: false }, "Bridge", "")).toEqual([2]);
  expect(ids({ padded: false }, "The", "!")).toEqual([1]);
});

test("with buckets, a word's id comes from its CRC-32", () => {
  expect(ids({ padded: false, buckets: 1000 }, "", "123456789")).toEqual([2 + (0xcbf43926 % 1000)]);
});

test("a cleaning step from a later release is refused by name", () => {
  expect(() => ids({ word_steps: [{ op: "lemma" }] }, "", "")).toThrow('no cleaning step "lemma"');
});

test("each of Porter's steps gives NLTK's stem", () => {
  // prettier-ignore
  const stems = {
    as: "as", caresses: "caress", ponies: "poni", feed: "feed", agreed: "agre", hopping: "hop", filing: "file",
    happy: "happi", sky: "sky", relational: "relat", hopefulness: "hope", adoption: "adopt", controlling: "control",
  };
  expect(Object.keys(stems).map(stem)).toEqual(Object.values(stems));
});
