// npm run fuzz -- [OPERATIONS] [SEED]. The bodies take turns, until that many operations have been played in all.
import { campaign } from './campaign.js';
import { SUBJECTS } from './subjects.js';

const RUNS_A_TURN = 50;

const [operations = 100_000, firstSeed = Date.now() % 1e9] = process.argv.slice(2).map(Number);
if (!(Number.isSafeInteger(operations) && operations > 0 && Number.isSafeInteger(firstSeed))) {
  console.error('Usage: npm run fuzz -- [OPERATIONS] [SEED], both whole numbers');
  process.exit(2);
}

const totals: Record<string, Record<string, number>> = {};
for (let [played, seed] = [0, firstSeed]; played < operations; seed++) {
  for (const [name, subject] of Object.entries(SUBJECTS)) {
    const counts = await campaign(subject, { seed, runs: RUNS_A_TURN }).catch((error) => {
      console.error(`On ${name}. To see it again: npm run fuzz -- 1 ${seed}\n${error.message}`);
      process.exit(1);
    });
    const total = (totals[name] ??= {});
    for (const [what, count] of Object.entries(counts)) total[what] = (total[what] ?? 0) + count;
    played += counts.operations;
  }
  console.error(`Seed ${seed}: ${played} operations so far`);
}
console.table(totals);
console.log(`No promise was broken, from seed ${firstSeed}.`);
