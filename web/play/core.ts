// Loads the client's C code, and passes texts and bytes in and out. See client/browser/bridge.h.

/** As in client/controls/gesture.h. */
export enum Device { Desktop, Pad, Touch }

export const GRID_WIDTH = 84;
export const GRID_HEIGHT = 48;
export const TICKS_PER_SECOND = 60;

type Pointer = number;

export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): Pointer;
  free(pointer: Pointer): void;

  start(now: number, server: Pointer, name: Pointer, room: Pointer, mode: Pointer, level: Pointer,
    spectate: boolean, replay: Pointer): void;
  leave(): void;
  command(kind: number, player: Pointer): void;
  step(now: number): Pointer;
  sidebar(): Pointer;
  status(): Pointer;
  glyph(byte: number): Pointer;
  settings(): Pointer;
  change_settings(json: Pointer): Pointer;

  is_flying(): number;
  steer(device: Device, up: boolean, down: boolean, left: boolean, right: boolean): void;
  act(device: Device): void;
  hold(device: Device): void;
  signal(device: Device, signal: number): void;
  shift(device: Device): void;
  pause(device: Device): void;
  turn(device: Device, steps: number): void;
  swipe(device: Device, steps: number): void;
  drag(device: Device, pixels: number): void;
  point(device: Device, x: number, y: number): void;
  tap(device: Device, x: number, y: number): void;
  tilt(device: Device, x: number, y: number): void;
  release_all(device: Device): void;

  render_sound(count: number): Pointer;
  close_dialog(answer: Pointer): void;
  replay_toggle(): void;
  replay_seek(tick: number): void;
  replay_set_speed(speed: number): void;
}

/** Set by loadCore(). */
export let core: Exports;

const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** Good until the next call into the core, which may grow its memory. */
export const bytesAt = (pointer: Pointer, size?: number): Uint8Array<ArrayBuffer> =>
  new Uint8Array(core.memory.buffer, pointer, size);

export function textAt(pointer: Pointer, size = bytesAt(pointer).indexOf(0)): string {
  return decoder.decode(bytesAt(pointer, size));
}

/** The caller frees it. */
export function copyText(text: string): Pointer {
  const bytes = encoder.encode(`${text}\0`);
  const pointer = core.malloc(bytes.length);
  bytesAt(pointer).set(bytes);
  return pointer;
}

/** `lend` copies a text into the core for as long as `call` runs. */
export function withTexts<T>(call: (lend: (text: string) => Pointer) => T): T {
  const lent: Pointer[] = [];
  const result = call((text) => {
    const pointer = copyText(text);
    lent.push(pointer);
    return pointer;
  });
  for (const pointer of lent) core.free(pointer);
  return result;
}

const NOT_IMPLEMENTED = 52;

/** The little that the C library needs of a system: chance, the date and standard error. */
const wasi = {
  random_get(pointer: Pointer, size: number) {
    crypto.getRandomValues(bytesAt(pointer, size));
    return 0;
  },
  clock_time_get(_clock: number, _precision: bigint, result: Pointer) {
    new DataView(core.memory.buffer).setBigUint64(result, BigInt(Date.now()) * 1000000n, true);
    return 0;
  },
  fd_write(_descriptor: number, pieces: Pointer, count: number, result: Pointer) {
    const memory = new DataView(core.memory.buffer);
    let text = "";
    let total = 0;
    for (let piece = pieces; piece < pieces + 8 * count; piece += 8) {
      const size = memory.getUint32(piece + 4, true);
      text += textAt(memory.getUint32(piece, true), size);
      total += size;
    }
    console.warn(text);
    memory.setUint32(result, total, true);
    return 0;
  },
};

export async function loadCore(page: WebAssembly.ModuleImports): Promise<void> {
  const response = await fetch("play.wasm");
  if (!response.ok) throw new Error(`The server answered ${response.status} for play.wasm.`);
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), {
    page,
    // The C library also links calls that the game can do without, and which ones varies by version.
    wasi_snapshot_preview1: new Proxy<WebAssembly.ModuleImports>(wasi, {
      get: (calls, name: string) => (name in calls ? calls[name] : () => NOT_IMPLEMENTED),
    }),
  });
  core = instance.exports as unknown as Exports;
  core._initialize();
}
