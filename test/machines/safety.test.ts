import { expect, test } from 'vitest';
import { safetyMachine } from '../../machines/safety.js';
import { about, alone, blocked, planOf, posts, serial } from './story.js';

const critical = planOf({ risk: 'critical' });

test.each([
  ['a new plan goes through every stage', 'CHECK', {}, 'plan syntax planner semantic state'],
  ['a step about to be sent goes through the last two', 'RECHECK', {}, 'recheck semantic state'],
  ['any block in the syntax ends the check', 'CHECK', { syntax: blocked() }, 'plan syntax'],
  ['a later block does not', 'CHECK', { planner: blocked() }, 'plan syntax planner semantic state'],
  ["the planner's critical finding ends it", 'CHECK', { planner: critical }, 'plan syntax planner'],
  ['so does a critical finding about meaning', 'CHECK', { semantic: critical }, 'plan syntax planner semantic'],
])('%s', (_, type, findings, expected) => {
  const seen: string[] = [];
  function examine(phase: string) {
    seen.push(phase);
    return (stage: string, plan: object) => (seen.push(stage), findings[stage] ?? plan);
  }
  const [plan = planOf()] = Object.values(findings);
  const reply = posts(`${type === 'CHECK' ? 'command' : 'sequence'} CHECKED`, { serial, plan });
  alone(safetyMachine, { examine }).followAmongStrays([about(type, { plan: planOf() }), 'idle', reply]);
  expect(seen.join(' ')).toBe(expected);
});
