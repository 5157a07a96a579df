import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseReplay } from '../../actors/ra3/replay.js';
import { reportOf } from '../../actors/ra3/report.js';
import { deduceGuesses } from '../../guards/ra3/deduce.js';
import { Evidence } from '../../guards/ra3/evidence.js';
import { isAsset, namesIn, parseKnowledge, referencesOf } from '../../guards/ra3/knowledge.js';
import { issuesOf } from '../../guards/ra3/rules.js';
import { analyzeReplay, loadKnowledge } from '../../services/ra3/index.js';
import { ADDRESS, GAME, order, writeReplay } from './writer.js';

const knowledge = await loadKnowledge('RA3');
const read = (turns) => parseReplay(writeReplay(turns), { assetNames: namesIn(knowledge), playerNames: true });
const replay = read(GAME);
const evidence = new Evidence(replay, knowledge);
const whole = { start: 0, end: 100 };

const guess = (unitId, asset, level, facts, alternatives: string[] = []) => ({
  unitId,
  asset,
  level,
  facts,
  alternatives,
});
const claim = (rest = {}) => ({
  player: 0,
  conclusion: 'Opens with infantry.',
  assets: [],
  level: 'highlyLikely',
  facts: [5, 6],
  alternatives: [],
  ...rest,
});

async function analyse(...answers: unknown[]) {
  const script = [{ segments: [{ ...whole, title: 'Opening' }] }, ...answers];
  const prompts: string[] = [];
  const progress: string[] = [];
  const model = async ({ messages }) => {
    prompts.push(messages.map(({ content }) => content).join('\n'));
    return script[Math.min(prompts.length, script.length) - 1];
  };
  const analysis = await analyzeReplay(replay, { knowledge, model, onProgress: (message) => progress.push(message) });
  return { analysis, segment: analysis.segments[0]!, prompts, progress };
}

test('with no model, the rules deduce what the facts support, and find no issue in it', async () => {
  const { guesses, players } = await analyzeReplay(replay, { knowledge });
  expect(
    guesses.map(({ unitId, asset, level, alternatives }) => [unitId, asset, level, ...alternatives].join(' ')),
  ).toEqual([
    '220 JapanConstructionYard confirmed',
    '210 SovietConstructionYard confirmed',
    '200 AlliedConstructionYard confirmed',
    '221 JapanBarracksEgg confirmed',
    '250 AlliedBarracks confirmed',
    '222 JapanBarracks confirmed',
    '270 AlliedMCV highlyLikely AlliedMiner',
    '280 SovietConstructionYard possible SovietCrane',
    '271 AlliedConstructionYard confirmed',
    '290 AlliedWarFactory confirmed',
  ]);
  expect(guesses.flatMap((one) => issuesOf(one, evidence, whole))).toEqual([]);
  expect(players[2]).toMatchObject({
    faction: 'empire',
    buildOrder: [{ asset: 'JapanBarracksEgg' }, { asset: 'JapanScoutInfantry' }],
  });
});

test("a captured building is what its orders show, though it is not of its player's faction", async () => {
  const captured = read([[9, 0, order.produce(300, 'SovietScoutInfantry')]]);
  const { guesses } = await analyzeReplay(captured, { knowledge });
  expect(guesses).toMatchObject([{ asset: 'SovietBarracks', level: 'confirmed' }]);
  expect(issuesOf(guesses[0]!, new Evidence(captured, knowledge), whole)).toEqual([]);
});

test.each([
  ['contradiction', 'no fact names that unit', guess(999, 'AlliedBarracks', 'possible', [5])],
  ['contradiction', 'no such asset', guess(250, 'AlliedCastle', 'possible', [5])],
  ['contradiction', 'there is no fact 99', guess(250, 'AlliedBarracks', 'confirmed', [5, 99])],
  ['contradiction', 'make AlliedScoutInfantry', guess(250, 'AlliedWarFactory', 'confirmed', [5])],
  ['contradiction', 'construct a building', guess(200, 'AlliedMCV', 'confirmed', [3])],
  ['contradiction', 'use SpecialPower_UnpackReplaceSelf', guess(270, 'AlliedConstructionYard', 'confirmed', [13])],
  ['contradiction', 'plays allies', guess(260, 'SovietScoutInfantry', 'possible', [8])],
  ['contradiction', 'ordered to move', guess(260, 'AlliedBarracks', 'possible', [8])],
  ['contradiction', 'plays allies', claim({ assets: ['SovietCrane'] })],
  ['contradiction', 'no such player', claim({ player: 4 })],
  ['impossibleTimeline', 'none before 90 s', guess(260, 'AlliedAntiVehicleVehicleTech1', 'possible', [8])],
  ['impossibleTimeline', 'never ordered one', claim({ assets: ['AlliedAirfield'] })],
  ['weakEvidence', 'no cited fact names', guess(250, 'AlliedBarracks', 'confirmed', [3])],
  ['weakEvidence', 'leave 2 candidates', guess(270, 'AlliedMCV', 'confirmed', [13], ['AlliedMiner'])],
  [
    'weakEvidence',
    'at most possible',
    guess(260, 'AlliedScoutInfantry', 'highlyLikely', [8], ['AlliedAntiInfantryInfantry']),
  ],
  ['weakEvidence', 'no fact rules it out', guess(270, 'AlliedMiner', 'ruledOut', [13])],
  ['weakEvidence', 'cannot confirm', claim({ level: 'confirmed' })],
  ['weakEvidence', 'cites no order', claim({ facts: [2] })],
  ['missingAlternative', 'SovietCrane', guess(280, 'SovietConstructionYard', 'possible', [15])],
  ['missingAlternative', 'another explanation', claim({ level: 'possible' })],
])('a %s ("%s") is caught, and revised out of sight', async (kind, reason, wrong: any) => {
  expect(issuesOf(wrong, evidence, whole)).toMatchObject([
    { kind, message: expect.stringContaining(reason), claim: wrong },
  ]);

  const right = { guesses: [guess(250, 'AlliedBarracks', 'confirmed', [5])], claims: [claim()] };
  const revised = { ...right, claims: [claim({ conclusion: 'Sorry, my mistake. Opens with infantry.' })] };
  const { segment, prompts, analysis, progress } = await analyse(
    'unitId' in wrong ? { guesses: [wrong], claims: [] } : { guesses: [], claims: [wrong] },
    `I apologise. Here is the corrected analysis:\n\`\`\`json\n${JSON.stringify(revised)}\n\`\`\``,
  );
  expect(prompts).toHaveLength(3);
  expect(prompts[2]).toContain(reason);
  expect(segment).toMatchObject({ ...right, unresolved: [] });
  expect([JSON.stringify(analysis), reportOf(analysis), ...progress].join()).not.toMatch(/sorry|apolog|correct|revis/i);
});

test('a claim cannot lean on what comes after its segment', () => {
  const kinds = issuesOf(guess(290, 'AlliedWarFactory', 'confirmed', [17]), evidence, { start: 0, end: 50 });
  expect(kinds.map(({ kind }) => kind)).toEqual(['impossibleTimeline', 'impossibleTimeline']);
});

test('what is still wrong after two revisions is dropped or downgraded, and listed', async () => {
  const guesses = [
    guess(250, 'AlliedAirfield', 'confirmed', [5]),
    guess(270, 'AlliedMCV', 'confirmed', [13], ['AlliedMiner']),
    guess(250, 'AlliedRefinery', 'ruledOut', [5]),
  ];
  const { segment, prompts, analysis } = await analyse({ guesses, claims: [] });
  expect(prompts).toHaveLength(4);
  expect(prompts[3]).toContain('\n  5: 15s player 0 start_production AlliedScoutInfantry units 250');
  expect(segment.guesses).toEqual([{ ...guesses[1], level: 'possible' }, guesses[2]]);
  expect(segment.unresolved).toMatchObject([
    { action: 'dropped', kind: 'contradiction', claim: guesses[0], facts: [5] },
    { action: 'downgraded', kind: 'weakEvidence', claim: guesses[1] },
  ]);
  expect(reportOf(analysis)).toContain('dropped (contradiction) Unit 250 as AlliedAirfield');
});

test('a revision that cannot be read leaves the sound claims of the draft before it', async () => {
  const guesses = [guess(250, 'AlliedBarracks', 'confirmed', [5]), guess(999, 'AlliedMCV', 'possible', [5])];
  const { segment } = await analyse({ guesses, claims: [] }, 'I give up.');
  expect(segment).toMatchObject({ guesses: [guesses[0]], unresolved: [{ action: 'dropped' }] });
});

test('the rules find no issue in their own deductions, whatever the orders', () => {
  const named = (kind) => fc.constantFrom(...knowledge.entries.flatMap((entry) => referencesOf(entry, kind)));
  const unit = fc.integer({ min: 1, max: 12 });
  const power = fc.oneof(named('specialPower'), fc.constantFrom('PackReplaceSelf', 'UnpackReplaceSelf'));
  const orders = fc.oneof(
    fc.tuple(unit, named('produces')).map((args) => order.produce(...args)),
    fc.tuple(unit, named('produces')).map((args) => order.place(...args)),
    fc.tuple(unit, power).map(([caster, name]) => order.power(`SpecialPower_${name}`, caster)),
    unit.map((id) => order.select(id)),
    fc.constant(order.move(1, 1)),
  );
  let deduced = 0;
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(2), orders), { minLength: 8, maxLength: 20 }), (turns) => {
      const game = new Evidence(read(turns.map(([player, given], time) => [time, player, given])), knowledge);
      const guesses = deduceGuesses(game);
      deduced += guesses.length;
      expect(guesses.flatMap((one) => issuesOf(one, game, whole))).toEqual([]);
    }),
    { seed: 5, numRuns: 60 },
  );
  expect(deduced).toBeGreaterThan(100);
});

test('the model chooses segments, which may overlap, and each gets one request with its own facts', async () => {
  const prompts: string[] = [];
  const answers = [
    { segments: [{ start: 50, end: 20, title: 'Backwards' }] },
    {
      segments: [
        { start: 0, end: 45, title: 'Early' },
        { start: 40, end: 500, title: 'Late' },
      ],
    },
  ];
  const model = async ({ messages }) => answers[prompts.push(messages[1].content) - 1] ?? { guesses: [], claims: [] };
  const { segments } = await analyzeReplay(replay, { knowledge, model });
  expect(segments.map(({ start, end }) => [start, end])).toEqual([
    [0, 45],
    [40, 100],
  ]);
  expect(prompts.slice(2).map((prompt) => ['\n3: ', '\n11: ', '\n17: '].map((line) => prompt.includes(line)))).toEqual([
    [true, true, false],
    [false, true, true],
  ]);
});

test('a prompt has the knowledge in scope, and no address or name, even when names were asked for', async () => {
  const { prompts, analysis } = await analyse({ guesses: [], claims: [] });
  expect(prompts[1]).toMatch(/Infinity Isle/);
  expect(prompts[1]).toMatch(/How the Empire builds/);
  expect(prompts[1]).not.toMatch(/- SovietAirfield/);
  expect(prompts.join()).not.toMatch(new RegExp(`Alice|Борис|${ADDRESS.hex}|${ADDRESS.dotted}`));
  expect(reportOf(analysis)).toContain('"Борис"');
});

test('a model that fails leaves the deductions standing, and is reported', async () => {
  const analysis = await analyzeReplay(replay, { knowledge, model: () => Promise.reject(new Error('out of memory')) });
  expect(analysis).toMatchObject({ segments: [], failures: [expect.stringContaining('out of memory')] });
  expect(analysis.guesses).toHaveLength(10);
  expect((await analyse('{"guesses":[')).analysis.failures).toEqual([expect.stringContaining('cut off')]);
});

test('in the default set, everything that is made or turned into has an entry', () => {
  const made = knowledge.entries.flatMap((entry) => [
    ...referencesOf(entry, 'produces'),
    ...referencesOf(entry, 'becomes'),
  ]);
  expect(made.filter((name) => !/^(Upgrade|PlayerTech)_/.test(name) && !evidence.asset(name))).toEqual([]);
  expect(knowledge.entries.filter(isAsset).length).toBeGreaterThan(100);
});

test.each([
  [{ 'units.md': '## A' }, 'units.md must be in global/'],
  [{ 'global/a.md': 'Only prose.' }, 'has no entry'],
  [{ 'global/a.md': '## A\nTags: vehicel' }, 'A has the unknown tag "vehicel"'],
  [{ 'global/a.md': '## A', 'factions/allies/a.md': '## a' }, 'given twice'],
])('a bad knowledge set names its fault', (files, fault) => {
  expect(() => parseKnowledge('mod', files)).toThrow(fault);
});
