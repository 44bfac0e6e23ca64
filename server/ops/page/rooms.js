// The live rooms, and the line that sums them up.
import { TOO_MANY_REQUESTS } from "./api.js";
import { byId, fill, make, placeholder } from "./dom.js";
import { counted, duration, gameName, phrase } from "./labels.js";
import { chosen, pageOf, pager, queryOf } from "./view.js";

/** @typedef {import("./api.js").Room} Room */

const ROOMS_PER_PAGE = matchMedia("(max-width: 44rem)").matches ? 3 : 6;

/** @type {Record<string, string>} */
const phases = {
  waiting: "getting ready",
  shop: "in the shop",
  level_clear: "level clear",
  defeat: "game over",
  victory: "won",
};

/** @type {(room: Room) => string} */
const progress = (room) => room.private ? "private" : room.players.length === 0 ? "open to all"
  : phases[room.phase] ?? phrase(room.wave > 0 && `wave ${room.wave}`, duration(room.tick));

/** @type {(room: Room) => boolean} */
const hasSeat = (room) => room.free_seats > 0 && !room.locked;

/** @type {(room: Room, label: string, watch: string) => HTMLElement} */
const playLink = (room, label, watch) => make("a", {
  class: `button needs-client ${watch ? "" : "strong"}`,
  href: `play${queryOf({ room: room.name, watch })}`,
  "data-key": label,
  "aria-label": `${label} ${room.name}`,
}, label);

/** @type {(room: Room) => HTMLElement} */
const roomCard = (room) => make("article", { class: "room", "data-key": room.name },
  make("h3", "", make("bdi", "", room.name)),
  make("p", "", make("bdi", "", gameName(room)), ` · ${progress(room)}`),
  make("ul", "", ...room.players.map((player) => make("li", { "data-key": player.name },
    make("bdi", "", player.name), make("b", "", player.score.toLocaleString())))),
  make("div", "controls",
    make("span", "note", phrase(
      room.paused && room.players.length > 0 && "paused",
      room.password && "password",
      room.locked ? "locked" : room.free_seats === 0 ? "full" : `${counted(room.free_seats, "seat")} free`,
      room.spectators > 0 && `${room.spectators} watching`)),
    room.players.length > 0 && !room.locked && playLink(room, "Watch", "1"),
    hasSeat(room) && playLink(room, "Join", "")));

/** @type {(room: Room) => number} */
const appeal = (room) => (hasSeat(room) && !room.password ? 100 : 0) + room.players.length;

/** @type {Map<string, number>} */
let places = new Map();

/** A room keeps its place, so that Join does not move from under a finger.
 * @type {(rooms: Room[]) => Room[]} */
const inSteadyOrder = (rooms) => {
  const placeOf = (/** @type {Room} */ room) => places.get(room.name) ?? places.size;
  rooms.sort((a, b) => placeOf(a) - placeOf(b) || appeal(b) - appeal(a));
  places = new Map(rooms.map((room, i) => [room.name, i]));
  return rooms;
};

/** @type {(name: string) => string} */
const fold = (name) => name.normalize("NFKC").toLowerCase();

/** @type {(all: Room[]) => import("./dom.js").Child[]} */
const roomList = (all) => {
  const name = chosen("player");
  // A private room does not say who is in it.
  const offered = inSteadyOrder(all.filter((room) => room.players.length > 0 || room.standing || room.private));
  const rooms = offered.filter((room) =>
    name === "" || room.players.some((player) => fold(player.name).includes(fold(name))));
  const pages = Math.max(Math.ceil(rooms.length / ROOMS_PER_PAGE), 1);
  const page = Math.min(pageOf("rooms"), pages);
  const held = all.length - offered.length;

  return [
    rooms.length === 0
      ? placeholder(name ? `Nobody named “${name}” is flying.` : "Nobody is flying. The sky is yours.")
      : make("div", "cards", ...rooms.slice((page - 1) * ROOMS_PER_PAGE, page * ROOMS_PER_PAGE).map(roomCard)),
    pager("rooms", page, page < pages),
    held > 0 && make("p", "note held",
      `${counted(held, "empty room")} kept for players who may come back.`),
  ];
};

/** Rooms that cannot be refreshed are not live. They stay, dimmed, only if the server is just busy.
 * @type {(poller: import("./api.js").Poller<Room[]>) => void} */
export const showRooms = ({ answer, problem, answeredAt }) => {
  const rooms = problem && problem.status !== TOO_MANY_REQUESTS ? undefined : answer;
  const live = rooms?.filter((room) => room.players.length > 0) ?? [];
  const players = live.reduce((sum, room) => sum + room.players.length, 0);

  byId("rooms").classList.toggle("stale", problem !== undefined);
  fill(byId("summary"), problem ? `${problem.message} Trying again…` : !rooms ? "Connecting…"
    : players === 0 ? "Online"
    : `${counted(players, "player")} in ${counted(live.length, "room")}`);
  fill(byId("rooms"),
    problem && make("p", { class: "problem", "data-key": "problem" }, problem.message,
      rooms ? ` These are the rooms as of ${answeredAt.toLocaleTimeString()}.` : " Trying again…"),
    ...rooms ? roomList(rooms) : [!problem && placeholder("Loading…")]);
};
