/** What the two browser benchmarks share. */

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** One `Comparison` of harness.py. */
export function row(what, ours, peer, required = null) {
  return { what, unit: "ms", ours, peer, required_ratio: required };
}
