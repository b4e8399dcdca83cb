// Usage: node bundle.js package|site OUTPUT_FOLDER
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
const ENGINE_NOTICES = [
  'The WebAssembly holds parts of wasi-libc (MIT licence; copyright its authors, and those of musl), and cJSON:',
  read('js/cJSON.h').split(/\/\*|\*\//)[1],
];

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

/** @type {(options: import('esbuild').BuildOptions) => Promise<string>} */
async function bundle(options) {
  const { outputFiles = [] } = await build({
    absWorkingDir: sourceDir,
    bundle: true,
    write: false,
    target: 'es2022',
    charset: 'utf8',
    loader: { '.wasm': 'binary', '.svg': 'dataurl' },
    plugins: [withNoServer],
    ...options,
  });
  return outputFiles[0].text;
}

/** @type {(path: string) => Promise<string>} */
const minified = (path) => bundle({ entryPoints: [path], minify: true, format: 'iife' });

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

async function writePackage() {
  const banner = { js: `/*! ${ENGINE_NOTICES.join('\n')}*/` };
  const code = await bundle({ entryPoints: ['js/package/index.js'], format: 'esm', banner });
  writeFileSync(join(outputDir, 'index.js'), code);
}

async function writeSite() {
  const description = JSON.stringify(parse(read('js/openapi.yaml')));
  writeFileSync(join(sourceDir, 'js/site/description.txt'), description);
  writeFileSync(join(sourceDir, 'js/site/worker.txt'), await minified('js/site/worker.js'));

  const swaggerNotices = ['NOTICE', 'LICENSE', 'swagger-ui-bundle.js.LICENSE.txt'].map((name) =>
    read(`../node_modules/swagger-ui-dist/${name}`),
  );
  const allNotices = [...ENGINE_NOTICES, ...swaggerNotices];
  const reference = await asOneFile('js/site/api.html', 'js/site/api.js', allNotices);
  writeFileSync(join(outputDir, 'api.html'), reference);
  const page = await asOneFile('web/index.html', 'js/site/page.js', ENGINE_NOTICES);
  writeFileSync(join(outputDir, 'index.html'), page);
}

mkdirSync(outputDir, { recursive: true });
await (target === 'package' ? writePackage() : writeSite());
