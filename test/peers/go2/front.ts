import type { Go2Request, Go2Service } from '../../../actors/bodies/go2/sport/transport.js';

/** The robot's side of one kind of link. */
export interface Front {
  url: string;
  publish(topic: string, message: object): void;
  /** Nothing gets through, either way, until `mend`. */
  cut(): void;
  mend(): void;
}

export type Receive = (service: Go2Service, request: Go2Request) => void;
