// Injected after page.js. Its value is the injection's result, which bundling would wrap and lose.
globalThis.sniffTest?.look();
