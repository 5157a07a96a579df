import { STALE_AFTER_MS } from '../../../actors/bodies/go2/driver/tracker.js';
import { type Reply, STATUS } from '../../../actors/bodies/go2/sport/client.js';
import { readLowState, readSportState } from '../../../actors/bodies/go2/sport/telemetry.js';
import { explain } from '../../../guards/explain.js';
import { go2LimitsSchema } from '../../../guards/go2/state.js';
import { failed, passed, type Check } from '../check.js';
import { LinkError } from './link-error.js';
import { topics } from './topics.js';

/** What came from the robot while the doctor listened. */
export interface Heard {
  version: Reply;
  sportStates: { message: unknown; at: number }[];
  lowState?: unknown;
  until: number;
}

const limits = go2LimitsSchema.parse({});

export function linkFailure(error: unknown): Check {
  return error instanceof LinkError
    ? failed('link', error.seen, error.likelyCause)
    : failed('link', 'The link could not be opened.', explain(error));
}

function checkService({ version: { code, data } }: Heard): Check {
  // Any reply shows that requests get there and back, even "not implemented".
  if (code !== STATUS.notSent && code !== STATUS.timedOut) {
    return passed(
      'sport service',
      code === STATUS.ok ? `version ${JSON.stringify(data)}` : `answers, with code ${code}`,
    );
  }
  const cause =
    'The robot is still starting, or its sport service is switched off (see Service Status in the Unitree app).';
  return failed('sport service', `no answer to a request for its version (${code})`, cause);
}

function checkTelemetry({ sportStates, until }: Heard): Check[] {
  const fail = (detail: string, cause: string): Check[] => [failed('telemetry', detail, cause)];
  if (sportStates.length === 0) {
    return fail(
      `nothing on ${topics.sportState}`,
      'The sport service is off, or publishes another type than unitree_go/SportModeState.',
    );
  }
  const seen = sportStates.flatMap(({ message, at }) => {
    const sighting = readSportState(message);
    return sighting ? [{ ...sighting, at }] : [];
  });
  const latest = seen.at(-1);
  if (!latest)
    return fail(
      `${topics.sportState} is not a Go2's SportModeState`,
      'The robot is not a Go2, or its firmware has changed the message.',
    );

  const news = seen.filter(({ stamp }, index) => stamp !== seen[index - 1]?.stamp);
  const oldestMs = Math.round(Math.max(...news.map(({ at }, index) => (news[index + 1]?.at ?? until) - at)));
  if (oldestMs > STALE_AFTER_MS) {
    return news.length < seen.length
      ? fail(`frozen: the same message for ${oldestMs} ms`, "The robot's sport service has hung. Restart the robot.")
      : fail(`a gap of ${oldestMs} ms`, 'The network loses or delays packets. Move closer, or use a cable.');
  }
  const firmware = latest.firmware === 'mode' ? 'before 1.1.6' : '1.1.6 or later';
  return [
    passed('telemetry', `at most ${oldestMs} ms old; firmware ${firmware}`),
    latest.posture === 'unknown' || latest.posture === 'fallen'
      ? failed(
          'posture',
          latest.posture,
          'The robot is on its side, or in a mode that Reins does not know. Stand it up with the remote control.',
        )
      : passed('posture', latest.posture),
  ];
}

function checkVitals({ lowState }: Heard): Check[] {
  const { battery = null, temperature_c: temperature = null } = readLowState(lowState) ?? {};
  if (battery === null || temperature === null) {
    const cause = 'The robot is still starting, or publishes another type than unitree_go/LowState.';
    return [failed('battery', `no charge and temperatures on ${topics.lowState}`, cause)];
  }
  return [
    battery > limits.lowBattery
      ? passed('battery', `${battery}%`)
      : failed('battery', `${battery}%`, `Charge it: at ${limits.lowBattery}% or less, it only changes posture.`),
    temperature < limits.hotMotorsC
      ? passed('motors', `${temperature} °C`)
      : failed('motors', `${temperature} °C`, `Let it cool: at ${limits.hotMotorsC} °C or more, it only lies down.`),
  ];
}

export const checkRobot = (heard: Heard): Check[] => [
  checkService(heard),
  ...checkTelemetry(heard),
  ...checkVitals(heard),
];
