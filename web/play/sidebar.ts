// The words beside the picture: the crew, the controls and whatever else the client has to say.
import { core, textAt } from "./core";
import { find, setText } from "./dom";
import { pixelText } from "./pixel_art";

interface Line {
  style: string;
  icon: number;
  text: string;
  value: string;
}

class Row {
  readonly element = document.createElement("p");
  private readonly icon = document.createElement("i");
  private readonly text = document.createElement("bdi");
  private readonly value = document.createElement("span");
  private shownIcon = 0;

  constructor() {
    this.element.append(this.icon, this.text, this.value);
  }

  show(line: Line): void {
    const className = line.icon === 0 ? line.style : `${line.style} marked`;
    if (this.element.className !== className) this.element.className = className;
    if (line.icon !== this.shownIcon) {
      this.shownIcon = line.icon;
      this.icon.replaceChildren(line.icon === 0 ? "" : pixelText(String.fromCharCode(line.icon)));
    }
    setText(this.text, line.text);
    setText(this.value, line.value);
  }
}

const list = find("#lines", HTMLElement);
const rows: Row[] = [];

export function updateSidebar(): void {
  const pointer = core.sidebar();
  if (pointer === 0) return;
  const lines = JSON.parse(textAt(pointer)) as Line[];

  lines.forEach((line, i) => {
    const row = (rows[i] ??= new Row());
    row.show(line);
    if (!row.element.isConnected) list.append(row.element);
  });
  for (const row of rows.splice(lines.length)) row.element.remove();
}
