/** Gets the files that lists come in. Each failure is an error that says why, in plain words. */

import type { RatingList } from "./classifier/types";
import { LARGEST_BYTES } from "./outlets/catalogue";
import { parseRatings } from "./ratings/parse";

const PATIENCE_SECONDS = 60;
const TOO_LARGE = `It is larger than ${LARGEST_BYTES / 1e6} MB.`;

/** The request carries no cookie, and nothing cached that could tell one reader from another. */
export async function download(address: string): Promise<Blob> {
  const signal = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
  const because = (cause: string) => () => {
    throw new Error(signal.aborted ? `It took more than ${PATIENCE_SECONDS} seconds.` : cause);
  };
  const { ok, status, body } = await fetch(address, { credentials: "omit", cache: "no-store", signal }).catch(
    because("Its site could not be reached, or does not let extensions read it."),
  );
  if (!ok || !body) throw new Error(`Its site answered with status ${status}.`);
  const reader = body.getReader();
  const parts: BlobPart[] = [];
  for (let size = 0; size <= LARGEST_BYTES;) {
    const { value } = await reader.read().catch(because("It was cut short."));
    if (!value) return new Blob(parts);
    parts.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw new Error(TOO_LARGE);
}

/** `skipped` has the numbers of the rows that were left out. */
export async function readOwnList(name: string, file: Blob): Promise<{ list: RatingList; skipped: number[] }> {
  if (file.size > LARGEST_BYTES) throw new Error(TOO_LARGE);
  const { entries, skipped } = parseRatings(await readText(file));
  return { list: { name, date: new Date().toISOString().slice(0, 10), entries }, skipped };
}

export function sizeOf({ entries }: RatingList): number {
  return Object.values(entries).reduce((size, site) => size + site.length, 0);
}

/** Unlike `file.text()`, a FileReader honours the byte-order mark of a spreadsheet's UTF-16. */
function readText(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      resolve(reader.result as string);
    };
    reader.onerror = () => {
      reject(new Error("It could not be read."));
    };
    reader.readAsText(file);
  });
}
