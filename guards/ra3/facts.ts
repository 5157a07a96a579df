export type Faction = 'allies' | 'soviets' | 'empire' | 'celestial';

export type Command =
  | 'select'
  | 'deselect'
  | 'make_group'
  | 'select_group'
  | 'special_power'
  | 'rally_point'
  | 'start_upgrade'
  | 'cancel_upgrade'
  | 'start_production'
  | 'hold_production'
  | 'start_construction'
  | 'cancel_construction'
  | 'place_building'
  | 'sell'
  | 'repair'
  | 'attack'
  | 'force_fire'
  | 'enter'
  | 'move'
  | 'attack_move'
  | 'force_move'
  | 'reverse_move'
  | 'formation_move'
  | 'stop'
  | 'stance'
  | 'protocol';

/** One order that a player gave. A replay holds nothing else: no deaths, and no completions. */
export interface OperationFact {
  id: number;
  /** In seconds from the start. */
  time: number;
  player: number;
  command: Command;
  /** Who was ordered: those that the command names, or else the player's selection. */
  unitIds: readonly number[];
  targetId?: number;
  /** A name or, when no knowledge entry has it, a hash such as `0x509BD329`. */
  asset?: string;
  specialPower?: string;
  queue?: number;
  /** 5 when five were ordered at once. */
  count?: number;
  group?: number;
  position?: { x: number; y: number; z: number };
}

export interface Player {
  /** From 0, as in a fact's `player`. */
  id: number;
  kind: 'human' | 'computer' | 'observer';
  /** Absent for an observer, and for a random choice. */
  faction?: Faction;
  /** Only when asked for. */
  name?: string;
}

export interface Replay {
  mod: string;
  map: string;
  /** In seconds. */
  duration: number;
  players: readonly Player[];
  facts: readonly OperationFact[];
  warnings: readonly string[];
}

/** Text from a file or a model, made safe to print: one line, with no escape sequence and no network address. */
export function printable(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cf}\s]+/gu, ' ')
    .replace(/\d{1,3}(\.\d{1,3}){3}/g, '[address]')
    .trim();
}
