import type { Heard } from '../../guards/command.js';
import type { Step } from '../../guards/step.js';
import { actionOf } from '../body/define.js';
import type { Setting } from './setting.js';

export const REDACTED = '[redacted]';

const blanked = (step: Step): Step => ({
  ...step,
  params: Object.fromEntries(Object.keys(step.params).map((key) => [key, REDACTED])),
});

/** Each step is judged in the state that the earlier ones would leave: "click the password field, then type…". */
function holdsSecret(setting: Setting, steps: readonly Step[]): boolean {
  let state = setting.glance();
  for (const step of steps) {
    const action = actionOf(setting.body, step.action);
    try {
      if (action?.secret?.(step, state)) return true;
      state = action?.predict?.(state, step) ?? state;
    } catch {
      // These steps are unchecked as yet. The tiers will refuse what is malformed, and say why.
    }
  }
  return false;
}

/** If a reading holds a secret, the refusal to put in its place. */
export function withoutSecrets(setting: Setting, heard: Heard): Heard | undefined {
  const { body } = setting;
  const mayBeSecret = (name: string): boolean => actionOf(body, name)?.secret !== undefined;
  // A forbidden phrase was refused unread, so any of it may be the secret.
  if (heard.kind === 'refused')
    return heard.critical && Object.keys(body.actions).some(mayBeSecret) ? heard : undefined;
  if (heard.kind !== 'plan' && heard.kind !== 'doubt') return undefined;
  if (!heard.steps.some(({ action }) => mayBeSecret(action)) || !holdsSecret(setting, heard.steps)) return undefined;
  const steps = heard.steps.map((step) => (mayBeSecret(step.action) ? blanked(step) : step));
  return {
    kind: 'refused',
    note: { code: 'secret' },
    critical: true,
    steps,
    language: heard.language,
    basis: heard.basis,
  };
}
