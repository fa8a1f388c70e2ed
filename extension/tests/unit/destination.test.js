import { expect, test } from "@playwright/test";

import { destinationOf } from "../../src/links/destination";

const STORY = "https://hoax.example/water?page=2";
const ENCODED = encodeURIComponent(STORY);
const leadsTo = (href, text = "A story") => destinationOf({ href, text, getAttribute: () => href });

test("the usual redirectors are seen through", () => {
  for (const href of [
    `https://www.google.com/url?sa=t&q=&esrc=s&url=${ENCODED}&usg=1`,
    `https://www.google.co.uk/url?q=${ENCODED}`,
    `https://duckduckgo.com/l/?uddg=${ENCODED}&rut=1`,
    `https://r.search.yahoo.com/_ylt=A;_ylu=B/RV=2/RU=${ENCODED}/RK=2/RS=C-`,
    `https://www.bing.com/ck/a?!&&p=1&u=a1${Buffer.from(STORY).toString("base64url")}&ntb=1`,
    `https://l.facebook.com/l.php?u=${ENCODED}&h=A`,
    `https://l.instagram.com/?u=${ENCODED}&e=A`,
    `https://www.youtube.com/redirect?event=comments&redir_token=A&q=${ENCODED}`,
    `https://go.bsky.app/redirect?u=${ENCODED}`,
    `https://www.linkedin.com/safety/go?url=${ENCODED}&trk=A`,
    `https://www.tiktok.com/link/v2?aid=1&target=${ENCODED}`,
    `https://out.reddit.com/t3_a?url=${ENCODED}&token=A`,
    `https://eur01.safelinks.protection.outlook.com/?url=${ENCODED}&data=A`,
    `https://steamcommunity.com/linkfilter/?u=${ENCODED}`,
    `https://vk.com/away.php?to=${ENCODED}`,
    `https://t.umblr.com/redirect?z=${ENCODED}&t=A`,
    `https://disq.us/url?url=${ENCODED}%3AaB-c_1&cuid=1`,
    `https://href.li/?${STORY}`,
    `https://l.facebook.com/l.php?u=${encodeURIComponent(`https://www.google.com/url?q=${ENCODED}`)}`,
  ]) {
    expect(leadsTo(href), href).toBe(STORY);
  }
});

test("a link that only mentions an address, or is cut short, leads where it says", () => {
  for (const href of [
    `https://www.google.com/search?q=${ENCODED}`,
    `https://www.facebook.com/sharer.php?u=${ENCODED}`,
    `https://checker.example/url?q=${ENCODED}`,
    `https://google.com.other.example/url?q=${ENCODED}`,
    "https://l.facebook.com/l.php?u=https%3A%2",
    "https://www.bing.com/ck/a?u=a1A",
    "mailto:desk@hoax.example",
    "",
  ]) {
    expect(leadsTo(href, "hoax.example")).toBe(href);
  }
});

test("a shortened link leads where its text says, if that is nothing but an address", () => {
  const short = "https://t.co/abc";
  expect(leadsTo(short, "https://hoax.example/wat…")).toBe("https://hoax.example/wat");
  expect(leadsTo(short, "From hoax.example")).toBe("https://hoax.example");
  expect(leadsTo(short, "Hoax.example is shut down")).toBe(short);
});
