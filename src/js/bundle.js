// Usage: node bundle.js package|site|reference OUTPUT_FOLDER
// Writes the npm package's modules, the two pages that need no server, or the files of /docs.
// make runs this in a copy of src/js and src/web, which also holds the files that it has generated.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { parse } from 'yaml';

const [target, outputDir] = process.argv.slice(2);
const sourceDir = dirname(dirname(fileURLToPath(import.meta.url)));

/** @type {(path: string) => string} */
const read = (path) => readFileSync(join(sourceDir, path), 'utf8');

/** Other people's code goes with its notices. cJSON's is the first comment of its header. */
const engineNotices = () => [
  'The WebAssembly holds parts of wasi-libc (MIT licence; copyright its authors, and those of musl), and cJSON:',
  read('js/cJSON.h').split(/\/\*|\*\//)[1],
];

const swaggerNotices = () =>
  ['NOTICE', 'LICENSE', 'swagger-ui-bundle.js.LICENSE.txt'].map((name) =>
    read(`../node_modules/swagger-ui-dist/${name}`),
  );

/** @type {(notices: string[]) => {js: string}} */
const bannerOf = (notices) => ({ js: `/*! ${notices.join('\n').replaceAll('*/', '* /')}*/` });

/** The page may reach nothing but itself, and its worker is held to the same. */
const POLICY = "default-src 'unsafe-inline' 'unsafe-eval' data: blob:";

/** @type {import('esbuild').Plugin} */
const withNoServer = {
  name: 'with-no-server',
  setup({ onResolve }) {
    onResolve({ filter: /\/transport\.js$/ }, () => ({
      path: join(sourceDir, 'js/site/transport.js'),
    }));
  },
};

/** @type {import('esbuild').Plugin} */
const yamlAsJsonText = {
  name: 'yaml-as-json-text',
  setup({ onLoad }) {
    onLoad({ filter: /\.yaml$/ }, ({ path }) => ({
      contents: JSON.stringify(parse(readFileSync(path, 'utf8'))),
      loader: 'text',
    }));
  },
};

/** @type {(options: import('esbuild').BuildOptions) => Promise<string>} */
async function bundle(options) {
  const { outputFiles = [] } = await build({
    absWorkingDir: sourceDir,
    bundle: true,
    write: false,
    target: 'es2022',
    charset: 'utf8',
    loader: { '.wasm': 'base64', '.svg': 'dataurl' },
    plugins: [withNoServer, yamlAsJsonText],
    ...options,
  });
  return outputFiles[0].text;
}

/** @type {(path: string, banner?: {js: string}) => Promise<string>} */
const minified = (path, banner) =>
  bundle({ entryPoints: [path], minify: true, format: 'iife', banner });

/** @type {(text: string, pattern: RegExp, replace: (found: string) => Promise<string>) => Promise<string>} */
async function replaceEach(text, pattern, replace) {
  const parts = text.split(pattern);
  const replaced = parts.map((part, index) => (index % 2 === 1 ? replace(part) : part));
  return (await Promise.all(replaced)).join('');
}

/**
 * Puts a page's images, styles and script inside it.
 * @type {(page: string, script: string, notices: string[]) => Promise<string>}
 */
async function asOneFile(page, script, notices) {
  const head = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  const html = read(page)
    .replace(/^ *(<link rel="modulepreload".*|<!--.*imports.*-->)\n/gm, '')
    .replace('<title>', `${head}\n  <title>`)
    .replace(
      /(?<=")[\w/-]+\.svg(?=")/g,
      (path) => `data:image/svg+xml,${encodeURIComponent(read(path))}`,
    );

  const filled = await replaceEach(html, /(<link rel="stylesheet".*|<script .*)/, async (tag) => {
    const [, style] = tag.match(/href="(.*?)"/) ?? [];
    if (style) {
      return `<style>${await minified(style)}</style>`;
    }
    // esbuild escapes "</script", but this too would change where the browser ends the element.
    const code = (await minified(script)).replaceAll('<!--', '\\x3C!--');
    return `<script type="module">${code}</script>`;
  });
  return `${filled}<!--\n${notices.join('\n').replaceAll('--', '- -')}\n-->\n`;
}

/** @type {(name: string, text: string) => void} */
const write = (name, text) => writeFileSync(join(outputDir, name), text);

/** Each entry point is one file that imports no other script, so a page can use it with no bundler. */
async function writePackage() {
  const engine = { entryPoints: ['js/package/index.js'], banner: bannerOf(engineNotices()) };
  const client = { entryPoints: ['js/package/client.js'] };
  /** @type {import('esbuild').BuildOptions} */
  const forNode = { format: 'cjs', platform: 'node', inject: ['js/package/node-globals.js'] };
  write('index.js', await bundle({ ...engine, format: 'esm' }));
  write('index.cjs', await bundle({ ...engine, ...forNode }));
  write('workerd.js', await bundle({ ...engine, format: 'esm', external: ['*.wasm'] }));
  write('client.js', await bundle({ ...client, format: 'esm' }));
  write('client.cjs', await bundle({ ...client, ...forNode }));
}

async function writeSite() {
  writeFileSync(join(sourceDir, 'js/site/worker.txt'), await minified('js/site/worker.js'));
  const allNotices = [...engineNotices(), ...swaggerNotices()];
  write('api.html', await asOneFile('js/site/api.html', 'js/site/api.js', allNotices));
  write('index.html', await asOneFile('web/index.html', 'js/site/page.js', engineNotices()));
}

/** The server's Content Security Policy allows no inline script or style, so these stay apart. */
async function writeReference() {
  write('reference.js', await minified('js/site/docs.js', bannerOf(swaggerNotices())));
  write('reference.css', await minified('js/site/api.css'));
  write('docs.html', read('js/site/api.html').replaceAll('js/site/api.', 'web/reference.'));
}

/** @type {Record<string, () => Promise<void>>} */
const writers = { package: writePackage, site: writeSite, reference: writeReference };
mkdirSync(outputDir, { recursive: true });
await writers[target]();
