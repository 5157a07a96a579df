// Validates the built command line's native output against the JSON Schema in CARGO's own design document, with ajv.
// Run: npx tsx test/cargo/check-native.ts DOCUMENT.md CASES.jsonl...
import { spawnSync } from 'node:child_process';
import { Ajv } from 'ajv';
import { readText } from '../../services/files.js';
import { readCases } from '../eval/cases.js';

const [document, ...files] = process.argv.slice(2);
if (!document || files.length === 0) throw new Error('Usage: check-native.ts DOCUMENT.md CASES.jsonl...');

/** The document gives it as a Python literal, which is JSON but for the spelling of `True`. */
const literal = /^OUTPUT_SCHEMA = (\{.*?^\})/ms.exec(await readText(document))?.[1];
if (!literal) throw new Error(`${document} has no OUTPUT_SCHEMA`);
const ajv = new Ajv({ allowUnionTypes: true });
const isValid = ajv.compile(JSON.parse(literal.replaceAll(': True', ': true')));

const cases = (await Promise.all(files.map((file) => readCases(file)))).flat().filter(({ body }) => body === 'cargo');
const { stdout, stderr } = spawnSync('node', ['dist/services/cli/main.js', 'plan', '--body', 'cargo', '--native'], {
  input: cases.map(({ text, state }) => JSON.stringify({ text, state })).join('\n'),
  encoding: 'utf8',
  maxBuffer: 2 ** 30,
});
const lines = stdout.split('\n').filter(Boolean);
if (cases.length === 0 || lines.length !== cases.length) {
  throw new Error(`${lines.length} outputs for ${cases.length} cases. ${stderr}`);
}

const faults = lines.flatMap((line, index) =>
  [JSON.parse(line)]
    .flat()
    .flatMap((result) => (isValid(result) ? [] : `${cases[index]?.text}: ${ajv.errorsText(isValid.errors)}`)),
);
for (const fault of faults) console.error(fault);
console.log(`${cases.length} cases, ${faults.length} invalid results`);
process.exitCode = faults.length > 0 ? 1 : 0;
