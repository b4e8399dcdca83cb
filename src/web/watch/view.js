// "Watch the search": replays one or two real searches, visit by visit. While it is open it takes
// the place of the solve view. Choosing a search or a board goes to a new place, like any other
// action. A step only changes the visit of the present place, and so needs no answer from the API.
/** @import { Place } from '../state/place.js' */
/** @import { Scene } from '../state/scene.js' */
/** @import { Lane } from './lane.js' */
/** @import { Watch } from './link.js' */
/** @import { Run } from './runs.js' */
import { byId, element, onEveryPress, onPress, setEnabled, setText } from '../dom.js';
import { formatCount, words } from '../lang/language.js';
import { amendEntry } from '../state/history.js';
import { currentPlace, go } from '../state/navigation.js';
import { queryOf, SAMPLE_BOARD } from '../state/place.js';
import { shape } from '../views/chart.js';
import { copy } from '../views/clipboard.js';
import { openPlace, setLink } from '../views/links.js';
import { makeLane } from './lane.js';
import { makeLessons } from './lessons.js';
import { ALGORITHMS } from './link.js';
import { drawSign } from './tree.js';
import { said } from './words.js';

/** The time that a visit stays on show. */
const SPEEDS_MS = { slow: 1600, medium: 300, fast: 20 };
/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 400;
const HAS_ROOM_FOR_TWO = '(min-width: 60rem)';

const view = byId('watch');

/** Null while the view is closed or loading. */
let showing =
  /** @type {{watch: Watch, runs: Run[], lanes: Lane[], showLessons: (visit: number) => void} | null} */ (
    null
  );
let speed = /** @type {keyof typeof SPEEDS_MS} */ ('slow');
let playTimer = 0;
let addressTimer = 0;

const lastVisit = () => Math.max(...(showing?.runs ?? []).map(({ steps }) => steps.length - 1));

/** The rounds are those of iterative deepening, if it is one of the two. */
const leadingRun = () => showing?.runs.find(({ deepens }) => deepens) ?? showing?.runs[0];

/** Where the next round begins; after the last round, the end. @param {number} visit */
function nextRound(visit) {
  const steps = leadingRun()?.steps ?? [];
  const next = steps.findIndex(({ round }) => round > steps[visit]?.round);
  return next < 0 ? lastVisit() : next;
}

function draw() {
  if (!showing) {
    return;
  }
  const { visit } = showing.watch;
  const position = said().visitOf(formatCount(visit + 1), formatCount(lastVisit() + 1));
  const slider = /** @type {HTMLInputElement} */ (byId('watch-slider'));
  slider.max = String(lastVisit() + 1);
  slider.value = String(visit + 1);
  slider.setAttribute('aria-valuetext', position);
  setText('watch-position', position);
  setEnabled('watch-back', visit > 0);
  setEnabled('watch-step', visit < lastVisit());
  setEnabled('watch-round', visit < lastVisit());
  for (const lane of showing.lanes) {
    lane.show(visit);
  }
  showing.showLessons(visit);
}

function writeAddress() {
  clearTimeout(addressTimer);
  addressTimer = 0;
  if (showing) {
    amendEntry(currentPlace(), queryOf(currentPlace()));
  }
}

/** @param {number} visit */
function showVisit(visit) {
  if (showing) {
    showing.watch.visit = Math.max(0, Math.min(visit, lastVisit()));
    draw();
    addressTimer ||= setTimeout(writeAddress, ADDRESS_DELAY_MS);
  }
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  clearTimeout(playTimer);
  playTimer = isPlaying ? setTimeout(playOn, SPEEDS_MS[speed]) : 0;
  setText('watch-play', isPlaying ? words.pause : said().play);
  // A screen reader could not keep up with play.
  for (const why of view.querySelectorAll('.why')) {
    why.setAttribute('aria-live', isPlaying ? 'off' : 'polite');
  }
}

/** From the end it starts again. */
function playOn() {
  if (showing) {
    const visit = showing.watch.visit < lastVisit() ? showing.watch.visit + 1 : 0;
    setPlaying(visit < lastVisit());
    showVisit(visit);
  }
}

const togglePlaying = () => (playTimer ? setPlaying(false) : playOn());

/** @type {(find: (visit: number) => number) => void} */
function jump(find) {
  if (showing) {
    setPlaying(false);
    showVisit(find(showing.watch.visit));
  }
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => jump((visit) => visit - 1),
  ArrowRight: () => jump((visit) => visit + 1),
  n: () => jump(nextRound),
  p: togglePlaying,
};

/** A menu has its own use for these keys. @param {KeyboardEvent} event */
function pressKey(event) {
  const { key, target } = event;
  const action = KEYS[key.length === 1 ? key.toLowerCase() : key];
  const isTaken = target instanceof HTMLSelectElement;
  if (showing && action && !isTaken && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    action();
  }
}

/** @type {(changes: Partial<Watch>) => void} */
function choose(changes) {
  const { watch } = currentPlace();
  if (watch) {
    go({ ...currentPlace(), watch: { ...watch, visit: 0, ...changes } });
  }
}

/** @type {(id: string, tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
const named = (id, ...rest) => Object.assign(element(...rest), { id });

/** @type {(id: string) => HTMLSelectElement} */
const menuOf = (id) => /** @type {HTMLSelectElement} */ (byId(id));

/** @type {(id: string, label: string, names: Record<string, string>, onChange: () => void) => HTMLElement} */
function menu(id, label, names, onChange) {
  const options = Object.entries(names).map(([value, name]) => new Option(name, value));
  const select = named(id, 'select', '', ...options);
  select.addEventListener('change', onChange);
  return element('label', '', element('span', '', label), select);
}

function makeHead() {
  const say = said();
  const names = Object.fromEntries(ALGORITHMS.map((name) => [name, words.algorithms[name]]));
  const chooseSearches = () =>
    choose({
      algorithms: [menuOf('watch-first').value, menuOf('watch-second').value].filter(Boolean),
    });
  return element(
    'div',
    'watch-head',
    element('h2', '', say.title),
    element('p', 'which', named('watch-which', 'span', ''), ' ', named('watch-other', 'a', '')),
    element(
      'div',
      'menus',
      menu('watch-first', say.search, names, chooseSearches),
      menu('watch-second', say.beside, { '': say.nothing, ...names }, chooseSearches),
    ),
    named('watch-share', 'button', '', words.share),
    named('watch-close', 'a', '', say.close),
  );
}

function makeControls() {
  const say = said();
  const slider = named('watch-slider', 'input', '');
  Object.assign(slider, { type: 'range', min: '1', ariaLabel: say.slider });
  slider.addEventListener('input', () => jump(() => Number(menuOf('watch-slider').value) - 1));
  return element(
    'div',
    'controls',
    element(
      'div',
      'buttons',
      named('watch-back', 'button', '', words.stepBack),
      named('watch-play', 'button', 'primary', say.play),
      named('watch-step', 'button', '', say.step),
      named('watch-round', 'button', ''),
    ),
    slider,
    named('watch-position', 'span', ''),
    menu('watch-speed', say.speed, say.speeds, () => {
      speed = /** @type {typeof speed} */ (menuOf('watch-speed').value);
    }),
  );
}

/** The parts that outlast a change of search, so that the focus can stay on them. */
function buildFrame() {
  view.lang = words.tag;
  view.replaceChildren(
    makeHead(),
    named('watch-lanes', 'div', ''),
    named('watch-legend', 'ul', 'quiet'),
    makeControls(),
    named('watch-lessons', 'div', ''),
    element('p', 'keys quiet', said().keys),
  );
  menuOf('watch-speed').value = speed;
  onEveryPress('watch-back', KEYS.ArrowLeft);
  onEveryPress('watch-step', KEYS.ArrowRight);
  onEveryPress('watch-round', KEYS.n);
  onPress('watch-play', togglePlaying);
  // A page that was opened from disk has no address that would work for anyone else.
  byId('watch-share').hidden = !location.protocol.startsWith('http');
  onPress('watch-share', () => copy(new URL(queryOf(currentPlace()), location.href).href));
}

/** Only the signs that these trees have. @param {Run[]} runs */
function showLegend(runs) {
  const used = runs.flatMap(({ deepens, steps }) => [
    deepens ? 'earlier' : 'waiting',
    ...new Set(steps.map(({ kind }) => kind)),
    ...new Set(steps.map(({ visit }) => (visit.skipped ? 'seen' : visit.result))),
  ]);
  const items = Object.entries(said().signs)
    .filter(([sign]) => ['current', 'held', ...used].includes(sign))
    .map(([sign, meaning]) => {
      const sample = shape('svg', { viewBox: '0 0 20 20', 'aria-hidden': 'true' });
      drawSign(sample, sign);
      return element('li', '', sample, meaning);
    });
  byId('watch-legend').replaceChildren(...items);
}

function fit() {
  for (const lane of showing?.lanes ?? []) {
    lane.measure();
  }
  draw();
}

const sizes = new ResizeObserver(fit);

/** A visitor who has entered no board of their own begins with the small example. @param {Place} place */
function placeToWatch(place) {
  const algorithms = matchMedia(HAS_ROOM_FOR_TWO).matches
    ? ['iddfs-plain', 'bfs']
    : ['iddfs-plain'];
  const isExample = place.board === SAMPLE_BOARD && place.text === null;
  return { ...place, watch: { algorithms, visit: 0, isExample } };
}

/** Stops, and opens or closes the view. Null closes it. @param {Place | null} place */
export function showWatchPlace(place) {
  const watch = place?.watch;
  const wasOpen = !view.hidden;
  showing = null;
  clearTimeout(playTimer);
  playTimer = 0;
  view.hidden = !watch;
  for (const id of ['watch-this', 'watch-searches']) {
    setText(id, said().title);
    setLink(id, () => placeToWatch(currentPlace()));
  }
  if (!watch) {
    return;
  }
  if (!wasOpen || view.lang !== words.tag) {
    buildFrame();
  }
  if (!wasOpen) {
    byId('watch-play').focus({ preventScroll: true });
  }
  setPlaying(false);
  setText('watch-round', said().nextRound);
  const { notice, other } = watch.isExample ? said().example : said().own;
  setText('watch-which', notice);
  setText('watch-other', other);
  const onOtherBoard = { ...watch, visit: 0, isExample: !watch.isExample };
  setLink('watch-other', () => ({ ...currentPlace(), watch: onOtherBoard }));
  menuOf('watch-first').value = watch.algorithms[0];
  menuOf('watch-second').value = watch.algorithms[1] ?? '';
  setLink('watch-close', () => ({ ...currentPlace(), watch: undefined }), {
    open(next) {
      writeAddress();
      openPlace(next);
    },
  });
}

/** @param {Scene} scene */
export function showWatchScene({ place: { watch }, game, watched }) {
  byId('watch-this').hidden = !game;
  sizes.disconnect();
  if (!watch || !watched) {
    return;
  }
  const { runs } = watched;
  const rowCount = Math.max(...runs.map(({ rows }) => rows.length));
  const lanes = runs.map((run) => makeLane(run, rowCount, (visit) => jump(() => visit)));
  const lessons = makeLessons(watched);
  showing = { watch, runs, lanes, showLessons: lessons.show };
  watch.visit = Math.min(watch.visit, lastVisit());
  byId('watch-lanes').replaceChildren(...lanes.map(({ part }) => part));
  byId('watch-lessons').replaceChildren(lessons.part);
  setText('watch-round', leadingRun()?.deepens ? said().nextRound : said().nextLevel);
  showLegend(runs);
  setPlaying(false);
  fit();
  for (const tree of view.querySelectorAll('.tree')) {
    sizes.observe(tree);
  }
}

export function startWatch() {
  // A copy that was saved from the browser may have it open, with nothing listening to its parts.
  view.hidden = true;
  addEventListener('keydown', pressKey);
}
