// Starts the one-file page.
import '../../web/main.js';
import { byId } from '../../web/dom.js';

// A static host has the whole site, but a file on disk has usually been handed out alone.
byId('api-link').setAttribute('href', 'api.html');
byId('api-link').hidden = !location.protocol.startsWith('http');
