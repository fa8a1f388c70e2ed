/** What the popup says when a page cannot get a verdict, and which ways forward it offers. */

import type { Notice } from "@view/render.js";
import wording from "@data/wording.json" with { type: "json" };
import type { Obstacle } from "../messages";

export type Offer = "anyway" | "server" | "again";

const SELECT_TEXT = "select its text, right-click and choose “Sniff Test the selected text”";

/** In place of advice that is "none", whose own words say whether there are signs. */
export const NO_SIGNS_YET = {
  title: "No warning so far",
  message: "That does not vouch for it. Its sentences are still being read for signs.",
};

export const OBSTACLES: Record<Obstacle, Omit<Notice, "reason"> & { offers: Offer[] }> = {
  not_article: {
    icon: "page",
    title: wording.reasons.not_article,
    message: `Open one news story. If this is one, ${SELECT_TEXT}.`,
    offers: ["anyway", "server"],
  },
  not_english: { icon: "page", title: wording.reasons.not_english, message: wording.nextSteps.not_english, offers: [] },
  teaser: {
    icon: "lock",
    title: "Only the opening is here",
    message: "The rest seems to be behind a paywall. Sign in to the site, then check again.",
    offers: ["anyway", "server"],
  },
  consent_wall: {
    icon: "lock",
    title: "A consent notice is in the way",
    message: "Answer the site’s question about cookies, then check again.",
    offers: ["again", "server"],
  },
  bot_wall: {
    icon: "lock",
    title: "The site is checking its visitors",
    message: "Finish the site’s own check, then try again once the article shows.",
    offers: ["again"],
  },
  frame: {
    icon: "lock",
    title: "This page’s content is in a frame",
    message: `The browser keeps extensions out of it. If it asks a question, answer it. If it is a story, ${SELECT_TEXT}.`,
    offers: ["again", "anyway"],
  },
  pdf: { icon: "page", title: "This is a PDF", message: `To check it, ${SELECT_TEXT}.`, offers: [] },
  browser_page: {
    icon: "info",
    title: "This is a browser page",
    message: "Extensions cannot read it. Open a news article and click again.",
    offers: [],
  },
  reader_view: {
    icon: "info",
    title: "Reader view is closed to extensions",
    message: "Leave reader view and click again.",
    offers: [],
  },
  local_file: {
    icon: "lock",
    title: "This file is closed to extensions",
    message: `Allow access to files in the browser’s extension settings, or ${SELECT_TEXT}.`,
    offers: [],
  },
  unreadable: {
    icon: "info",
    title: "This page could not be read",
    message: "It may not have loaded, or the browser may keep extensions out of it.",
    offers: ["again", "server"],
  },
};
