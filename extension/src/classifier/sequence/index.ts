/** Cleaned words, in order, as ids. Its twin is snifftest/features/sequence. */

import type { Encoded, Featuriser } from "../featuriser";
import type { Field } from "@view/result.js";
import { chain, type Step } from "./steps";

interface Vocabulary {
  inputs: Record<string, Field[]>;
  text_steps: Step[];
  word_steps: Step[];
  longest_word: number;
  length: number;
  padded: boolean;
  words: string[];
  buckets: number;
}

const UNKNOWN = 1;
const FIRST_WORD = 2;

export function loadSequenceFeaturiser(data: unknown): Featuriser {
  const vocabulary = data as Vocabulary;
  const cleanText = chain(vocabulary.text_steps);
  const cleanWord = chain(vocabulary.word_steps);
  const known = new Map(vocabulary.words.map((word, index) => [word, FIRST_WORD + index]));
  const utf8 = new TextEncoder();

  function lookUp(word: string): number {
    if (vocabulary.buckets) return FIRST_WORD + (crc32(utf8.encode(word)) % vocabulary.buckets);
    return known.get(word) ?? UNKNOWN;
  }

  /** One more than the network takes, if there are more. */
  function idsOf(text: string): number[] {
    const ids: number[] = [];
    for (const raw of cleanText(text).split(" ")) {
      const word = cleanWord(raw.slice(0, vocabulary.longest_word));
      if (word && ids.push(lookUp(word)) > vocabulary.length) break;
    }
    return ids;
  }

  function fitted(ids: number[]): Int32Array {
    if (vocabulary.padded) return Int32Array.from({ length: vocabulary.length }, (_, place) => ids[place] ?? 0);
    return Int32Array.from(ids.length ? ids.slice(0, vocabulary.length) : [UNKNOWN]); // A recurrent layer needs a step.
  }

  return {
    read(title, text) {
      const fields = { title, text };
      const encoded: Encoded = { inputs: {}, isWhole: true };
      for (const [name, sources] of Object.entries(vocabulary.inputs)) {
        const ids = idsOf(sources.map((field) => fields[field]).join(" "));
        encoded.inputs[name] = fitted(ids);
        // A model of titles was never meant to read the text.
        if (sources.includes("text") && ids.length > vocabulary.length) encoded.isWhole = false;
      }
      return encoded;
    },
  };
}

function crc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}
