/** Reads a title and a text as features, and explains a score. Its twin is features/style/featuriser.py. */

import mostPerWord from "@data/per_word.json" with { type: "json" };
import type { Field, Sign, SignName } from "@view/result.js";
import type { Encoded, Featuriser, Outputs } from "../featuriser";
import { firstWordMatches, goesOnAfter } from "../words";
import { Passages, wordWeights } from "./evidence";
import { count, type Features, NgramTable, voicedOrAlone } from "./ngrams";
import { Layout, longestSentence, sentenceLengths, withRunsJoined } from "./sentences";
import { signMarker, type Weighed } from "./signs";
import { Tokeniser, type Tokens } from "./tokens";
import { fromFormat1, type SentenceVocabulary, type StyleVocabulary } from "./vocabulary";

const IN_HEADLINE = 2;

interface Read {
  source: string;
  words: RegExpExecArray[];
  tokens: Tokens;
  features: Features;
  isWhole: boolean;
}

interface Fields extends Record<Field, Read> {
  evidence: boolean;
}

export function loadStyleFeaturiser(json: object): Featuriser {
  return "constants" in json
    ? new SentenceFeaturiser(json as SentenceVocabulary)
    : new StyleFeaturiser(fromFormat1(json));
}

/** A bag of features for the title, and another for the text. Format 1 models read no more. */
class StyleFeaturiser<Vocabulary extends StyleVocabulary> implements Featuriser {
  protected readonly vocabulary: Vocabulary;
  protected readonly tokeniser: Tokeniser;
  protected readonly textTable: NgramTable;
  readonly #titleTable: NgramTable;
  readonly #passages: Passages;

  constructor(vocabulary: Vocabulary) {
    const { title_features, text_features, spelling, constants } = (this.vocabulary = vocabulary);
    this.tokeniser = new Tokeniser(vocabulary);
    this.#titleTable = new NgramTable(title_features, constants.max_quote_tokens);
    this.textTable = new NgramTable(text_features, constants.max_quote_tokens);
    this.#passages = new Passages(this.tokeniser.splitter, spelling, constants);
  }

  read(title: string, text: string, evidence = true): Encoded {
    const { tokeniser, vocabulary } = this;
    const read = (source: string, words: RegExpExecArray[], found: Tokens, table: NgramTable): Read => {
      const [all, most] = [this.tidied(found), mostPerWord.tokens * vocabulary.max_words];
      const tokens = { ids: all.ids.slice(0, most), words: all.words.slice(0, most) };
      return { source, words, tokens, features: table.lookUp(tokens.ids), isWhole: all.ids.length <= most };
    };
    const inTitle = firstWordMatches(title, vocabulary.constants.max_title_words);
    const inText = firstWordMatches(text, vocabulary.max_words);
    const fields: Fields = {
      title: read(title, inTitle, tokeniser.title(tokeniser.splitter.headline(title)), this.#titleTable),
      text: read(text, inText, tokeniser.text(inText.map(([word]) => word)), this.textTable),
      evidence,
    };
    const { explain, ...encoded } = this.encode(fields);
    return evidence ? { ...encoded, explain } : encoded;
  }

  protected tidied(tokens: Tokens): Tokens {
    return tokens;
  }

  protected encode({ title, text }: Fields): Required<Encoded> {
    const [inTitle, inText] = [count(title.tokens, title.features), count(text.tokens, text.features)];
    return {
      inputs: { title: inTitle.features, title_uses: inTitle.counts, text: inText.features, text_uses: inText.counts },
      isWhole: text.isWhole && !goesOnAfter(text.source, text.words),
      // The title's contributions come first.
      explain: ({ contributions = new Float32Array() }) => {
        const ofText = wordWeights(text.words.length, inText, contributions.subarray(inTitle.features.length));
        const candidates = [
          ...this.#passages.ofHeadline(title.source, contributions.subarray(0, inTitle.features.length)),
          ...this.#passages.ofText(text.source, text.words, ofText),
        ];
        return { evidence: this.#passages.strongest(candidates), signs: [] };
      },
    };
  }
}

/** The bags; the features in order, for the worst passage; and each sentence apart, for the signs. */
class SentenceFeaturiser extends StyleFeaturiser<SentenceVocabulary> {
  protected override tidied(tokens: Tokens): Tokens {
    return withRunsJoined(tokens, this.tokeniser, this.vocabulary.constants);
  }

  protected override encode(fields: Fields): Required<Encoded> {
    const { title, text, evidence } = fields;
    const { constants, signs } = this.vocabulary;
    const bags = super.encode(fields);
    const inRow = (values: number[]) => {
      const row = new Int32Array((Math.floor(values.length / constants.chunk_tokens) + 1) * constants.chunk_tokens);
      row.set(values);
      return row;
    };
    const inputs = { ...bags.inputs, words: inRow(voicedOrAlone(text.features)), pairs: inRow(text.features.paired) };
    if (!evidence || !Object.keys(signs).length) return { ...bags, inputs };

    // The headline is one more sentence, at the end.
    const lengths = sentenceLengths(text.tokens.ids, this.tokeniser, constants);
    const headline = title.tokens.ids.slice(0, longestSentence(constants));
    const layout = new Layout([...lengths, headline.length], constants);
    const ofHeadline = this.textTable.lookUp(headline);
    return {
      ...bags,
      inputs: {
        ...inputs,
        sign_tokens: layout.spread(text.tokens.ids.concat(headline)),
        sign_voices: layout.spread(text.features.quoted.concat(headline.map(() => IN_HEADLINE))),
        sign_words: layout.spread(voicedOrAlone(text.features).concat(voicedOrAlone(ofHeadline))),
        sign_pairs: layout.spread(text.features.paired.concat(ofHeadline.paired)),
        sign_sentences: layout.chunks,
        sign_lengths: Int32Array.of(...lengths, headline.length),
      },
      explain: (outputs) => ({
        ...bags.explain(outputs),
        signs: [
          ...this.#signs("title", title, [headline.length], lengths.length, text.tokens.ids.length, layout, outputs),
          ...this.#signs("text", text, lengths, 0, 0, layout, outputs),
        ],
      }),
    };
  }

  #signs(
    field: Field,
    { source, words, tokens, features }: Read,
    lengths: number[],
    firstSentence: number,
    firstToken: number,
    layout: Layout,
    outputs: Outputs,
  ): Sign[] {
    const { signs: scores = [], word_signs: weights = [] } = outputs;
    const thresholds = Object.entries(this.vocabulary.signs) as [SignName, number | null][];
    const mark = signMarker(field, source, this.tokeniser.splitter, this.vocabulary.constants);
    let end = 0;
    return lengths.flatMap((length, sentence) => {
      const start = Math.max(1, end);
      end += length;
      return thresholds.flatMap(([sign, threshold], column) => {
        if ((scores[(firstSentence + sentence) * thresholds.length + column] ?? -Infinity) < (threshold ?? Infinity))
          return [];
        const first = tokens.words[start] ?? 0;
        const weighed: Weighed[] =
          start < end ? words.slice(first, (tokens.words[end - 1] ?? 0) + 1).map((word) => ({ word, weight: 0 })) : [];
        let ownPull = 0;
        for (let token = start; token < end; token++) {
          const [word, place] = [weighed[(tokens.words[token] ?? 0) - first], layout.places[firstToken + token] ?? 0];
          const weight = weights[(place * weights.length) / layout.size + column] ?? 0;
          if (word) word.weight += weight;
          ownPull += Math.max(0, weight) * (features.quoted[token] ? -1 : 1);
        }
        // A warning must rest on the sentence's words, and more on the writer's own than on quoted ones.
        const total = weighed.reduce((sum, { weight }) => sum + weight, 0);
        const isWarning = total >= this.vocabulary.constants.min_warning_weight && ownPull >= 0;
        return sign === "sourced" || isWarning ? mark(sign, weighed) : [];
      });
    });
  }
}
