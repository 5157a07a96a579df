import type { EngineEvent } from '../../../../guards/events.js';
import type { Go2State } from '../../../../guards/go2/state.js';
import { VUI_API, type SportClient } from '../sport/client.js';

type Light = Go2State['led'];

/** Colour is an unofficial call, so each light also has a brightness of its own, from 0 to 10. */
const LIGHTS: Record<Light, { brightness: number; color: string; time: number }> = {
  idle: { brightness: 0, color: 'green', time: 1 },
  running: { brightness: 3, color: 'cyan', time: 600 },
  asking: { brightness: 6, color: 'yellow', time: 60 },
  refused: { brightness: 1, color: 'purple', time: 3 },
  stopped: { brightness: 10, color: 'red', time: 600 },
};

/** Shows on the robot's head what the engine is doing. */
export class Led {
  light: Light = 'idle';
  private isLatched = false;
  /** The command that is running or asking, whose light another command's end must not put out. */
  private owner?: string;

  constructor(private readonly client: SportClient) {}

  observe(event: EngineEvent): void {
    if (event.type === 'reset') this.isLatched = false;
    if ((event.type === 'stopped' && event.emergency) || (event.type === 'fault' && event.latched))
      this.isLatched = true;
    const light = this.isLatched ? 'stopped' : this.lightFor(event);
    if (!light || light === this.light) return;
    this.light = light;
    this.owner = light === 'running' || light === 'asking' ? event.commandId : undefined;
    const { brightness, ...colour } = LIGHTS[light];
    this.client.post('vui', VUI_API.brightness, { brightness });
    this.client.post('vui', VUI_API.colour, colour);
  }

  private lightFor(event: EngineEvent): Light | undefined {
    switch (event.type) {
      case 'step_started':
        this.owner = event.commandId;
        return 'running';
      case 'asked':
        this.owner = event.commandId;
        return 'asking';
      case 'stopped':
      case 'paused':
      case 'taken_over':
        return 'stopped';
      case 'reset':
        return 'idle';
      case 'ended': {
        const { status, decision } = event.outcome;
        if (decision.verdict === 'stop' || (this.owner ?? event.commandId) !== event.commandId) return undefined;
        if (status === 'stopped' || status === 'failed') return 'stopped';
        return status === 'refused' ? 'refused' : 'idle';
      }
      default:
        return undefined;
    }
  }
}
