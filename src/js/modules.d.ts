// What bundle.js makes of the imports that are not our own JavaScript.

declare module '*.wasm' {
  const base64OrModule: string | WebAssembly.Module;
  export default base64OrModule;
}

declare module '*.yaml' {
  const json: string;
  export default json;
}

declare module '*.txt' {
  const text: string;
  export default text;
}

declare module 'swagger-ui-dist/swagger-ui-bundle.js' {
  export default function SwaggerUI(options: object): unknown;
}
