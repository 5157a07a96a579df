import { describe, expect, test } from 'vitest';
import { toPlan } from '../../actors/bodies/cart/index.js';
import { validatePlan } from '../../guards/cart/plan-format.js';
import { isTurn } from '../../guards/cart/steps.js';
import { loadMap } from '../../services/maps/index.js';
import { drawn, goTo, mapFile, places, start, workshop } from './rig.js';

const at = (x_cm: number, y_cm: number, heading_deg = 0) => ({ pose: { x_cm, y_cm, heading_deg } });
const only = (action: string, target: string) => ({ steps: [{ action, target }] });
const post = (x_cm: number, y_cm: number, radius_cm: number) => ({ obstacles: [{ x_cm, y_cm, radius_cm }] });

describe('walls', () => {
  test.each<[string, number, number]>(places.landmarks.slice(1).map(({ id, x_cm, y_cm }) => [id, x_cm, y_cm]))(
    'the cart reaches the %s in a few turns, and keeps away from the walls',
    async (id, x, y) => {
      const { run, sent, trail, nearest } = start();
      expect((await run(goTo(id))).status).toBe('done');
      expect(nearest(x, y)).toBeLessThan(2);
      expect(sent.filter(isTurn).length).toBeLessThanOrEqual(5);
      expect(Math.min(...trail.map(({ x_cm, y_cm }) => workshop.walls()(x_cm, y_cm)))).toBeGreaterThan(20 + 15);
    },
  );

  test.each<[string, any, string]>([
    ['a point in a wall', goTo([500, 140]), 'not_free'],
    ['a point that the map does not know', goTo([1050, 750]), 'not_free'],
    ['a point off the map', goTo([1e9, 0]), 'not_free'],
    ['a point in a keep-out zone', goTo([550, 0]), 'place_in_zone'],
    ['no place at all', { steps: [{ action: 'go_to' }] }, 'place_missing'],
    ['two places at once', goTo('dock', { x_cm: 1, y_cm: 2 }), 'place_missing'],
    ['half a point', { steps: [{ action: 'go_to', params: { x_cm: 1 } }] }, 'invalid_params'],
    ['an unknown place to avoid', goTo('dock', { avoid: 'moon' }), 'no_such_target'],
    ['a move into a wall', 'back up 2 m', 'way_blocked'],
  ])('%s is refused', async (_, input, code) => {
    const { run, sent } = start();
    expect([await run(input), sent]).toMatchObject([{ status: 'refused', code }, []]);
  });

  test('a point that is both off the map and too far is refused as off the map', async () => {
    expect((await start().run('go to x 100 y 100')).code).toBe('not_free');
  });

  test('a route names its end as the step does', async () => {
    const { run } = start();
    expect((await run('go to x 1.5 y 0.3')).reply).toMatch(/went to (x 1.5 m, y 30 cm)\. The route to \1 is/);
    expect((await run('go to the shelves')).reply).toContain('The route to the shelves is');
    expect((await run('go home')).reply).toContain('The route to home is');
  });

  test('the range sensor sees the map, and "until" ends at its wall', async () => {
    const { run, pose } = start(at(0, 50, 180));
    expect((await run('check the way ahead')).reply).toContain('1.2 m');
    await run('go forward until 30 cm from the wall');
    expect(pose().x_cm).toBeCloseTo(-90, 0);
  });

  test('a blind cart that is pushed up to a wall collides with it', async () => {
    const { engine, clock, world, pose } = start({ sensing: false, ...at(100, -20, -90), radius_cm: 5 });
    await engine.submit('go forward 20 cm');
    const outcome = engine.submit('yes');
    await clock.advance(200);
    world.setState({ radius_cm: 40 });
    expect((await clock.runUntil(outcome)).code).toBe('collision');
    expect(pose().y_cm).toBeCloseTo(-30, 0);
  });

  test('a gap with under 10 cm to spare is taken only after a yes, and one that is too narrow not at all', async () => {
    const rows = Array.from(
      { length: 20 },
      (_, row) => '.'.repeat(20) + (row >= 7 && row < 13 ? '.' : '#') + '.'.repeat(20),
    );
    const map = await loadMap(mapFile(drawn(...rows), { resolution: 0.1 }));
    const through = (radius_cm: number) => start({ ...at(80, 70), radius_cm }, { map });
    expect((await through(18).run(goTo([330, 130]))).status).toBe('done');
    expect((await through(29).run(goTo([330, 130]))).code).toBe('no_route');
    const { run } = through(24);
    expect((await run(goTo([330, 130]))).question?.prompt).toContain('less than 10 cm to spare');
    expect((await run('yes')).status).toBe('done');
  });

  test('a route is a valid plan 1.0, and a copy of the state has only the name and extent of the map', async () => {
    const { engine, world } = start();
    expect(validatePlan(toPlan(await engine.decide(goTo('dock')), 'a trip'))).toEqual([]);
    const saved = JSON.parse(JSON.stringify(engine.status().state));
    expect(Object.keys(saved.map)).toEqual(['name', 'area']);
    world.setState(saved);
    expect((await engine.decide('back up 2 m')).verdict).toBe('refuse');
  });
});

describe('zones', () => {
  test('a move into a keep-out zone is refused with its corners, and one up to its edge is not', async () => {
    const { run, sent } = start(at(0, 20));
    expect((await run('go forward 390 cm')).reply).toContain('zone between x 4 m, y -70 cm and x 7 m, y 1 m');
    expect(sent).toEqual([]);
    expect((await run('go forward 379 cm')).status).toBe('done');
    expect((await run('go forward until 30 cm from the wall')).code).toBe('keep_out');
  });

  test('a route goes round a keep-out zone that lies on the shortest way', async () => {
    const { run, trail } = start(at(200, 20));
    expect((await run(goTo([800, 20]))).status).toBe('done');
    expect(Math.max(...trail.map(({ y_cm }) => y_cm))).toBeGreaterThan(200);
  });

  test('a cart that stands in a keep-out zone can be driven out, after a yes', async () => {
    const { run, pose } = start(at(450, 20));
    expect((await run('back up 1 m')).question?.prompt).toContain('The cart is in the keep-out zone');
    await run('yes');
    expect(pose().x_cm).toBe(350);
  });

  test('a cart that drifts towards a keep-out zone in mid-move halts short of it', async () => {
    const keepOut = mapFile(drawn('....##'));
    const map = await loadMap(mapFile(drawn('........', '........', '........')), { keepOut });
    const { engine, clock, world, pose } = start(at(300, 125), { map });
    const outcome = engine.submit('go forward 180 cm');
    await clock.advance(1_000);
    world.setState(at(315, 105));
    expect([(await clock.runUntil(outcome)).code, pose().x_cm < 320]).toEqual(['zone_ahead', true]);
  });

  test('with no position, nothing drives where there are zones', async () => {
    const driver = { state: () => ({ sensing: true, clearance_cm: 500 }), perform() {}, halt() {} };
    expect((await start({}, { map: workshop, driver }).run('go forward 1 m')).code).toBe('zones_need_position');
  });

  test('a speed zone holds the cart to its share of the top speed, and only while it is in it', async () => {
    const { engine, clock, pose } = start(at(400, 600), { map: workshop, slowCmPerS: 40, mediumCmPerS: 40 });
    const { steps, assumptions } = await engine.decide('go forward 6 m at medium speed');
    void engine.submit('go forward 6 m at medium speed');
    await clock.advance(5_000);
    expect(pose().x_cm).toBeCloseTo(500, 0);
    await clock.advance(20_000);
    expect(pose().x_cm).toBeGreaterThan(935);
    expect([steps[1].params.speed, assumptions.join()]).toEqual(['slow', expect.stringContaining('speed zones')]);
  });

  test.each([
    ['with a map', { map: workshop }],
    ['without one', {}],
  ])('%s, a trip passes the place that it is to pass, and not the one to avoid', async (_, options) => {
    const { run, nearest, pose } = start({}, options);
    await run(goTo('dock', { via: 'office', avoid: 'packing' }));
    expect([nearest(100, 670) < 2, nearest(640, 680) > 120, Math.round(pose().x_cm / 10)]).toEqual([true, true, 102]);
  });

  test('a place stays closed to routes and moves until the operator agrees to open it', async () => {
    const { engine, clock, run, sent, nearest } = start();
    await run(only('stay_out', 'shelves'));
    expect((await run(goTo('shelves'))).code).toBe('place_in_zone');
    await run(goTo('dock'));
    expect(nearest(550, 250)).toBeGreaterThan(120);
    await run(only('face', 'shelves'));
    expect((await run('go forward 4 m')).reply).toContain('closed round the shelves');

    void engine.agent('helper').submit(only('allow_in', 'shelves'));
    await clock.advance(100);
    expect(engine.status()).toMatchObject({ question: {}, state: { stay_out_of: ['shelves'] } });
    await clock.runUntil(engine.answer(engine.status().question!.id, true));
    expect((await run(goTo('shelves'))).status).toBe('done');
    expect(sent.filter(({ target }) => target)).toEqual([]);
  });

  test('closing a place holds for the rest of its own plan, lets a cart in it leave, and is no plan 1.0', async () => {
    const { engine, run } = start(at(100, 670));
    const both = await engine.decide({ steps: [...only('stay_out', 'dock').steps, ...goTo('dock').steps] });
    expect(both.findings).toMatchObject([{ code: 'place_in_zone' }]);
    expect(toPlan(await engine.decide(only('stay_out', 'dock')), 'x')).toMatchObject({
      status: 'needs_confirmation',
      steps: [{ action: 'stop' }],
    });
    await run(only('stay_out', 'office'));
    expect((await run(goTo('home'))).status).toBe('done');
  });
});

describe('a driver that navigates', () => {
  const navigator = (more = {}) => {
    const state = () => ({ ...places, navigates: true, sensing: true, obstacles: [], ...more });
    return start({}, { driver: { state, perform() {}, halt() {} }, confirmAboveCm: 1_100 }).engine;
  };

  test('is sent one goal for each stop of a trip', async () => {
    const { steps } = await navigator().decide(goTo([300, 300], { via: 'office' }));
    expect(steps.map(({ params }) => params)).toEqual([{ x_cm: 100, y_cm: 670 }, { x_cm: 300, y_cm: 300 }, {}]);
  });

  test.each<[any, object, string[]]>([
    ['go to the dock', {}, []],
    ['go to the dock, then go home', {}, ['long_way']],
    ['go to the dock slowly', {}, ['nav2_speed']],
    ['go to the office, avoiding the shelves', {}, ['nav2_zones']],
    ['go to the dock', { sensing: false }, ['no_sensing']],
  ])('"%s" in %j needs a yes for %j', async (input, state, codes) => {
    const { verdict, findings } = await navigator(state).decide(input);
    expect([verdict, findings.map(({ code }) => code)]).toEqual([codes.length > 0 ? 'confirm' : 'execute', codes]);
  });
});

describe('a way that is blocked in mid-route', () => {
  async function blocked(input: object, from: object, afterMs: number, trouble: object) {
    const rig = start(from);
    const outcome = rig.engine.submit(input);
    await rig.clock.advance(afterMs);
    rig.world.setState(trouble);
    return { ...rig, outcome };
  }

  test('is planned again, once', async () => {
    const { clock, outcome, nearest } = await blocked(goTo([800, 580]), at(350, 580), 1_000, post(650, 580, 15));
    expect((await clock.runUntil(outcome)).status).toBe('done');
    expect([nearest(650, 580) > 45, nearest(800, 580) < 2]).toEqual([true, true]);
  });

  test('by people is asked about with what is left of the trip, not leg by leg', async () => {
    const { engine, clock } = await blocked(goTo('dock'), {}, 1_000, { people_nearby: true });
    for (let second = 0; second < 30 && !engine.status().question; second++) await clock.advance(1_000);
    expect(engine.status().question?.prompt).toMatch(
      /7 moves and turns, 9.21 m in all\. Go ahead and go to the loading dock\b[^.]*$/,
    );
  });

  test('is asked about when the new route is much longer', async () => {
    const { engine, clock, sent, run, nearest } = await blocked(goTo('dock'), at(550, 250), 1_000, post(870, 250, 60));
    await clock.advance(15_000);
    const before = sent.length;
    expect(engine.status().question?.prompt).toContain('The new route is');
    await clock.advance(1_000);
    expect(sent).toHaveLength(before);
    await run('yes');
    expect(nearest(1020, 250)).toBeLessThan(2);
  });

  test('does not lead back to a place that was passed', async () => {
    const trip = goTo([1000, 550], { via: 'packing' });
    const { clock, outcome, trail } = await blocked(trip, at(550, 680), 12_000, post(900, 590, 10));
    expect((await clock.runUntil(outcome)).status).toBe('done');
    expect(trail.filter(({ x_cm }, index) => x_cm < trail[index - 1]?.x_cm - 0.1)).toEqual([]);
  });
});
