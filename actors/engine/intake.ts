import type { Command, Heard, Speaker } from '../../guards/command.js';
import type { Decision, Outcome } from '../../guards/decision.js';
import { refusalOf } from '../../guards/doubts.js';
import { present } from '../../guards/explain.js';
import type { Note } from '../../guards/note.js';
import { actionOf } from '../body/define.js';
import type { StopOrder } from './gate.js';
import { isUrgent } from './grounding.js';
import { refusal, type Hearing } from './hearing.js';
import type { SubmitOptions } from './options.js';
import { stopOrder } from './stops.js';
import { Receipt, Ticket } from './ticket.js';
import type { Works } from './works.js';

type Details = Omit<Command, 'serial'>;

export function commandFrom(
  { setting }: Works,
  speaker: Speaker,
  { heard, input }: Hearing,
  confidence?: number,
): Details {
  const [first] = heard.kind === 'plan' ? heard.steps : [];
  const priority = (first && actionOf(setting.body, first.action)?.priority) ?? 0;
  return { ...speaker, input, priority, confidence, urgent: isUrgent(setting, speaker, heard) };
}

/** Puts an input on record, and opens its ticket. */
export function receive(
  { setting, ledger, events }: Works,
  speaker: Speaker,
  { heard, input, redacted }: Hearing,
  { id, replace, confidence }: SubmitOptions & { id: string },
): Ticket {
  setting.conversationWith(speaker.source).language = heard.language;
  const ticket = new Ticket(setting, ledger.open(speaker, id), speaker, heard);
  const options = {
    ...(replace && { replace }),
    ...(confidence !== undefined && { confidence }),
    ...(speaker.can.length > 0 && { can: speaker.can }),
  };
  events.emit({ type: 'received', input, options, ...(redacted && { redacted }) }, ticket.about);
  return ticket;
}

/** A ticket that is on no record. */
export const unfiled = ({ setting, ledger }: Works, speaker: Speaker, heard: Heard, id = ledger.newId('c')): Ticket =>
  new Ticket(setting, new Receipt(id, speaker.source), speaker, heard);

/** Refuses a call that never became a command. */
export function turnAway(works: Works, speaker: Speaker, why: Note, id?: string): Promise<Outcome> {
  const { language } = works.setting.conversationWith(speaker.source);
  return Promise.resolve(
    unfiled(works, speaker, refusal(language, why.code), id).conclude({ ...why, status: 'refused' }),
  );
}

/** What no state of the body could make acceptable does not wait in the queue to be told so. */
export function refusalAtOnce({ gate }: Works, ticket: Ticket): Decision | undefined {
  const { heard } = ticket;
  const isStrayAnswer = heard.kind === 'yes' || heard.kind === 'no';
  const code = gate.state.latch === 'closed' ? 'closed' : isStrayAnswer && 'no_question';
  const plan = refusalOf(code ? refusal(heard.language, code) : heard);
  return plan && ticket.narrator().decision(plan);
}

export function withdrawOn({ router, gate }: Works, signal: AbortSignal, ticket: Ticket): void {
  const withdraw = (): void => router.run(() => gate.withdraw(present(ticket.command).serial));
  signal.addEventListener('abort', withdraw, { once: true });
  ticket.releases.push(() => signal.removeEventListener('abort', withdraw));
}

/** What the charts would make of a command that wants to replace the others. */
function decisionOnReplacement(works: Works, { heard }: Ticket, details: Details): Decision | undefined {
  let found: Decision | undefined;
  if (works.host.tickets.size > 0 && heard.kind === 'plan')
    works.rehearse(details, heard, (decision) => (found = decision));
  return found;
}

/** Takes in a new command. An urgent one, or an accepted replacement, stops what came before it first. */
export function take(works: Works, speaker: Speaker, hearing: Hearing, options: SubmitOptions): Promise<Outcome> {
  const { host, link } = works;
  const { id: commandId = works.ledger.newId('c'), signal, replace, confidence } = options;
  const details = commandFrom(works, speaker, hearing, confidence);
  let haltsExpected = link.halts;
  const makeWay = (order: StopOrder): void => {
    if (signal?.aborted) return;
    haltsExpected++;
    works.stop(order);
  };
  if (details.urgent) makeWay(stopOrder(speaker, { emergency: false, reason: 'urgent', commandId }));

  const ticket = receive(works, speaker, hearing, { ...options, id: commandId });
  const decision =
    refusalAtOnce(works, ticket) ?? (replace ? decisionOnReplacement(works, ticket, details) : undefined);
  if (decision?.verdict === 'execute' || decision?.verdict === 'confirm') {
    makeWay({ ...ticket.about, code: 'replaced', reason: 'replaced', emergency: false, byOperator: false });
  }

  if (decision?.verdict === 'refuse') {
    host.decide(ticket, decision);
    host.end(ticket, { status: 'refused', code: decision.findings.find(({ blocks }) => blocks)?.code ?? 'forbidden' });
  } else if (signal?.aborted) {
    host.end(ticket, { status: 'stopped', code: 'withdrawn' });
  } else if (link.halts > haltsExpected) {
    // The driver or the journal, called above, asked for a stop. This command was given before it.
    host.end(ticket, { status: 'stopped', code: 'stop' });
  } else {
    works.admit(ticket, details);
    if (signal) withdrawOn(works, signal, ticket);
  }
  return ticket.receipt.outcome();
}
