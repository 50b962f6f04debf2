import type { Figure, Sight } from "../../records/board.ts";
import { figuresAfter } from "../../records/board.ts";
import type { Cell } from "../../rules/battlefield/cells.ts";
import type { Battlefield } from "../../rules/battlefield/field.ts";
import { isDraw } from "../../rules/state/events.ts";
import type { Battle } from "../../table/play/replay.ts";
import type { MapPicture } from "./picture.ts";
/** So many play for over half a minute, and can take 3 MiB. A longer battle skips moments evenly. */
export const MOST_FRAMES = 40;
/** Over a picture, each can take a quarter of a MiB. */
const MOST_PAINTED_FRAMES = 24;

interface Moment {
  field: Battlefield;
  models: readonly Figure[];
  things: readonly Sight[];
  title: string;
  /** Who acts. */
  name: string | null;
  lastMove: MapPicture["lastMove"];
  lastShot: MapPicture["lastShot"];
}

/** The start, each move and attack, and the end. A wound is shown with the attack that dealt it. */
function momentsOf({ beats, ending }: Battle): Moment[] {
  const moments: Moment[] = [];
  let field: Battlefield | null = null;
  let models: readonly Figure[] = [];
  let things: readonly Sight[] = [];
  let round = "";
  const cellOf = (name: string): Cell | undefined => models.find((model) => model.name === name)?.cell;
  const show = (title: string, more: Partial<Moment> = {}): void => {
    if (field) moments.push({ field, models, things, title, name: null, lastMove: null, lastShot: null, ...more });
  };
  for (const beat of beats) {
    const from = "name" in beat ? cellOf(beat.name) : undefined;
    if (beat.kind !== "blow") models = figuresAfter(models, beat);
    if (beat.kind === "round") round = `${beat.title} · `;
    else if (beat.kind === "moved") {
      const to = cellOf(beat.name);
      show(`${round}${beat.name} moves`, { name: beat.name, lastMove: from && to ? [from, to] : null });
    } else if (beat.kind === "blow") {
      const [to, { name, target, hit }] = [cellOf(beat.target), beat];
      show(`${round}${name} ${hit ? "hits" : "misses"} ${target}`, {
        name,
        lastShot: from && to ? { from, to, hit } : null,
      });
    } else {
      if (beat.kind === "board") {
        field = beat.field ?? field;
        things = beat.things ?? things;
      }
      const latest = moments.at(-1);
      if (latest && field) Object.assign(latest, { field, models, things });
      else show(ending.name);
    }
  }
  show(ending.winner ? `Victory to ${ending.winner}` : `${ending.name} ends${isDraw(ending) ? " in a draw" : ""}`);
  return moments;
}

/** A battle as pictures, of which the first and the last are always kept. */
export function framesOf(battle: Battle): MapPicture[] {
  const moments = momentsOf(battle);
  const count = Math.min(battle.backdrops?.size ? MOST_PAINTED_FRAMES : MOST_FRAMES, moments.length);
  const kept = Array.from(
    { length: count },
    (_, index) => moments[Math.round((index * (moments.length - 1)) / (count - 1))] ?? [],
  );
  return kept.flat().map(({ models, things, name, ...shown }) => ({
    ...shown,
    scale: "",
    sides: [],
    tokens: models.map((model) => ({ ...model, active: model.name === name, acted: false })),
    things: things.map(({ carrier, ...thing }) => ({
      ...thing,
      cells: carrier ? models.flatMap((model) => (model.name === carrier ? model.cell : [])) : thing.cells,
      about: "",
    })),
    reach: [],
    reachAndAttack: [],
    around: "all",
  }));
}
