import { analyzeReplay, loadKnowledge, readReplay } from 'reins/ra3';

const replay = await readReplay(process.argv[2] ?? 'game.RA3Replay');
const analysis = await analyzeReplay(replay, { knowledge: await loadKnowledge(replay.mod) });
for (const { unitId, asset, level } of analysis.guesses) console.log(unitId, asset, level);
