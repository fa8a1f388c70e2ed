/** The shipped model's features: common words and word pairs. Its twin is features/style/featuriser.py. */

import type { Featuriser } from "../featuriser";
import { firstWordMatches } from "../words";
import { Sentences, strongest, wordWeights } from "./evidence";
import { NgramTable } from "./ngrams";
import { Tokeniser } from "./tokens";
import type { StyleVocabulary } from "./vocabulary";

export function loadStyleFeaturiser(json: unknown): Featuriser {
  const vocabulary = json as StyleVocabulary;
  const tokeniser = new Tokeniser(vocabulary);
  const titleTable = new NgramTable(vocabulary.title_features);
  const textTable = new NgramTable(vocabulary.text_features);
  const sentences = new Sentences(tokeniser.splitter, vocabulary.spelling);

  return {
    read(title, text) {
      const headline = tokeniser.splitter.headline(title);
      const words = firstWordMatches(text, vocabulary.max_words);
      const inTitle = titleTable.count(headline.map((word) => tokeniser.inTitle(word)));
      const inText = textTable.count(words.map((word) => tokeniser.inText(word[0])));
      return {
        inputs: {
          title: inTitle.features,
          title_uses: inTitle.counts,
          text: inText.features,
          text_uses: inText.counts,
        },
        // The title's contributions come first.
        explain(contributions) {
          const ofTitle = contributions.subarray(0, inTitle.features.length);
          const ofText = contributions.subarray(inTitle.features.length);
          const candidates = [
            ...sentences.ofHeadline(title, ofTitle),
            ...sentences.ofText(text, words, wordWeights(words.length, inText, ofText)),
          ];
          return strongest(candidates, (passage) => sentences.isFurniture(passage));
        },
      };
    },
  };
}
