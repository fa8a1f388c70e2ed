/** A style sheet imported `with { type: "text" }`. */
declare module "*.css" {
  const text: string;
  export default text;
}

/** The address of its file in the extension, and its bytes in the module, which is one file. */
declare module "*.wasm" {
  const binary: string | Uint8Array<ArrayBuffer>;
  export default binary;
}
