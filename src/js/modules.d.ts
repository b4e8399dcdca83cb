// What bundle.js makes of the imports that are not our own JavaScript.

declare module '*.wasm' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module '*.txt' {
  const text: string;
  export default text;
}

declare module 'swagger-ui-dist/swagger-ui-bundle.js' {
  export default function SwaggerUI(options: object): unknown;
}
