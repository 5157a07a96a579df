import type { StateValue } from 'xstate';
import type { Command, Heard } from '../../guards/command.js';
import { present } from '../../guards/explain.js';
import { LONGEST_DELAY_MS } from '../../guards/policy.js';
import { withoutCues, type CuedStep } from '../../guards/step.js';
import { commandMachine } from '../../machines/command.js';
import { confirmationMachine } from '../../machines/confirmation.js';
import { controlMachine, type ControlPorts } from '../../machines/control.js';
import { emergencyStopMachine } from '../../machines/emergency-stop.js';
import { interpretationMachine, type InterpretationPorts } from '../../machines/interpretation.js';
import { reviewMachine, type ReviewPorts } from '../../machines/review.js';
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

interface DecidingPorts {
  control: Given<ControlPorts>;
  interpretation: Given<InterpretationPorts>;
  review: Given<ReviewPorts>;
  safety: Given<SafetyPorts>;
}

export function decidingPorts(
  setting: Setting,
  read: InterpretationPorts['read'],
  validate: ReviewPorts['validate'],
): DecidingPorts {
  const { policy, model } = setting;
  return {
    control: { policy },
    interpretation: {
      policy,
      hasModel: model !== undefined,
      read,
      ground: (command, heard) => ground(setting, command, heard),
    },
    review: { draftTimeoutMs: policy.modelTimeoutMs, validate },
    safety: { examine: (phase) => examine(setting, phase) },
  };
}

export function sequencePorts(setting: Setting, remainderOf: SequencePorts['remainderOf']): Given<SequencePorts> {
  return { policy: setting.policy, remainderOf, deadlineOf: (step) => deadlineOf(setting, step) };
}

/** Starts the charts that decide. Returns the means to abort a model's request. */
export function startDeciding(
  router: Router,
  setting: Setting,
  read: InterpretationPorts['read'],
  control: StateValue | undefined,
): () => void {
  let latest: { command: Command; heard: Heard } | undefined;
  const author = new Author(router.mailer('author'), () => adviserFor(setting, present(latest)));
  const ports = decidingPorts(
    setting,
    (command) => (latest = { command, heard: read(command) }).heard,
    author.validate,
  );

  router.start('control', controlMachine, ports.control, control);
  router.start('command', commandMachine, {});
  router.start('interpretation', interpretationMachine, ports.interpretation);
  router.start('safety', safetyMachine, ports.safety);
  if (setting.model) {
    router.handle('author', author.receive);
    router.start('review', reviewMachine, ports.review);
  }
  return () => author.abort();
}

/** Starts the charts that act on a decision. */
export function startActing(router: Router, setting: Setting, remainderOf: SequencePorts['remainderOf']): void {
  router.start('confirmation', confirmationMachine, { policy: setting.policy });
  router.start('sequence', sequenceMachine, sequencePorts(setting, remainderOf));
  router.start('emergencyStop', emergencyStopMachine, {});
}
