import type { Command, Ending, Heard } from '../../guards/command.js';
import type { Decision } from '../../guards/decision.js';
import { explain } from '../../guards/explain.js';
import type { Clock } from '../clock.js';
import { Router } from '../router.js';
import { startDeciding } from './charts.js';
import type { Setting } from './setting.js';
import { Receipt, Ticket } from './ticket.js';

/** How the real engine stands. The rehearsal starts from there, with an empty queue. */
export interface Standing {
  latched: boolean;
  agents: string;
  /** Settles when the driver has connected. Absent once it has. */
  connecting?: Promise<unknown>;
}

/**
 * Takes one command through throwaway instances of the deciding charts. There is no gate and no sequence to receive
 * what they post, so nothing can move. Unless it waits for a model or a driver, it is over when this returns.
 * Returns the means to end it early.
 */
export function rehearse(
  setting: Setting,
  { command, read, standing, clock }: { command: Command; read: () => Heard; standing: Standing; clock: Clock },
  decided: (decision: Decision) => void,
): (ending: Ending) => void {
  let ticket: Ticket | undefined;
  const ticketNow = (): Ticket => (ticket ??= new Ticket(setting, new Receipt('', command.source), command, read()));
  let isOver = false;
  const conclude = (decision: () => Decision): void => {
    if (isOver) return;
    isOver = true;
    abortModel();
    router.stopCharts();
    decided(decision());
  };
  const refuse = (ending: Ending): void => conclude(() => ticketNow().refusal(ending));

  const router = new Router({
    clock,
    crashed: (_, error) => refuse({ status: 'failed', code: 'engine_failed', values: { detail: explain(error) } }),
  });
  router.handle('host', (letter) => {
    if (letter.type === 'ENDED') refuse(letter.ending);
    if (letter.type !== 'DECIDED' && letter.type !== 'ASKED') return;
    const narrator = ticketNow().narrator(letter.plan.language);
    const doubt = 'doubt' in letter && letter.doubt;
    const decision = doubt ? narrator.question(letter.plan, doubt).decision : narrator.decision(letter.plan);
    conclude(() => decision);
  });

  const { latched, agents, connecting } = standing;
  const abortModel = startDeciding(router, setting, () => ticketNow().heard, {
    work: connecting ? 'connecting' : 'idle',
    agents,
  });
  const outside = router.mailer('gate');
  outside.post({ to: 'control', type: 'SUBMITTED', command, latched });
  void connecting?.then(() => outside.post({ to: 'control', type: 'CONNECTED' }));
  return refuse;
}
