#!/usr/bin/env node
import { parseArgs } from 'node:util';
import { BUILT_IN_BODIES } from './built-in-bodies.js';
import { runBundle } from './run-bundle.js';

const { body = 'cart' } = parseArgs({ options: { body: { type: 'string' } }, strict: false }).values;

// The build bundles the program with its libraries, which starts much sooner than some 650 separate modules do. A body of
// the user's own imports those modules anyway, so the program then shares them, and loads no second copy.
if (BUILT_IN_BODIES.includes(String(body))) runBundle();
else await import('./program.js');
