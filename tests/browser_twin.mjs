// Usage, once bundled: node BUNDLE MODEL_FOLDER < articles.json
import { loadClassifier } from "../extension/src/classifier";
import { loadFeaturiser } from "../extension/src/classifier/featuriser";
import { ModelFolder } from "../extension/src/classifier/model-folder";

const { argv, stdin, getBuiltinModule } = globalThis.process;
const classifier = await loadClassifier(argv[2]);
const featuriser = await loadFeaturiser(new ModelFolder(argv[2]));
const answers = [];
for (const article of await getBuiltinModule("node:stream/consumers").json(stdin)) {
  const { inputs } = featuriser.read(article.title, article.text);
  const lists = Object.entries(inputs).map(([name, ids]) => [name, [...ids]]);
  answers.push({ inputs: Object.fromEntries(lists), result: await classifier.classify(article) });
}
console.log(JSON.stringify(answers));
