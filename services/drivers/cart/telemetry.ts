import * as z from 'zod';
import type { CartState } from '../../../guards/cart/state.js';
import { roundPose, toDegrees, type Pose } from '../../../guards/geometry/pose.js';
import type { RosbridgeClient } from '../rosbridge/client.js';
import { Feed } from './feed.js';
import { scanSchema, surroundingsOf, type Surroundings } from './scan.js';
import { TYPES, type Settings } from './settings.js';

const quaternionSchema = z
  .object({ x: z.number().default(0), y: z.number().default(0), z: z.number(), w: z.number() })
  .refine((q) => Math.hypot(q.x, q.y, q.z, q.w) > 0.5, 'is no orientation');

const odometrySchema = z
  .object({
    pose: z.object({
      pose: z.object({ position: z.object({ x: z.number(), y: z.number() }), orientation: quaternionSchema }),
    }),
  })
  .transform((message): Pose => {
    const { position, orientation: q } = message.pose.pose;
    const yaw = Math.atan2(2 * (q.w * q.z + q.x * q.y), q.w ** 2 + q.x ** 2 - q.y ** 2 - q.z ** 2);
    return roundPose({ x_cm: position.x * 100, y_cm: position.y * 100, heading_deg: toDegrees(yaw) });
  });

/** Listens to a ROS cart's odometry and scan, and sends it nothing. */
export class Telemetry {
  readonly odometry = new Feed(odometrySchema);
  readonly scan = new Feed(scanSchema);
  /** From the last scan that came while the pose was known. */
  private surroundings?: Surroundings;

  constructor(
    private readonly client: RosbridgeClient,
    private readonly settings: Settings,
    heard: () => void = () => {},
  ) {
    client.subscribe(settings.odom, TYPES.odom, (message) => {
      this.odometry.take(message);
      if (!this.surroundings) this.placeScan();
      heard();
    });
    if (settings.scan === 'none') return;
    client.subscribe(settings.scan, TYPES.scan, (message) => {
      // An old scan, placed again by a newer pose, would carry the obstacles along with the cart.
      if (this.scan.take(message)) this.placeScan();
      heard();
    });
  }

  /** Whether everything that is expected has come. */
  get isComplete(): boolean {
    return Boolean(this.odometry.fresh && (this.surroundings || this.settings.scan === 'none'));
  }

  state(): CartState {
    const { radiusCm, strafe, landmarks } = this.settings;
    const known = { radius_cm: radiusCm, can_strafe: strafe, landmarks, sensing: false };
    const pose = this.odometry.fresh;
    if (!this.client.isUp) return { ...known, fault: 'link_lost' };
    if (!pose) return { ...known, fault: 'odometry_stale' };
    // A cart that never had a scan may be driven blind, after a yes. One whose scan has stopped is broken.
    if (!this.scan.latest) return { ...known, pose };
    if (!this.scan.fresh || !this.surroundings) return { ...known, pose, fault: 'sensor_fault' };
    return { ...known, pose, sensing: true, ...this.surroundings };
  }

  private placeScan(): void {
    const [scan, pose] = [this.scan.fresh, this.odometry.fresh];
    this.surroundings = scan && pose && surroundingsOf(scan, pose, this.settings);
  }
}
