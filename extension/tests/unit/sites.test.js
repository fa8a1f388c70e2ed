import { expect, test } from "@playwright/test";

import { isPrivateEnough, parseAddress } from "../../src/server";
import { covers, nameOf } from "../../src/sites";

test("a pattern covers its own hosts and narrower patterns, and nothing that only looks like them", () => {
  for (const [pattern, address, expected] of [
    ["https://*.courier.example/*", "https://courier.example/", true],
    ["https://*.courier.example/*", "https://me:secret@edition.courier.example:8443/a?b", true],
    ["https://*.courier.example/*", "https://www.courier.example/*", true],
    ["https://*.courier.example/*", "https://thecourier.example/", false],
    ["https://*.courier.example/*", "https://courier.example@other.example/courier.example", false],
    ["https://*.courier.example/*", "http://courier.example/", false],
    ["https://www.courier.example/*", "https://*.courier.example/*", false],
    ["*://courier.example/*", "http://courier.example/", true],
    ["http://[::1]/*", "http://[::1]:8000/", true],
    ["https://*/*", "https://*.courier.example/*", true],
    ["https://*.courier.example/*", "https://*/*", false],
    ["https://*/*", "", false],
  ]) {
    expect(covers(pattern, address), `${pattern} ${address}`).toBe(expected);
  }
  expect(["https://*.courier.example/*", "http://www.courier.example/*"].map(nameOf)).toEqual([
    "courier.example",
    "www.courier.example",
  ]);
});

test("a server's address is read as people type it", () => {
  for (const [typed, saved] of [
    ["localhost:8765", "http://localhost:8765/"],
    ["[::1]:8765/", "http://[::1]:8765/"],
    ["sniff.example", "https://sniff.example/"],
    ["sniff.example:80", "https://sniff.example:80/"],
    ["HTTPS://Sniff.example/team/v1/classify?x=1", "https://sniff.example/team/"],
    ["ftp://sniff.example", null],
    ["https://me:secret@sniff.example", null],
    ["my server", null],
  ]) {
    expect(parseAddress(typed), typed).toBe(saved);
  }
});

test("only this device is reached without https", () => {
  const allowed = ["http://localhost/", "http://127.0.0.2:8765/", "http://[::1]/", "https://192.168.1.5/"];
  const refused = ["http://192.168.1.5/", "http://127.0.0.1.sniff.example/", "http://localhost.sniff.example/"];
  expect([...allowed, ...refused].filter(isPrivateEnough)).toEqual(allowed);
});
