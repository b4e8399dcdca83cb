// Draws in SVG. In each part of a picture, all the shapes of one kind go into one path, which
// shapes.css colours by its class. So a tree of thousands of nodes is still a few elements, and the
// browser has to read and paint again only those that a step has changed.
/** @import { Cell } from '../state/api.js' */
import { shape } from '../views/chart.js';

/** From the bottom up. */
const LAYERS = [
  'proved',
  'rule',
  'limit',
  'held-edge',
  'held',
  'earlier-edge',
  'waiting-edge',
  'fresh-edge',
  'again-edge',
  'twin-edge',
  'earlier',
  'waiting',
  'fresh',
  'again',
  'twin',
  'wood',
  'hollow',
  'winning-cell',
  'black',
  'white',
  'faded',
  'arrow',
  'mark',
  'star',
  'current',
];

/** Below this radius in pixels a circle looks like a square, which is far quicker to paint. */
const ROUND_RADIUS_MIN = 2.5;

/** Whole tenths of a pixel keep the paths short. @type {(length: number) => number} */
const short = (length) => Math.round(length * 10) / 10;

/** The elements of each picture, by all that they show. @type {WeakMap<SVGElement, Map<string, SVGElement>>} */
const onShow = new WeakMap();

export class Sketch {
  /** The part that is being drawn, by layer. @type {Record<string, string>} */
  paths = {};
  parts = [this.paths];
  /** @type {{className: string, x: number, y: number, text: string}[]} */
  labels = [];

  beginPart() {
    this.paths = {};
    this.parts.push(this.paths);
  }

  /** @type {(layer: string, x: number, y: number, rest: string) => void} */
  add(layer, x, y, rest) {
    this.paths[layer] = `${this.paths[layer] ?? ''}M${short(x)} ${short(y)}${rest}`;
  }

  /** @type {(layer: string, x: number, y: number, toX: number, toY: number) => void} */
  line(layer, x, y, toX, toY) {
    this.add(layer, x, y, `L${short(toX)} ${short(toY)}`);
  }

  /** @type {(layer: string, left: number, top: number, width: number, height: number) => void} */
  box(layer, left, top, width, height) {
    this.add(layer, left, top, `h${short(width)}v${short(height)}h${-short(width)}z`);
  }

  /** @type {(layer: string, x: number, y: number, radius: number) => void} */
  square(layer, x, y, radius) {
    this.box(layer, x - radius, y - radius, 2 * radius, 2 * radius);
  }

  /** A square with round corners. @type {(layer: string, x: number, y: number, radius: number) => void} */
  tile(layer, x, y, radius) {
    const bend = short(radius / 4);
    const side = short(2 * (radius - bend));
    const corner = (/** @type {number} */ right, /** @type {number} */ down) =>
      `a${bend} ${bend} 0 0 1 ${right * bend} ${down * bend}`;
    const upper = `h${side}${corner(1, 1)}v${side}${corner(-1, 1)}`;
    const lower = `h${-side}${corner(-1, -1)}v${-side}${corner(1, -1)}z`;
    this.add(layer, x - side / 2, y - radius, upper + lower);
  }

  /** @type {(layer: string, x: number, y: number, radius: number) => void} */
  disc(layer, x, y, radius) {
    if (radius < ROUND_RADIUS_MIN) {
      this.square(layer, x, y, radius);
    } else {
      const r = short(radius);
      this.add(layer, x - r, y, `a${r} ${r} 0 1 1 ${2 * r} 0a${r} ${r} 0 1 1 ${-2 * r} 0z`);
    }
  }

  /** The sign of a result, if it has one. @type {(result: string | undefined, x: number, y: number, radius: number) => void} */
  mark(result, x, y, radius) {
    if (result === 'won') {
      const points = Array.from({ length: 10 }, (_, point) => {
        const [angle, reach] = [(point * Math.PI) / 5, point % 2 ? 0.9 * radius : 2 * radius];
        return `L${short(x + reach * Math.sin(angle))} ${short(y - reach * Math.cos(angle))}`;
      });
      this.add('star', x, y - 2 * radius, `${points.join('')}z`);
    } else if (result === 'bound') {
      this.line('mark', x - radius, y - radius, x + radius, y + radius);
      this.line('mark', x - radius, y + radius, x + radius, y - radius);
    } else if (result === 'seen') {
      this.line('mark', x - radius, y - radius / 2, x + radius, y - radius / 2);
      this.line('mark', x - radius, y + radius / 2, x + radius, y + radius / 2);
    } else if (result === 'blocked') {
      this.line('mark', x, y - radius, x, y + radius);
      this.line('mark', x - radius, y + radius, x + radius, y + radius);
    }
  }

  /**
   * Returns where a cell's centre is.
   * @type {(rows: string[], x: number, y: number, radius: number) => (cell: Cell) => [number, number]}
   */
  board(rows, x, y, radius) {
    const pitch = (1.88 * radius) / rows.length;
    const offset = (/** @type {number} */ index) => (index - (rows.length - 1) / 2) * pitch;
    this.tile('wood', x, y, radius);
    for (const [row, letters] of rows.entries()) {
      for (const [col, letter] of [...letters].entries()) {
        const layer = { B: 'black', W: 'white' }[letter] ?? 'hollow';
        this.disc(layer, x + offset(col), y + offset(row), 0.4 * pitch);
      }
    }
    return ({ row, col }) => [x + offset(col), y + offset(row)];
  }

  /** @type {(className: string, x: number, y: number, text: string) => void} */
  label(className, x, y, text) {
    this.labels.push({ className, x: short(x), y: short(y), text });
  }

  /** @param {SVGElement} svg */
  showIn(svg) {
    const before = onShow.get(svg) ?? new Map();
    /** @type {Map<string, SVGElement>} */
    const now = new Map();
    /** @type {(tag: string, attributes: Record<string, string | number>, text?: string) => void} */
    const want = (tag, attributes, text) => {
      const key = [text, ...Object.values(attributes)].join();
      now.set(key, before.get(key) ?? shape(tag, attributes, text));
    };
    for (const layer of LAYERS) {
      for (const paths of this.parts.filter((part) => layer in part)) {
        want('path', { class: layer, d: paths[layer] });
      }
    }
    for (const { className, x, y, text } of this.labels) {
      want('text', { class: className, x, y }, text);
    }
    for (const [key, old] of before) {
      if (!now.has(key)) {
        old.remove();
      }
    }
    let next = svg.firstChild;
    for (const wanted of now.values()) {
      if (wanted === next) {
        next = wanted.nextSibling;
      } else {
        svg.insertBefore(wanted, next);
      }
    }
    onShow.set(svg, now);
  }
}
