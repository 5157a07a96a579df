import { advance, ORIGIN, rotate, toDegrees, toRadians, type Pose } from '../../../../guards/geometry/pose.js';
import { SPORT_ACTIONS, type SportAction } from '../../../../guards/go2/actions.js';
import type { Posture } from '../../../../guards/posture.js';

/** In metres and radians a second, as on the wire. */
export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** In metres and radians. */
interface Trunk {
  height: number;
  roll: number;
  pitch: number;
  twist: number;
}

const ZERO: Vector = { x: 0, y: 0, z: 0 };
const MOVE_HOLDS_MS = 1_000;
const LEVEL = { roll: 0, pitch: 0, twist: 0 };

const TRUNKS: Record<Posture, Trunk> = {
  unknown: { ...LEVEL, height: 0.15 },
  damped: { ...LEVEL, height: 0.07 },
  lying: { ...LEVEL, height: 0.08 },
  sitting: { ...LEVEL, height: 0.22, pitch: toRadians(-40) },
  locked: { ...LEVEL, height: 0.33 },
  balanced: { ...LEVEL, height: 0.32 },
  fallen: { ...LEVEL, height: 0.1, roll: toRadians(100) },
};

/** The simulated robot's body. It holds no timer: it is worked forward to whenever it is next looked at. */
export class Mechanics {
  pose: Pose = ORIGIN;
  posture: Posture = 'balanced';
  isLimp = false;
  private velocity = ZERO;
  private movesUntil = 0;
  private motion?: { action: SportAction; from: Trunk; startedAt: number; endsAt: number };
  private goal = TRUNKS.balanced;

  constructor(private now: number) {}

  /** The timed action that is under way. */
  get action(): SportAction | undefined {
    return this.motion?.action;
  }

  get speed(): Vector {
    return this.now < this.movesUntil ? this.velocity : ZERO;
  }

  get trunk(): Trunk {
    if (!this.motion) return this.goal;
    const { from, startedAt, endsAt } = this.motion;
    const share = (this.now - startedAt) / (endsAt - startedAt);
    const between = (key: keyof Trunk): number => from[key] + (this.goal[key] - from[key]) * share;
    return { height: between('height'), roll: between('roll'), pitch: between('pitch'), twist: between('twist') };
  }

  runTo(time: number): void {
    const seconds = Math.max(0, Math.min(time, this.movesUntil) - this.now) / 1_000;
    if (seconds > 0) {
      const { x, y, z } = this.velocity;
      const halfTurn = toDegrees(z * seconds) / 2;
      const moved = advance(rotate(this.pose, halfTurn), Math.hypot(x, y) * seconds * 100, toDegrees(Math.atan2(y, x)));
      this.pose = rotate(moved, halfTurn);
    }
    this.now = time;
    if (this.motion && time >= this.motion.endsAt) this.motion = undefined;
  }

  move(velocity: Vector): void {
    this.velocity = velocity;
    this.movesUntil = this.now + MOVE_HOLDS_MS;
  }

  /** Like the real robot, it reports the new posture from the start of the move. */
  begin(action: SportAction, posture: Posture, tilt?: Vector): void {
    const from = this.trunk;
    this.place(posture);
    this.isLimp = action === 'damp';
    if (tilt) this.goal = { ...this.goal, roll: tilt.x, pitch: tilt.y, twist: tilt.z };
    this.motion = { action, from, startedAt: this.now, endsAt: this.now + SPORT_ACTIONS[action].seconds * 1_000 };
  }

  /** Puts the robot at rest in a posture, at once. */
  place(posture: Posture): void {
    this.posture = posture;
    this.isLimp = posture === 'damped';
    this.goal = TRUNKS[posture];
    this.motion = undefined;
    this.velocity = ZERO;
  }
}
