// Draws the banner and the headings in the game's own letters and sprites.
// @ts-check

/** Rows from the top, with a space between rows. @type {Record<string, string>} */
const letters = {
  " ": ".",
  A: ".#. #.# ### #.# #.#",
  B: "##. #.# ##. #.# ##.",
  C: ".## #.. #.. #.. .##",
  D: "##. #.# #.# #.# ##.",
  E: "### #.. ##. #.. ###",
  F: "### #.. ##. #.. #..",
  I: "### .#. .#. .#. ###",
  L: "#.. #.. #.. #.. ###",
  M: "#...# ##.## #.#.# #...# #...#",
  N: "#..# ##.# #.## #..# #..#",
  O: ".#. #.# #.# #.# .#.",
  P: "##. #.# ##. #.. #..",
  R: "##. #.# ##. #.# #.#",
  S: ".## #.. .#. ..# ##.",
  T: "### .#. .#. .#. .#.",
  U: "#.# #.# #.# #.# ###",
  V: "#...# #...# .#.#. .#.#. ..#..",
  W: "#...# #...# #.#.# ##.## #...#",
  Y: "#.# #.# .#. .#. .#.",
};

const ship = ".###..... ..#####.. #.###.### ..#####.. .###.....";
const raider = "..###.# .#####. #..###. .#####. #.#.#.#";
const boss = `.......########..... .....############..# ....###.######.####. ...###.######.###...
  ..################.# .####....#########.. .###.##...###..####. ####.##...###..#####
  #####....#########.. #############.####.# ##############.####. #.#.#.#.#.####.####.
  #.#.#.#.#..###.##### ...........###.###.. ...........###.###.# .#.#.#.#.#.##.#####.
  .#.#.#.#.#####.###.. ################.### .################... ..###.###.###.####.#
  ....############.##. ......#########.....`;

const WIDTH = 168;
const HEIGHT = 40;

/** An SVG path. @type {(picture: string, left: number, top: number, size?: number) => string} */
const sprite = (picture, left, top, size = 1) =>
  picture.split(/\s+/).flatMap((row, y) => [...row.matchAll(/#+/g)].map((run) => {
    const width = run[0].length * size;
    return `M${left + (run.index ?? 0) * size} ${top + y * size}h${width}v${size}h${-width}z`;
  })).join("");

/** @type {(text: string, left: number, top: number, size: number) => {path: string, right: number}} */
const write = (text, left, top, size) => {
  let path = "";
  for (const letter of text.toUpperCase()) {
    path += sprite(letters[letter], left, top, size);
    left += (letters[letter].split(" ")[0].length + 1) * size;
  }
  return { path, right: left - size };
};

/** @type {(heading: Element, width: number, height: number, paths: Record<string, string>) => void} */
const show = (heading, width, height, paths) => {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.setAttribute("aria-hidden", "true");
  for (const [tone, outline] of Object.entries(paths)) {
    const path = svg.appendChild(document.createElementNS(namespace, "path"));
    path.setAttribute("class", tone);
    path.setAttribute("d", outline);
  }
  heading.classList.add("drawn");
  heading.append(svg);
};

/** @type {() => string} */
const scenery = () => {
  let path = "";
  for (let x = 0; x < WIDTH; x++) {
    const height = Math.round(5 + 2.5 * Math.sin(x / 9) + 1.5 * Math.sin(x / 4 + 1));
    path += `M${x} ${HEIGHT}v${-height}h1v${height}z`;
    path += x % 7 === 3 ? sprite("#", x, (x * x) % 29 + 1) : "";
  }
  return path;
};

/** @type {(heading: Element) => void} */
export const drawBanner = (heading) => show(heading, WIDTH, HEIGHT, {
  faint: scenery() + write("Crownfire", 7, 5, 3).path,
  middle: sprite(ship, 6, 30) + sprite("###", 24, 32) + sprite("###", 46, 32),
  ink: write("Crownfire", 6, 4, 3).path + sprite(ship, 20, 23) + sprite("###", 38, 25) +
    sprite("###", 58, 25) + sprite("###", 78, 25) + sprite(raider, 96, 23) +
    sprite(raider, 112, 28) + sprite("##. .##", 134, 20) + sprite(boss, 143, 8),
});

/** @type {(heading: Element) => void} */
export const drawHeading = (heading) => {
  const { path, right } = write(heading.textContent ?? "", 0, 0, 1);
  show(heading, right, 5, { ink: path });
};
