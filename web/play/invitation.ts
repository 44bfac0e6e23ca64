// The room's link and its QR code.
import qrcode from "qrcode-generator";
import { find, findAll, onClick, setText } from "./dom";
import { pixelArt } from "./pixel_art";

/** From api/v1/server. A server with a password leaves these out. */
interface ServerInfo {
  url?: string | null;
  lan_url?: string | null;
}

const field = find("#link", HTMLInputElement);
const isLoopback = (url: URL) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname);

let base = new URL(".", location.href);
let query = "";

function show(): void {
  const link = new URL(`play?${query}`, base).href;
  const code = qrcode(0, "L");
  code.addData(link);
  code.make();
  const indices = [...Array(code.getModuleCount()).keys()];
  const rows = indices.map((y) => indices.map((x) => (code.isDark(y, x) ? "#" : ".")).join(""));

  field.value = link;
  for (const box of findAll(".code")) box.replaceChildren(pixelArt(rows));
  setText(find("#card-host", HTMLElement), base.host);
  find("#only-here", HTMLElement).hidden = !isLoopback(base);
}

/** `game` is what the room is to play, should a friend find it closed. */
export function inviteTo(room: string, game: Record<string, string>): void {
  const wanted = new URLSearchParams({ room, ...game }).toString();
  if (wanted !== query) {
    query = wanted;
    find("#join", HTMLAnchorElement).href = `play?${query}`;
    setText(find("#card-room", HTMLElement), room);
    show();
  }
}

/** The host's own address for the page may be one that no friend can reach. */
async function learnPublicUrl(): Promise<void> {
  const info = (await (await fetch("api/v1/server")).json()) as ServerInfo;
  const url = info.url ?? (isLoopback(base) ? info.lan_url : null);
  if (url) {
    base = new URL(url);
    show();
  }
}

async function copy(): Promise<void> {
  field.select();
  // Plain http:// has no clipboard API.
  if (isSecureContext) await navigator.clipboard.writeText(field.value);
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  else document.execCommand("copy");
  setText(find("#copy", HTMLElement), "Copied");
}

export function prepareInvitation(): void {
  const ignore = () => undefined; // the link is there to be selected by hand

  learnPublicUrl().catch(ignore);
  onClick("#copy", () => void copy().catch(ignore));
  onClick("#share", () => void navigator.share({ title: "Crownfire", url: field.value }).catch(ignore));
  find("#share", HTMLElement).hidden = !("share" in navigator);
  find("#invite", HTMLElement).addEventListener("close", () => {
    setText(find("#copy", HTMLElement), "Copy link");
  });
}
