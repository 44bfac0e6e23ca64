// The native programs that a browser test plays against. All of them stay on 127.0.0.1.
import { type ChildProcess, execFileSync, spawn, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import jsQR from "jsqr";

export const BUILD = process.env.CROWNFIRE_BUILD ?? "build";
const PATIENCE_MS = 40000;

/** Asks until the answer is truthy, and returns that. */
export async function until<T>(what: string, ask: () => Promise<T> | T): Promise<NonNullable<Exclude<T, false>>> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const answer = await ask();
    if (answer) return answer as NonNullable<Exclude<T, false>>;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(50);
  }
}

const children = new Set<ChildProcess>();
const folders: string[] = [];

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "crownfire-browser-"));
  folders.push(folder);
  return folder;
}

export class Program {
  readonly child: ChildProcess;
  output = "";

  constructor(command: string, words: string[], options: SpawnOptions = {}) {
    this.child = spawn(command, words, options);
    children.add(this.child);
    this.child.on("exit", () => children.delete(this.child));
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.on("data", (text: Buffer) => (this.output += text.toString()));
    }
  }

  /** The first group of the pattern, once the program has printed it. */
  async prints(pattern: RegExp): Promise<string> {
    return until(`${this.child.spawnfile} to print ${pattern.source}`, () => {
      const found = pattern.exec(this.output)?.[1];
      if (!found && !children.has(this.child)) throw new Error(`It ended:\n${this.output}`);
      return found;
    });
  }

  async stop(): Promise<void> {
    await stop(this.child);
  }
}

async function stop(child: ChildProcess): Promise<void> {
  if (!children.has(child)) return;
  child.kill("SIGCONT");
  child.kill("SIGINT");
  await once(child, "exit");
}

/** The newest first, so that a server outlasts its players and a database its server. */
export async function stopPrograms(): Promise<void> {
  for (const child of [...children].reverse()) await stop(child);
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
}

process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
});

export interface Server {
  program: Program;
  /** HOST:PORT for the window and bots. */
  address: string;
  webPort: string;
  url: string;
  /** Its API needs no password. */
  hostUrl: string;
}

export async function startServer(...flags: string[]): Promise<Server> {
  const defaults = { "--port": "0", "--data": scratchFolder(), "--lives": "0" };
  const program = new Program(join(BUILD, "bin/crownfire-server"), [
    "--bind", "127.0.0.1", "--http-port", "0", ...flags,
    ...Object.entries(defaults).filter(([flag]) => !flags.includes(flag)).flat(),
  ]);
  const address = await program.prints(/Listening on UDP (\S+)\n/);
  const webPort = await program.prints(/browsers on TCP [\d.]+:(\d+)\n/);
  const hostUrl = await program.prints(/the page is at (\S+)\n/);
  return { program, address, webPort, url: `http://127.0.0.1:${webPort}/`, hostUrl };
}

export async function askApi<T>(server: Server, path: string): Promise<T> {
  return (await (await fetch(`${server.hostUrl}api/v1/${path}`)).json()) as T;
}

export const startBots = (server: Server, count: number, ...flags: string[]): Program =>
  new Program(join(BUILD, "bin/crownfire-tool"),
    ["bot", server.address, "--players", String(count), "--seconds", "300", ...flags]);

export interface GameWindow {
  xdotool(...words: string[]): void;
  /** What a QR code on its display says. */
  scan(): string | undefined;
}

/** An SDL2 window on a display of its own. */
export async function startWindow(server: Server, ...flags: string[]): Promise<GameWindow> {
  const [width, height] = [1280, 600];
  const folder = scratchFolder();
  const screen = new Program("Xvfb",
    ["-displayfd", "1", "-screen", "0", `${width}x${height}x24`, "-nolisten", "tcp", "-fbdir", folder]);
  const display = `:${await screen.prints(/^(\d+)\n/m)}`;
  new Program(join(BUILD, "bin/crownfire"), [server.address, ...flags], {
    env: { PATH: process.env.PATH, DISPLAY: display, XDG_DATA_HOME: scratchFolder(), SDL_AUDIODRIVER: "dummy",
      SDL_RENDER_DRIVER: "software", SDL_FRAMEBUFFER_ACCELERATION: "0" },
  });
  return {
    xdotool: (...words) => execFileSync("xdotool", words, { env: { PATH: process.env.PATH, DISPLAY: display } }),
    scan() {
      const pixels = readFileSync(join(folder, "Xvfb_screen0")).subarray(-width * height * 4);
      return jsQR(Uint8ClampedArray.from(pixels), width, height)?.data;
    },
  };
}

export async function freePort(): Promise<string> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return String(port);
}

/** Returns its URL. */
export async function startPostgres(): Promise<string> {
  const programs = `/usr/lib/postgresql/${readdirSync("/usr/lib/postgresql").sort().at(-1) ?? ""}/bin`;
  const cwd = scratchFolder();
  const port = await freePort();
  // It will not run as root.
  const nobody = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

  if (nobody) chownSync(cwd, nobody.uid, nobody.gid);
  execFileSync(`${programs}/initdb`, ["-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-sync"],
    { cwd, env: {}, ...nobody });
  await new Program(`${programs}/postgres`, ["-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-F"],
    { cwd, env: {}, ...nobody }).prints(/(ready) to accept/);
  return `postgres://test@127.0.0.1:${port}/postgres`;
}
