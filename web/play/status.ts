// What client/browser/status.c says of the game.

export interface Ship {
  name: string;
  seat: number;
  visible: boolean;
  away: boolean;
  signal: string;
  x: number;
  y: number;
}

export interface RoomAction {
  kind: number;
  player: string;
  label: string;
  value: string;
  help: string;
  /** Only a switch has this. */
  on?: boolean;
}

export interface Game {
  room: string;
  phase: "waiting" | "playing" | "shop" | "results";
  tick: number;
  seat: number;
  spectating: boolean;
  paused: boolean;
  stalled: boolean;
  has_worlds: boolean;
  snapshots: number;
  desyncs: number;
  ships: Ship[];
  actions: RoomAction[];
}

export interface Replay {
  speeds: string[];
  speed: number;
  tick: number;
  shown_tick: number;
  ticks: number;
  paused: boolean;
}

export interface Status {
  ended: boolean;
  bezel: string;
  game?: Game;
  replay?: Replay;
}

declare global {
  interface Window {
    /** For tests, and for a look from the browser's console. */
    crownfire?: { status(): Status };
  }
}
