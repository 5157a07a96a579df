import { test } from 'vitest';
import { confirmationMachine } from '../../machines/confirmation.js';
import { about, agent, alone, command, operator, planOf, policy, posts, serial, type Beat } from './story.js';

const tell = (...story: Beat[]) => alone(confirmationMachine).followAmongStrays(...story);

const plan = planOf();
const asked = (speaker = operator): Beat => [
  { type: 'ASK', command: { ...command, ...speaker }, round: 2, plan },
  'asking',
  posts('host ASKED', { serial, round: 2, plan, wanted: 'approval' }),
];
const answer = (yes: boolean, by = operator, spoken = false) =>
  about('ANSWERED', { round: 2, yes, vote: { by, spoken } });
const gaveUp = (status: string, code: string) => posts('command UNANSWERED', { serial, ending: { status, code } });
const cancelled: Beat = [{ type: 'CANCEL' }, 'idle'];

test('a yes approves once', () =>
  tell(asked(), [answer(true), 'idle', posts('command APPROVED', { serial })], [answer(true), 'idle']));

test('a no declines', () => tell(asked(), [answer(false), 'idle', gaveUp('declined', 'declined')]));

test('silence is no', () =>
  tell(asked(), [policy.confirmTimeoutMs - 1, 'asking'], [1, 'idle', gaveUp('expired', 'confirm_timeout')]));

test("an agent has no say in the operator's question, whatever it was granted", () => {
  const trusted = { ...agent, can: ['approveOwn'] };
  tell(asked(), [answer(false, agent), 'asking'], [answer(true, trusted), 'asking'], cancelled);
});

test("an agent's own yes, and the operator's spoken one, leave the agent's question open", () =>
  tell(asked(agent), [answer(true, agent), 'asking'], [answer(true, operator, true), 'asking'], cancelled));
