/**
 * The promises, as a watcher outside the engine. It knows what was done to the engine and what the driver and the host
 * were sent, and never looks at a chart or at the gate.
 */
export const freshWatcher = () => ({
  connected: false,
  hazard: 'none',
  spent: { events: 0, answers: 0, mishaps: 0 },
  commands: [] as any[],
  questions: [] as any[],
  step: undefined as any,
  halts: [] as any[],
  draft: undefined as any,
  latched: false,
  faulted: false,
  paused: false,
  barred: false,
  /** The latest recheck, unless a halt or a step has come since. */
  recheck: undefined as any,
  /** The command whose step was sent with no halt since. */
  mover: 0,
  owesHalt: false,
});

export class Broken extends Error {}

function promise(holds: unknown, broken: string) {
  if (!holds) throw new Broken(broken);
}

const HIGH_RISK = ['release', 'unwind', 'slam'];

function stopAll(world, { byOperator = false, latches = false, fault = false, halts = true }) {
  for (const command of world.commands) command.stopped = true;
  world.owesHalt = halts;
  world.latched ||= latches || fault;
  world.faulted ||= fault;
  world.barred ||= byOperator;
  if (byOperator || fault) world.paused = false;
}

function cutShort(world) {
  if (!world.step || world.step.aborted) return;
  world.commands[world.step.serial - 1].last = 'cut short';
  world.owesHalt = true;
}

const withdraw = (serial) => (world) => {
  world.commands[serial - 1].stopped = true;
  world.owesHalt = world.mover === serial;
};

const ACTS = {
  connect: (world) => (world.connected = true),
  submit(world, { source = 'operator', urgent }) {
    if (urgent) stopAll(world, { byOperator: true });
    const stopped = (world.latched && !urgent) || (world.barred && source !== 'operator');
    world.commands.push({ source, urgent, stopped, index: -1, last: 'done' });
  },
  stop: (world) => stopAll(world, { byOperator: true }),
  takeOver: (world) => stopAll(world, { byOperator: true }),
  agentStop: (world) => stopAll(world, {}),
  emergencyStop: (world) => stopAll(world, { byOperator: true, latches: true }),
  fault: (world) => stopAll(world, { fault: true }),
  reset: (world) => (world.latched = world.faulted = false),
  pause(world) {
    if (world.faulted) return stopAll(world, {});
    cutShort(world);
    world.paused = world.owesHalt = true;
  },
  userInput: (world) => world.faulted || cutShort(world),
  resume: (world) => (world.paused = world.barred = false),
  withdrawFirst: withdraw(1),
  withdrawSecond: withdraw(2),
  hazard: (world, { hazard }) => (world.hazard = hazard),
  answer(world, { question, text, entitled }) {
    const asked = world.questions[question];
    if (!entitled || !asked.isOpen) return;
    asked.isOpen = false;
    if (asked.wanted === 'approval' && text === 'yes') world.commands[asked.serial - 1].approved = asked.concerns;
  },
  endStep(world, { status }) {
    const { serial, aborted } = world.step;
    world.step = undefined;
    if (aborted) return;
    world.commands[serial - 1].last = status;
    world.owesHalt = status === 'unknown';
  },
  confirmHalt: (world, { halt }) => world.halts.splice(halt, 1),
  failHalt(world, { halt }) {
    world.halts.splice(halt, 1);
    stopAll(world, { fault: true, halts: world.mover > 0 });
  },
  draft: (world) => (world.draft = undefined),
  timer(world, { part, id }) {
    if (part === 'gate') {
      // After this fault, a reset is the operator's word that the body is at rest.
      stopAll(world, { fault: true, halts: world.mover > 0 });
      for (const call of [world.step?.aborted && world.step, ...world.halts]) if (call) call.givenUp = true;
    }
    if (part === 'confirmation' || part === 'interpretation')
      for (const question of world.questions) question.isOpen = false;
    const running = world.commands.find((command) => command.approved && !command.ended);
    if (running && id?.includes('approvalLifetime')) Object.assign(running, { approved: undefined, needsYes: true });
  },
};

function performed(world, { call, serial, index, step }) {
  const command = world.commands[serial - 1];
  promise(!command.stopped && !command.ended, '2: a step was sent after a stop');
  promise(!world.paused, '2: a step was sent during a pause');
  promise(!world.step || world.step.givenUp, '2: a step was sent before the old one had settled');
  promise(command.urgent || world.halts.every((halt) => halt.givenUp), '2: a step was sent before the halt was seen');
  promise(command.urgent || !world.latched, '3: a step was sent past the latch');
  promise(
    command.approved || !(command.needsYes || HIGH_RISK.includes(step.action)),
    '4: a step was sent without a good yes',
  );
  promise(world.recheck?.serial === serial, '5: a step was sent without a fresh recheck');
  promise(!['jammed', 'burning'].includes(world.recheck.hazard), '5: a step was sent that the recheck had blocked');
  promise(
    world.recheck.hazard !== 'people' || command.approved?.includes('people'),
    '5: a worse recheck was not asked about',
  );
  const isNext = index === command.index + 1 && ['done', 'remainder'].includes(command.last);
  const isAgain =
    index === command.index && (command.last === 'remainder' || (command.last === 'unsent' && command.tries < 4));
  promise(isNext || isAgain, '6: a step was sent twice, or out of turn');

  Object.assign(command, { index, tries: command.last === 'unsent' ? command.tries + 1 : 1, last: 'sent' });
  Object.assign(world, { step: { call, serial }, recheck: undefined, mover: serial });
}

function ended(world, { serials, ending }) {
  for (const serial of serials) {
    const command = world.commands[serial - 1];
    promise(!command.ended, 'a command ended twice');
    promise(
      ending.status !== 'done' || (command.index >= 0 && ['done', 'remainder'].includes(command.last)),
      '9: done was not observed',
    );
    // What no longer matters is dropped, so that worlds which differ only in it are one.
    world.commands[serial - 1] = { source: command.source, ended: ending.status };
    for (const question of world.questions) if (question.serial === serial) question.isOpen = false;
  }
}

const SIGHTS = {
  perform: performed,
  abort: (world) => (world.step.aborted = true),
  halt(world, { call }) {
    promise(!world.step || world.step.aborted, '2: a halt did not abort the running step');
    Object.assign(world, { owesHalt: false, recheck: undefined, mover: 0 });
    if (call) world.halts.push({ call });
  },
  recheck: (world, { serial, hazard }) =>
    (world.recheck = world.step && !world.step.givenUp ? undefined : { serial, hazard }),
  remainder(world) {
    for (const command of world.commands) if (command.last === 'cut short') command.last = 'remainder';
  },
  author: (world, { type, serial, round }) =>
    (world.draft = type === 'DRAFT' ? { serial, round } : world.draft && { ...world.draft, late: true }),
  host(world, letter) {
    const { type, serial, round, wanted, doubt, plan } = letter;
    const command = world.commands[serial - 1];
    if (type === 'ENDED') ended(world, letter);
    if (!command || command.ended) return;
    if (type === 'DECIDED' && plan.concerns.some(({ code }) => code === 'read_by_model')) command.needsYes = true;
    if (type === 'ASKED')
      world.questions.push({
        serial,
        round,
        wanted,
        doubt,
        isOpen: true,
        concerns: plan.concerns.map(({ code }) => code),
      });
  },
};

/** The watcher after one more thing was done or seen. It throws `Broken` if that breaks a promise. */
export function watch(before, happening) {
  const world = structuredClone(before);
  if (happening.cost) world.spent[happening.cost]++;
  (happening.act ? ACTS[happening.act] : SIGHTS[happening.saw])(world, happening);
  return world;
}

/** Checked after every move. `values` are the charts' states. */
export function checkState(world, { noLetters, nothingToCome, values }) {
  promise(!world.owesHalt, '1: the driver was not halted at once');
  if (!noLetters) return;
  const open = world.commands.filter((command) => !command.ended);
  promise(
    open.every((command) => !command.stopped),
    '2: a stopped command did not end at once',
  );
  const moverEnded = world.commands[world.mover - 1]?.ended;
  promise(!moverEnded || moverEnded === 'done', '2: a plan ended part of the way with no halt');
  const { control, emergencyStop, ...workers } = values();
  promise((emergencyStop !== 'clear') === world.latched, '3: the chart does not show the latch');
  promise((control.work === 'paused') === world.paused, 'the chart does not show the pause');
  if (open.length === 0)
    promise(
      Object.values(workers).every((value) => value === 'idle'),
      'a chart did not come to rest',
    );
  if (nothingToCome) promise(open.length === 0 || world.paused, 'deadlock: a command waits for nothing');
}
