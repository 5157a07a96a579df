// What a command costs among 1,000 objects, as a ratio to the same command among 100. Run: npx tsx test/bench/targets.ts
import { cargo } from '../../actors/bodies/cargo/index.js';
import type { GameObject } from '../../guards/cargo/state.js';
import { createEngine, type Engine } from '../../index.js';

const TARGET_RATIO = 10;
const ROUNDS = 15;
const COMMANDS_A_ROUND = 20;

const KINDS = [
  ['货箱', '木箱', 'crate'],
  ['舱门', 'ハッチ', 'hatch'],
  ['储物柜', 'ロッカー', 'locker'],
  ['水泵', 'ポンプ', 'pump'],
] as const;

const COMMANDS = [
  { kind: 'whole name', text: 'go to crate 40', verdict: 'execute' },
  { kind: 'two steps', text: '去42号储物柜，然后把它打开', verdict: 'execute' },
  { kind: 'alias', text: 'ハッチ41を調べて', verdict: 'execute' },
  { kind: 'refusal', text: 'open locker 42', verdict: 'refuse' },
  { kind: 'many candidates', text: 'go to the hatch', verdict: 'clarify' },
  { kind: 'near miss', text: 'go to the lokcer 42', verdict: 'clarify' },
];

function engineAmong(count: number): Engine {
  const nearby_objects = Array.from({ length: count }, (_, n): GameObject => {
    const [zh, ja, en] = KINDS[n % KINDS.length] ?? KINDS[0];
    return {
      id: `thing_${n}`,
      name: `${n}号${zh}`,
      aliases: [`${ja}${n}`, `${en} ${n}`],
      position: [n % 32, 0, n / 32],
    };
  });
  return createEngine({ body: cargo({ state: { nearby_objects, danger_zones: [] } }) });
}

async function msFor(engine: Engine, { text, verdict }: (typeof COMMANDS)[number]): Promise<number> {
  const start = performance.now();
  for (let count = 0; count < COMMANDS_A_ROUND; count++) {
    const decision = await engine.decide(text);
    if (decision.verdict !== verdict) throw new Error(`"${text}" should ${verdict}, but: ${decision.reply}`);
  }
  return (performance.now() - start) / COMMANDS_A_ROUND;
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
const rounded = (value: number): number => Number(value.toFixed(2));

const [small, large] = [engineAmong(100), engineAmong(1_000)];
const rows = [];
for (const command of COMMANDS) {
  // The two take turns, so that a busy machine slows both alike.
  const rounds: [number, number][] = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push([await msFor(small, command), await msFor(large, command)]);
  const [few, many] = [median(rounds.map(([ms]) => ms)), median(rounds.map(([, ms]) => ms))];
  rows.push({
    command: command.kind,
    '100 (ms)': rounded(few),
    '1,000 (ms)': rounded(many),
    ratio: rounded(many / few),
  });
}
await Promise.all([small.close(), large.close()]);
console.table(rows);
console.log(`Worst ratio: ${Math.max(...rows.map(({ ratio }) => ratio))} (target: at most ${TARGET_RATIO})`);
