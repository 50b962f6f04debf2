import { type Cell, distance } from "../../battlefield/cells.ts";
import { gap, touching } from "../../battlefield/contact.ts";
import type { Battlefield } from "../../battlefield/field.ts";
import { terrainAt } from "../../battlefield/field.ts";
import { modelById } from "../../state/lookup.ts";
import { areOpposed } from "../../state/pieces.ts";
import { coverDice, LONG_RANGE, SHORT_RANGE } from "../attack-pools.ts";
import { flies } from "../powers/standard.ts";
import { ACTION_COST, type SuperGame, type SuperModel } from "../state.ts";
import { type Worths, worthsOf } from "../worth.ts";
import { type Survey, surveyFrom } from "./survey.ts";

/** How much of a threat is left when the foe has others to pick on, has had its turn, or must first find a line. */
const THREAT = { busy: 0.25, acted: 0.6, hidden: 0.6 };

/** A model in play, and where it stands. */
export interface Figure {
  model: SuperModel;
  side: number;
  cell: Cell;
}

/** A figure, with the ground as it looks from there. */
interface Surveyed extends Figure {
  survey: Survey;
}

export interface Rival extends Surveyed {
  ours: Worths;
  theirs: Worths;
  /** The same, against us in cover. */
  theirsIntoCover: Worths;
  /** How far it can move and still attack. */
  stride: number;
  /** How likely it is to pick on us, rather than on someone else. */
  attention: number;
}

/** The battle as one model sees it. */
export interface Viewpoint extends Surveyed {
  field: Battlefield;
  figures: readonly Figure[];
  rivals: Rival[];
}

/** Only the nearest foes are weighed, so that a decision costs much the same in a battle of any size. */
const MOST_RIVALS = 6;
const WALLED_OFF = 5000;

export function figuresOf(game: SuperGame): Figure[] {
  const figures: Figure[] = [];
  for (const { model: id, side, cell, left } of game.scene?.pieces ?? []) {
    const model = modelById(game, id);
    if (model && model.vitality > 0 && cell && !left) figures.push({ model, side, cell });
  }
  return figures;
}

/** About how far `figure` must go to stand in `cell`. */
export function travel({ model, cell: from, survey }: Surveyed, cell: Cell): number {
  return flies(model.sheet) || survey.sees(cell) ? distance(from, cell) : survey.walk(cell);
}

/** How far `cell` is from a figure, by a measure that some step always shortens. Walled off is farther than any walk. */
export function remoteness({ survey, cell: from }: Pick<Rival, "survey" | "cell">, cell: Cell): number {
  return Math.min(survey.walk(cell), WALLED_OFF + distance(from, cell));
}

export function viewpointOf(game: SuperGame, field: Battlefield, figures: readonly Figure[], self: Figure): Viewpoint {
  const survey = surveyFrom(field, self.cell);
  const cover = coverDice(game, true);
  const allies = figures.filter((other) => other.side === self.side && other !== self);
  let foes = figures.filter((other) => areOpposed(other.side, self.side));
  if (foes.length > MOST_RIVALS) {
    const far = ({ cell }: Figure): number =>
      survey.sees(cell) ? distance(self.cell, cell) : remoteness({ survey, cell: self.cell }, cell);
    foes = foes
      .map((foe) => ({ foe, range: far(foe) }))
      .sort((a, b) => a.range - b.range)
      .map(({ foe }) => foe);
  }
  const rivals = foes.slice(0, MOST_RIVALS).map(({ model, side, cell }): Rival => {
    const theirSurvey = surveyFrom(field, cell);
    const theirs = worthsOf(game, model, self.model, 0, 0);
    const stride = model.sheet.ap - ACTION_COST;
    const reach = theirs.short > 0 ? LONG_RANGE : stride;
    let gang = 0;
    let busy = false;
    for (const ally of allies) {
      const range = gap(field, ally.cell, cell);
      if (range === 0) gang++;
      busy ||= range <= reach && theirSurvey.sees(ally.cell);
    }
    return {
      model,
      side,
      cell,
      survey: theirSurvey,
      ours: worthsOf(game, self.model, model, gang, cover > 0 && terrainAt(field, cell) === "cover" ? cover : 0),
      theirs,
      theirsIntoCover: cover > 0 ? worthsOf(game, model, self.model, 0, cover) : theirs,
      stride,
      attention: (busy ? THREAT.busy : 1) * (game.scene?.turn.acted.includes(model.id) ? THREAT.acted : 1),
    };
  });
  return { model: self.model, side: self.side, cell: self.cell, survey, field, figures, rivals };
}

/** What an attack on `rival` from `cell` is worth: 0 if there is none. */
export function gainAt(field: Battlefield, { ours, cell: there, survey }: Rival, cell: Cell): number {
  if (touching(field, cell, there)) return ours.contact;
  if (ours.short === 0 || !survey.sees(cell)) return 0;
  const range = gap(field, cell, there);
  return range <= SHORT_RANGE ? ours.short : range <= LONG_RANGE ? ours.long : 0;
}

/** What the foes may do next to a model that ends its turn in `cell`. The count stops once it is past `tooMuch`. */
export function dangerAt({ field, rivals }: Viewpoint, cell: Cell, tooMuch: number = Infinity): number {
  const covered = terrainAt(field, cell) === "cover";
  let danger = 0;
  for (const rival of rivals) {
    if (danger > tooMuch) break;
    const { stride, attention } = rival;
    const theirs = covered ? rival.theirsIntoCover : rival.theirs;
    if (touching(field, cell, rival.cell)) {
      danger += theirs.contact * attention;
      continue;
    }
    // A diagonal neighbour is the nearest cell that a charge can end in.
    const charge = travel(rival, cell) - Math.SQRT2 <= stride ? theirs.contact : 0;
    const range = theirs.short > 0 ? gap(field, cell, rival.cell) - stride : Infinity;
    const shot = range <= SHORT_RANGE ? theirs.short : range <= LONG_RANGE ? theirs.long : 0;
    danger += Math.max(charge, shot > 0 && !rival.survey.sees(cell) ? shot * THREAT.hidden : shot) * attention;
  }
  return danger;
}
