import { copyFileSync, writeFileSync } from 'node:fs';
import * as tables from '../actors/language/text/traditional.js';

// The last step of the build: the package then neither loads OpenCC's dictionaries nor depends on them.
const NOTICE =
  '/*! Derived from the dictionaries of OpenCC (github.com/BYVoid/OpenCC), under the Apache License 2.0 beside it. */';
const constants = Object.entries(tables).map(([name, table]) => `export const ${name} = ${JSON.stringify(table)};\n`);

writeFileSync(new URL('../actors/language/text/traditional.js', import.meta.url), `${NOTICE}\n${constants.join('')}`);
copyFileSync(
  'node_modules/opencc-js/LICENSES/Apache-2.0.txt',
  new URL('../actors/language/text/traditional.LICENSE.txt', import.meta.url),
);
