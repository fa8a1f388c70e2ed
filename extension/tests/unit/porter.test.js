import { expect, test } from "@playwright/test";

import { stem } from "../../src/classifier/sequence/porter";

test("each of Porter's steps gives NLTK's stem", () => {
  // prettier-ignore
  const stems = {
    as: "as", caresses: "caress", ponies: "poni", feed: "feed", agreed: "agre", hopping: "hop", filing: "file",
    happy: "happi", sky: "sky", relational: "relat", hopefulness: "hope", adoption: "adopt", controlling: "control",
  };
  expect(Object.keys(stems).map(stem)).toEqual(Object.values(stems));
});
