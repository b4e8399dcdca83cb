// The lines that `fourline check` points at, in sources that are slow to compile or to start.
import { lacking } from '../support/paths.js';
import { describeFindingsIn } from '../support/planted.js';

describeFindingsIn('queue.cpp', lacking('g++'));
describeFindingsIn('layers.py', lacking('python3'));
describeFindingsIn('Ada.java', lacking('javac'));
