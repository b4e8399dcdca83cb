// The view's sentences, in the language that the page is in.
import { words } from '../lang/language.js';
import { chinese } from './chinese.js';
import { english } from './english.js';

export const said = () => (words.tag === 'en' ? english : chinese);
