// The top of the page: whose server this is, and the ways into a game.
import { byId, field, fill, make, option } from "./dom.js";
import { modeName } from "./labels.js";
import { queryOf } from "./view.js";

/** @typedef {import("./api.js").Server} Server */

const DEFAULT_PORT = 8448;

/** The public port of a server with a password tells nothing more.
 * @type {(server: Server | undefined) => boolean} */
export const isLocked = (server) => server !== undefined && server.port === undefined;

/** Unless it is told otherwise, a server has one port number for the page and the game.
 * @type {(server: Server) => string} */
const addressOf = (server) => {
  const port = server.port ?? (Number(location.port) || DEFAULT_PORT);
  return server.address ?? (port === DEFAULT_PORT ? location.hostname : `${location.hostname}:${port}`);
};

/** @type {(url: string) => boolean} */
const isLoopback = (url) => /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/.test(url);

/** @type {(server: Server) => void} */
export const showServer = (server) => {
  // The host's own address for the page is one that no friend can reach.
  const outside = server.url ?? server.lan_url;
  const link = isLoopback(location.href) && outside && !isLoopback(outside) && outside;

  document.title = server.name ? `${server.name} · Crownfire` : "Crownfire";
  document.body.classList.toggle("no-client", !server.browser_client);
  document.body.classList.toggle("locked", isLocked(server));
  fill(byId("welcome"), server.name ? make("h3", "", make("bdi", "", server.name)) : undefined,
    server.motd ? make("p", "", make("bdi", "", server.motd)) : undefined);
  byId("password").hidden = !server.password;
  byId("window").hidden = false;
  fill(byId("command"), `crownfire ${addressOf(server)}`);
  byId("share").hidden = !link;
  if (link) fill(byId("share"), "Send friends to ", make("code", "", link));
};

/** @type {(offer: {modes: string[]} | undefined) => void} */
export const showModes = (offer) => {
  const options = () => offer?.modes.map((mode) => option(mode, modeName(mode))) ?? [];
  fill(byId("room-mode"), option("", "Default"), ...options());
  fill(byId("run-mode"), option("", "All modes"), ...options());
  field("room-mode").disabled = offer === undefined;
  byId("daily").hidden = !offer?.modes.includes("endless");
};

export const listenToRoomForm = () => byId("new-room").addEventListener("submit", (event) => {
  event.preventDefault(); // the page's security policy lets no form navigate
  location.assign(`play${queryOf({ room: field("room").value.trim(), mode: field("room-mode").value })}`);
});
