// A game that keeps its own world, loop and clock, and lets the player talk to two characters.
import { createEngine, extendBody } from 'reins';
import { cargo, findRoute } from 'reins/cargo';
import * as z from 'zod';

const FRAME_MS = 50;
const METRES_A_FRAME = 0.1;

const newWorld = () => ({
  time: 0,
  things: [
    { id: 'well', name: 'well', aliases: ['水井', '井戸'], position: [8, 0, 0] },
    { id: 'gate', name: 'gate', aliases: ['大门', '門'], position: [0, 0, 6], open: false },
  ],
  fires: [{ name: 'the bonfire', center: [4, 0, 0], radius: 1 }],
  people: { jack: { position: [0, 0, 0], dances: 0 }, mei: { position: [0, 0, 1], dances: 0 } },
});

/** Game time: it stands still while the game does, and so do the engine's deadlines and questions. */
function gameClock(world) {
  const timers = new Set();
  return {
    now: () => world.time,
    setTimeout(callback, delayMs) {
      const timer = { at: world.time + delayMs, callback };
      timers.add(timer);
      return timer;
    },
    clearTimeout: (timer) => timers.delete(timer),
    tick() {
      world.time += FRAME_MS;
      for (const timer of timers) if (timer.at <= world.time && timers.delete(timer)) timer.callback();
    },
  };
}

/** A step as the game plays it: each `yield` is a frame. */
function* play(step, person, context) {
  if (step.action === 'move') {
    for (const { position: to } of findRoute(context, step).waypoints) {
      const from = person.position;
      const frames = Math.ceil(Math.hypot(...to.map((end, axis) => end - from[axis])) / METRES_A_FRAME);
      for (let frame = 1; frame <= frames; frame++) {
        person.position = from.map((start, axis) => start + ((to[axis] - start) * frame) / frames);
        yield;
      }
    }
  } else if (step.action === 'dance') {
    person.dances += step.params.times;
  } else if (step.params.interact_type === 'open') {
    context.nearby_objects.find(({ id }) => id === step.target).open = true;
  } else {
    return { success: false, reason: 'this game has no such move' };
  }
  return { success: true };
}

/** The driver starts a job, and the game's loop does it. */
function character(world, person) {
  let job;
  const state = () => ({
    jack_position: person.position,
    jack_state: job ? 'busy' : 'idle',
    nearby_objects: world.things,
    environment_state: {},
    inventory: [],
    danger_zones: world.fires,
  });
  return {
    state,
    perform: (step) =>
      new Promise((resolve, reject) => (job = { frames: play(step, person, state()), resolve, reject })),
    halt() {
      job?.reject(new Error('halted'));
      job = undefined;
    },
    update() {
      const { done, value } = job?.frames.next() ?? {};
      if (!done) return;
      job.resolve(value);
      job = undefined;
    },
  };
}

const dancing = {
  actions: {
    dance: {
      params: z.object({ times: z.int().min(1).max(5).default(1) }),
      risk: 'none',
      say: { en: ['dance', 'dance {times:number} jigs'], zh: ['跳舞'], ja: ['踊<る>'] },
    },
  },
};

const pirateVoice = {
  messages: {
    arrived: { en: 'Arr, here be the {thing}!' },
    detour: { en: "I'll steer clear o' {zones}." },
  },
};

function startGame(saved) {
  const { world, plans } = saved ? JSON.parse(saved) : { world: newWorld(), plans: {} };
  const clock = gameClock(world);
  const drivers = { jack: character(world, world.people.jack), mei: character(world, world.people.mei) };
  const bodyOf = (name) => extendBody(cargo({ driver: drivers[name] }), dancing);
  const engines = {
    jack: createEngine({ body: extendBody(bodyOf('jack'), pirateVoice), clock }),
    mei: createEngine({ body: bodyOf('mei'), names: ['Mei'], clock }),
  };

  for (const [name, engine] of Object.entries(engines)) {
    engine.on('ended', ({ outcome }) => outcome.code === 'closed' || console.log(`${name}: ${outcome.reply}`));
    for (const proposal of plans[name] ?? []) void engine.submit(proposal);
  }

  function save() {
    const unfinished = Object.entries(engines).map(([name, engine]) => {
      const { running, queue } = engine.status();
      return [name, running ? [running.remaining, ...queue] : queue];
    });
    return JSON.stringify({ world, plans: Object.fromEntries(unfinished) });
  }

  async function run(seconds) {
    for (let ms = 0; ms < seconds * 1000; ms += FRAME_MS) {
      clock.tick();
      for (const driver of Object.values(drivers)) driver.update();
      await new Promise(setImmediate); // In a browser: requestAnimationFrame.
    }
  }

  const quit = () => Promise.all(Object.values(engines).map((engine) => engine.close()));
  return { world, engines, save, run, quit };
}

const first = startGame();
void first.engines.jack.submit('go to the well, then dance');
void first.engines.mei.submit('Mei, go to the gate and open it');
await first.run(1);
const saved = first.save();
await first.quit();

const second = startGame(saved);
await second.run(6);
await second.quit();
console.log(JSON.stringify({ halfWay: JSON.parse(saved).world.people, end: second.world }));
