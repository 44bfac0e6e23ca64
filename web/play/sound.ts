// Plays the synthesizer's samples as a queue of short buffers. Plain http:// has no AudioWorklet.
import { core } from "./core";

const SAMPLES_PER_SECOND = 48000;
const SAMPLES_MAX = 8192;
/** How far ahead the queue is filled. It grows after a gap, for a slower machine. */
const LEAD_MIN = 0.05 * SAMPLES_PER_SECOND;
const LEAD_MAX = 0.15 * SAMPLES_PER_SECOND;

let context: AudioContext | undefined;
let queuedUntil = 0;
let lead = LEAD_MIN;

/** Browsers allow sound only after a press. */
function wake(): void {
  context ??= new AudioContext({ sampleRate: SAMPLES_PER_SECOND });
  if (context.state !== "running") void context.resume();
}

export function listenForFirstPress(): void {
  for (const type of ["keydown", "pointerdown", "pointerup"]) addEventListener(type, wake, true);
}

export const soundIsBlocked = (): boolean => context?.state !== "running";

export function queueSound(): void {
  if (context?.state !== "running") return;
  const now = Math.ceil(context.currentTime * SAMPLES_PER_SECOND);

  if (queuedUntil < now) {
    lead = queuedUntil === 0 ? lead : Math.min(lead + 480, LEAD_MAX);
    queuedUntil = now + LEAD_MIN / 4;
  }
  lead = Math.max(lead - 1, LEAD_MIN);
  const count = Math.min(now + lead - queuedUntil, SAMPLES_MAX);
  if (count < 256) return;

  const pointer = core.render_sound(count);
  const samples = new Int16Array(core.memory.buffer, pointer, count);
  const buffer = context.createBuffer(1, count, SAMPLES_PER_SECOND);
  const channel = buffer.getChannelData(0);
  samples.forEach((sample, i) => (channel[i] = sample / 32768));

  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(queuedUntil / SAMPLES_PER_SECOND);
  queuedUntil += count;
}
