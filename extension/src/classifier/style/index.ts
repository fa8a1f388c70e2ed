/** The shipped model's features: common words and word pairs. Its twin is features/style/featuriser.py. */

import type { Featuriser } from "../featuriser";
import { firstWordMatches } from "../words";
import { Sentences, strongest, wordWeights } from "./evidence";
import { NgramTable, present } from "./ngrams";
import { Tokeniser } from "./tokens";
import type { StyleVocabulary } from "./vocabulary";

export function loadStyleFeaturiser(json: unknown): Featuriser {
  const vocabulary = json as StyleVocabulary;
  const tokeniser = new Tokeniser(vocabulary);
  const titleTable = new NgramTable(vocabulary.title_features);
  const textTable = new NgramTable(vocabulary.text_features);
  const sentences = new Sentences(tokeniser.splitter, vocabulary.spelling);

  function read(title: string, text: string) {
    const headline = tokeniser.splitter.headline(title);
    const words = firstWordMatches(text, vocabulary.max_words);
    return {
      headline,
      words,
      inTitle: titleTable.uses(headline.map((word) => tokeniser.inTitle(word))),
      inText: textTable.uses(words.map((word) => tokeniser.inText(word[0]))),
    };
  }

  return {
    encode(title, text) {
      const { inTitle, inText } = read(title, text);
      return { title: present(inTitle), text: present(inText) };
    },

    /** `contributions` has a value for each feature that `encode` gave, the title's first. */
    explain(title, text, contributions) {
      const { headline, words, inTitle, inText } = read(title, text);
      const ofText = contributions.subarray(present(inTitle).length);
      return strongest([
        ...sentences.ofHeadline(title, wordWeights(headline.length, inTitle, contributions)),
        ...sentences.ofText(text, words, wordWeights(words.length, inText, ofText)),
      ]);
    },
  };
}
