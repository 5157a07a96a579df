import { expect, test } from 'vitest';
import { clearance } from '../../guards/cart/clearance.js';
import { ORIGIN } from '../../guards/geometry/pose.js';
import { surroundingsOf } from '../../services/drivers/cart/scan.js';
import { readSettings } from '../../services/drivers/cart/settings.js';
import { Telemetry } from '../../services/drivers/cart/telemetry.js';

const URL = 'rosbridge://127.0.0.1';

/** A beam for each degree from `from` to `to`. */
function see(rangeAt: (degrees: number) => number | null, options = {}, [from, to] = [-180, 179]) {
  const ranges = Array.from({ length: to - from + 1 }, (_, beam) => rangeAt(from + beam));
  const scan = {
    angle_min: (from * Math.PI) / 180,
    angle_increment: Math.PI / 180,
    range_min: 0.1,
    range_max: 8,
    ranges,
  };
  return { pose: ORIGIN, ...surroundingsOf(scan, ORIGIN, readSettings(URL, options)) };
}

test.each([null, 0])('a lone %s is neither an obstacle nor a blind spot', (dropout) => {
  const state = see((degrees) => (degrees % 2 === 0 ? dropout : 3));
  expect(state.blind).toEqual([]);
  expect(clearance(state, 'forward')).toBeCloseTo(281, 0);
});

test('a whole sector of nulls is unknown', () => {
  expect(see((degrees) => (Math.abs(degrees) < 15 ? null : 3)).blind).toEqual(['forward']);
});

test('a scanner that sees only ahead is blind behind and to the sides', () => {
  expect(see(() => 3, {}, [-60, 60]).blind).toEqual(['backward', 'left', 'right']);
});

test("a thin post within the cart's width is in the way, and one beside it is not", () => {
  const postAt = (bearing: number) => see((degrees) => (degrees === bearing ? 1 : 5));
  expect(clearance(postAt(10), 'forward')).toBeLessThan(100);
  expect(clearance(postAt(15), 'forward')).toBeGreaterThan(400);
});

test('a scanner that is mounted backwards, and ahead of the centre, is allowed for', () => {
  const state = see((degrees) => (degrees === -180 ? 1 : 5), { scanYawDeg: 180, scanAheadCm: 10 });
  expect(clearance(state, 'forward')).toBe(90);
});

test.each([
  ['rosbridge://', /rosbridge:\/\/HOST:PORT/],
  ['dds://lo', /rosbridge:\/\/HOST:PORT/],
  [`${URL}?stampd=true`, /stampd/],
  [`${URL}?stamped=maybe`, /stamped: must be true or false/],
  [`${URL}?radiusCm=`, /radiusCm/],
  [`${URL}?odom=a b`, /odom: must be a ROS topic name/],
])('%s is refused, with the cause', (url, cause) => {
  expect(() => readSettings(url)).toThrow(cause);
});

const AHEAD = { header: { stamp: { sec: 1 } }, angle_min: 0, angle_increment: 0.1, ranges: [1] };

test.each([
  ['repeats itself', AHEAD],
  ['cannot be read', { ranges: 'none' }],
])('obstacles stay where they were seen when the next scan %s', (_, next) => {
  const hear = {};
  const client: any = { isUp: true, subscribe: (topic, _type, listener) => (hear[topic] = listener) };
  const telemetry = new Telemetry(client, readSettings(URL));
  const moveTo = (x) => hear['/odom']({ pose: { pose: { position: { x, y: 0 }, orientation: { z: 0, w: 1 } } } });
  moveTo(0);
  hear['/scan'](AHEAD);
  moveTo(0.3);
  hear['/scan'](next);
  expect(clearance(telemetry.state(), 'forward')).toBe(50);
});
