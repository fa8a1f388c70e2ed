/** Shows whether the extension's scripts run in a page. */

/** Gives a function that waits a second, and counts their functions that have run since it was last called. */
export async function watchCalls(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Profiler.enable");
  await session.send("Profiler.startPreciseCoverage", { callCount: true });
  return async () => {
    await page.waitForTimeout(1000);
    const { result } = await session.send("Profiler.takePreciseCoverage");
    const ours = result.filter(({ url }) => url.startsWith("chrome-extension:"));
    return ours.flatMap(({ functions }) => functions).filter(({ ranges }) => ranges[0].count > 0).length;
  };
}
