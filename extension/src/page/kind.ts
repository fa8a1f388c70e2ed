/** Decides whether what was read is an article, or something that must not get a verdict. */

import { type Block, countWords, lengthOf, proseIn, takeWhile, textOf } from "./blocks";
import { isDescribed, titleOf } from "./headline";
import type { Metadata } from "./metadata";
import { findAll, LIMITS, PATTERNS, RULES } from "./rules";
import type { Story } from "./story";

export type Kind = "article" | "not_article" | "not_english" | "teaser" | "consent_wall" | "bot_wall";

export function judgeKind(story: Story, metadata: Metadata): Kind {
  const text = textOf(story.body).toLowerCase();
  const isDeclared = metadata.hasType("article_type");
  const isArticle = text.length >= LIMITS.shortest_article && points(story, text, metadata) >= LIMITS.enough_points;
  // A story about walls quotes their words, but also says who said what.
  if (!PATTERNS.reporting.test(text)) {
    const shown = isArticle ? text : textOf(story.page).toLowerCase();
    const isBrief = shown.length <= LIMITS.longest_bot_wall && !(isArticle && isDeclared);
    if (isBrief && isCheckForRobots([...metadata.titles, shown].join(" "))) return "bot_wall";
    if ((isAboutConsent(text) || isAboutConsent(shown)) && asksForConsent(story, text, metadata)) {
      const isBanner = text.length < 0.2 * lengthOf(story.page) && isAboutConsent(text);
      return isBanner ? "not_article" : "consent_wall";
    }
  }
  if (text.replace(/[\p{sc=Latin}\p{sc=Common}\p{sc=Inherited}]+/gu, "").length > text.length / 2) return "not_english";
  if ((isArticle || (isDeclared && isDescribed(story.headline, metadata))) && isTeaser(story, metadata))
    return "teaser";
  return isArticle ? "article" : "not_article";
}

/** No one sign settles it: small sites declare nothing, and plug-ins call every page an article. */
function points({ page, headline, body }: Story, text: string, metadata: Metadata): number {
  const [isOwn, address] = [isDescribed(headline, metadata), metadata.address.toLowerCase()];
  const isDeclared = isOwn && metadata.hasType("article_type");
  const [sample, { length }] = [text.slice(0, LIMITS.sample), text];
  const [start, end] = [body[0]?.index ?? 0, body.at(-1)?.index ?? 0];
  const titleWords = findAll(PATTERNS.word, titleOf(headline, metadata)).length;
  const full = body.filter((block) => block.prose >= LIMITS.full_paragraph);
  const [density, share] = [full.length / (end - start + 1), length / lengthOf(page)];
  const headings = body.filter((block) => block.level && !block.prose).length;
  const top = headline?.index ?? start;
  const under = page.filter((block) => block.index >= top - 3 && block.index <= top + 6 && block.text.length < 100);
  const hasByline = under.some((block) => PATTERNS.byline.test(block.text.toLowerCase()));
  const hasType = isDeclared || (isOwn && metadata.types.includes("og:article"));
  const lines = page.filter(({ index, prose }) => index >= start && index <= end && !prose);
  const timesAgo = lines.filter((block) => PATTERNS.time_ago.test(block.text.toLowerCase())).length;
  const signs: Record<keyof typeof RULES.points, boolean> = {
    article_type: hasType,
    news_type: isOwn && metadata.hasType("news_type"),
    missing_story: !headline && metadata.hasType("article_type") && proseIn(body) < LIMITS.longest_teaser,
    dated: isOwn && metadata.isDated,
    other_type: !isDeclared && metadata.hasType("other_type"), // A review declares both.
    story_address: isOwn && PATTERNS.story_address.test(address),
    section_address: isOwn && PATTERNS.section_address.test(metadata.canonical),
    forum_address: PATTERNS.forum_address.test(address),
    other_address: PATTERNS.other_address.test(address),
    // Headlines are sentences, with a name or a date under them; other pages have labels.
    sentence_title: titleWords >= LIMITS.headline_words,
    label_title: titleWords <= 3,
    no_headline: !headline,
    byline: hasByline,
    // A live report has such times too, but says whose it is or what it is.
    feed: !hasByline && !hasType && timesAgo > 2,
    // A story is an unbroken run of paragraphs; lists and threads are cut up by links and labels.
    unbroken: density >= 0.5,
    broken: density < 0.25,
    full_paragraphs: proseIn(full) >= 0.8 * length,
    short_lines: proseIn(full) < 0.5 * length,
    most_of_page: share >= 0.7,
    little_of_page: share < 0.1,
    brief: length < LIMITS.shortest_story,
    asks_for_scripts: length < LIMITS.longest_opening && PATTERNS.asks_for_scripts.test(text),
    // Reporters quote people; sellers and manuals address the reader.
    reporting: PATTERNS.reporting.test(sample),
    addressing: headings >= 3 && findAll(PATTERNS.addressing, sample).length > sample.length / 300,
    selling: headings >= 3 && findAll(PATTERNS.selling, sample).length > sample.length / 300,
  };
  return Object.entries(RULES.points).reduce(
    (sum, [name, worth]) => sum + (signs[name as keyof typeof signs] ? worth : 0),
    0,
  );
}

function isCheckForRobots(text: string): boolean {
  const plain = text.toLowerCase().replaceAll("’", "'").replaceAll("…", "...");
  return RULES.bot_wall.some((phrase) => plain.includes(phrase));
}

/** Most pages have a notice. On a wall, it is most of the text. */
function isAboutConsent(text: string): boolean {
  if (text.length > LIMITS.longest_consent_wall || !PATTERNS.consent_sign.test(text)) return false;
  const notice = text.split("\n").filter((line) => PATTERNS.consent_topic.test(line));
  return notice.join("").length > 0.6 * text.length && new Set(findAll(PATTERNS.consent_topic, text)).size > 1;
}

/** Unlike a story on the subject, which is longer or whose headline says so, and may have a banner too. */
function asksForConsent({ page, headline }: Story, text: string, metadata: Metadata): boolean {
  const title = headline && isDescribed(headline, metadata) ? headline.text.toLowerCase() : "";
  const isOnTopic = countWords(title) >= LIMITS.headline_words && PATTERNS.consent_topic.test(title);
  if (isOnTopic && metadata.hasType("article_type")) return false;
  const hasButtons = page.some((block) => block.links[0] && PATTERNS.consent_answer.test(block.text.toLowerCase()));
  return hasButtons || (text.length <= LIMITS.longest_notice && !isOnTopic);
}

function isTeaser(story: Story, metadata: Metadata): boolean {
  const body = beforeFiller(story.body);
  const [{ length }, last] = [textOf(body), body.at(-1)];
  if (!last || length > LIMITS.longest_teaser) return false;
  // Metered sites mark every story as paid, so the mark alone condemns only a very short one.
  const isShort = length <= LIMITS.longest_opening;
  const isMarked = metadata.isPaid || body.slice(-2).some(({ prose, text }) => prose && PATTERNS.cut_short.test(text));
  if (body.length < story.body.length || (isMarked && isShort)) return true;
  // Only what stands at the story's end counts: mastheads and footers ask every visitor to subscribe.
  const end = story.page.filter(
    (block) => block.index >= last.index && block.index <= last.index + 6 && !isInFooter(block),
  );
  const lines = end.filter((block) => block.links[0] ?? !body.includes(block)).map(({ text }) => text.toLowerCase());
  // Whole stories end with an offer too: of a newsletter, or to sign in and comment.
  const offers = takeWhile(lines, (line) => isMarked || !PATTERNS.other_offer.test(line)).join("\n");
  if (PATTERNS.paywall_demand.test(textOf(end).toLowerCase())) return true;
  return (isMarked || isShort) && PATTERNS.paywall_prompt.test(offers);
}

function isInFooter(block: Block): boolean {
  return (
    block.text.includes("©") || block.box.outwards().some((box) => box.start && PATTERNS.footer_name.test(box.names))
  );
}

/** Some paywalls follow an English opening with filler that only looks like words. */
function beforeFiller(body: Block[]): Block[] {
  if (shareOf(PATTERNS.common_word, body.slice(-4)) > 0.08) return body;
  for (let start = 1; start < Math.min(12, body.length - 1); start++) {
    const [opening, rest] = [body.slice(0, start), body.slice(start, 24)];
    if (proseIn(opening) > LIMITS.longest_teaser || proseIn(rest) < LIMITS.shortest_story) break;
    // Results and credits have few common words too.
    if (shareOf(PATTERNS.common_word, rest) < 0.035 && shareOf(PATTERNS.common_word, opening) > 0.08)
      return shareOf(PATTERNS.name_or_number, rest) < 0.4 ? opening : body;
  }
  return body;
}

function shareOf(pattern: RegExp, blocks: Block[]): number {
  const text = textOf(blocks);
  return findAll(pattern, text).length / countWords(text);
}
