/** Registers TF.js's CPU backend. It starts at once and needs no WebAssembly, and the networks are small. */

import "@tensorflow/tfjs-backend-cpu";
