import type { StateValue } from 'xstate';
import type { Command, Heard } from '../../guards/command.js';
import { present } from '../../guards/explain.js';
import { LONGEST_DELAY_MS } from '../../guards/policy.js';
import { withoutCues, type CuedStep } from '../../guards/step.js';
import { commandMachine } from '../../machines/command.js';
import { confirmationMachine } from '../../machines/confirmation.js';
import { controlMachine } from '../../machines/control.js';
import { emergencyStopMachine } from '../../machines/emergency-stop.js';
import { interpretationMachine, type InterpretationPorts } from '../../machines/interpretation.js';
import { reviewMachine } from '../../machines/review.js';
import { safetyMachine, type SafetyPorts } from '../../machines/safety.js';
import { sequenceMachine, type SequencePorts } from '../../machines/sequence.js';
import { Author } from '../author.js';
import { actionOf } from '../body/define.js';
import type { Router } from '../router.js';
import { adviserFor } from './consultation.js';
import { examine } from './examination.js';
import { ground } from './grounding.js';
import type { Setting } from './setting.js';

type Given<Ports> = Omit<Ports, 'post'>;

/** An action's own deadline, or the policy's where it has none that a timer can hold. */
function deadlineOf(setting: Setting, step: CuedStep): number {
  const { deadline } = actionOf(setting.body, step.action) ?? {};
  try {
    const delay = typeof deadline === 'function' ? deadline(withoutCues(step), setting.look()) : deadline;
    return delay !== undefined && delay > 0 && delay <= LONGEST_DELAY_MS ? delay : setting.policy.stepTimeoutMs;
  } catch {
    return setting.policy.stepTimeoutMs;
  }
}

/** Starts the charts that decide. Returns the means to abort a model's request. */
export function startDeciding(
  router: Router,
  setting: Setting,
  read: (command: Command) => Heard,
  control: StateValue | undefined,
): () => void {
  const { policy, model } = setting;
  let latest: { command: Command; heard: Heard } | undefined;
  const author = new Author(router.mailer('author'), () => adviserFor(setting, present(latest)));

  router.start('control', controlMachine, { policy }, control);
  router.start('command', commandMachine, {});
  router.start('interpretation', interpretationMachine, {
    policy,
    hasModel: model !== undefined,
    read: (command) => (latest = { command, heard: read(command) }).heard,
    ground: (command, heard) => ground(setting, command, heard),
  } satisfies Given<InterpretationPorts>);
  router.start('safety', safetyMachine, { examine: (phase) => examine(setting, phase) } satisfies Given<SafetyPorts>);
  if (model) {
    router.handle('author', author.receive);
    router.start('review', reviewMachine, { draftTimeoutMs: policy.modelTimeoutMs, validate: author.validate });
  }
  return () => author.abort();
}

/** Starts the charts that act on a decision. */
export function startActing(router: Router, setting: Setting, remainderOf: SequencePorts['remainderOf']): void {
  const { policy } = setting;
  router.start('confirmation', confirmationMachine, { policy });
  router.start('sequence', sequenceMachine, {
    policy,
    remainderOf,
    deadlineOf: (step) => deadlineOf(setting, step),
  } satisfies Given<SequencePorts>);
  router.start('emergencyStop', emergencyStopMachine, {});
}
